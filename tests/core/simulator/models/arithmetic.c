/* Access patterns whose traffic follows from the caches' sizes: 32 KiB, 1 MiB and 8 MiB. */
#include <pthread.h>
#include <string.h>

#include "models/cases.h"

#define KIB UINT64_C(1024)
#define MIB (KIB * KIB)
#define LINE UINT64_C(64)
#define SOURCE (UINT64_C(1) << 40)
#define TARGET (UINT64_C(1) << 41)

struct thread {
    struct core *core;
    uint64_t counters[SIM_COUNTERS];
    uint64_t records[MAX_RECORDS_IN_RUN];
    size_t count;
};

static struct thread threads[2];
static struct thread *const first = &threads[0];

static void start_machine(void)
{
    machine_configure(
        (const struct geometry[]){{64, 8, 6}, {64, 8, 6}, {1024, 16, 6}, {8192, 16, 6}});
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        core_destroy(threads[i].core);
        threads[i] = (struct thread){.core = core_create()};
        assert_non_null(threads[i].core);
    }
}

static void flush(struct thread *thread)
{
    core_run(thread->core, MODEL_CACHES, thread->records, thread->count, (struct charges){0},
             thread->counters);
    thread->count = 0;
}

static void put(struct thread *thread, enum record_kind kind, uint64_t address, uint64_t size)
{
    thread->records[thread->count++] = record_of(kind, address, (uint8_t)(size - 1));
    if (thread->count == MAX_RECORDS_IN_RUN)
        flush(thread);
}

static void sweep(struct thread *thread, enum record_kind kind, uint64_t start, uint64_t bytes,
                  uint64_t stride)
{
    for (uint64_t offset = 0; offset < bytes; offset += stride)
        put(thread, kind, start + offset, 8);
    flush(thread);
}

/* In lines, at each level. */
struct traffic {
    uint64_t read_misses[SIM_CACHE_LEVELS];
    uint64_t write_misses[SIM_CACHE_LEVELS];
    uint64_t write_backs[SIM_CACHE_LEVELS];
};

#define EVERYWHERE(lines)                                                                          \
    {                                                                                              \
        lines, lines, lines                                                                        \
    }
#define expect_traffic(thread, ...) check_traffic(thread, (struct traffic){__VA_ARGS__})

/* Checks the traffic since the last check. */
static void check_traffic(struct thread *thread, struct traffic expected)
{
    flush(thread);
    for (int i = 0; i < SIM_CACHE_LEVELS; i++) {
        assert_int_equal(thread->counters[SIM_MISSES(i + 1, SIM_READ)], expected.read_misses[i]);
        assert_int_equal(thread->counters[SIM_MISSES(i + 1, SIM_WRITE)], expected.write_misses[i]);
        assert_int_equal(thread->counters[SIM_WRITE_BACKS(i + 1)], expected.write_backs[i]);
    }
    memset(thread->counters, 0, sizeof thread->counters);
}

void reading_a_stream(void **state)
{
    /* A second sweep hits in a cache that holds it all, and nowhere in one that is smaller. */
    for (uint64_t bytes = 16 * KIB; bytes <= 16 * MIB; bytes *= 2) {
        const uint64_t lines = bytes / LINE;
        start_machine();
        sweep(first, RECORD_READ, SOURCE, bytes, 32);
        expect_traffic(first, .read_misses = EVERYWHERE(lines));
        sweep(first, RECORD_READ, SOURCE, bytes, 32);
        expect_traffic(first, .read_misses = {bytes > 32 * KIB ? lines : 0, bytes > MIB ? lines : 0,
                                              bytes > 8 * MIB ? lines : 0});
    }
}

void scaling_in_place(void **state)
{
    const uint64_t lines = 32 * MIB / LINE;
    start_machine();
    for (uint64_t offset = 0; offset < 32 * MIB; offset += 32) {
        put(first, RECORD_READ, SOURCE + offset, 32);
        put(first, RECORD_WRITE, SOURCE + offset, 32);
    }
    expect_traffic(first, .read_misses = EVERYWHERE(lines), .write_backs = EVERYWHERE(lines));
    sweep(first, RECORD_UPDATE, SOURCE, 32 * MIB, LINE);
    expect_traffic(first, .read_misses = EVERYWHERE(lines), .write_backs = EVERYWHERE(lines));
}

