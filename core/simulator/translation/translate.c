#include "simulator/translation/translate.h"

#include "simulator/counts/demand.h"
#include "simulator/counts/profile.h"
#include "simulator/counts/records.h"
#include "simulator/support/host.h"
#include "simulator/translation/branches.h"
#include "simulator/translation/copying.h"
#include "simulator/translation/counting.h"
#include "simulator/translation/entry.h"
#include "simulator/translation/logging.h"
#include "simulator/translation/recording.h"

static struct step *add_step(const struct builder *builder, uint64_t address, struct cost cost)
{
    struct trace *trace = builder->trace;
    builder->steps[trace->step_count++] =
        (struct step){.code_offset = (uint16_t)(builder->code->next - trace->code),
                      .program_offset = (uint16_t)(address - trace->pc),
                      .borrowed = builder->recorder.borrowed,
                      .cursor = (int8_t)builder->recorder.cursor,
                      .cost = cost,
                      .ordinal = builder->ordinal,
                      .is_counted = builder->is_counted};
    return current_step(builder);
}

/* Stores what the engine needs to tell afterwards which elements the instruction went through. */
static uint8_t prepare_repetition(const struct builder *builder,
                                  const struct instruction *instruction)
{
    struct code *code = builder->code;
    if (current_site(builder)) {
        emit_memory(code, 4, OPCODE_STORE_CONSTANT, 0, in_context(IN_CONTEXT(repeat.site)));
        emit_32(code, current_site(builder));
    }
    emit_store(code, IN_CONTEXT(repeat.count), RCX);
    emit_store(code, IN_CONTEXT(repeat.source), RSI);
    emit_store(code, IN_CONTEXT(repeat.destination), RDI);
    unsigned repetition = (unsigned)__builtin_ctz(instruction->accesses[0].size);
    if (instruction->has_32_bit_addresses)
        repetition |= REPEAT_HAS_32_BIT_ADDRESSES;
    for (size_t i = 0; i < instruction->access_count; i++) {
        const struct access *access = &instruction->accesses[i];
        if (general_register(access->base) == RSI)
            repetition |= REPEAT_READS_SOURCE;
        else
            repetition |=
                access->kind == RECORD_READ ? REPEAT_READS_DESTINATION : REPEAT_WRITES_DESTINATION;
    }
    return (uint8_t)repetition;
}

static void translate_instruction(struct builder *builder, const struct instruction *instruction,
                                  bool counts_here, bool is_last)
{
    struct recorder *recorder = &builder->recorder;
    const int32_t written_before = recorder->written;
    recording_emit(builder, instruction);
    if (counts_here)
        counting_emit_before(builder, instruction);
    if (is_last && !branch_is_indirect(instruction))
        counting_emit(builder, NO_REGISTER);
    if (is_last) {
        recording_end(builder);
        save_spares(builder);
    }
    if (branch_is_indirect(instruction) && recorder->borrowed) {
        emit_store(builder->code, IN_CONTEXT(record_offset), recorder->cursor);
        recorder->cursor = NO_REGISTER;
    }
    const uint8_t repetition =
        instruction->flow == FLOW_REPEAT ? prepare_repetition(builder, instruction) : 0;

    struct step *step =
        add_step(builder, instruction->address, cost_of(builder->plan, instruction));
    step->record_correction = (int16_t)(written_before - recorder->stored);
    step->repetition = repetition;
    step->is_clean = !counts_here;
    if (is_last)
        branch_emit(builder, instruction);
    else if (instruction->flow == FLOW_PLAIN)
        copying_emit(builder, instruction);
    builder->unsaved |= is_last ? 0 : instruction->written & SPARES;
    if (instruction->is_arithmetic)
        counting_emit_lanes(builder, &instruction->arithmetic);
    builder->ordinal++;
}

/* The ways out of an unrolled loop before its last round. */
struct early_exits {
    struct tally tally;
    const uint8_t *after_loop;
    struct {
        uint8_t *site;
        struct recorder recorder;
        uint16_t unsaved;
    } of_round[MAX_ROUNDS];
};

