#include "simulator/common/profile_file.h"

static void gain(struct step_counts *counts, unsigned counter, uint64_t amount)
{
    counts->gains[counts->count].counter = counter;
    counts->gains[counts->count].amount = amount;
    counts->count += amount != 0;
}

static void gain_cost(struct step_counts *counts, uint64_t runs, const uint64_t *site)
{
    const struct cost cost = counts->cost;
    for (size_t i = 0; i < EFFECT_COUNT && cost.effects >= effects[i].effect; i++)
        gain(counts, effects[i].counter,
             cost.effects & effects[i].effect ? runs * (uint64_t)(int64_t)effects[i].amount : 0);
    if (cost.fp_counter)
        gain(counts, cost.fp_counter, runs);
    if (has_partial_arithmetic(cost))
        gain(counts, COUNTER_LANES + cost.fp_counter - COUNTER_PARTIAL_FP, site[CELL_LANES]);
}

static void gain_misses(struct step_counts *counts, enum sim_access access, const uint64_t *cells)
{
    for (unsigned level = 1; level <= SIM_CACHE_LEVELS; level++)
        gain(counts, SIM_MISSES(level, access), cells[level - 1]);
}

static void gain_accesses(struct step_counts *counts, struct logged_step step, uint64_t runs,
                          const uint64_t *site)
{
    for (size_t i = 0; i < LOGGED_ACCESSES; i++) {
        const struct logged_access access = step.accesses[i];
        const uint64_t number = access.flags & ACCESS_HAS_ELEMENTS ? site[CELL_ELEMENTS] : runs;
        if (access.flags & ACCESS_READS) {
            gain(counts, SIM_L1_READS, number);
            gain(counts, SIM_BYTES_READ, number * (access.size_less_one + 1U));
        }
        if (access.flags & ACCESS_WRITES) {
            gain(counts, SIM_L1_WRITES, number);
            gain(counts, SIM_BYTES_WRITTEN, number * (access.size_less_one + 1U));
        }
    }
    const unsigned flags = step.accesses[0].flags | step.accesses[1].flags;
    if (step.flags & STEP_REPEATS) {
        gain(counts, SIM_LOADS, flags & ACCESS_READS ? site[CELL_ELEMENTS] : 0);
        gain(counts, SIM_STORES, flags & ACCESS_WRITES ? site[CELL_ELEMENTS] : 0);
    }
    gain(counts, SIM_TLB_MISSES, site[CELL_TLB_MISSES]);
    gain_misses(counts, SIM_READ, site + CELL_READ_MISSES);
    if (!(flags & ACCESS_WRITES))
        return;
    gain_misses(counts, SIM_WRITE, site + CELL_WRITE_MISSES);
    for (unsigned level = 1; level <= SIM_CACHE_LEVELS; level++)
        gain(counts, SIM_WRITE_BACKS(level), site[CELL_WRITE_BACKS + level - 1]);
}

static void count_step(struct step_counts *counts, struct logged_step step, uint64_t block_runs,
                       const uint64_t *site)
{
    const uint64_t runs =
        (step.flags & STEP_IS_COUNTED_APART ? 0 : block_runs) + site[CELL_CORRECTION];
    counts->count = 0;
    counts->cost = step.cost;
    if (runs || has_partial_arithmetic(step.cost))
        gain_cost(counts, runs, site);
    if (step.flags & STEP_FETCHES)
        gain_misses(counts, SIM_FETCH, site + CELL_FETCH_MISSES);
    if (step.flags & STEP_IS_PREDICTED)
        gain(counts, SIM_MISPREDICTIONS, site[CELL_MISPREDICTIONS]);
    if (step.accesses[0].flags)
        gain_accesses(counts, step, runs, site);
}

bool log_walk_trace(const struct log *log, const struct trace_entry *trace,
                    const uint64_t cells[SHEET_CELLS], step_visitor *visit, void *context)
{
    struct step_counts counts;
    counts.offset = trace->offset;
    uint64_t next_offset = trace->offset;
    uint32_t block_cell = trace->entry.first_block_cell - 1;
    uint32_t site_cell = trace->entry.first_site_cell;
    for (size_t i = 0; i < trace->step_count; i++) {
        const struct logged_step step = trace->steps[i];
        block_cell += step.flags & STEP_BEGINS_BLOCK;
        if (step.length)
            counts.offset = next_offset;
        next_offset += step.length;
        /* A block is reached only through the one before. */
        if (!cells[block_cell] && !log->has_partial_blocks)
            break;
        count_step(&counts, step, cells[block_cell], cells + take_site(step, &site_cell));
        if (counts.count && !visit(&counts, context))
            return false;
    }
    return true;
}

const struct trace_entry *log_next_trace(const struct log *log, uint32_t *offset, uint32_t end,
                                         const uint64_t cells[SHEET_CELLS])
{
    while (*offset < end) {
        const struct entry *entry = log_entry(log, *offset);
        *offset += entry->size;
        if (entry->kind == ENTRY_TRACE &&
            (cells[entry->first_block_cell] || log->has_partial_blocks))
            return (const struct trace_entry *)entry;
    }
    return NULL;
}
