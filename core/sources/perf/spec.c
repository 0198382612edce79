#include "sources/perf/spec.h"

#include <sched.h>
#include <string.h>

_Static_assert(sizeof(struct spec) == 4 * 8 + 5 * 4 + 2 * 2, "struct spec has padding");

/*
 * Other families stay exact. So does a counter that follows its thread on only some CPUs: the
 * time elsewhere would look like time without a turn, and be scaled up.
 */
static bool can_take_turns(const struct spec *spec)
{
    return spec->family == FAMILY_CORE &&
           (spec->system_wide || (spec->cpu == ANY_CPU && spec->core_type == 0));
}

void spec_complete(const struct request *request, struct spec *specs)
{
    const int cpu = request->scope.granularity == PAPI_GRN_SYS ? sched_getcpu() : ANY_CPU;
    uint64_t turn = 0;
    for (uint32_t i = 0; i < request->count; i++) {
        const struct encoding *encoding = request->counters[i].encoding;
        struct spec *spec = &specs[i];
        *spec = encoding->spec;
        if (spec->levels == 0)
            spec->levels = ((uint32_t)request->scope.domain & EVERY_LEVEL) |
                           (encoding->kernel_only ? PAPI_DOM_KERNEL : 0);
        if (request->scope.granularity == PAPI_GRN_SYS) {
            spec->system_wide = true;
            if (spec->cpu == ANY_CPU)
                spec->cpu = cpu;
        }
        if (request->counters[i].begins_event)
            turn = (uintptr_t)spec;
        if (request->multiplexed && can_take_turns(spec))
            spec->turn = turn;
    }
}

bool spec_equal(const struct spec *left, const struct spec *right)
{
    return memcmp(left, right, sizeof *left) == 0;
}

bool spec_same_group(const struct spec *left, const struct spec *right)
{
    if (left->family == FAMILY_ALONE)
        return spec_equal(left, right);
    return left->family == right->family && left->core_type == right->core_type &&
           left->turn == right->turn && left->cpu == right->cpu &&
           left->system_wide == right->system_wide;
}

bool spec_competes(const struct spec *left, const struct spec *right)
{
    if (left->family != right->family || left->family == FAMILY_SOFTWARE)
        return false;
    return left->family == FAMILY_CORE || left->type == right->type;
}
