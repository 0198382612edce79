#include "cli/commands/roofline/function_kernels.h"

#include <math.h>
#include <stdlib.h>

#include "cli/commands/roofline/joined_runs.h"
#include "cli/commands/roofline/loops.h"
#include "cli/commands/roofline/runtimes.h"
#include "cli/support/basics.h"

#define COSTLY_SHARE 0.01
/* What has no verdict is worth a mention only above this share. */
#define NOTABLE_SHARE 0.05
enum { LEAST_SAMPLES = 10 };

/* A function, or one of its parallel bodies, or a whole runtime. Its texts are borrowed. */
struct candidate {
    struct kernel kernel;
    const struct runtime *runtime;
    const struct code_instance *body;
};

struct grouping {
    struct joined_runs joined;
    uint32_t *owners;
    uint32_t *candidate_of; /* counted from 1: for each function, and then for each instance */
    struct candidate *candidates;
    size_t count, capacity;
};

static size_t key_of_site(const struct grouping *grouping, uint32_t site)
{
    const struct code_profile *profile = &grouping->joined.profile;
    const uint32_t owner = grouping->owners[profile->instance_of_site[site]];
    const struct code_instance *instance = &profile->instances[owner];
    return instance->is_parallel_body ? profile->function_count + owner : instance->function;
}

static struct candidate describe(const struct code_profile *profile, size_t key,
                                 const struct counting *counting)
{
    const struct code_instance *body =
        key < profile->function_count ? NULL : &profile->instances[key - profile->function_count];
    const struct code_function *function = &profile->functions[body ? body->function : key];
    const struct runtime *runtime = runtime_of(profile, function);
    struct kernel kernel = {.threads = 1, .work = work_none(counting)};
    if (runtime) {
        kernel.name = (char *)runtime->name;
        kernel.unjudged_because = runtime->unjudged_because;
    } else {
        const bool has_own_line = body && body->call_file && body->call_line;
        kernel.name = (char *)function->name;
        kernel.file = (char *)(has_own_line ? body->call_file : function->file);
        kernel.line = has_own_line ? body->call_line : function->line;
    }
    return (struct candidate){.kernel = kernel, .runtime = runtime, .body = runtime ? NULL : body};
}

static bool add_candidate(struct grouping *grouping, size_t key, const struct counting *counting)
{
    const struct candidate candidate = describe(&grouping->joined.profile, key, counting);
    size_t found = candidate.runtime ? 0 : grouping->count;
    while (found < grouping->count && grouping->candidates[found].runtime != candidate.runtime)
        found++;
    if (found == grouping->count) {
        if (!RESERVE(grouping->candidates, grouping->capacity, found + 1))
            return false;
        grouping->candidates[grouping->count++] = candidate;
    }
    grouping->candidate_of[key] = (uint32_t)found + 1;
    return true;
}

static void add_site(struct candidate *candidate, const struct address_counts *counts,
                     uint32_t site, const struct counting *counting)
{
    const int64_t *values = site_values(counts, site);
    const struct site *instruction = &counts->sites[site];
    struct work *work = &candidate->kernel.work;
    candidate->kernel.cpu_seconds += (double)values[JOINED_TIME] / 1e9;
    work->flops[instruction->precision][instruction->width] += (double)instruction->flops;
    for (size_t event = FIRST_JOINED_COUNT; event < counts->event_count; event++)
        work_add(work, counting, event - FIRST_JOINED_COUNT, (double)values[event]);
}

static bool group_sites(struct grouping *grouping, const struct counting *counting)
{
    const struct code_profile *profile = &grouping->joined.profile;
    const struct address_counts *counts = profile->counts;
    grouping->owners = find_loop_owners(
        profile, counting->is_simulated ? FIRST_JOINED_COUNT + counting_find(counting, INSTRUCTIONS)
                                        : JOINED_TIME);
    grouping->candidate_of = calloc(profile->function_count + profile->instance_count + 1,
                                    sizeof *grouping->candidate_of);
    if (!grouping->owners || !grouping->candidate_of)
        return REFUSE_NO_MEMORY();
    for (uint32_t site = 0; site < counts->site_count; site++) {
        const size_t key = key_of_site(grouping, site);
        if (!grouping->candidate_of[key] && !add_candidate(grouping, key, counting))
            return false;
        add_site(&grouping->candidates[grouping->candidate_of[key] - 1], counts, site, counting);
    }
    return true;
}

static bool count_threads(struct grouping *grouping, const struct address_counts *timed,
                          const struct timeline *timeline)
{
    uint32_t *candidate_of_site = calloc(timed->site_count + 1, sizeof *candidate_of_site);
    uint32_t *threads = calloc(grouping->count + 1, sizeof *threads);
    bool is_counted = (candidate_of_site && threads) || REFUSE_NO_MEMORY();
    for (size_t site = 0; is_counted && site < timed->site_count; site++)
        candidate_of_site[site] =
            grouping->candidate_of[key_of_site(grouping, grouping->joined.site_of_timed[site])] - 1;
    is_counted = is_counted && timeline_count_threads(timeline, candidate_of_site, threads);
    for (size_t i = 0; is_counted && i < grouping->count; i++) {
        struct candidate *candidate = &grouping->candidates[i];
        candidate->kernel.threads = threads[i] ? threads[i] : 1;
        candidate->kernel.seconds = candidate->kernel.cpu_seconds / candidate->kernel.threads;
    }
    free(candidate_of_site);
    free(threads);
    return is_counted;
}

static const char *obstacle_to(const struct kernel *kernel)
{
    if (kernel->samples < LEAST_SAMPLES)
        return "it has too few samples to be timed";
    return kernel->work.measures[INSTRUCTIONS] == 0 ? "the second run did not execute it" : NULL;
}

static bool add_costly(struct roofline *roofline, struct grouping *grouping, uint64_t samples)
{
    double seconds = 0, cpu_seconds = 0;
    for (size_t i = 0; i < grouping->count; i++) {
        const struct candidate *candidate = &grouping->candidates[i];
        if (!candidate->runtime || !candidate->runtime->overlaps_work)
            seconds += candidate->kernel.seconds;
        cpu_seconds += candidate->kernel.cpu_seconds;
    }
    for (size_t i = 0; i < grouping->count; i++) {
        const struct candidate *candidate = &grouping->candidates[i];
        struct kernel kernel = candidate->kernel;
        if (kernel.seconds <= COSTLY_SHARE * seconds)
            continue;
        if (candidate->body)
            kernel.name = (char *)source_of_body(&grouping->joined.profile, candidate->body)->name;
        kernel.share = fmin(1, kernel.seconds / seconds);
        kernel.samples = round((double)samples * candidate->kernel.cpu_seconds / cpu_seconds);
        if (!candidate->runtime)
            kernel.unjudged_because = obstacle_to(&kernel);
        if ((!kernel.unjudged_because || kernel.share > NOTABLE_SHARE) &&
            !roofline_add_kernel(roofline, &kernel))
            return false;
    }
    return true;
}

bool function_kernels_add(struct roofline *roofline, const struct address_counts *timed,
                          const struct timeline *timeline, const struct address_counts *counted,
                          const struct counting *counting)
{
    struct grouping grouping = {0};
    const bool is_added = joined_runs_build(&grouping.joined, timed, counted) &&
                          group_sites(&grouping, counting) &&
                          count_threads(&grouping, timed, timeline) &&
                          add_costly(roofline, &grouping, timed->events[0].samples);
    joined_runs_free(&grouping.joined);
    free(grouping.owners);
    free(grouping.candidate_of);
    free(grouping.candidates);
    return is_added;
}
