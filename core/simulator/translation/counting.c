#include "simulator/translation/counting.h"

#include "simulator/counts/demand.h"
#include "simulator/counts/profile.h"

static bool is_whole(const struct arithmetic *arithmetic)
{
    return !arithmetic->mask && arithmetic->lanes == lanes_of_shape(arithmetic->shape);
}

static unsigned branch_effect(const struct instruction *instruction)
{
    switch (instruction->flow) {
    case FLOW_CONDITIONAL:
    case FLOW_ON_COUNT:
        return instruction->target == instruction->address + instruction->length ? EFFECT_NOT_TAKEN
                                                                                 : EFFECT_TAKEN;
    case FLOW_JUMP:
    case FLOW_CALL:
    case FLOW_RETURN:
    case FLOW_INTERRUPT_RETURN:
        return EFFECT_UNCONDITIONAL;
    default:
        return 0;
    }
}

struct cost cost_of(const struct plan *plan, const struct instruction *instruction)
{
    /* The engine counts a system call when it makes it. */
    const enum flow flow = instruction->flow;
    if (plan->mode == MODE_LIBRARY || flow == FLOW_SYSTEM_CALL || flow == FLOW_ONWARD ||
        flow == FLOW_REFUSED)
        return (struct cost){0, 0};

    unsigned found = EFFECT_RETIRES;
    if (plan->features & FEATURE_BRANCHES)
        found |= branch_effect(instruction);
    if ((plan->features & FEATURE_LOADS_AND_STORES) && flow != FLOW_REPEAT) {
        for (size_t i = 0; i < instruction->access_count; i++) {
            const enum record_kind kind = instruction->accesses[i].kind;
            found |= kind == RECORD_READ || kind == RECORD_UPDATE ? EFFECT_LOADS : 0;
            found |= kind != RECORD_READ ? EFFECT_STORES : 0;
        }
    }
    _Static_assert(COUNTER_WHOLE_FP + FP_FORMS <= UINT8_MAX, "a cost holds a counter in a byte");
    struct cost cost = {.effects = (uint8_t)found};
    const struct arithmetic *arithmetic = &instruction->arithmetic;
    if (instruction->is_arithmetic)
        cost.fp_counter = (uint8_t)((is_whole(arithmetic) ? COUNTER_WHOLE_FP : COUNTER_PARTIAL_FP) +
                                    fp_form(arithmetic->kind, arithmetic->shape));
    return cost;
}

void cost_apply(struct cost cost, int sign, uint64_t counters[COUNTERS])
{
    for (size_t i = 0; i < EFFECT_COUNT; i++)
        if (cost.effects & effects[i].effect)
            counters[effects[i].counter] += (uint64_t)(int64_t)(sign * effects[i].amount);
    if (cost.fp_counter)
        counters[cost.fp_counter] += (uint64_t)(int64_t)sign;
}

static int32_t offset_of(unsigned counter)
{
    return IN_CONTEXT(counters) + (int32_t)(counter * sizeof(uint64_t));
}

static void add_gain(struct tally *tally, int32_t offset, int32_t amount)
{
    size_t i = 0;
    while (i < tally->count && tally->gains[i].offset != offset)
        i++;
    if (i == tally->count)
        tally->gains[tally->count++] = (struct gain){offset, 0};
    tally->gains[i].amount += amount;
}

static void add_cost(struct tally *tally, struct cost cost, unsigned stripe)
{
    if (cost.effects & EFFECT_RETIRES)
        add_gain(tally, offset_of(COUNTER_STRIPES + stripe), 1);
    for (size_t i = 1; i < EFFECT_COUNT && cost.effects > EFFECT_RETIRES; i++)
        if (cost.effects & effects[i].effect)
            add_gain(tally, offset_of(effects[i].counter), effects[i].amount);
    const unsigned fp_stripe = cost.fp_counter >= COUNTER_WHOLE_FP ? stripe % FP_STRIPES : 0;
    if (cost.fp_counter)
        add_gain(tally, offset_of(cost.fp_counter + fp_stripe * FP_FORMS), 1);
}

/* The most that the instruction can add to the sum of any alarm. */
static int32_t alarm_bound(const struct instruction *instruction, struct cost cost)
{
    const struct sim_sum *sum = demand_alarm_bound();
    int32_t bound = sum->weights[SIM_INSTRUCTIONS];
    for (size_t i = 1; i < EFFECT_COUNT; i++)
        if (cost.effects & effects[i].effect)
            bound += sum->weights[effects[i].counter];
    if (instruction->flow == FLOW_CONDITIONAL || instruction->flow == FLOW_ON_COUNT)
        bound += sum->weights[SIM_NOT_TAKEN] + sum->weights[SIM_MISPREDICTIONS];

    const struct arithmetic *arithmetic = &instruction->arithmetic;
    if (instruction->is_arithmetic &&
        (sum->fp_kinds >> arithmetic->kind & sum->fp_shapes >> arithmetic->shape & 1))
        bound += sum->fp_instruction_weight +
                 sum->flop_weight * (int32_t)flops_in_lane(arithmetic->kind) * arithmetic->lanes *
                     (arithmetic->mask ? arithmetic->mask_bits : 1);

    int32_t of_access =
        sum->weights[SIM_L1_READS] + sum->weights[SIM_L1_WRITES] + sum->weights[SIM_TLB_MISSES];
    for (int level = 1; level <= SIM_CACHE_LEVELS; level++) {
        bound += sum->weights[SIM_MISSES(level, SIM_FETCH)];
        of_access += sum->weights[SIM_MISSES(level, SIM_READ)] +
                     sum->weights[SIM_MISSES(level, SIM_WRITE)] +
                     2 * sum->weights[SIM_WRITE_BACKS(level)];
    }
    const int32_t of_byte = sum->weights[SIM_BYTES_READ] + sum->weights[SIM_BYTES_WRITTEN];
    for (size_t i = 0; i < instruction->access_count; i++)
        bound += (of_access + of_byte * instruction->accesses[i].size) *
                 (instruction->accesses[i].lanes + 1);
    return bound;
}

