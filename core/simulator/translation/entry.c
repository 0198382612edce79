#include "simulator/translation/entry.h"

#include "simulator/counts/demand.h"
#include "simulator/translation/lookup.h"

static void skip_back_if_zero(struct code *code, const uint8_t *back)
{
    uint8_t *skip = emit_skip_if_zero(code);
    *skip = (uint8_t)(back - code->next);
}

/* Leaves if the offset of the records or the alarms' budget has counted up to 0. */
static void emit_poll(const struct builder *builder, uint8_t *way_out)
{
    struct code *code = builder->code;
    const bool writes_records = builder->recorder.borrowed;
    emit_jump(&(struct code){way_out}, ALWAYS, cold_code.next);
    emit_move(code, SPARE_SCRATCH, RCX);
    if (writes_records) {
        emit_move(code, RCX, SPARE_CARRIER);
        EMIT(code, 0x0f, 0xc9, 0x0f, 0xb6, 0xc9); /* bswap %ecx; movzbl %cl, %ecx */
        skip_back_if_zero(code, way_out);
    }
    if (builder->plan->features & FEATURE_ALARMS) {
        emit_memory(code, 4, OPCODE_LOAD_BYTE, RCX,
                    in_context(IN_CONTEXT(alarm_budget) + (int32_t)sizeof(int64_t) - 1));
        skip_back_if_zero(code, way_out);
    }
    struct code *const ways_on[] = {code, &cold_code};
    for (size_t i = 0; i < 2; i++) {
        emit_move(ways_on[i], RCX, SPARE_SCRATCH);
        if (!writes_records)
            emit_restore(ways_on[i], SPARE_SCRATCH);
    }
    add_exit(builder, EXIT_POLL, builder->plan->pc, 0);
}

static void end_comparison(struct code *code, bool writes_records)
{
    emit_flags_from_rax(code);
    emit_move(code, RAX, SPARE_SCRATCH);
    if (writes_records)
        emit_load(code, SPARE_CARRIER, IN_CONTEXT(record_offset));
    else
        restore_spares(code);
}

/* Leaves if the program's code is no longer what was translated. */
static void emit_comparison(const struct builder *builder)
{
    const struct plan *plan = builder->plan;
    struct code *code = builder->code;
    const bool writes_records = builder->recorder.borrowed;
    const uint8_t *changed = cold_code.next;
    end_comparison(&cold_code, writes_records);
    add_exit(builder, EXIT_CHANGED, plan->pc, 0);

    if (writes_records)
        emit_store(code, IN_CONTEXT(record_offset), SPARE_CARRIER);
    emit_move(code, SPARE_SCRATCH, RAX);
    emit_flags_to_rax(code);
    emit_constant(code, SPARE_CARRIER, plan->pc);
    /* The pieces are aligned, since the program may have the CPU check that. */
    for (size_t done = 0, piece; done < plan->length; done += piece) {
        for (piece = sizeof(uint32_t); (plan->pc + done) % piece || done + piece > plan->length;)
            piece /= 2;
        emit_memory(code, (int)piece, piece == 1 ? OPCODE_WITH_BYTE_CONSTANT : OPCODE_WITH_CONSTANT,
                    OPERATION_COMPARE, at_register(SPARE_CARRIER, (int32_t)done));
        emit_bytes(code, plan->bytes + done, piece);
        emit_jump(code, CONDITION_NOT_EQUAL, changed);
    }
    end_comparison(code, writes_records);
}

static void enter_library(const struct builder *builder)
{
    struct code *code = builder->code;
    if (builder->recorder.borrowed) {
        emit_store(code, IN_CONTEXT(record_offset), SPARE_CARRIER);
        restore_spares(code);
    }
    emit_store(code, IN_CONTEXT(library_frame), RSP);
    emit_exit(code, ALWAYS, store_exit(EXIT_BRANCH, builder->plan->pc, MODE_LIBRARY, 0));
}

void entry_emit(const struct builder *builder, bool has_landing)
{
    enum { ALIGNMENT = 16, LOOP_ALIGNMENT = 64, WAY_OUT_BYTES = 8, LOAD_BYTES = 9 };
    const struct plan *plan = builder->plan;
    struct code *code = builder->code;
    struct trace *trace = builder->trace;
    const bool writes_records = builder->recorder.borrowed;
    const bool polls = !plan->enters_library && (plan->features & (ANY_MODEL | FEATURE_ALARMS));

    /* A poll's jump is short, so its way out lies just before the entry. */
    const uint64_t way_out_bytes = polls ? WAY_OUT_BYTES : 0;
    const uint64_t before_aligned =
        way_out_bytes + (writes_records && !has_landing ? LOAD_BYTES : 0);
    uint8_t *way_out = pointer_to(round_up((uint64_t)code->next + before_aligned,
                                           plan->has_loop ? LOOP_ALIGNMENT : ALIGNMENT) -
                                  before_aligned);
    code->next = way_out + way_out_bytes;

    if (has_landing)
        lookup_emit_landing(code, trace);
    if (has_landing && !writes_records)
        restore_spares(code);
    trace->start = code->next;
    if (writes_records)
        emit_load(code, SPARE_CARRIER, IN_CONTEXT(record_offset));
    trace->link_target = code->next;

    if (polls)
        emit_poll(builder, way_out);
    if (plan->enters_library)
        enter_library(builder);
    else if (plan->can_change)
        emit_comparison(builder);
}
