#include "cli/profiling/sampling/allowances.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "cli/support/basics.h"
#include "system/files.h"
#include "system/host.h"
#include "system/launcher.h"

size_t cpu_list_count(const struct cpu_list *list)
{
    return (size_t)CPU_COUNT_S(sizeof list->sets, list->sets);
}

bool cpu_list_has(const struct cpu_list *list, int cpu)
{
    return CPU_ISSET_S((size_t)cpu, sizeof list->sets, list->sets);
}

/* Asked for every CPU, the kernel grants those that it can. */
bool allowance_of_cpus(struct cpu_list *bound, struct cpu_list *possible)
{
    if (sched_getaffinity(0, sizeof bound->sets, bound->sets) != 0)
        return REFUSE("cannot tell on which CPUs the command will run: %s.", strerror(errno));
    memset(possible, 0xff, sizeof *possible);
    if (sched_setaffinity(0, sizeof possible->sets, possible->sets) != 0 ||
        sched_getaffinity(0, sizeof possible->sets, possible->sets) != 0)
        *possible = *bound;
    sched_setaffinity(0, sizeof bound->sets, bound->sets);
    return true;
}

/*
 * The kernel charges a buffer to an allowance that all processes of the user share, and only what
 * exceeds that to the process's own limit. So each rank can have either a share of the first or all
 * of the second, in whatever order they come.
 */
size_t allowance_of_locked_pages(void)
{
    enum { DEFAULT_KIB_PER_CPU = 516, LEAST_SHARERS = 4, MOST_BYTES = 32 << 20 };
    const size_t cpus = (size_t)host_cpu_count(_SC_NPROCESSORS_ONLN);
    struct launch launch;
    launcher_ask(&launch);
    size_t sharers = launch.kind == LAUNCH_NONE    ? 1
                     : launch.size == UNKNOWN_SIZE ? cpus
                                                   : (size_t)launch.size;
    sharers = sharers < LEAST_SHARERS ? LEAST_SHARERS : sharers;
    const int kib = file_read_integer(DEFAULT_KIB_PER_CPU, "/proc/sys/kernel/perf_event_mlock_kb");
    uint64_t bytes = (uint64_t)kib * 1024 * cpus / sharers;

    struct rlimit own;
    if (getrlimit(RLIMIT_MEMLOCK, &own) == 0 && own.rlim_cur > bytes)
        bytes = own.rlim_cur;
    return (size_t)(bytes < MOST_BYTES ? bytes : MOST_BYTES) / (size_t)getpagesize();
}

void allowances_raise(struct allowances *before)
{
    getrlimit(RLIMIT_NOFILE, &before->descriptors);
    getrlimit(RLIMIT_MEMLOCK, &before->locked_memory);
    struct allowances raised = *before;
    raised.descriptors.rlim_cur = raised.descriptors.rlim_max;
    raised.locked_memory.rlim_cur = raised.locked_memory.rlim_max;
    allowances_restore(&raised);
}

void allowances_restore(const struct allowances *before)
{
    setrlimit(RLIMIT_NOFILE, &before->descriptors);
    setrlimit(RLIMIT_MEMLOCK, &before->locked_memory);
}
