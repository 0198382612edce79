/* What one run of a command counted at each address of its code, before anything has a name. */
#ifndef CLI_PROFILING_ADDRESS_COUNTS_H
#define CLI_PROFILING_ADDRESS_COUNTS_H

#include <stdint.h>
#include <time.h>

#include "cli/metrics/descriptor.h"
#include "cli/support/texts.h"

enum { MAX_PROFILED_EVENTS = 32, MAX_BUILD_ID_BYTES = 32 };

enum flop_precision { FLOPS_HALF, FLOPS_SINGLE, FLOPS_DOUBLE, FLOPS_X87, FLOP_PRECISIONS };
enum flop_width { FLOPS_SCALAR, FLOPS_128, FLOPS_256, FLOPS_512, FLOP_WIDTHS };

struct profiled_event {
    char *name;
    char *cause; /* why it was not counted, or NULL */
    papillon_event_t descriptor;
    enum count_label label;
    /* These are only of a sampled event. */
    uint64_t samples, lost_samples;
    double coverage; /* the share of the time for which it was on a counter */
};

enum object_kind {
    OBJECT_FILE,
    OBJECT_VDSO,
    OBJECT_GENERATED, /* memory without a file, as a JIT compiler fills it */
    OBJECT_KERNEL,
    OBJECT_UNKNOWN
};

/* Stands for the inode of a file that has been rewritten since it ran. */
#define INODE_OF_NO_FILE UINT64_MAX

/* A piece of code: one version of a file, or other memory, which may belong to one process. */
struct code_object {
    enum object_kind kind;
    const char *path;         /* of a file, as the process saw it; otherwise "" */
    uint64_t inode;           /* or 0, or INODE_OF_NO_FILE */
    struct timespec modified; /* or zeroed */
    int32_t pid;              /* of generated code; otherwise 0 */
    uint8_t build_id_size;    /* 0 if it is not known */
    uint8_t build_id[MAX_BUILD_ID_BYTES];
};

/* An instruction. Generated code may put several at one address, one after another. */
struct site {
    uint32_t object;
    uint32_t next_in_slot;    /* of the hash table */
    uint8_t precision, width; /* of its flops, if it has any */
    uint64_t offset;          /* in a file or the vDSO; otherwise the address */
    int64_t flops;            /* which only the simulator tells */
};

/* A program that a process ran. After an exec, the process is another of these. */
struct profiled_process {
    char *name;
    int32_t pid;
    int32_t rank; /* or NO_RANK */
    uint32_t thread_count;
    int64_t values[MAX_PROFILED_EVENTS];
};

struct command_run {
    bool has_run;
    int exec_failure; /* an errno, or 0 */
    int status;       /* as from waitpid */
    double seconds;
};

/* It begins zeroed, and gets all its events before its first site. */
struct address_counts {
    struct profiled_event events[MAX_PROFILED_EVENTS];
    size_t event_count;
    bool is_simulated;
    bool is_undercounted; /* a warning tells of work that the samples have missed */
    struct command_run run;

    struct code_object *objects;
    size_t object_count, object_capacity;
    struct site *sites;
    size_t site_count, site_capacity;
    int64_t *values; /* for each site, one for each event */
    size_t value_capacity;
    uint32_t *site_slots; /* a hash table of sites, counted from 1 */
    size_t slot_count;
    struct profiled_process *processes;
    size_t process_count, process_capacity;
    struct texts warnings; /* whole sentences on what the counts lack */
};

static inline int64_t *site_values(const struct address_counts *counts, uint32_t site)
{
    return &counts->values[site * counts->event_count];
}

/* After a failure of these, error_sentence has the cause. They copy their texts. */
bool address_counts_add_event(struct address_counts *counts, const char *name);
bool address_counts_add_process(struct address_counts *counts, const char *name, int32_t pid,
                                uint32_t *process);
/* These add it if it is new. A new site has no flops and no values yet. */
bool address_counts_find_object(struct address_counts *counts, const struct code_object *wanted,
                                uint32_t *object);
bool address_counts_find_site(struct address_counts *counts, struct site wanted, uint32_t *site);

/* Comes last, if files have their times, so that old code does not get the names of newer code. */
void address_counts_mark_rewritten(struct address_counts *counts);

void address_counts_free(struct address_counts *counts);

#endif
