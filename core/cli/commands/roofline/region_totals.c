#include "cli/commands/roofline/region_totals.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "cli/model/tally.h"
#include "cli/readers/region_file.h"
#include "cli/support/basics.h"

/* What tells how many ranks ran side by side. */
struct job_ranks {
    uint32_t size, found;
    uint32_t *in_path; /* parallel to the totals' tree */
    size_t capacity;
};

struct reading {
    struct region_totals *totals;
    const struct counting *events;
    struct name_tree job_ids;
    struct job_ranks *jobs; /* parallel to the ids */
    size_t job_capacity;
};

/* A call path in the process that is being added. */
struct local_path {
    uint32_t in_totals;
    uint32_t threads;
    bool is_in_parents_thread;
};

/* What one row has of a quantity, and what it takes from the row that encloses it in its thread. */
struct parts {
    double own, of_beginner, with_inner, in_mpi;
    double inner, inner_in_mpi;
};

static struct parts parts_of(const struct profile *profile, size_t row, size_t quantity)
{
    if (quantity == profile->quantity_count)
        return (struct parts){NAN, NAN, NAN, 0, 0, 0};
    const struct amount *amount = profile_amount(profile, row, quantity);
    const double in_mpi = (double)fmaxl(0, amount->in_mpi);
    return (struct parts){.own = (double)amount->exclusive - in_mpi,
                          .of_beginner = (double)amount->own - in_mpi,
                          .with_inner = (double)(amount->own + amount->others) - in_mpi,
                          .in_mpi = in_mpi,
                          .inner = (double)(amount->own - amount->joined),
                          .inner_in_mpi = in_mpi - (double)fmaxl(0, amount->joined_in_mpi)};
}

static size_t find_quantity(const struct profile *profile, const char *name)
{
    papillon_event_t wanted;
    descriptor_look_up(&wanted, name);
    size_t quantity = FIRST_EVENT;
    while (quantity < profile->quantity_count &&
           strcasecmp(profile->quantities[quantity].name, name) != 0 &&
           strcasecmp(profile->quantities[quantity].descriptor.name, wanted.name) != 0)
        quantity++;
    return quantity;
}

static void add_time(struct path_totals *path, struct path_totals *parent, struct parts time)
{
    path->thread_seconds += time.own / 1e9;
    path->seconds_in_mpi += time.in_mpi / 1e9;
    parent->thread_seconds += time.inner_in_mpi / 1e9;
    parent->seconds_in_mpi -= time.inner_in_mpi / 1e9;
}

static void add_count(struct path_totals *path, struct path_totals *parent, size_t event,
                      struct parts count)
{
    path->counts[event] += count.own;
    path->counts_of_beginners[event] += count.of_beginner;
    path->counts_with_inner[event] += count.with_inner;
    parent->counts[event] += count.inner_in_mpi;
    parent->counts_of_beginners[event] -= count.inner - count.inner_in_mpi;
}

static void add_rows(const struct reading *reading, const struct profile *profile,
                     struct local_path *local)
{
    struct region_totals *totals = reading->totals;
    size_t quantities[MAX_PROFILED_EVENTS];
    for (size_t event = 0; event < reading->events->event_count; event++) {
        quantities[event] = find_quantity(profile, reading->events->events[event].name);
        if (quantities[event] < profile->quantity_count)
            totals->labels[event] = count_label_weaker(
                totals->labels[event], profile->quantities[quantities[event]].label);
    }
    for (size_t row = 0; row < profile->row_count; row++) {
        const uint32_t node = profile->rows[row].node;
        if (node == ROOT_NODE)
            continue;
        struct path_totals *path = &totals->paths[local[node].in_totals];
        struct path_totals *parent =
            &totals->paths[local[profile->tree.nodes[node].parent].in_totals];
        const struct parts time = parts_of(profile, row, WALL_TIME);
        local[node].threads++;
        local[node].is_in_parents_thread |= time.inner > 0;
        path->calls += (double)profile->rows[row].calls;
        parent->inner_calls += time.inner > 0 ? (double)profile->rows[row].calls : 0;
        add_time(path, parent, time);
        for (size_t event = 0; event < reading->events->event_count; event++)
            add_count(path, parent, event, parts_of(profile, row, quantities[event]));
    }
}

