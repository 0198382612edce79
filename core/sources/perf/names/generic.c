#include "sources/perf/names/generic.h"

#include <linux/perf_event.h>
#include <stdio.h>

#include "sources/perf/names/modifiers.h"

/* Linux 5.13 added it, and older headers lack it. */
enum { SOFTWARE_CGROUP_SWITCHES = 11 };

#define HARDWARE(constant, name, aliases, description)                                             \
    {                                                                                              \
        name, "PERF_COUNT_HW_" #constant " " aliases, description, PERF_TYPE_HARDWARE,             \
            PERF_COUNT_HW_##constant                                                               \
    }
#define SOFTWARE(constant, name, aliases, description)                                             \
    {                                                                                              \
        name, "PERF_COUNT_SW_" #constant " " aliases, description, PERF_TYPE_SOFTWARE,             \
            PERF_COUNT_SW_##constant                                                               \
    }

static const struct generic_event {
    const char *name;
    const char *aliases;
    const char *description;
    uint32_t type;
    uint64_t config;
} events[] = {
    SOFTWARE(TASK_CLOCK, "task-clock", "", "Time that the thread ran, in any mode"),
    SOFTWARE(CPU_CLOCK, "cpu-clock", "", "Time on the CPU's clock while counting, in any mode"),
    SOFTWARE(PAGE_FAULTS, "page-faults", "faults", "Page faults"),
    SOFTWARE(PAGE_FAULTS_MIN, "minor-faults", "", "Page faults served from memory"),
    SOFTWARE(PAGE_FAULTS_MAJ, "major-faults", "", "Page faults that waited for a disk"),
    SOFTWARE(CONTEXT_SWITCHES, "context-switches", "cs", "Times that the thread left the CPU"),
    SOFTWARE(CPU_MIGRATIONS, "cpu-migrations", "migrations", "Moves to another CPU"),
    {"cgroup-switches", "PERF_COUNT_SW_CGROUP_SWITCHES", "Switches to a task of another cgroup",
     PERF_TYPE_SOFTWARE, SOFTWARE_CGROUP_SWITCHES},
    SOFTWARE(ALIGNMENT_FAULTS, "alignment-faults", "", "Unaligned accesses that the kernel fixed"),
    SOFTWARE(EMULATION_FAULTS, "emulation-faults", "", "Instructions that the kernel emulated"),
    HARDWARE(CPU_CYCLES, "cycles", "cpu-cycles", "Core clock cycles"),
    HARDWARE(INSTRUCTIONS, "instructions", "", "Instructions retired"),
    HARDWARE(CACHE_REFERENCES, "cache-references", "", "Accesses to a cache that varies by CPU"),
    HARDWARE(CACHE_MISSES, "cache-misses", "", "Misses in a cache that varies by CPU"),
    HARDWARE(BRANCH_INSTRUCTIONS, "branches", "branch-instructions", "Branches retired"),
    HARDWARE(BRANCH_MISSES, "branch-misses", "", "Branches predicted wrongly"),
    HARDWARE(BUS_CYCLES, "bus-cycles", "", "Cycles of the bus clock"),
    HARDWARE(STALLED_CYCLES_FRONTEND, "stalled-cycles-frontend", "idle-cycles-frontend",
             "Cycles in which fetch and decode supplied nothing"),
    HARDWARE(STALLED_CYCLES_BACKEND, "stalled-cycles-backend", "idle-cycles-backend",
             "Cycles in which execution accepted nothing"),
    HARDWARE(REF_CPU_CYCLES, "ref-cycles", "", "Cycles of a clock that ignores frequency scaling"),
};

/* A cache event is a cache and an operation. Both lists are in the order of the kernel's codes. */
static const char *const caches[] = {"L1-dcache", "L1-icache", "LLC", "dTLB",
                                     "iTLB",      "branch",    "node"};
static const char *const operations[][2] = {
    {"loads", "load-misses"}, {"stores", "store-misses"}, {"prefetches", "prefetch-misses"}};
static const char cache_description[] = "Generic cache event, which the kernel maps to this CPU";

enum { EVENTS_PER_CACHE = 6, CACHE_EVENTS = sizeof caches / sizeof *caches * EVENTS_PER_CACHE };

static uint32_t cache_of(uint32_t index)
{
    return index / EVENTS_PER_CACHE;
}

static uint32_t operation_of(uint32_t index)
{
    return index % EVENTS_PER_CACHE / 2;
}

