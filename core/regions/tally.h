/*
 * A record, and the sums that it keeps over its calls.
 *
 * One thread adds to a record, and the file's writer may copy it at any moment, from another thread
 * or from a signal handler. So each sum exists twice. A call is added to the copy that is not in
 * use, and takes effect with one store to the number of calls.
 */
#ifndef REGIONS_TALLY_H
#define REGIONS_TALLY_H

#include <stdatomic.h>

#include "regions/selection.h"

#define LOAD(word) atomic_load_explicit(&(word), memory_order_relaxed)
#define STORE(word, value) atomic_store_explicit(&(word), value, memory_order_relaxed)

/* The words of a tally. What the counters counted follows, as in a snapshot. */
enum { TALLY_NANOSECONDS, TALLY_UNCOUNTED_CALLS, TALLY_COUNTS };
/* The tally of all threads has the own thread's counts and then those of the process. */
enum { MAX_TALLY_WORDS = TALLY_COUNTS + 2 * MAX_TOTALS };

/* What a call had come to at a PAPI_hl_read. */
struct reading {
    _Atomic(struct reading *) next;
    uint64_t tally[];
};

enum side { SIDE_ALL_THREADS, SIDE_IN_MPI, SIDE_COUNT };

/* A tally that only some calls add to. A copy begins with the calls from which it is valid. */
struct side_tally {
    size_t width;
    bool is_in_file; /* these two belong to the writer */
    int64_t *values_in_file;
    _Atomic uint64_t copies[];
};

/* One call of a path, or several in a row. */
struct record {
    _Atomic(struct record *) next; /* in the order of their first begin */
    struct record *parent;         /* may be the main thread's */
    const struct path *path;
    _Atomic(struct reading *) readings; /* of its first call */
    _Atomic(struct side_tally *) sides[SIDE_COUNT];

    /* These belong to the writer. */
    bool is_in_file;
    uint32_t number_in_file;
    uint64_t calls_in_file;

    _Atomic uint64_t calls;
    /* Two tallies, of which the parity of calls picks one. The extremes follow. */
    _Atomic uint64_t tallies[];
};

/* Of one call. Before there is any, the least exceeds the greatest. */
struct extremes {
    _Atomic int64_t least;
    _Atomic int64_t greatest;
};

static inline size_t tally_words(void)
{
    return TALLY_COUNTS + selection.total_count;
}

/* Those of the time, and then of each event. */
static inline struct extremes *record_extremes(const struct record *record)
{
    return (struct extremes *)(record->tallies + 2 * tally_words());
}

/*
 * The form in which extremes keep an event's value, and back again. The bits of negative doubles
 * would sort in reverse.
 */
static inline int64_t extremes_convert(size_t event, int64_t value)
{
    return value < 0 && selection.events[event].descriptor.is_real ? value ^ INT64_MAX : value;
}

static inline void extremes_widen(struct extremes *extremes, int64_t value)
{
    if (__builtin_expect(value < LOAD(extremes->least), 0))
        STORE(extremes->least, value);
    if (__builtin_expect(value > LOAD(extremes->greatest), 0))
        STORE(extremes->greatest, value);
}

/* The sizes to allocate, and what turns such zeroed memory into the thing. */
size_t record_size(void);
void record_initialise(struct record *record);
size_t side_tally_size(size_t width);
void side_tally_initialise(struct side_tally *side, size_t width);

/* Before the call is added to the record itself. */
void record_add_to_side(struct record *record, enum side which, const uint64_t *call);
/* The counts of instant events replace the record's. */
void record_add_call(struct record *record, const uint64_t *call);
/* The same for a counted call, if selection.is_plain. It also keeps the extremes. */
__attribute__((always_inline)) static inline void record_add_plain_call(struct record *record,
                                                                        int64_t nanoseconds,
                                                                        const uint64_t *origin,
                                                                        const uint64_t *totals)
{
    const size_t count = selection.total_count;
    const uint64_t calls = LOAD(record->calls);
    _Atomic uint64_t *even = record->tallies;
    _Atomic uint64_t *odd = even + TALLY_COUNTS + count;
    struct extremes *extremes = (struct extremes *)(odd + TALLY_COUNTS + count);
    const _Atomic uint64_t *before = calls % 2 ? odd : even;
    _Atomic uint64_t *after = calls % 2 ? even : odd;

    /* A reader that sees any of these stores must also see that the tally went out of use. */
    atomic_thread_fence(memory_order_release);
    STORE(after[TALLY_NANOSECONDS], LOAD(before[TALLY_NANOSECONDS]) + (uint64_t)nanoseconds);
    STORE(after[TALLY_UNCOUNTED_CALLS], LOAD(before[TALLY_UNCOUNTED_CALLS]));
    extremes_widen(extremes, nanoseconds);
    for (size_t i = 0; i < count; i++) {
        const uint64_t value = totals[i] - origin[i];
        STORE(after[TALLY_COUNTS + i], LOAD(before[TALLY_COUNTS + i]) + value);
        extremes_widen(++extremes, (int64_t)value);
    }
    atomic_store_explicit(&record->calls, calls + 1, memory_order_release);
}

/* A record as it was at one moment. */
struct record_copy {
    uint64_t calls;
    uint64_t tally[TALLY_COUNTS + MAX_TOTALS];
    struct side_tally *sides[SIDE_COUNT]; /* NULL where no call had added to it */
    uint64_t side_tallies[SIDE_COUNT][MAX_TALLY_WORDS];
};

/* Any thread may do this. */
void record_copy(const struct record *record, struct record_copy *copy);

#endif
