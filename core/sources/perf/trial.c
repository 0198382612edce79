#include "sources/perf/trial.h"

#include <stdlib.h>

#include "sources/perf/amd_checks.h"
#include "sources/perf/membership.h"
#include "sources/perf/refusal.h"
#include "system/error.h"

/* Groups that are multiplexed need to fit one at a time; the others, all at once. */
static bool run_together(const struct spec *specs, uint32_t count, struct refusal *refusal)
{
    struct group *groups = NULL;
    bool fits = true;
    for (uint32_t i = 0; i < count && fits; i++) {
        if (!spec_begins_group(specs, i))
            continue;
        struct group *group = group_create(&specs[i], count - i, refusal);
        if (!group) {
            fits = false;
            break;
        }
        group->next = groups;
        groups = group;
        /* A software event that opens also counts. */
        fits = group_open(group, GROUP_FOR_TRIAL, refusal) &&
               (specs[i].family == FAMILY_SOFTWARE || group_enable(group, refusal));
        if (group_is_multiplexed(group))
            group_close(group);
    }
    for (struct group *next; groups; groups = next) {
        next = groups->next;
        group_destroy(groups);
    }
    return fits;
}

static bool holds_all(const struct pool *pool, const struct spec *specs, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        const struct group *group = membership_group_for(pool, &specs[i]);
        if (!group || group_find(group, &specs[i]) < 0)
            return false;
    }
    return true;
}

/* Do the counters run together, if the pool's own make way? */
static bool trial_alone(struct pool *pool, const struct spec *specs, uint32_t count,
                        struct refusal *refusal)
{
    bool fits = holds_all(pool, specs, count) || run_together(specs, count, refusal);
    bool parked = false;
    while (!fits && (refusal->cause == REFUSED_ROOM || refusal->cause == REFUSED_TAKEN) &&
           membership_park(pool, &refusal->spec)) {
        parked = true;
        fits = run_together(specs, count, refusal);
    }
    if (parked)
        membership_unpark(pool);
    return fits;
}

bool trial_gets_scheduled(const struct group *group, struct refusal *refusal)
{
    struct spec *specs = malloc(group->count * sizeof *specs);
    if (!specs) {
        *refusal = (struct refusal){.cause = REFUSED_MEMORY};
        return false;
    }
    for (uint32_t i = 0; i < group->count; i++) {
        specs[i] = group->members[i].spec;
        specs[i].waits_for_exec = false;
    }
    const bool fits = run_together(specs, group->count, refusal);
    free(specs);
    return fits;
}

static bool is_affected(const struct spec *spec, const struct spec *added, uint32_t added_count)
{
    for (uint32_t i = 0; i < added_count; i++)
        if ((!spec->multiplex_id || spec->multiplex_id == spec->private_id) &&
            spec_competes(spec, &added[i]))
            return true;
    return false;
}

/* The kernel opens such a counter, and it stays at 0. */
static int require_countable_modes(const struct request *request, const struct spec *specs)
{
    for (uint32_t i = 0; i < request->count; i++)
        if (!(specs[i].levels & (PAPI_DOM_USER | PAPI_DOM_KERNEL)))
            return FAIL(PAPI_EINVAL_DOM,
                        "%.200s would count in neither user nor kernel mode, and read 0. Add u or "
                        "k to its modifiers, or PAPI_DOM_USER or PAPI_DOM_KERNEL to the domain.",
                        request->counters[i].label);
    return PAPI_OK;
}

int trial_check(const struct request *request, uint32_t known_good)
{
    TRY(request_check_process(request));
    struct spec *specs = malloc(2 * (size_t)request->count * sizeof *specs);
    if (!specs)
        return FAIL_NO_MEMORY();
    spec_complete(request, specs);

    struct spec *doubtful = specs + request->count;
    uint32_t count = 0;
    for (uint32_t i = 0; i < request->count; i++)
        if (i >= known_good ||
            is_affected(&specs[i], &specs[known_good], request->count - known_good))
            doubtful[count++] = specs[i];

    struct refusal refusal;
    int result = require_countable_modes(request, specs);
    /* The lock also keeps a fork from copying descriptors that no pool knows of. */
    struct pool *pool;
    if (result == PAPI_OK && (result = pool_lock_own(&pool)) == PAPI_OK) {
        const bool fits = trial_alone(pool, doubtful, count, &refusal);
        for (uint32_t i = known_good; fits && i < request->count && result == PAPI_OK; i++)
            result = amd_check(&specs[i], request->counters[i].label);
        pool_unlock(pool);
        if (!fits)
            result = refusal_explain(&refusal, request, specs, BESIDE_NOTHING);
    }
    free(specs);
    return result;
}
