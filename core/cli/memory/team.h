/* Pinned threads that do each job together, each on memory of its own. */
#ifndef CLI_MEMORY_TEAM_H
#define CLI_MEMORY_TEAM_H

#include <pmc_lib.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct mem_workspace {
    char *memory;     /* all of it written by its own thread */
    void *node;       /* where the chase has got to */
    uint64_t repeats; /* that the latest job made, if it counts them */
};

typedef void mem_job(struct mem_workspace *workspace, const void *argument);

/* From the first thread's start to the last one's end. */
struct mem_interval {
    pmc_data_t start, end;
};

double mem_seconds(struct mem_interval interval);

/*
 * The caller becomes the first thread, and is pinned until it stops the team. Each thread gets the
 * bytes. After a failure, which gives NULL, error_sentence has the cause.
 */
struct mem_team *mem_team_start(const int *cpus, size_t threads, size_t bytes, bool huge_pages);
struct mem_interval mem_team_run(struct mem_team *team, mem_job *job, const void *argument);
/* The sum over the threads. */
uint64_t mem_team_repeats(const struct mem_team *team);
/* The part of the time since the start for which a thread had its CPU: the least of them. */
double mem_team_cpu_share(struct mem_team *team);
void mem_team_stop(struct mem_team *team);

#endif
