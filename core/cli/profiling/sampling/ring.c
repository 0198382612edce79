#include "cli/profiling/sampling/ring.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "cli/profiling/sampling/attributes.h"
#include "cli/support/basics.h"

bool ring_map(struct ring *ring, int fd, size_t pages)
{
    const size_t page = (size_t)getpagesize();
    /* Only if it is writable does the kernel spare the records that have not been read. */
    char *start = mmap(NULL, (pages + 1) * page, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    if (start == MAP_FAILED)
        return false;
    *ring = (struct ring){.control = (void *)start, .data = start + page, .size = pages * page};
    return true;
}

void ring_unmap(struct ring *ring)
{
    if (ring->control)
        munmap(ring->control, ring->size + (size_t)getpagesize());
    ring->control = NULL;
}

/* Records are multiples of 8 bytes, so no header or word is split by the end of the buffer. */
static const void *at(const struct ring *ring, uint64_t position)
{
    return ring->data + (position & (ring->size - 1));
}

static size_t size_at(const struct ring *ring, uint64_t position)
{
    return ((const struct perf_event_header *)at(ring, position))->size;
}

static uint64_t time_at(const struct ring *ring, uint64_t position)
{
    const struct perf_event_header *header = at(ring, position);
    const size_t offset =
        header->type == PERF_RECORD_SAMPLE
            ? offsetof(struct sample_record, time)
            : header->size - sizeof(struct record_trailer) + offsetof(struct record_trailer, time);
    return *(const uint64_t *)at(ring, position + offset);
}

static void read_head(struct ring *ring)
{
    enum { COMMON_RECORD_BYTES = 256 };
    const uint64_t head = __atomic_load_n(&ring->control->data_head, __ATOMIC_ACQUIRE);
    if (head != ring->head)
        ring->was_full = head - ring->tail + COMMON_RECORD_BYTES > ring->size;
    ring->head = head;
}

static uint64_t latest_time(struct ring *rings, size_t count)
{
    uint64_t latest = 0;
    for (struct ring *ring = rings; ring < rings + count; ring++) {
        read_head(ring);
        for (uint64_t next = ring->tail; next < ring->head; next += size_at(ring, next))
            if (time_at(ring, next) > latest)
                latest = time_at(ring, next);
    }
    return latest;
}

static bool has_record_until(struct ring *ring, uint64_t horizon)
{
    return ring->tail < ring->head && (ring->next_time = time_at(ring, ring->tail)) <= horizon;
}

/* The heap has the ring with the earliest record on top. */
static void sift_down(struct ring **heap, size_t count, size_t place)
{
    for (size_t child; (child = 2 * place + 1) < count; place = child) {
        child += child + 1 < count && heap[child + 1]->next_time < heap[child]->next_time;
        if (heap[place]->next_time <= heap[child]->next_time)
            return;
        struct ring *earlier = heap[child];
        heap[child] = heap[place];
        heap[place] = earlier;
    }
}

static const struct perf_event_header *take_record(struct ring *ring)
{
    static uint64_t joined[(UINT16_MAX + 1) / sizeof(uint64_t)];
    const struct perf_event_header *record = at(ring, ring->tail);
    const size_t before_end = ring->size - (ring->tail & (ring->size - 1));
    ring->tail += record->size;
    if (record->size <= before_end)
        return record;
    memcpy(joined, record, before_end);
    memcpy((char *)joined + before_end, ring->data, record->size - before_end);
    return (const void *)joined;
}

/*
 * A record is in its buffer before anything that depends on it happens. So the buffers are looked
 * at twice, and the second look finds all that the records of the first depend on.
 */
bool rings_drain(struct ring *rings, size_t count, record_visitor *visit, void *context)
{
    /* NOLINTNEXTLINE(bugprone-sizeof-expression) */
    struct ring **heap = calloc(count, sizeof *heap);
    if (!heap)
        return REFUSE_NO_MEMORY();
    const uint64_t horizon = latest_time(rings, count);
    size_t waiting = 0;
    for (struct ring *ring = rings; ring < rings + count; ring++) {
        read_head(ring);
        if (has_record_until(ring, horizon))
            heap[waiting++] = ring;
    }
    for (size_t place = waiting / 2; place-- > 0;)
        sift_down(heap, waiting, place);

    bool goes_on = true;
    while (waiting && goes_on) {
        struct ring *ring = heap[0];
        goes_on = visit(context, (size_t)(ring - rings), take_record(ring));
        if (!has_record_until(ring, horizon)) {
            __atomic_store_n(&ring->control->data_tail, ring->tail, __ATOMIC_RELEASE);
            heap[0] = heap[--waiting];
        }
        sift_down(heap, waiting, 0);
    }
    free(heap);
    return goes_on;
}
