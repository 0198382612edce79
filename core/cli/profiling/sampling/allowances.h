/* The CPUs, descriptors and locked memory that this process may use. */
#ifndef CLI_PROFILING_SAMPLING_ALLOWANCES_H
#define CLI_PROFILING_SAMPLING_ALLOWANCES_H

#include <sched.h>
#include <stdbool.h>
#include <stddef.h>
#include <sys/resource.h>

/* The kernel can be built for 8192 CPUs, and a cpu_set_t holds 1024. */
struct cpu_list {
    cpu_set_t sets[8192 / CPU_SETSIZE];
};

size_t cpu_list_count(const struct cpu_list *list);
bool cpu_list_has(const struct cpu_list *list, int cpu);

/*
 * The CPUs of its affinity, and all those to which a program could widen that: the online ones of
 * its cpuset. After a failure, error_sentence has the cause.
 */
bool allowance_of_cpus(struct cpu_list *bound, struct cpu_list *possible);

/* How much its buffers may take, so that every other rank on this host gets as much. */
size_t allowance_of_locked_pages(void);

struct allowances {
    struct rlimit descriptors, locked_memory;
};

/* Raises the soft limits to the hard ones. No command may be forked until they are restored. */
void allowances_raise(struct allowances *before);
void allowances_restore(const struct allowances *before);

#endif
