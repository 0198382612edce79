/* The counters of each InfiniBand or RoCE port, as mlx5_0_1:port_xmit_packets and so on. */
#include <string.h>

#include "sources/host/host_sources.h"
#include "system/error.h"
#include "system/files.h"

#define DEVICES "/sys/class/infiniband"

enum { TRAFFIC = 0 }; /* 64 bits wide in a port with extended counters, and otherwise 32 */

/* Those in the folder "counters". The architecture has them stop at their highest value. */
static const struct port_counter {
    const char *name;
    uint32_t bits;
    const char *description;
} port_counters[] = {
    {"port_xmit_data", TRAFFIC, "Data that the port sent, in words of 4 bytes"},
    {"port_rcv_data", TRAFFIC, "Data that the port received, in words of 4 bytes"},
    {"port_xmit_packets", TRAFFIC, "Packets that the port sent"},
    {"port_rcv_packets", TRAFFIC, "Packets that the port received"},
    {"unicast_xmit_packets", 64, "Unicast packets that the port sent"},
    {"unicast_rcv_packets", 64, "Unicast packets that the port received"},
    {"multicast_xmit_packets", 64, "Multicast packets that the port sent"},
    {"multicast_rcv_packets", 64, "Multicast packets that the port received"},
    {"port_xmit_wait", 32, "Ticks in which the port had data but could not send"},
    {"port_xmit_discards", 16, "Outgoing packets lost to congestion or a link that was down"},
    {"port_xmit_constraint_errors", 8, "Outgoing packets that a partition or filter held back"},
    {"port_rcv_errors", 16, "Bad packets that the port received"},
    {"port_rcv_remote_physical_errors", 16, "Incoming packets that an earlier hop marked as bad"},
    {"port_rcv_switch_relay_errors", 16, "Incoming packets that a switch could not pass on"},
    {"port_rcv_constraint_errors", 8, "Incoming packets that a partition or filter held back"},
    {"symbol_error", 16, "Minor errors on the link's lanes"},
    {"link_error_recovery", 8, "Times that the link recovered from errors"},
    {"link_downed", 8, "Times that the link failed to recover, and went down"},
    {"local_link_integrity_errors", 4, "Times that physical errors passed their threshold"},
    {"excessive_buffer_overrun_errors", 4, "Times that the receive buffer overran persistently"},
    {"VL15_dropped", 16, "Management packets that were dropped for lack of room"},
};

/* PAPI names these as if they were the driver's. */
static const char named_as_extended[] = "port_xmit_data port_rcv_data port_rcv_packets";

/* mlx5 keeps these in 32 bits. */
static const char queue_counters[] =
    "duplicate_request implied_nak_seq_err local_ack_timeout_err out_of_buffer out_of_sequence "
    "packet_seq_err req_cqe_error req_cqe_flush_error req_remote_access_errors "
    "req_remote_invalid_request req_rnr_retries_exceeded req_transport_retries_exceeded "
    "resp_cqe_error resp_cqe_flush_error resp_local_length_error resp_remote_access_errors "
    "rnr_nak_retry_err roce_adp_retrans roce_adp_retrans_to roce_slow_restart "
    "roce_slow_restart_cnps roce_slow_restart_trans rx_atomic_requests rx_dct_connect "
    "rx_read_requests rx_write_requests";

struct port {
    char name[PAPI_MAX_STR_LEN]; /* such as mlx5_0_1 */
    char folder[HOST_PATH_SIZE];
    const char *subfolder; /* that the walk is in */
};

static bool has_shape(struct span name)
{
    struct span port = span_cut(&name, ':');
    if (!name.length || memchr(name.start, ':', name.length))
        return false;
    struct span last = span_cut(&port, '_');
    bool has_device = false;
    for (; port.start && !span_is(port, "ext"); has_device = true)
        last = span_cut(&port, '_');
    uint64_t number;
    return has_device && span_to_number(last, 10, &number);
}

static const char *units_of(const char *counter)
{
    if (strstr(counter, "port_xmit_data") || strstr(counter, "port_rcv_data"))
        return "4-byte words";
    return strstr(counter, "_bytes") ? "bytes" : "";
}

static void learn_width(const struct port *port, const char *name, struct host_event *event)
{
    for (size_t i = 0; i < sizeof port_counters / sizeof *port_counters; i++) {
        if (strcmp(name, port_counters[i].name) != 0)
            continue;
        uint32_t bits = port_counters[i].bits;
        /* Some ports have 64 bits without that file. Those hardly ever stand at the limit. */
        if (bits == TRAFFIC)
            bits = file_exists("%s/counters/unicast_rcv_packets", port->folder) ? 64 : 32;
        event->description = port_counters[i].description;
        event->counter.behaviour = HOST_SATURATES;
        event->counter.limit = UINT64_MAX >> (64 - bits);
    }
}

