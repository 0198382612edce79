#include "cli/model/merger.h"

#include <math.h>
#include <stdlib.h>

#include "cli/model/tally.h"
#include "cli/support/basics.h"

/* A profile on its way into a job. */
struct merger {
    struct job *job;
    const struct profile *profile;
    uint32_t process;
    bool keeps_each_process;
    size_t quantity_in_job[MAX_QUANTITIES];
    uint32_t *node_in_job;
    struct process_tally *tallies; /* by the profile's nodes and quantities */
};

static bool add_cpu_time(struct job *job, const struct cpu_time *offered)
{
    struct cpu_time *sum = &job->cpu_time;
    sum->all += offered->all;
    sum->before_regions += offered->before_regions;
    sum->uncovered += offered->uncovered;
    if (!offered->uncovered_because || offered->uncovered <= job->most_uncovered)
        return true;
    job->most_uncovered = offered->uncovered;
    free(sum->uncovered_because);
    return copy_text(&sum->uncovered_because, offered->uncovered_because);
}

static bool add_process(struct job *job, const struct profile *profile)
{
    const struct origin *origin = &profile->origin;
    if (!RESERVE(job->processes, job->process_capacity, job->process_count + 1))
        return false;
    struct process *process = &job->processes[job->process_count++];
    *process = (struct process){.rank = origin->rank, .pid = origin->pid};
    const size_t workers = profile->worker_count;
    const size_t seen =
        (size_t)origin->threads_seen > workers ? (size_t)origin->threads_seen : workers;
    job->thread_count += workers;
    job->threads_seen += seen;
    job->threads_without_regions += profile->cpu_time.all > 0 ? 0 : seen - workers;
    job->has_functions = profile->has_functions;
    job->is_undercounted |= profile->is_undercounted;
    job->census.process_count += profile->census.process_count;
    job->census.rank_count += profile->census.rank_count;
    job->census.thread_count += profile->census.thread_count;
    job->marks_mpi |= profile->marks_mpi;
    job->has_spent_budget |= profile->has_spent_budget;
    if (!add_cpu_time(job, &profile->cpu_time))
        return false;
    if (origin->rank >= 0 && origin->size > job->stated_size)
        job->stated_size = (uint32_t)origin->size;
    if (origin->rank >= 0 && !id_set_add(&job->ranks, (uint32_t)origin->rank))
        return false;
    if (origin->rank >= 0 && profile->marks_mpi &&
        !id_set_add(&job->ranks_marking_mpi, (uint32_t)origin->rank))
        return false;
    if (!origin->host)
        return true;

    const uint32_t host = name_tree_add(&job->hosts, ROOT_NODE, origin->host);
    if (!host)
        return false;
    process->host_node = host;
    process->host = job->hosts.nodes[host].name;
    return job->command ||
           (copy_text(&job->command, origin->command) && copy_text(&job->started, origin->started));
}

static bool merge_quantities(struct merger *merger)
{
    struct job *job = merger->job;
    job_match_quantities(job, merger->profile, merger->quantity_in_job);
    for (size_t i = 0; i < merger->profile->quantity_count; i++) {
        const struct quantity *offered = &merger->profile->quantities[i];
        const size_t index = merger->quantity_in_job[i];
        if (!RESERVE(job->quantities, job->quantity_capacity, index + 1))
            return false;
        struct quantity *held = &job->quantities[index];
        if (index == job->quantity_count) {
            job->quantity_count++;
            *held = *offered;
            held->whole_run = (struct run_total){0};
            if (!copy_text(&held->name, offered->name))
                return false;
        }
        held->whole_run.sum += offered->whole_run.sum;
        held->whole_run.process_count += offered->whole_run.process_count;
        held->whole_run.is_since_first_region |= offered->whole_run.is_since_first_region;
        held->label = count_label_weaker(held->label, offered->label);
        held->descriptor.is_real |= offered->descriptor.is_real;
        held->descriptor.is_estimate |= offered->descriptor.is_estimate;
        held->per_sample = fmax(held->per_sample, offered->per_sample);
        held->coverage = fmin(held->coverage, offered->coverage);
    }
    return true;
}

