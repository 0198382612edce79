#include "sources/perf/spec.h"

#include <string.h>

_Static_assert(sizeof(struct spec) == 5 * 8 + 7 * 4 + 4, "struct spec has padding");

/*
 * Other families stay exact. So does a counter that follows its thread on only some CPUs: the
 * time elsewhere would look like time without a turn, and be scaled up. That does not happen where
 * the times on all kinds of core are summed.
 */
static bool can_multiplex(const struct spec *spec, bool times_are_summed)
{
    if (spec->family != FAMILY_CORE || spec->core_type == CORE_TYPE_TOP_DOWN)
        return false;
    return spec->system_wide ||
           (spec->cpu == ANY_CPU && (spec->core_type == 0 || times_are_summed));
}

struct perf_event_attr spec_attributes(const struct spec *spec)
{
    return (struct perf_event_attr){
        .size = sizeof(struct perf_event_attr),
        .type = spec->type,
        .config = spec->config,
        .config1 = spec->config1,
        .config2 = spec->config2,
        .bp_type = spec->access,
        .exclude_user = !(spec->levels & PAPI_DOM_USER),
        .exclude_kernel = !(spec->levels & PAPI_DOM_KERNEL),
        .exclude_hv = !(spec->levels & PAPI_DOM_SUPERVISOR),
        .exclude_guest = spec->family == FAMILY_CORE && !(spec->sides & SIDE_GUESTS),
        .exclude_host = spec->sides == SIDE_GUESTS,
    };
}

void spec_silence(struct spec *spec)
{
    spec->family = FAMILY_SOFTWARE;
    spec->type = PERF_TYPE_SOFTWARE;
    spec->config = PERF_COUNT_SW_DUMMY;
    spec->config1 = spec->config2 = spec->core_type = spec->sides = 0;
}

/*
 * These events tick during the return from a signal. With a shorter period than that takes, the
 * next signal would always be waiting, and the program would never run again.
 */
static uint32_t bearable_period(const struct spec *spec, uint32_t period)
{
    enum { LEAST_TICKS = 10000, LEAST_NANOSECONDS = 50000 };
    const uint32_t event = (uint32_t)spec->config;
    uint32_t least = 0;
    if (spec->type == PERF_TYPE_SOFTWARE &&
        (event == PERF_COUNT_SW_TASK_CLOCK || event == PERF_COUNT_SW_CPU_CLOCK))
        least = LEAST_NANOSECONDS;
    if (spec->type == PERF_TYPE_HARDWARE &&
        (event == PERF_COUNT_HW_CPU_CYCLES || event == PERF_COUNT_HW_REF_CPU_CYCLES ||
         event == PERF_COUNT_HW_INSTRUCTIONS || event == PERF_COUNT_HW_BRANCH_INSTRUCTIONS))
        least = LEAST_TICKS;
    return period && period < least ? (least + period - 1) / period * period : period;
}

static void aim(const struct request *request, int current_cpu, struct spec *spec)
{
    const struct target *target = &request->target;
    if (spec->cpu == ANY_CPU)
        spec->cpu = target->has_cpu ? target->cpu : current_cpu;
    if (request_counts_cpu(request))
        spec->system_wide = true;
    if (spec->system_wide)
        return;
    spec->thread = target->thread;
    spec->inherits = request_counts_process(request) ? INHERITED_BY_THREADS
                     : target->inherits              ? INHERITED_BY_ALL
                                                     : INHERITED_BY_NONE;
    spec->waits_for_exec = target->waits_for_exec;
}

void spec_complete(const struct request *request, struct spec *specs)
{
    const int cpu = request_counts_cpu(request) ? sched_getcpu() : ANY_CPU;
    uint64_t multiplex_id = 0;
    for (uint32_t i = 0; i < request->count; i++) {
        const struct encoding *encoding = request->counters[i].encoding;
        struct spec *spec = &specs[i];
        *spec = encoding->spec;
        if (spec->levels == 0)
            spec->levels = ((uint32_t)request->scope.domain & EVERY_LEVEL) |
                           (encoding->kernel_only ? PAPI_DOM_KERNEL : 0);
        /* The kernel finds the socket of any CPU, so one part serves an attached set. */
        if (encoding->socket && request->target.has_cpu)
            spec->cpu = ANY_CPU;
        aim(request, cpu, spec);
        const bool alternates = request->counters[i].core_types != 0;
        /* No CPU on which the work can happen has this part of the sum. */
        if (encoding->is_offline ||
            (alternates && spec->cpu != ANY_CPU &&
             CPU_ISSET((size_t)spec->cpu, &encoding->foreign_cpus)) ||
            (encoding->socket > 1 && request->target.has_cpu))
            spec_silence(spec);
        spec->period = bearable_period(spec, request->counters[i].period);
        const bool is_remote =
            (target_is_remote(&request->target) || request_counts_process(request)) &&
            !spec->system_wide;
        if (is_remote || request->can_suspend)
            spec->private_id = (uintptr_t)specs;
        if (request->counters[i].begins_event)
            multiplex_id = (uintptr_t)spec;
        const bool takes_turns = request->multiplexed && !spec->is_pinned;
        spec->is_pinned = false;
        /* A pinned counter that fails in a child tells nobody. One that is multiplexed keeps time.
         */
        if ((takes_turns || is_remote) && can_multiplex(spec, alternates))
            spec->multiplex_id = takes_turns ? multiplex_id : spec->private_id;
    }
}

bool spec_equal(const struct spec *left, const struct spec *right)
{
    return memcmp(left, right, sizeof *left) == 0;
}

/* A software event with a period loses most of its counts as a member of a clock's group. */
static bool stands_alone(const struct spec *spec)
{
    return spec->family == FAMILY_ALONE || (spec->family == FAMILY_SOFTWARE && spec->period);
}

bool spec_same_group(const struct spec *left, const struct spec *right)
{
    if (stands_alone(left) || stands_alone(right))
        return spec_equal(left, right);
    return left->family == right->family && left->core_type == right->core_type &&
           left->multiplex_id == right->multiplex_id && left->private_id == right->private_id &&
           left->cpu == right->cpu && left->system_wide == right->system_wide;
}

bool spec_begins_group(const struct spec *specs, uint32_t index)
{
    for (uint32_t i = 0; i < index; i++)
        if (spec_same_group(&specs[i], &specs[index]))
            return false;
    return true;
}

bool spec_competes(const struct spec *left, const struct spec *right)
{
    if (left->family != right->family || left->family == FAMILY_SOFTWARE)
        return false;
    if (left->thread != right->thread)
        return false;
    return left->family == FAMILY_CORE || left->type == right->type;
}
