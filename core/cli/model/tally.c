#include "cli/model/tally.h"

#include <math.h>
#include <stdlib.h>

#include "cli/support/basics.h"

static void spread_add(struct spread *spread, long double value, struct place place)
{
    if (isnan(value))
        return;
    if (spread->count == 0 || value < spread->min)
        spread->min = value;
    if (spread->count == 0 || value > spread->max) {
        spread->max = value;
        spread->highest = place;
    }
    spread->sum += value;
    spread->count++;
}

/*
 * Threads run side by side, so a process takes as long as its slowest. Their counts add up, unless
 * they all see the same one. One unknown value leaves the whole unknown.
 */
static void combine(long double *process, long double thread, bool is_first, bool adds_up)
{
    if (adds_up)
        *process += thread;
    else if (is_first || isnan(thread) || thread > *process)
        *process = thread;
}

long double process_work(const struct process_tally *process)
{
    const bool is_part =
        process->in_mpi == 0 || (process->in_mpi > 0 && process->in_mpi <= process->value);
    return is_part ? process->value - process->in_mpi : NAN;
}

bool waiting_is_notable(long double in_mpi, long double highest)
{
    return NEGLIGIBLE_PARTS * in_mpi > highest;
}

void tally_add_thread(struct tally *tally, struct process_tally *process,
                      const struct amount *amount, bool adds_up, struct place place)
{
    tally->has_gap |= amount->has_gap;
    tally->covers_others |= amount->covers_others;
    tally->lacks_others |= amount->lacks_others;
    tally->exclusive += amount->exclusive;
    if (!amount->has_count)
        return;
    spread_add(&tally->over_threads, amount->own, place);
    spread_add(&process->team, amount->own, place);
    process->joined += amount->joined;
    const bool is_first = process->thread_count++ == 0;
    combine(&process->value, amount->own + amount->others, is_first, adds_up);
    /* While one thread of a region is in MPI, the others mostly wait for it. That is no work. */
    combine(&process->in_mpi, amount->in_mpi + amount->others_in_mpi, is_first, adds_up);
    combine(&process->highest_exclusive, amount->exclusive, is_first, false);
}

/* Threads that came one after another took longer than the slowest of them. */
void process_fit_time(struct process_tally *process, int64_t threads_seen)
{
    const bool has_parent_elsewhere = process->joined == process->team.sum;
    const int64_t at_once = threads_seen - has_parent_elsewhere;
    if (at_once > 0 && process->thread_count > at_once)
        process->value = fmaxl(process->value, process->team.sum / at_once);
}

/* The largest value that a thread saw bounds the whole only if the count never falls. */
void process_fit_shared(struct tally *tally, struct process_tally *process)
{
    const struct spread *team = &process->team;
    if (team->count < 2 || team->min >= 0)
        return;
    const bool one_saw_it = team->max == 0 && team->sum == team->min;
    process->value = one_saw_it ? team->min : NAN;
    process->highest_exclusive = NAN;
    tally->has_gap |= !one_saw_it;
}

/* Raises what is known of a host, and the sum with it. */
static void raise_part(long double *sum, long double *part, long double seen)
{
    if (seen <= *part)
        return;
    *sum += isnan(*part) ? seen : seen - *part;
    *part = seen;
}

/* The children's highest values cannot be subtracted, as threads can be in different ones at once.
 */
static bool add_shared(struct tally *tally, const struct process_tally *process, int scope,
                       size_t host)
{
    if (!tally->shared && !(tally->shared = calloc(1, sizeof *tally->shared)))
        return REFUSE_NO_MEMORY();
    struct shared_tally *shared = tally->shared;
    struct totals of_process = {NAN, NAN}, *part = &of_process;
    if (scope == PAPILLON_SCOPE_HOST) {
        size_t known = shared->host_count;
        if (!RESERVE(shared->by_host, shared->host_count, host + 1))
            return false;
        while (known < shared->host_count)
            shared->by_host[known++] = of_process;
        part = &shared->by_host[host];
    }
    raise_part(&shared->sum.inclusive, &part->inclusive, process->value);
    raise_part(&shared->sum.exclusive, &part->exclusive, process->highest_exclusive);
    return true;
}

bool tally_is_lower_bound(const struct tally *tally, const struct quantity *quantity)
{
    return tally->shared && !quantity->is_instant &&
           tally->over_threads.sum > tally->shared->sum.inclusive;
}

struct mpi_tally tally_without_mpi(const struct tally *tally)
{
    const struct spread *all = &tally->over_processes;
    return (struct mpi_tally){.outside = *all,
                              .inside = {.highest = all->highest, .count = all->count}};
}

static bool add_mpi(struct tally *tally, const struct process_tally *process, struct place place)
{
    if (!tally->mpi) {
        if (!(tally->mpi = malloc(sizeof *tally->mpi)))
            return REFUSE_NO_MEMORY();
        *tally->mpi = tally_without_mpi(tally);
    }
    const long double work = process_work(process);
    spread_add(&tally->mpi->outside, work, place);
    spread_add(&tally->mpi->inside, process->value - work, place);
    return true;
}

static long double excess_of(const struct spread *spread)
{
    return spread->max - spread->sum / spread->count;
}

static bool add_team(struct tally *tally, const struct spread *team)
{
    if (team->count < 2 || (tally->worst_team && excess_of(team) <= excess_of(tally->worst_team)))
        return true;
    if (!tally->worst_team && !(tally->worst_team = malloc(sizeof *tally->worst_team)))
        return REFUSE_NO_MEMORY();
    *tally->worst_team = *team;
    return true;
}

bool tally_add_process(struct tally *tally, const struct process_tally *process,
                       const struct quantity *quantity, const struct job *job)
{
    if (process->thread_count == 0)
        return true;
    const struct place place = {.process = (uint32_t)job->process_count - 1};
    if (job->marks_mpi && !quantity->is_instant && !add_mpi(tally, process, place))
        return false;
    spread_add(&tally->over_processes, process->value, place);
    if (quantity_is_shared(quantity))
        return add_shared(tally, process, quantity->descriptor.scope,
                          job->processes[place.process].host_node);
    const bool waits =
        isnan(process->in_mpi) || waiting_is_notable(process->in_mpi, process->team.max);
    return quantity->is_instant || waits || add_team(tally, &process->team);
}