static bool merge_call_paths(struct merger *merger)
{
    struct job *job = merger->job;
    const struct name_tree *offered = &merger->profile->tree;
    for (size_t i = 0; i < offered->count; i++) {
        const struct name_node *node = &offered->nodes[i];
        if (i != ROOT_NODE) {
            merger->node_in_job[i] =
                name_tree_add(&job->tree, merger->node_in_job[node->parent], node->name);
            if (!merger->node_in_job[i])
                return false;
        }
        if (!RESERVE(job->regions, job->region_capacity, (size_t)merger->node_in_job[i] + 1))
            return false;
        struct region *region = &job->regions[merger->node_in_job[i]];
        if (!RESERVE(region->tallies, region->tally_count, job->quantity_count))
            return false;
        if (merger->profile->elapsed)
            region->elapsed += merger->profile->elapsed[i];
    }
    return true;
}

static bool extend(const struct merger *merger, struct extent *extent, uint32_t thread)
{
    const int64_t rank = merger->profile->origin.rank;
    if (extent->process_count == 0 || extent->latest_process != merger->process) {
        extent->process_count++;
        extent->latest_process = merger->process;
        if (rank >= 0 && !id_set_add(&extent->ranks, (uint32_t)rank))
            return false;
    }
    extent->thread_count++;
    return id_set_add(&extent->threads, thread);
}

static struct tally *tally_in_job(const struct merger *merger, size_t node, size_t quantity)
{
    return &merger->job->regions[merger->node_in_job[node]]
                .tallies[merger->quantity_in_job[quantity]];
}

enum member_kind { LATEST_PROCESS, LATEST_THREAD };

static bool keep_value(const struct merger *merger, uint32_t node, size_t quantity,
                       enum member_kind kind, long double value)
{
    if (!merger->keeps_each_process || node == ROOT_NODE || quantity == CLOCK_TICKS)
        return true;
    struct tally *tally = tally_in_job(merger, node, quantity);
    if (!tally->each && !(tally->each = calloc(1, sizeof *tally->each)))
        return REFUSE_NO_MEMORY();
    if (!merger->profile->quantities[quantity].descriptor.is_real)
        value = rintl(value);
    if (kind == LATEST_PROCESS)
        return series_add(&tally->each->of_processes,
                          (struct series_entry){value, merger->process});
    return series_add(&tally->each->of_threads,
                      (struct series_entry){value, (uint32_t)merger->job->kept_thread_count - 1});
}

static bool begin_thread(const struct merger *merger, const struct worker *worker,
                         struct place *place)
{
    struct job *job = merger->job;
    *place = (struct place){.process = merger->process, .thread = worker->number};
    if (worker->name &&
        !(place->thread_name = name_tree_add(&job->thread_names, ROOT_NODE, worker->name)))
        return false;
    if (!merger->keeps_each_process)
        return true;
    if (!RESERVE(job->threads, job->thread_capacity, job->kept_thread_count + 1))
        return false;
    job->threads[job->kept_thread_count++] = *place;
    return true;
}

static bool merge_rows(struct merger *merger)
{
    const struct profile *profile = merger->profile;
    const size_t width = profile->quantity_count;
    struct place place = {.process = merger->process};
    for (size_t i = 0; i < profile->row_count; i++) {
        const struct profile_row *row = &profile->rows[i];
        if (row->node == ROOT_NODE && !begin_thread(merger, &profile->workers[row->worker], &place))
            return false;
        struct region *region = &merger->job->regions[merger->node_in_job[row->node]];
        if (!extend(merger, &region->extent, place.thread))
            return false;
        region->calls += row->calls;
        for (size_t quantity = 0; quantity < width; quantity++) {
            const struct amount *amount = profile_amount(profile, i, quantity);
            tally_add_thread(tally_in_job(merger, row->node, quantity),
                             &merger->tallies[row->node * width + quantity], amount,
                             profile_quantity_adds_up(profile, quantity), place);
            if (amount->has_count &&
                !keep_value(merger, row->node, quantity, LATEST_THREAD, amount->own))
                return false;
        }
    }
    return true;
}