/* PAPI's releases differ in which of these have "_ext", so each takes both spellings. */
static int offer_port_counter(struct host_walk *walk, struct span file, void *context)
{
    const struct port *port = context;
    const char *name = file.start;
    if (!host_wants(walk, "%s:%s", port->name, name) &&
        !host_wants(walk, "%s_ext:%s", port->name, name))
        return PAPI_OK;
    struct host_event event = {.description = "A counter of the port",
                               .units = units_of(name),
                               .counter.behaviour = HOST_RISES};
    HOST_PRINT(event.name, "%s%s:%s", port->name,
               span_is_one_of(file, named_as_extended) ? "_ext" : "", name);
    HOST_PRINT(event.counter.value.path, "%s/counters/%s", port->folder, name);
    learn_width(port, name, &event);
    return host_offer(walk, &event);
}

static int offer_driver_counter(struct host_walk *walk, struct span file, void *context)
{
    const struct port *port = context;
    const char *name = file.start;
    /* The kernel reuses a reading of hw_counters for their lifespan. */
    struct host_event event = {.description = "A counter of the adapter's driver, which defines it",
                               .units = units_of(name),
                               .is_estimate = strcmp(port->subfolder, "hw_counters") == 0,
                               .counter.behaviour = HOST_RISES};
    HOST_PRINT(event.name, "%s_ext:%s", port->name, name);
    if (!host_wants(walk, "%s", event.name))
        return PAPI_OK;
    HOST_PRINT(event.counter.value.path, "%s/%s/%s", port->folder, port->subfolder, name);
    if (span_is_one_of(file, queue_counters)) {
        event.counter.behaviour = HOST_WRAPS_OR_RESETS;
        event.counter.limit = UINT64_C(1) << 32;
    } else if (span_is(file, "lifespan")) {
        event.description = "Time for which the kernel reuses a reading of the driver's counters";
        event.units = "ms";
        event.is_estimate = false;
        event.is_setting = true;
        event.counter.behaviour = HOST_LEVEL;
    } else if (span_skip(&file, "active_") || span_skip(&file, "watermark_")) {
        event.description = "Objects that the adapter's driver has in use, now or at the most";
        event.counter.behaviour = HOST_LEVEL;
    }
    return host_offer(walk, &event);
}

static int walk_subfolder(struct host_walk *walk, struct port *port, const char *subfolder,
                          host_step *step)
{
    char path[HOST_PATH_SIZE];
    HOST_PRINT(path, "%s/%s", port->folder, subfolder);
    port->subfolder = subfolder;
    return host_walk_folder(walk, path, step, port);
}

/* The file holds a text such as "4: ACTIVE". */
static bool is_inactive(const struct port *port)
{
    char state[32];
    return file_read(state, sizeof state, "%s/state", port->folder) && state[0] != '4';
}

/* As in PAPI, a listing leaves out a port that is not active. Its events can still be named. */
static int offer_port(struct host_walk *walk, struct span number, void *context)
{
    const struct span *device = context;
    struct port port;
    HOST_PRINT(port.name, "%s_%s", device->start, number.start);
    HOST_PRINT(port.folder, DEVICES "/%s/ports/%s", device->start, number.start);
    if (!walk->wanted && is_inactive(&port))
        return PAPI_OK;
    TRY(walk_subfolder(walk, &port, "counters", offer_port_counter));
    /* Mellanox's own drivers had this folder before their version 4. */
    const bool is_old = file_exists("%s/counters_ext", port.folder);
    return walk_subfolder(walk, &port, is_old ? "counters_ext" : "hw_counters",
                          offer_driver_counter);
}

static int offer_device(struct host_walk *walk, struct span device, void *context)
{
    (void)context;
    char ports[HOST_PATH_SIZE];
    HOST_PRINT(ports, DEVICES "/%s/ports", device.start);
    return host_wants_some(walk, device.start) ? host_walk_folder(walk, ports, offer_port, &device)
                                               : PAPI_OK;
}

static int walk_devices(struct host_walk *walk)
{
    return host_walk_folder(walk, DEVICES, offer_device, NULL);
}

const struct host_source infiniband_source = {
    .base = {HOST_SOURCE("infiniband")},
    .description = "Traffic and errors of InfiniBand and RoCE ports, from " DEVICES,
    .has_shape = has_shape,
    .walk = walk_devices,
    .if_no_events = DEVICES " has no active port with counters. If the host has an adapter, load "
                            "its driver, such as mlx5_ib, and check its link with `ibstat`."};
