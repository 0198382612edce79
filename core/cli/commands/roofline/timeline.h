/* Tells from the order of the samples how many threads ran each kernel side by side. */
#ifndef CLI_ROOFLINE_TIMELINE_H
#define CLI_ROOFLINE_TIMELINE_H

#include "cli/profiling/sampling/sampling.h"

enum { THREAD_SLOTS = 4096, MAX_KEPT_SAMPLES = 1 << 20 };

struct kept_sample {
    uint32_t site;
    uint16_t thread; /* its slot */
    bool begins_window;
};

/*
 * A window ends when one thread has had a certain number of samples, so that it holds all threads
 * that take turns on a busy CPU. A long run keeps only some of its windows. It begins zeroed.
 */
struct timeline {
    struct kept_sample *samples;
    size_t count, capacity;
    uint64_t window;
    unsigned thinnings; /* each of which has dropped every second window */
    size_t thread_count;
    struct {
        int32_t id;
        uint32_t samples;
    } threads[THREAD_SLOTS]; /* a hash table, of the current window */
};

/* The observer of struct sampling_options. These fail only for lack of memory. */
bool timeline_observe(void *timeline, const struct sample *sample);
/* Sets each kernel's usual number of threads, and leaves that of one without samples alone. */
bool timeline_count_threads(const struct timeline *timeline, const uint32_t *kernel_of_site,
                            uint32_t *threads);
void timeline_free(struct timeline *timeline);

#endif