/* Threads that came one after another were never there all at once. */
static void add_threads(struct path_totals *path, const struct local_path *local,
                        const struct profile *profile)
{
    const double seen = fmax(1, (double)profile->origin.threads_seen);
    path->beginners += fmin(local->threads, fmax(1, seen - !local->is_in_parents_thread));
    path->threads_seen += seen;
    path->processes++;
    path->process_seconds += (double)profile->quantities[WALL_TIME].whole_run.sum / 1e9;
}

static bool add_rank(struct reading *reading, const struct profile *profile,
                     const struct local_path *local)
{
    struct region_totals *totals = reading->totals;
    const uint32_t id = name_tree_add(&reading->job_ids, ROOT_NODE, profile->origin.job_id);
    if (!id || !RESERVE(reading->jobs, reading->job_capacity, (size_t)id + 1))
        return false;
    struct job_ranks *job = &reading->jobs[id];
    if (!RESERVE(job->in_path, job->capacity, totals->tree.count))
        return false;
    job->size = (uint32_t)profile->origin.size;
    job->found++;
    totals->lacks_mpi |= !profile->marks_mpi;
    for (size_t node = 1; node < profile->tree.count; node++) {
        const uint32_t path = local[node].in_totals;
        if (job->in_path[path] < job->size && ++job->in_path[path] > totals->paths[path].ranks)
            totals->paths[path].ranks = job->in_path[path];
    }
    return true;
}

static bool add_paths(struct region_totals *totals, const struct profile *profile,
                      struct local_path *local)
{
    for (size_t node = 1; node < profile->tree.count; node++) {
        const struct name_node *named = &profile->tree.nodes[node];
        local[node].in_totals =
            name_tree_add(&totals->tree, local[named->parent].in_totals, named->name);
        if (!local[node].in_totals)
            return false;
    }
    return RESERVE(totals->paths, totals->path_capacity, totals->tree.count);
}

static bool add_process(struct reading *reading, const struct profile *profile)
{
    struct region_totals *totals = reading->totals;
    struct local_path *local = calloc(profile->tree.count, sizeof *local);
    const bool is_added = (local || REFUSE_NO_MEMORY()) && add_paths(totals, profile, local) &&
                          (profile->origin.size < 2 || add_rank(reading, profile, local));
    if (is_added) {
        add_rows(reading, profile, local);
        for (size_t node = 1; node < profile->tree.count; node++)
            add_threads(&totals->paths[local[node].in_totals], &local[node], profile);
    }
    free(local);
    totals->lacks_threads |= NEGLIGIBLE_PARTS * profile->cpu_time.uncovered > profile->cpu_time.all;
    for (size_t i = 0; i < profile->note_count; i++)
        totals->has_misuse |= profile->notes[i].kind == NOTE_MISUSE;
    return is_added;
}

/* Other hosts can add to the list of files if TMPDIR is shared. */
static bool is_from_this_host(const struct profile *profile)
{
    char host[HOST_NAME_MAX + 1] = "";
    gethostname(host, sizeof host - 1);
    return profile->origin.size < 2 || !profile->origin.host ||
           strcmp(profile->origin.host, host) == 0;
}

static bool add_file(struct reading *reading, const char *path)
{
    struct region_file file;
    struct profile profile = {0};
    const bool is_added =
        region_file_open(&file, path) && region_file_load(&file, path, &profile) &&
        (profile.tree.count < 2 || !is_from_this_host(&profile) || add_process(reading, &profile));
    profile_free(&profile);
    return is_added;
}

bool region_totals_read(struct region_totals *totals, char *const *files, size_t file_count,
                        const struct counting *events)
{
    struct reading reading = {.totals = totals, .events = events};
    bool is_read = true;
    for (size_t i = 0; is_read && i < file_count; i++)
        is_read = add_file(&reading, files[i]);
    for (size_t i = 0; i < reading.job_capacity; i++) {
        totals->lacks_ranks |= reading.jobs[i].found < reading.jobs[i].size;
        free(reading.jobs[i].in_path);
    }
    free(reading.jobs);
    name_tree_free(&reading.job_ids);
    return is_read;
}

void region_totals_free(struct region_totals *totals)
{
    name_tree_free(&totals->tree);
    free(totals->paths);
}
