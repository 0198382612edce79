#include "cli/model/job.h"

#include <stdlib.h>
#include <string.h>

#include "cli/support/basics.h"

/* Returns the number of quantities if the job has none of that name. */
static size_t find_quantity(const struct job *job, const char *name)
{
    size_t index = 0;
    while (index < job->quantity_count && strcmp(job->quantities[index].name, name) != 0)
        index++;
    return index;
}

static bool have_one_type(const struct quantity *one, const struct quantity *other)
{
    return one->is_instant == other->is_instant &&
           one->descriptor.is_level == other->descriptor.is_level &&
           one->descriptor.scope == other->descriptor.scope &&
           strcmp(one->descriptor.unit, other->descriptor.unit) == 0;
}

static bool are_one_event(const struct quantity *one, const struct quantity *other)
{
    return quantities_are_synonyms(one, other) && have_one_type(one, other) &&
           quantity_is_simulated(one) == quantity_is_simulated(other);
}

size_t job_match_quantities(const struct job *job, const struct profile *profile,
                            size_t in_job[MAX_QUANTITIES])
{
    const size_t none = job->quantity_count;
    bool is_taken[MAX_QUANTITIES + 1] = {false};
    for (size_t i = 0; i < profile->quantity_count; i++) {
        in_job[i] = find_quantity(job, profile->quantities[i].name);
        is_taken[in_job[i]] = true;
    }
    size_t count = job->quantity_count;
    for (size_t i = 0; i < profile->quantity_count; i++) {
        for (size_t held = FIRST_EVENT; in_job[i] == none && held < none; held++) {
            if (!is_taken[held] && are_one_event(&job->quantities[held], &profile->quantities[i])) {
                in_job[i] = held;
                is_taken[held] = true;
            }
        }
        if (in_job[i] == none)
            in_job[i] = count++;
    }
    return count;
}

static bool accepts_quantities(const struct job *job, const struct profile *profile)
{
    size_t in_job[MAX_QUANTITIES];
    const size_t count = job_match_quantities(job, profile, in_job);
    for (size_t i = 0; i < profile->quantity_count; i++) {
        if (in_job[i] >= job->quantity_count)
            continue;
        const struct quantity *offered = &profile->quantities[i],
                              *held = &job->quantities[in_job[i]];
        if (quantity_is_simulated(offered) != quantity_is_simulated(held))
            return REFUSE("its %s is %s, but %s in the job's other files", offered->name,
                          quantity_label(offered), quantity_label(held));
    }
    return count <= MAX_QUANTITIES ||
           REFUSE("it takes the job beyond the limit of %d events", MAX_EVENTS);
}

static bool accepts_call_paths(const struct name_tree *held, const struct name_tree *offered)
{
    if (held->count + offered->count <= MAX_CALL_PATHS)
        return true;
    uint32_t *matches = calloc(offered->count + 1, sizeof *matches);
    if (!matches)
        return REFUSE_NO_MEMORY();
    size_t count = held->count ? held->count - 1 : 0;
    for (size_t i = 1; i < offered->count; i++) {
        const struct name_node *node = &offered->nodes[i];
        if (node->parent == ROOT_NODE || matches[node->parent])
            matches[i] = name_tree_find(held, matches[node->parent], node->name);
        count += !matches[i];
    }
    free(matches);
    return count <= MAX_CALL_PATHS ||
           REFUSE("it takes the job beyond the limit of %d call paths", MAX_CALL_PATHS);
}

bool job_accepts(const struct job *job, const struct profile *profile)
{
    if (job->process_count > 0 && job->has_functions != profile->has_functions)
        return REFUSE("region files and profiles cannot be added up");
    return accepts_quantities(job, profile) && accepts_call_paths(&job->tree, &profile->tree);
}

bool job_drop_clashing_events(const struct job *job, struct profile *profile)
{
    for (size_t i = FIRST_EVENT; i < profile->quantity_count;) {
        const struct quantity *offered = &profile->quantities[i];
        const size_t held = find_quantity(job, offered->name);
        if (held == job->quantity_count || have_one_type(offered, &job->quantities[held]))
            i++;
        else if (!profile_drop_event(profile, i,
                                     "its type, scope or unit is not that of the job's first file "
                                     "with this event"))
            return false;
    }
    return true;
}

/* The ranks from 0 up to this should each have a file. */
static uint32_t end_of_ranks(const struct job *job)
{
    if (job->ranks.count == 0)
        return 0;
    const uint32_t end = job->ranks.ranges[job->ranks.count - 1].last + 1;
    /* Outside MPI, upstream names each file after a random rank. */
    if (!job->command && end > 2 * id_set_size(&job->ranks))
        return 0;
    return end > job->stated_size ? end : job->stated_size;
}

size_t job_size(const struct job *job)
{
    return end_of_ranks(job) ? end_of_ranks(job) : id_set_size(&job->ranks);
}

size_t job_missing_count(const struct job *job)
{
    return job_size(job) - id_set_size(&job->ranks);
}

bool job_missing_ranks(const struct job *job, struct id_set *missing)
{
    return id_set_complement(missing, &job->ranks, end_of_ranks(job));
}

bool job_misses_cpu_time(const struct job *job)
{
    return job->cpu_time.all > 0 && 100 * job->cpu_time.uncovered >= job->cpu_time.all;
}

static void extent_free(struct extent *extent)
{
    id_set_free(&extent->ranks);
    id_set_free(&extent->threads);
}

static void each_value_free(struct each_value *each)
{
    if (!each)
        return;
    free(each->of_processes.text);
    free(each->of_threads.text);
    free(each);
}

static void region_free(struct region *region)
{
    extent_free(&region->extent);
    for (size_t i = 0; i < region->tally_count; i++) {
        if (region->tallies[i].shared)
            free(region->tallies[i].shared->by_host);
        free(region->tallies[i].shared);
        free(region->tallies[i].mpi);
        free(region->tallies[i].worst_team);
        each_value_free(region->tallies[i].each);
        call_costs_free(&region->tallies[i].costs);
    }
    free(region->tallies);
}

void job_free(struct job *job)
{
    free(job->id);
    free(job->command);
    free(job->started);
    for (size_t i = 0; i < job->quantity_count; i++)
        free(job->quantities[i].name);
    free(job->quantities);
    name_tree_free(&job->tree);
    for (size_t i = 0; i < job->region_capacity; i++)
        region_free(&job->regions[i]);
    free(job->regions);
    free(job->processes);
    free(job->threads);
    id_set_free(&job->ranks);
    id_set_free(&job->ranks_marking_mpi);
    name_tree_free(&job->hosts);
    name_tree_free(&job->thread_names);
    free(job->cpu_time.uncovered_because);
    for (size_t i = 0; i < job->note_count; i++)
        extent_free(&job->notes[i].extent);
    free(job->notes);
    name_tree_free(&job->note_keys);
    free(job->note_of_key);
}
