/* The traffic of each network interface, as INTERFACE:rx:bytes and so on. */
#include <string.h>

#include "sources/host/host_sources.h"
#include "system/environment.h"
#include "system/error.h"
#include "system/files.h"

/* In the order of the file. */
static const struct column {
    const char *name;
    const char *units;
    const char *description;
} columns[] = {
    {"rx:bytes", "bytes", "Bytes that the interface received, with their headers"},
    {"rx:packets", "", "Packets that the interface received"},
    {"rx:errors", "", "Bad packets that the interface received"},
    {"rx:dropped", "", "Incoming packets that were dropped or missed"},
    {"rx:fifo", "", "Overruns of the interface's receive buffer"},
    {"rx:frame", "", "Incoming packets with a wrong length, alignment or checksum"},
    {"rx:compressed", "", "Compressed packets that the interface received"},
    {"rx:multicast", "", "Multicast packets that the interface received"},
    {"tx:bytes", "bytes", "Bytes that the interface sent, with their headers"},
    {"tx:packets", "", "Packets that the interface sent"},
    {"tx:errors", "", "Failures to send a packet"},
    {"tx:dropped", "", "Outgoing packets that were dropped"},
    {"tx:fifo", "", "Underruns of the interface's send buffer"},
    {"tx:colls", "", "Collisions while the interface was sending"},
    {"tx:carrier", "", "Packets that were not sent because the link failed"},
    {"tx:compressed", "", "Compressed packets that the interface sent"},
};

static bool has_shape(struct span name)
{
    span_cut(&name, ':');
    return span_skip(&name, "rx:") || span_skip(&name, "tx:");
}

static int read_latency(int64_t *nanoseconds)
{
    const char *text = environment_text("PAPI_NET_REFRESH_LATENCY");
    uint64_t microseconds = 0;
    if (text && (!span_to_number(span_trim(span_of(text)), 10, &microseconds) ||
                 microseconds > INT64_MAX / 1000))
        return FAIL(PAPI_EINVAL,
                    "PAPI_NET_REFRESH_LATENCY is \"%.40s\". Give it a whole number of "
                    "microseconds, or unset it.",
                    text);
    *nanoseconds = (int64_t)microseconds * 1000;
    return PAPI_OK;
}

static int offer_interface(struct host_walk *walk, struct span row, void *context)
{
    struct host_event *event = context;
    const struct span interface = span_cut(&row, ':');
    if (!row.start) /* a heading */
        return PAPI_OK;
    HOST_PRINT(event->counter.value.row, "%.*s:", SPAN_ARGUMENTS(interface));
    if (!event->counter.value.row[0] || !host_wants_some(walk, event->counter.value.row))
        return PAPI_OK;
    HOST_PRINT(event->counter.identity.path, "/sys/class/net/%.*s/ifindex",
               SPAN_ARGUMENTS(interface));
    for (uint32_t i = 0; i < sizeof columns / sizeof *columns; i++) {
        HOST_PRINT(event->name, "%s%s", event->counter.value.row, columns[i].name);
        event->description = columns[i].description;
        event->units = columns[i].units;
        event->counter.value.column = i;
        /* PAPI 7.1 and 7.2 lose the last letter. */
        if (host_wants(walk, "%s", event->name) ||
            host_wants(walk, "%.*s", (int)strlen(event->name) - 1, event->name))
            TRY(host_offer(walk, event));
    }
    return PAPI_OK;
}

/* /proc/net is the first thread's, which may have ended or be in another namespace. */
static int walk_interfaces(struct host_walk *walk)
{
    struct host_event event = {.counter.behaviour = HOST_RISES};
    TRY(read_latency(&event.counter.reuse_nanoseconds));
    event.is_estimate = event.counter.reuse_nanoseconds > 0;
    HOST_PRINT(event.counter.value.path, "/proc/%snet/dev",
               file_exists("/proc/thread-self/net/dev") ? "thread-self/" : "");
    return host_walk_rows(walk, event.counter.value.path, offer_interface, &event);
}

const struct host_source net_source = {
    .base = {HOST_SOURCE("net")},
    .description = "Traffic of the host's network interfaces, from /proc/net/dev",
    .has_shape = has_shape,
    .walk = walk_interfaces,
    .if_no_events = "/proc/net/dev is unreadable or names no network interface. Mount /proc."};