static bool merge_process_tallies(const struct merger *merger, size_t quantity)
{
    const struct profile *profile = merger->profile;
    struct quantity *held = &merger->job->quantities[merger->quantity_in_job[quantity]];
    for (uint32_t node = 0; node < profile->tree.count; node++) {
        struct tally *tally = tally_in_job(merger, node, quantity);
        struct process_tally *process = &merger->tallies[node * profile->quantity_count + quantity];
        if (quantity < FIRST_EVENT)
            process_fit_time(process, profile->origin.threads_seen);
        else if (quantity_is_shared(held) && !held->is_instant)
            process_fit_shared(tally, process);
        if (!tally_add_process(tally, process, held, merger->job) ||
            !call_costs_merge(&tally->costs, profile_costs(profile, node, quantity)))
            return false;
        if (process->thread_count > 0 &&
            !keep_value(merger, node, quantity, LATEST_PROCESS, process_work(process)))
            return false;
        /* The label carries the doubt on to metrics and comparisons. */
        if (node != ROOT_NODE && tally_is_lower_bound(tally, held))
            held->label = count_label_weaker(held->label, COUNT_ESTIMATED);
    }
    return true;
}

static struct note *find_or_add_note(struct job *job, const struct profile_note *offered)
{
    struct name_tree *keys = &job->note_keys;
    const uint32_t kind = name_tree_add(keys, ROOT_NODE, note_kind_name(offered->kind));
    const uint32_t subject = kind ? name_tree_add(keys, kind, offered->subject) : 0;
    const uint32_t key = subject ? name_tree_add(keys, subject, offered->text) : 0;
    if (!key || !RESERVE(job->note_of_key, job->key_capacity, keys->count) ||
        !RESERVE(job->notes, job->note_capacity, job->note_count + 1))
        return NULL;
    if (!job->note_of_key[key]) {
        job->notes[job->note_count++] = (struct note){.kind = offered->kind,
                                                      .subject = keys->nodes[subject].name,
                                                      .text = keys->nodes[key].name};
        job->note_of_key[key] = job->note_count;
    }
    return &job->notes[job->note_of_key[key] - 1];
}

static bool merge_notes(struct merger *merger)
{
    for (size_t i = 0; i < merger->profile->note_count; i++) {
        const struct profile_note *offered = &merger->profile->notes[i];
        struct note *note = find_or_add_note(merger->job, offered);
        if (!note || !extend(merger, &note->extent, offered->thread))
            return false;
        note->times += offered->times;
    }
    return true;
}

static bool merge(struct merger *merger)
{
    if (!add_process(merger->job, merger->profile) || !merge_quantities(merger) ||
        !merge_call_paths(merger) || !merge_rows(merger) || !merge_notes(merger))
        return false;
    for (size_t i = 0; i < merger->profile->quantity_count; i++)
        if (!merge_process_tallies(merger, i))
            return false;
    return true;
}

bool job_add(struct job *job, const struct profile *profile, bool keeps_each_process)
{
    const size_t value_count = profile->tree.count * profile->quantity_count;
    struct merger merger = {.job = job,
                            .profile = profile,
                            .keeps_each_process = keeps_each_process,
                            .process = (uint32_t)job->process_count,
                            .node_in_job = calloc(profile->tree.count + 1, sizeof(uint32_t)),
                            .tallies = calloc(value_count + 1, sizeof *merger.tallies)};
    const bool is_merged =
        merger.node_in_job && merger.tallies ? merge(&merger) : REFUSE_NO_MEMORY();
    free(merger.node_in_job);
    free(merger.tallies);
    return is_merged;
}
