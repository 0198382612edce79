#include "cli/memory/team.h"

#include <errno.h>
#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "cli/memory/kernels.h"
#include "cli/memory/placement.h"
#include "cli/support/basics.h"
#include "cli/support/chain.h"
#include "system/clock.h"

enum { STACK_SIZE = 256 << 10, SPINS_BEFORE_YIELDING = 100000 };

struct member {
    _Alignas(MEM_BLOCK) atomic_size_t jobs_done;
    struct mem_interval interval;
    struct mem_workspace workspace;
    struct mem_team *team;
    pthread_t thread;
    int64_t settled_nanoseconds, used_nanoseconds; /* of CPU time */
    int cpu;
    int error;
};

struct mem_team {
    atomic_size_t jobs_given;
    mem_job *job; /* NULL ends the threads */
    const void *argument;
    size_t bytes;
    bool huge_pages;
    int64_t settled_at;
    cpu_set_t callers_cpus[MEM_MAX_CPUS / CPU_SETSIZE];
    size_t count;
    struct member members[];
};

/* It spins, since threads that slept would start too far apart. */
static void await(const atomic_size_t *counter, size_t value)
{
    for (size_t spins = 0; *counter < value; spins++)
        if (spins > SPINS_BEFORE_YIELDING)
            sched_yield();
}

static void do_job(struct member *member)
{
    mem_job *job = member->team->job;
    const void *argument = member->team->argument;
    struct mem_interval interval;
    pmc_read_clock(&interval.start);
    job(&member->workspace, argument);
    pmc_read_clock(&interval.end);
    member->interval = interval;
    member->jobs_done++;
}

static void *serve(void *argument)
{
    struct member *member = argument;
    for (;;) {
        await(&member->team->jobs_given, member->jobs_done + 1);
        if (!member->team->job)
            return NULL;
        do_job(member);
    }
}

static void give(struct mem_team *team, mem_job *job, const void *argument)
{
    team->job = job;
    team->argument = argument;
    team->jobs_given++;
}

struct mem_interval mem_team_run(struct mem_team *team, mem_job *job, const void *argument)
{
    give(team, job, argument);
    do_job(&team->members[0]);
    struct mem_interval whole = team->members[0].interval;
    for (const struct member *other = team->members + 1; other < team->members + team->count;
         other++) {
        await(&other->jobs_done, team->jobs_given);
        if (other->interval.start.cycles < whole.start.cycles)
            whole.start = other->interval.start;
        if (other->interval.end.cycles > whole.end.cycles)
            whole.end = other->interval.end;
    }
    return whole;
}

double mem_seconds(struct mem_interval interval)
{
    return (double)(interval.end.cycles - interval.start.cycles) / clock_cycles_per_nanosecond() /
           1e9;
}

uint64_t mem_team_repeats(const struct mem_team *team)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < team->count; i++)
        sum += team->members[i].workspace.repeats;
    return sum;
}

static struct member *member_of(struct mem_workspace *workspace)
{
    return (void *)((char *)workspace - offsetof(struct member, workspace));
}

static void read_cpu_time(struct mem_workspace *workspace, const void *argument)
{
    (void)argument;
    struct member *member = member_of(workspace);
    member->used_nanoseconds = clock_thread_nanoseconds() - member->settled_nanoseconds;
}

double mem_team_cpu_share(struct mem_team *team)
{
    mem_team_run(team, read_cpu_time, NULL);
    const double elapsed = (double)(clock_real_nanoseconds() - team->settled_at);
    double least = 1;
    for (size_t i = 0; i < team->count; i++)
        least = fmin(least, (double)team->members[i].used_nanoseconds / elapsed);
    return least;
}

static void start_cpu_time(struct mem_workspace *workspace, const void *argument)
{
    (void)argument;
    member_of(workspace)->settled_nanoseconds = clock_thread_nanoseconds();
}

/* A thread is pinned before it writes its memory, which then lies on its own NUMA node. */
static void settle(struct mem_workspace *workspace, const void *argument)
{
    const struct mem_team *team = argument;
    struct member *member = member_of(workspace);
    cpu_set_t only[MEM_MAX_CPUS / CPU_SETSIZE];
    CPU_ZERO_S(sizeof only, only);
    CPU_SET_S((size_t)member->cpu, sizeof only, only);
    if (sched_setaffinity(0, sizeof only, only) != 0 ||
        !(workspace->memory = chain_map(team->bytes, team->huge_pages)))
        member->error = errno;
    else
        memset(workspace->memory, MEM_FILL, team->bytes);
}

static int spawn(struct member *member)
{
    pthread_attr_t attributes;
    int error = pthread_attr_init(&attributes);
    if (error)
        return error;
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    error = pthread_create(&member->thread, &attributes, serve, member);
    pthread_attr_destroy(&attributes);
    return error;
}

static struct mem_team *give_up(struct mem_team *team, const char *what, int cpu, int error)
{
    error_record(PAPI_ESYS, "cannot %s on CPU %d: %s. Ask for fewer threads or smaller sizes", what,
                 cpu, strerror(error));
    mem_team_stop(team);
    return NULL;
}

struct mem_team *mem_team_start(const int *cpus, size_t threads, size_t bytes, bool huge_pages)
{
    struct mem_team *team =
        pmc_calloc(1, sizeof *team + threads * sizeof *team->members, _Alignof(struct mem_team));
    if (!team) {
        (void)REFUSE_NO_MEMORY();
        return NULL;
    }
    team->bytes = bytes;
    team->huge_pages = huge_pages;
    if (sched_getaffinity(0, sizeof team->callers_cpus, team->callers_cpus) != 0)
        return give_up(team, "read the affinity mask", cpus[0], errno);
    for (; team->count < threads; team->count++) {
        struct member *member = &team->members[team->count];
        member->team = team;
        member->cpu = cpus[team->count];
        const int error = team->count ? spawn(member) : 0;
        if (error)
            return give_up(team, "start a thread", member->cpu, error);
    }
    mem_team_run(team, settle, team);
    for (size_t i = 0; i < threads; i++)
        if (team->members[i].error)
            return give_up(team, "pin a thread and map its memory", cpus[i],
                           team->members[i].error);
    team->settled_at = clock_real_nanoseconds();
    mem_team_run(team, start_cpu_time, NULL);
    return team;
}

void mem_team_stop(struct mem_team *team)
{
    give(team, NULL, NULL);
    for (size_t i = 0; i < team->count; i++) {
        if (i > 0)
            pthread_join(team->members[i].thread, NULL);
        chain_unmap(team->members[i].workspace.memory, team->bytes);
    }
    sched_setaffinity(0, sizeof team->callers_cpus, team->callers_cpus);
    pmc_free(team);
}