/* Returns the instruction after the block. */
static const struct instruction *translate_block(struct builder *builder,
                                                 const struct instruction *first, int rounds,
                                                 struct early_exits *exits)
{
    const struct instruction *last = first;
    while (last->flow == FLOW_PLAIN)
        last++;
    builder->block_end = last;
    builder->rounds = rounds;
    const uint16_t first_step = builder->trace->step_count;
    const bool follows_branch = first_step && (current_step(builder)->cost.effects & EFFECT_TAKEN);
    const struct cost carried = {.effects = follows_branch ? EFFECT_FELL_THROUGH : 0};
    const struct instruction *counted_at = counting_begin_block(builder, first, carried);
    if (follows_branch) {
        add_step(builder, first->address, carried);
        builder->ordinal++;
    }

    const uint8_t first_ordinal = builder->ordinal;
    for (int round = 1; round <= rounds; round++) {
        const bool is_last_round = round == rounds;
        builder->is_later_round = round > 1;
        builder->ordinal = first_ordinal;
        for (const struct instruction *each = first; each <= last; each++)
            translate_instruction(builder, each, is_last_round && each == counted_at,
                                  is_last_round && each == last);
        if (!is_last_round) {
            exits->of_round[round].site =
                emit_jump(builder->code, last->condition ^ 1, builder->code->next);
            exits->of_round[round].recorder = builder->recorder;
            exits->of_round[round].unsaved = builder->unsaved;
        }
    }
    if (rounds > 1) {
        exits->tally = builder->tally;
        exits->after_loop = builder->code->next;
    }
    builder->steps[first_step].begins_block = true;
    builder->block_cell += builder->block_cell != 0;
    return last + 1;
}

/* Each counts the rounds that came before it. */
static void emit_early_exits(struct builder *builder, const struct early_exits *exits)
{
    builder->tally = exits->tally;
    for (builder->rounds = 1; builder->rounds < builder->plan->rounds; builder->rounds++) {
        patch_jump(exits->of_round[builder->rounds].site, builder->code->next);
        builder->recorder = exits->of_round[builder->rounds].recorder;
        builder->unsaved = exits->of_round[builder->rounds].unsaved;
        builder->is_counted = false;
        counting_emit(builder, NO_REGISTER);
        recording_end(builder);
        save_spares(builder);
        emit_jump(builder->code, ALWAYS, exits->after_loop);
    }
}

static void prepare_profile(struct builder *builder)
{
    builder->ordinal = 0;
    builder->block_cell = 0;
    if (!(builder->plan->features & FEATURE_PROFILE) || builder->plan->enters_library)
        return;
    const uint32_t entry = builder->trace->entry = logging_describe(builder->plan);
    builder->block_cell = profile_trace(entry)->entry.first_block_cell;
    logging_find_sites(entry, builder->sites);
}

struct trace *translate(uint64_t pc, enum mode mode, bool has_landing, uint64_t *fault)
{
    static struct plan plan;
    static struct step steps[2 * (MAX_INSTRUCTIONS + 1) + MAX_UNROLLED];
    static struct early_exits early_exits;
    static struct builder builder;
    if (!plan_make(&plan, pc, mode, fault))
        return NULL;

    struct trace trace = {.pc = pc,
                          .length = (uint16_t)(plan.length ? plan.length : 1),
                          .mode = (uint8_t)mode,
                          .code = hot_code.next,
                          .keeps_totals = keeps_totals(plan.features),
                          .exits = store_next_exit()};
    builder.plan = &plan;
    builder.code = &hot_code;
    builder.trace = &trace;
    builder.steps = steps;
    const bool writes_records = plan.features & ANY_MODEL;
    builder.recorder = (struct recorder){.borrowed = writes_records ? SPARES : 0,
                                         .cursor = writes_records ? SPARE_CARRIER : NO_REGISTER,
                                         .scratch = SPARE_SCRATCH,
                                         .fetched_line = UINT64_MAX};
    builder.unsaved = 0;
    prepare_profile(&builder);
    entry_emit(&builder, has_landing);
    for (const struct instruction *next = plan.instructions; next < plan.instructions + plan.count;)
        next = translate_block(&builder, next, next == plan.instructions ? plan.rounds : 1,
                               &early_exits);
    if (plan.rounds > 1)
        emit_early_exits(&builder, &early_exits);
    builder.trace = NULL;
    if (hot_code.next - trace.code > UINT16_MAX)
        refuse("the translation of the code at %#lx is too long.", pc);
    trace.exit_count = (uint16_t)(store_next_exit() - trace.exits);
    return store_trace(&trace, steps);
}