/* Returns NULL for a combination that makes no sense, such as a store to the iTLB. */
static const char *operation_name(uint32_t index)
{
    const uint32_t cache = cache_of(index);
    const uint32_t operation = operation_of(index);
    const bool only_reads = cache == PERF_COUNT_HW_CACHE_ITLB || cache == PERF_COUNT_HW_CACHE_BPU;
    if ((only_reads && operation != PERF_COUNT_HW_CACHE_OP_READ) ||
        (cache == PERF_COUNT_HW_CACHE_L1I && operation == PERF_COUNT_HW_CACHE_OP_WRITE))
        return NULL;
    return operations[operation][index % 2];
}

static uint64_t cache_config(uint32_t index)
{
    return cache_of(index) | operation_of(index) << 8 | index % 2 << 16;
}

static void name_cache_event(uint32_t index, char name[PAPI_MIN_STR_LEN])
{
    snprintf(name, PAPI_MIN_STR_LEN, "%s-%s", caches[cache_of(index)], operation_name(index));
}

static bool look_up(struct span name, struct parsed_event *event)
{
    for (size_t i = 0; i < sizeof events / sizeof *events; i++) {
        const struct generic_event *row = &events[i];
        if (span_is(name, row->name) || span_is_one_of(name, row->aliases)) {
            event->spec.type = row->type;
            event->spec.config = row->config;
            event->description = row->description;
            return true;
        }
    }
    for (uint32_t i = 0; i < CACHE_EVENTS; i++) {
        struct span rest = name;
        if (span_skip(&rest, caches[cache_of(i)]) && span_skip(&rest, "-") && operation_name(i) &&
            span_is(rest, operation_name(i))) {
            event->spec.config = cache_config(i);
            event->spec.type = PERF_TYPE_HW_CACHE;
            event->description = cache_description;
            return true;
        }
    }
    return false;
}

int generic_parse(const char *name, struct parsed_event *event)
{
    struct span rest = span_of(name);
    span_skip(&rest, "perf::");
    /* What is no modifier may be a unit mask, if the CPU has an event of that name. */
    if (!look_up(span_cut(&rest, ':'), event) || !modifiers_are_known(rest))
        return SOURCE_UNKNOWN_NAME;
    return modifiers_apply(name, rest, &event->spec);
}

int generic_parse_raw(const char *name, struct parsed_event *event)
{
    struct span rest = span_of(name);
    span_skip(&rest, "perf_raw::");
    struct span code = span_cut(&rest, ':');
    if (!span_skip(&code, "r") || !span_to_number(code, 16, &event->spec.config))
        return SOURCE_UNKNOWN_NAME;
    event->spec.type = PERF_TYPE_RAW;
    event->description = "Raw code for the core PMU";
    return modifiers_apply(name, rest, &event->spec);
}

bool generic_name(const struct spec *spec, char name[PAPI_MIN_STR_LEN])
{
    for (size_t i = 0; i < sizeof events / sizeof *events; i++) {
        if (spec->type == events[i].type && spec->config == events[i].config) {
            text_copy(name, PAPI_MIN_STR_LEN, events[i].name);
            return true;
        }
    }
    for (uint32_t i = 0; spec->type == PERF_TYPE_HW_CACHE && i < CACHE_EVENTS; i++) {
        if (spec->config == cache_config(i) && operation_name(i)) {
            name_cache_event(i, name);
            return true;
        }
    }
    return false;
}

bool generic_is_kernel_only(const struct spec *spec)
{
    if (spec->type != PERF_TYPE_SOFTWARE)
        return spec->type == PERF_TYPE_TRACEPOINT;
    return spec->config == PERF_COUNT_SW_CONTEXT_SWITCHES ||
           spec->config == PERF_COUNT_SW_CPU_MIGRATIONS || spec->config == SOFTWARE_CGROUP_SWITCHES;
}

const char *generic_units(const struct spec *spec)
{
    const bool is_clock =
        spec->config == PERF_COUNT_SW_TASK_CLOCK || spec->config == PERF_COUNT_SW_CPU_CLOCK;
    return spec->type == PERF_TYPE_SOFTWARE && is_clock ? "ns" : NULL;
}

int generic_list(event_visitor *visit, void *context)
{
    int result = PAPI_OK;
    for (size_t i = 0; i < sizeof events / sizeof *events && result == PAPI_OK; i++) {
        const struct listed_event listed = {.name = events[i].name,
                                            .description = events[i].description,
                                            .needs_core_pmu = events[i].type == PERF_TYPE_HARDWARE};
        result = visit(&listed, context);
    }
    for (uint32_t i = 0; i < CACHE_EVENTS && result == PAPI_OK; i++) {
        if (!operation_name(i))
            continue;
        char name[PAPI_MIN_STR_LEN];
        name_cache_event(i, name);
        const struct listed_event listed = {
            .name = name, .description = cache_description, .needs_core_pmu = true};
        result = visit(&listed, context);
    }
    return result;
}