const struct instruction *counting_begin_block(struct builder *builder,
                                               const struct instruction *first, struct cost carried)
{
    static unsigned blocks;
    const unsigned stripe = blocks++ % STRIPES;
    struct tally *tally = &builder->tally;
    tally->count = 0;
    const bool has_totals = builder->trace->keeps_totals;
    bool has_cost = carried.effects;
    if (has_totals)
        add_cost(tally, carried, stripe);

    const struct instruction *best = NULL;
    for (const struct instruction *each = first; each <= builder->block_end; each++) {
        const struct cost cost = cost_of(builder->plan, each);
        has_cost |= cost.effects || each->flow == FLOW_SYSTEM_CALL;
        if (has_totals)
            add_cost(tally, cost, stripe);
        const int32_t bound =
            builder->plan->features & FEATURE_ALARMS ? alarm_bound(each, cost) : 0;
        if (bound)
            add_gain(tally, IN_CONTEXT(alarm_budget), bound);
        if (each->flow != FLOW_PLAIN || (best && best->overwrites_flags))
            continue;
        if (each->overwrites_flags || (!best && each->overwritten_register != NO_REGISTER))
            best = each;
    }
    if (builder->block_cell && has_cost)
        add_gain(tally, offset_of_cell(builder->block_cell), 1);
    builder->is_counted = tally->count == 0;
    return builder->is_counted ? NULL : best;
}

static struct gain gain_at(const struct builder *builder, size_t index)
{
    const struct gain gain = builder->tally.gains[index];
    return (struct gain){gain.offset, gain.amount * builder->rounds};
}

static void emit_add(struct code *code, struct gain gain)
{
    const bool is_small = gain.amount == (int8_t)gain.amount;
    emit_memory(code, 8, is_small ? OPCODE_WITH_SMALL_CONSTANT : OPCODE_WITH_CONSTANT,
                OPERATION_ADD, in_context(gain.offset));
    emit_bytes(code, &gain.amount, is_small ? 1 : sizeof gain.amount);
}

void counting_emit(struct builder *builder, int unused)
{
    if (builder->is_counted)
        return;
    struct code *code = builder->code;
    const bool takes_spare = unused == NO_REGISTER && !builder->recorder.borrowed;
    const int reg = unused == NO_REGISTER ? builder->recorder.scratch : unused;
    if (takes_spare)
        save_register(builder, reg);
    for (size_t i = 0; i < builder->tally.count; i++) {
        const struct gain gain = gain_at(builder, i);
        if (gain.amount == 0)
            continue;
        emit_load(code, reg, gain.offset);
        emit_memory(code, 8, OPCODE_LEA, reg, at_register(reg, gain.amount));
        emit_store(code, gain.offset, reg);
    }
    if (takes_spare)
        emit_restore(code, reg);
    builder->is_counted = true;
}

void counting_emit_before(struct builder *builder, const struct instruction *instruction)
{
    if (!instruction->overwrites_flags) {
        counting_emit(builder, instruction->overwritten_register);
        return;
    }
    for (size_t i = 0; i < builder->tally.count; i++)
        if (builder->tally.gains[i].amount)
            emit_add(builder->code, gain_at(builder, i));
    builder->is_counted = true;
}

void counting_emit_lanes(struct builder *builder, const struct arithmetic *arithmetic)
{
    if (is_whole(arithmetic))
        return;
    struct code *code = builder->code;
    const struct recorder *recorder = &builder->recorder;
    const int lanes = recorder->borrowed ? recorder->cursor : SPARE_CARRIER;
    if (recorder->borrowed)
        emit_store(code, IN_CONTEXT(scratch), lanes);
    else
        save_spares(builder);
    emit_move(code, recorder->scratch, RAX);
    emit_flags_to_rax(code);
    if (arithmetic->mask)
        emit_count_of_mask(code, lanes, arithmetic->mask, arithmetic->mask_bits, arithmetic->lanes);
    else
        emit_constant(code, lanes, arithmetic->lanes);
    const struct address counter =
        in_context(offset_of(COUNTER_LANES + fp_form(arithmetic->kind, arithmetic->shape)));
    if (builder->trace->keeps_totals)
        emit_memory(code, 8, OPCODE_ADD_TO_MEMORY, lanes, counter);
    if (current_site(builder))
        emit_memory(code, 8, OPCODE_ADD_TO_MEMORY, lanes,
                    in_context(offset_of_cell(current_site(builder) + CELL_LANES)));
    emit_flags_from_rax(code);
    emit_move(code, RAX, recorder->scratch);
    if (recorder->borrowed)
        emit_load(code, lanes, IN_CONTEXT(scratch));
    else
        restore_spares(code);
}
