/* Random machines take random records in random runs, beside the reference. */
#include <string.h>

#include "models/cases.h"
#include "models/reference.h"
#include "simulator/common/features.h"

enum { MACHINES = 60, RECORDS = 20000, LONG_RECORDS = 300000, CURSORS = 24 };

static uint64_t generator;

static uint64_t any_word(void)
{
    generator = generator * UINT64_C(6364136223846793005) + 1442695040888963407;
    return generator ^ generator >> 32;
}

static uint32_t below(uint32_t limit)
{
    return (uint32_t)(any_word() % limit);
}

static uint32_t any_line_bits(void)
{
    return SIM_MIN_LINE_BITS + below(below(2) ? 4 : SIM_MAX_LINE_BITS - SIM_MIN_LINE_BITS + 1);
}

static void choose_geometries(struct geometry caches[SIM_CACHES], bool is_usual)
{
    static const uint32_t ways[] = {1, 2, 3, 4, 7, 8, 9, 12, 15, 16, 17, 20, 64};
    const uint32_t line_bits = any_line_bits();
    const bool has_one_line_size = is_usual || below(2);
    for (int i = 0; i < SIM_CACHES; i++) {
        uint32_t sets = 1U << below(is_usual || below(8) ? 7 : 13);
        /* The quick first level needs a set for each line of an access. */
        while (is_usual && i < SIM_L2 && (sets - 1) << line_bits < MAX_RECORDED_SIZE)
            sets *= 2;
        caches[i] = (struct geometry){
            .sets = i >= SIM_L2 && below(2) ? 1 + below(4 * sets) : sets,
            .ways = is_usual ? 1 + below(16) : ways[below(COUNT_OF(ways))],
            .line_bits = has_one_line_size ? line_bits : any_line_bits(),
        };
    }
}

/* How a stretch of the program behaves. */
struct phase {
    uint64_t cursors[CURSORS];
    uint32_t cursor_count;
    uint32_t reach;
    uint32_t stride_bits;
    uint32_t largest_size;
    enum record_kind favourite;
};

static void change_phase(struct phase *phase)
{
    phase->cursor_count = 1 + below(CURSORS);
    phase->reach = 1 + below(1U << below(10));
    phase->stride_bits = below(2) ? 3 + below(5) : below(20);
    phase->largest_size = 1U << below(9);
    phase->favourite = (enum record_kind)below(RECORD_KINDS);
    /* Addresses that differ in one bit show a tag or a hash that loses it. */
    phase->cursors[below(CURSORS)] =
        phase->cursors[below(CURSORS)] ^ UINT64_C(1) << below(RECORD_ADDRESS_BITS);
    /* Some accesses cross a multiple of 2^32, and some are at 0. */
    if (below(4) == 0)
        phase->cursors[below(CURSORS)] = below(2) ? 0 : (any_word() << 32) - below(512);
}

static uint64_t any_record(const struct phase *phase)
{
    const enum record_kind kind =
        below(2) ? phase->favourite : (enum record_kind)below(RECORD_KINDS);
    const uint64_t address = phase->cursors[below(phase->cursor_count)] +
                             ((uint64_t)below(phase->reach) << phase->stride_bits);
    /* No program has the very last page, where an access would wrap. */
    const uint64_t last_page = record_address(UINT64_MAX) - 4095;
    return record_of(kind, record_address(address) % last_page,
                     (uint8_t)below(kind == RECORD_BRANCH ? 2 : phase->largest_size));
}

enum { SITES = 7, SITE_SPACING = CELLS_OF_SITE - CELL_FETCH_MISSES };

/* Accesses and branches never share a site, so the last is for the branches. */
static uint64_t site_for(uint64_t record)
{
    return (uint64_t)SITE_SPACING *
           (record_kind(record) == RECORD_BRANCH ? SITES : 1 + below(SITES - 1));
}

/* Takes the reference's counters before and after a record. */
static void charge_difference(uint64_t *site, const uint64_t *before, const uint64_t *after)
{
#define GAINED(counter) (after[counter] - before[counter])
    site[CELL_TLB_MISSES] += GAINED(SIM_TLB_MISSES);
    site[CELL_MISPREDICTIONS] += GAINED(SIM_MISPREDICTIONS);
    for (int level = 1; level <= SIM_CACHE_LEVELS; level++) {
        site[CELL_FETCH_MISSES + level - 1] += GAINED(SIM_MISSES(level, SIM_FETCH));
        site[CELL_READ_MISSES + level - 1] += GAINED(SIM_MISSES(level, SIM_READ));
        site[CELL_WRITE_MISSES + level - 1] += GAINED(SIM_MISSES(level, SIM_WRITE));
        site[CELL_WRITE_BACKS + level - 1] += GAINED(SIM_WRITE_BACKS(level));
    }
}

static void compare_on_a_machine(int number, bool is_usual, size_t record_count)
{
    uint64_t cells[(SITES + 1) * SITE_SPACING] = {0};
    uint64_t expected_cells[(SITES + 1) * SITE_SPACING] = {0};
    struct geometry caches[SIM_CACHES];
    choose_geometries(caches, is_usual);
    machine_configure(caches);
    struct reference *reference = reference_create(caches);
    struct core *cores[REFERENCE_CORES] = {core_create(), core_create()};
    require(cores[0] && cores[1]);
    uint64_t counters[SIM_COUNTERS] = {0};
    uint64_t expected[SIM_COUNTERS] = {0};
    struct phase phase = {0};
    change_phase(&phase);

    for (size_t done = 0; done < record_count;) {
        static uint64_t records[MAX_RECORDS_IN_RUN];
        const size_t count = below(8) ? below(1U << below(13)) : MAX_RECORDS_IN_RUN;
        const int core = below(8) == 0;
        const unsigned models = below(4) ? ANY_MODEL : below(ANY_MODEL + 1);
        static uint64_t sites[MAX_RECORDS_IN_RUN];
        const struct charges charges = {below(2) ? sites : NULL, cells};
        for (size_t i = 0; i < count; i++) {
            if (below(500) == 0)
                change_phase(&phase);
            records[i] = any_record(&phase);
            sites[i] = site_for(records[i]);
            uint64_t before[SIM_COUNTERS];
            memcpy(before, expected, sizeof before);
            reference_take(reference, core, models, records[i], expected);
            if (charges.sites)
                charge_difference(expected_cells + sites[i], before, expected);
        }
        core_run(cores[core], models, records, count, charges, counters);
        assert_memory_equal(cells, expected_cells, sizeof cells);
        done += count;
        for (int i = 0; i < SIM_COUNTERS; i++)
            if (counters[i] != expected[i])
                fail_msg("Machine %d, after %zu records: counter %d is %llu, not %llu", number,
                         done, i, (unsigned long long)counters[i], (unsigned long long)expected[i]);
    }
    core_destroy(cores[0]);
    core_destroy(cores[1]);
    reference_destroy(reference);
}

void agrees_with_the_reference(void **state)
{
    generator = test_seed();
    /* The long ones outlast the first level's 16-bit clock several times. */
    for (int i = 0; i < MACHINES; i++)
        compare_on_a_machine(i, i % 2 == 0, i % 20 == 0 ? LONG_RECORDS : RECORDS);
}