void rewriting_in_cache(void **state)
{
    enum { TIMES = 5 };
    const uint64_t few = 16 * KIB / LINE;
    const uint64_t more = 256 * KIB / LINE;
    start_machine();
    for (int i = 0; i < TIMES; i++)
        sweep(first, RECORD_WRITE, SOURCE, few * LINE, 8);
    expect_traffic(first, .write_misses = EVERYWHERE(few), .write_backs = EVERYWHERE(few));
    for (int i = 0; i < TIMES; i++)
        sweep(first, RECORD_WRITE, TARGET, more * LINE, 8);
    expect_traffic(first, .write_misses = {TIMES * more, more, more},
                   .write_backs = {TIMES * more, more, more});
}

void copying_with_non_temporal_stores(void **state)
{
    const uint64_t lines = 16 * KIB / LINE;
    start_machine();
    sweep(first, RECORD_READ, TARGET, lines * LINE, LINE);
    expect_traffic(first, .read_misses = EVERYWHERE(lines));
    for (uint64_t offset = 0; offset < lines * LINE; offset += 16) {
        put(first, RECORD_READ, SOURCE + offset, 16);
        put(first, RECORD_STREAM, TARGET + offset, 16);
    }
    expect_traffic(first, .read_misses = EVERYWHERE(lines), .write_backs = EVERYWHERE(lines));
    /* The source has stayed, and the target has gone. */
    sweep(first, RECORD_READ, SOURCE, lines * LINE, LINE);
    expect_traffic(first, .read_misses = {0});
    sweep(first, RECORD_READ, TARGET, lines * LINE, LINE);
    expect_traffic(first, .read_misses = EVERYWHERE(lines));
}

void combining_runs_out_of_buffers(void **state)
{
    for (uint64_t arrays = 10; arrays <= 11; arrays++) {
        start_machine();
        for (uint64_t offset = 0; offset < KIB; offset += 8)
            sweep(first, RECORD_STREAM, TARGET + offset, arrays * MIB, MIB);
        const uint64_t write_backs = arrays * KIB / (arrays == 10 ? LINE : 8);
        expect_traffic(first, .write_backs = EVERYWHERE(write_backs));
    }
}

void striding(void **state)
{
    /* These strides put a column in all sets of L1, then 1 of L1, 8 of L2 and 8 of L3. */
    enum { ROWS = 256, COLUMNS = 8, ALL = ROWS * COLUMNS };
    static const struct {
        uint64_t stride;
        struct traffic traffic;
    } cases[] = {
        {4 * KIB + LINE, {.read_misses = {ROWS, ROWS, ROWS}}},
        {4 * KIB, {.read_misses = {ALL, ROWS, ROWS}}},
        {8 * KIB, {.read_misses = {ALL, ALL, ROWS}}},
        {64 * KIB, {.read_misses = {ALL, ALL, ALL}}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        start_machine();
        for (uint64_t column = 0; column < COLUMNS; column++)
            sweep(first, RECORD_READ, SOURCE + 8 * column, ROWS * cases[i].stride, cases[i].stride);
        check_traffic(first, cases[i].traffic);
    }
}

static void transpose(uint64_t order, uint64_t block)
{
    for (uint64_t top = 0; top < order; top += block)
        for (uint64_t left = 0; left < order; left += block)
            for (uint64_t row = top; row < top + block; row++)
                for (uint64_t column = left; column < left + block; column++) {
                    put(first, RECORD_READ, SOURCE + 8 * (row * order + column), 8);
                    put(first, RECORD_WRITE, TARGET + 8 * (column * order + row), 8);
                }
}

void transposing_in_blocks(void **state)
{
    /* A column has more lines than L1 and fewer than L2, and an odd stride spreads them evenly. */
    const uint64_t order = 648;
    const uint64_t lines = order * order * 8 / LINE;
    start_machine();
    transpose(order, order);
    expect_traffic(first, .read_misses = EVERYWHERE(lines),
                   .write_misses = {8 * lines, lines, lines},
                   .write_backs = {8 * lines, lines, lines});
    start_machine();
    transpose(order, 24);
    expect_traffic(first, EVERYWHERE(lines), EVERYWHERE(lines), EVERYWHERE(lines));
}

static void *read_source(void *thread)
{
    for (int i = 0; i < 4; i++)
        sweep(thread, RECORD_READ, SOURCE, 8 * MIB, LINE);
    return NULL;
}

void threads_share_the_last_level(void **state)
{
    start_machine();
    pthread_t other;
    assert_int_equal(pthread_create(&other, NULL, read_source, &threads[1]), 0);
    read_source(first);
    assert_int_equal(pthread_join(other, NULL), 0);
    /* Whichever comes to a line first fetches it for both. */
    const uint64_t lines = 8 * MIB / LINE;
    const uint64_t fetched = first->counters[SIM_MISSES(3, SIM_READ)];
    expect_traffic(&threads[1], .read_misses = {4 * lines, 4 * lines, lines - fetched});
}
