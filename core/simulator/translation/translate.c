#include "simulator/translation/translate.h"

#include "simulator/counts/records.h"
#include "simulator/translation/branches.h"
#include "simulator/translation/copying.h"
#include "simulator/translation/counting.h"
#include "simulator/translation/entry.h"
#include "simulator/translation/recording.h"

static struct step *add_step(const struct builder *builder, uint64_t address, struct cost cost)
{
    struct trace *trace = builder->trace;
    builder->steps[trace->step_count++] =
        (struct step){.code_offset = (uint16_t)(builder->code->next - trace->code),
                      .program_offset = (uint16_t)(address - trace->pc),
                      .borrowed = builder->recorder.borrowed,
                      .cost = cost,
                      .is_counted = builder->is_counted};
    return current_step(builder);
}

/* Stores what the engine needs to tell afterwards which elements the instruction went through. */
static uint8_t prepare_repetition(struct code *code, const struct instruction *instruction)
{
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
                                  bool counts_here)
{
    struct recorder *recorder = &builder->recorder;
    const int32_t written_before = recorder->written;
    const bool is_last = instruction == builder->block_end;
    recording_emit(builder, instruction);
    if (counts_here)
        counting_emit_before(builder, instruction);
    if (is_last && !branch_can_count(instruction))
        counting_emit(builder, recorder->borrowed ? recorder->scratch : NO_REGISTER);
    if (is_last)
        recording_end(builder);
    const uint8_t repetition =
        instruction->flow == FLOW_REPEAT ? prepare_repetition(builder->code, instruction) : 0;

    struct step *step =
        add_step(builder, instruction->address, cost_of(builder->plan, instruction));
    step->record_correction = (int16_t)(written_before - recorder->stored);
    step->repetition = repetition;
    step->is_clean = !counts_here;
    if (is_last) {
        branch_emit(builder, instruction);
        return;
    }
    copying_emit(builder, instruction);
    if (instruction->is_arithmetic)
        counting_emit_lanes(builder, &instruction->arithmetic);
}

/* Returns the instruction after the block. */
static const struct instruction *translate_block(struct builder *builder,
                                                 const struct instruction *first)
{
    builder->block_end = first;
    while (builder->block_end->flow == FLOW_PLAIN)
        builder->block_end++;
    const uint16_t first_step = builder->trace->step_count;
    const bool follows_branch = first_step && (current_step(builder)->cost.effects & EFFECT_TAKEN);
    const struct cost carried = {.effects = follows_branch ? EFFECT_FELL_THROUGH : 0};
    const struct instruction *counted_at = counting_begin_block(builder, first, carried);
    if (follows_branch)
        add_step(builder, first->address, carried);
    for (const struct instruction *each = first; each <= builder->block_end; each++)
        translate_instruction(builder, each, each == counted_at);
    builder->steps[first_step].begins_block = true;
    return builder->block_end + 1;
}

struct trace *translate(uint64_t pc, enum mode mode, bool has_landing, uint64_t *fault)
{
    static struct plan plan;
    static struct step steps[2 * (MAX_INSTRUCTIONS + 1)];
    static struct builder builder;
    if (!plan_make(&plan, pc, mode, fault))
        return NULL;

    struct trace trace = {.pc = pc,
                          .length = (uint16_t)(plan.length ? plan.length : 1),
                          .mode = (uint8_t)mode,
                          .code = hot_code.next,
                          .exits = store_next_exit()};
    builder.plan = &plan;
    builder.code = &hot_code;
    builder.trace = &trace;
    builder.steps = steps;
    builder.recorder = (struct recorder){.fetched_line = UINT64_MAX};
    entry_emit(&builder, has_landing);
    for (const struct instruction *next = plan.instructions; next < plan.instructions + plan.count;)
        next = translate_block(&builder, next);
    builder.trace = NULL;
    trace.exit_count = (uint16_t)(store_next_exit() - trace.exits);
    return store_trace(&trace, steps);
}
