/* The time that a hypervisor kept from the CPUs, as TOTAL and as CPU1, CPU2 and so on. */
#include <unistd.h>

#include "sources/host/host_sources.h"
#include "sources/host/rows.h"

enum { STEAL_COLUMN = 7 };

static const char path[] = "/proc/stat";

static bool has_shape(struct span name)
{
    uint64_t number;
    return span_is(name, "TOTAL") || (span_skip(&name, "CPU") && span_to_number(name, 10, &number));
}

/* As in PAPI, CPU1 is the first CPU that is online, whatever the kernel's number for it. */
static int offer_cpu(struct host_walk *walk, struct span row, void *context)
{
    unsigned *cpus_seen = context;
    const struct span cpu = row_word(row, 0);
    if (!span_skip(&row, "cpu"))
        return PAPI_OK;
    struct host_event event = {
        .name = "TOTAL",
        .description = "Time for which the CPUs waited for the hypervisor, summed over them all",
        .units = "us",
        .is_estimate = true, /* it comes in whole clock ticks */
        .counter = {.value.column = STEAL_COLUMN,
                    .behaviour = HOST_RISES,
                    .factor = (uint32_t)(1000000 / sysconf(_SC_CLK_TCK))}};
    if (!span_is(cpu, "cpu")) {
        HOST_PRINT(event.name, "CPU%u", ++*cpus_seen);
        event.description = "Time for which one CPU waited for the hypervisor. The first is CPU1";
    }
    HOST_PRINT(event.counter.value.path, "%s", path);
    HOST_PRINT(event.counter.value.row, "%.*s", SPAN_ARGUMENTS(cpu));
    return host_wants(walk, "%s", event.name) ? host_offer(walk, &event) : PAPI_OK;
}

static int walk_cpus(struct host_walk *walk)
{
    unsigned cpus_seen = 0;
    return host_walk_rows(walk, path, offer_cpu, &cpus_seen);
}

const struct host_source stealtime_source = {
    .base = {HOST_SOURCE("stealtime")},
    .description = "Time that a hypervisor kept from the CPUs, from /proc/stat",
    .has_shape = has_shape,
    .walk = walk_cpus,
    .if_no_events = "/proc/stat is unreadable or names no CPU. Mount /proc."};
