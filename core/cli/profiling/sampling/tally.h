/* The sums of the samples. They are kept by part, since each part's scale shows only at the end. */
#ifndef CLI_PROFILING_SAMPLING_TALLY_H
#define CLI_PROFILING_SAMPLING_TALLY_H

#include "cli/profiling/address_counts.h"
#include "cli/profiling/sampling/parts.h"

/* It begins zeroed. Each site and each process has one sum for each part. */
struct tally {
    uint64_t *of_sites, *of_processes;
    size_t site_capacity, process_capacity;
};

/* After a failure of these, error_sentence has the cause. */
bool tally_add(struct tally *tally, const struct parts *parts, struct part *part, uint32_t site,
               uint32_t process, uint64_t period);
/* Sets the values of the sites and processes, and what the events tell of their samples. */
bool tally_publish(struct tally *tally, const struct parts *parts, struct address_counts *counts);
void tally_free(struct tally *tally);

#endif
