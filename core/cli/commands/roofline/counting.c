#include "cli/commands/roofline/counting.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/profiling/sampling/sampling.h"
#include "cli/support/basics.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define FLOPS_OF(shape, its_precision, its_width)                                                  \
    {                                                                                              \
        "sim::FP_OPERATIONS:" shape, FLOPS, its_precision, its_width                               \
    }
#define FLOPS_IN(name, precision)                                                                  \
    FLOPS_OF(name ":SCALAR", precision, FLOPS_SCALAR),                                             \
        FLOPS_OF(name ":128", precision, FLOPS_128), FLOPS_OF(name ":256", precision, FLOPS_256),  \
        FLOPS_OF(name ":512", precision, FLOPS_512)

/* The flops come last, since each address tells them without an event. */
static const struct work_event simulated[] = {
    {"sim::INSTRUCTIONS", .measure = INSTRUCTIONS},
    {"sim::FP_INSTRUCTIONS", .measure = FP_INSTRUCTIONS},
    {"sim::FP_INSTRUCTIONS:DIVIDE:SQRT", .measure = DIVISIONS},
    {"sim::FP_OPERATIONS:FMA", .measure = FMA_FLOPS},
    {"sim::LOADS", .measure = ACCESSES},
    {"sim::STORES", .measure = ACCESSES},
    {"sim::BYTES", .measure = ACCESSED_BYTES},
    {"sim::L1_MISSES", .measure = BYTES_BEYOND_L1},
    {"sim::L1_WRITE_BACKS", .measure = BYTES_BEYOND_L1},
    {"sim::L2_MISSES", .measure = BYTES_BEYOND_L2},
    {"sim::L2_WRITE_BACKS", .measure = BYTES_BEYOND_L2},
    {"sim::L3_MISSES", .measure = BYTES_BEYOND_L3},
    {"sim::L3_WRITE_BACKS", .measure = BYTES_BEYOND_L3},
    FLOPS_IN("DOUBLE", FLOPS_DOUBLE),
    FLOPS_IN("SINGLE", FLOPS_SINGLE),
    FLOPS_IN("HALF", FLOPS_HALF),
    FLOPS_OF("X87", FLOPS_X87, FLOPS_SCALAR)};

static const struct work_event flops_by_precision[] = {
    {"PAPI_DP_OPS", FLOPS, FLOPS_DOUBLE, FLOPS_SCALAR},
    {"PAPI_SP_OPS", FLOPS, FLOPS_SINGLE, FLOPS_SCALAR}};
static const struct work_event all_flops[] = {{"PAPI_FP_OPS", FLOPS, FLOPS_DOUBLE, FLOPS_SCALAR}};
static const struct work_event misses[] = {{"PAPI_L1_DCM", .measure = BYTES_BEYOND_L1},
                                           {"PAPI_L2_TCM", .measure = BYTES_BEYOND_L2},
                                           {"PAPI_L3_TCM", .measure = BYTES_BEYOND_L3}};

static void take(struct counting *counting, const struct work_event *events, size_t count)
{
    memcpy(counting->events + counting->event_count, events, count * sizeof *events);
    counting->event_count += count;
}

static void take_lines(struct counting *counting, const struct cache_shape *caches)
{
    static const enum modelled_cache order[COUNTED_CACHES] = {MODELLED_L1D, MODELLED_L2,
                                                              MODELLED_L3};
    for (size_t i = 0; i < COUNTED_CACHES; i++)
        counting->line_bytes[i] = caches[order[i]].line;
}

static bool fit_in_set(const struct counting *counting, bool multiplexes)
{
    int set = PAPI_NULL;
    bool fit = PAPI_create_eventset(&set) == PAPI_OK &&
               (!multiplexes || PAPI_set_multiplex(set) == PAPI_OK);
    for (size_t i = 0; fit && i < counting->event_count; i++)
        fit = PAPI_add_named_event(set, counting->events[i].name) == PAPI_OK;
    if (set != PAPI_NULL) {
        PAPI_cleanup_eventset(set);
        PAPI_destroy_eventset(&set);
    }
    return fit;
}

static bool try_counters(struct counting *counting, const struct work_event *flops, size_t count)
{
    struct cache_shape caches[MODELLED_CACHES];
    simulation_default_caches(caches);
    *counting = (struct counting){.knows_precision = flops == flops_by_precision};
    take_lines(counting, caches);
    take(counting, flops, count);
    take(counting, misses, COUNT_OF(misses));
    counting->needs_multiplexing = !fit_in_set(counting, false);
    return !counting->needs_multiplexing || fit_in_set(counting, true);
}

bool counting_choose_counters(struct counting *counting)
{
    return try_counters(counting, flops_by_precision, COUNT_OF(flops_by_precision)) ||
           try_counters(counting, all_flops, COUNT_OF(all_flops));
}

bool counting_can_be_sampled(const struct counting *counting)
{
    struct address_counts trial = {0};
    bool can =
        counting_add_events(counting, &trial) &&
        sampling_check_events(&trial, &(struct sampling_options){.rate = DEFAULT_SAMPLE_RATE});
    for (size_t i = 0; can && i < trial.event_count; i++)
        can = !trial.events[i].cause ||
              REFUSE("%s cannot be sampled: %s", trial.events[i].name, trial.events[i].cause);
    address_counts_free(&trial);
    return can;
}

void counting_choose_simulator(struct counting *counting,
                               const struct cache_shape caches[MODELLED_CACHES])
{
    *counting = (struct counting){.is_simulated = true, .knows_precision = true};
    take_lines(counting, caches);
    take(counting, simulated, COUNT_OF(simulated));
}

bool counting_fit_caches(struct cache_shape caches[MODELLED_CACHES],
                         const struct ceilings *ceilings)
{
    struct cache_shape *last = &caches[MODELLED_L3];
    const uint64_t set_bytes = last->ways * last->line;
    for (size_t i = 0; i < ceilings->level_count; i++) {
        const uint64_t found = ceilings->levels[i].found_bytes;
        /* Even a cache that one has to oneself begins to miss before it is full. */
        if (strcmp(ceilings->levels[i].name, "L3") == 0 && found >= set_bytes &&
            2 * found <= last->size) {
            last->size = found / set_bytes * set_bytes;
            return true;
        }
    }
    return false;
}

bool counting_add_events(const struct counting *counting, struct address_counts *counts)
{
    const size_t count =
        counting->is_simulated ? counting_find(counting, FLOPS) : counting->event_count;
    for (size_t i = 0; i < count; i++)
        if (!address_counts_add_event(counts, counting->events[i].name))
            return false;
    return true;
}

char *counting_list_events(const struct counting *counting)
{
    char *names = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&names, &length);
    for (size_t i = 0; stream && i < counting->event_count; i++)
        fprintf(stream, "%s%s", i ? "," : "", counting->events[i].name);
    if (stream && fclose(stream) == 0 && names)
        return names;
    free(names);
    (void)REFUSE_NO_MEMORY();
    return NULL;
}
