/* The buffers into which the kernel writes its records, one for each CPU. */
#ifndef CLI_PROFILING_SAMPLING_RING_H
#define CLI_PROFILING_SAMPLING_RING_H

#include <linux/perf_event.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct ring {
    struct perf_event_mmap_page *control; /* NULL while it is not mapped */
    const char *data;
    size_t size;
    uint64_t tail, head;
    uint64_t next_time; /* of the record at the tail */
    bool was_full;      /* after its latest record, so that later ones may have been lost */
};

/* The pages are a power of two. After a failure, errno tells why. */
bool ring_map(struct ring *ring, int fd, size_t pages);
void ring_unmap(struct ring *ring);

/* The record is whole and aligned, and lasts until the call returns. The ring is an index. */
typedef bool record_visitor(void *context, size_t ring, const struct perf_event_header *record);

/*
 * Visits in the order of time at least the records that are there at the call, and all that came
 * before them. Fails if the visitor does, or for lack of memory.
 */
bool rings_drain(struct ring *rings, size_t count, record_visitor *visit, void *context);

#endif
