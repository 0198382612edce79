#include "simulator/translation/entry.h"

#include "simulator/counts/demand.h"
#include "simulator/translation/lookup.h"

/* Skips back if the context's word has counted up to 0. */
static void emit_poll(struct code *code, int32_t offset, const uint8_t *back)
{
    emit_memory(code, 4, OPCODE_LOAD_BYTE, RCX, in_context(offset + (int32_t)sizeof(int64_t) - 1));
    uint8_t *skip = emit_skip_if_zero(code);
    *skip = (uint8_t)(back - code->next);
}

static void emit_comparison(const struct builder *builder)
{
    const struct plan *plan = builder->plan;
    struct code *code = builder->code;
    const uint8_t *changed = cold_code.next;
    emit_flags_from_rax(&cold_code);
    emit_restore(&cold_code, RAX);
    emit_restore(&cold_code, RCX);
    store_exit(EXIT_CHANGED, plan->pc, plan->mode, 0);

    emit_spill(code, RAX);
    emit_spill(code, RCX);
    emit_flags_to_rax(code);
    emit_constant(code, RCX, plan->pc);
    /* The last piece overlaps the one before, so as not to read beyond the code. */
    const size_t piece = plan->length < sizeof(uint32_t) ? 1 : sizeof(uint32_t);
    for (size_t done = 0; done < plan->length; done += piece) {
        const size_t offset = done + piece < plan->length ? done : plan->length - piece;
        emit_memory(code, (int)piece, piece == 1 ? OPCODE_WITH_BYTE_CONSTANT : OPCODE_WITH_CONSTANT,
                    OPERATION_COMPARE, at_register(RCX, (int32_t)offset));
        emit_bytes(code, plan->bytes + offset, piece);
        emit_jump(code, CONDITION_NOT_EQUAL, changed);
    }
    emit_flags_from_rax(code);
    emit_restore(code, RAX);
    emit_restore(code, RCX);
}

void entry_emit(const struct builder *builder, bool has_landing)
{
    enum { ALIGNMENT = 16, LOOP_ALIGNMENT = 64 };
    const struct plan *plan = builder->plan;
    struct code *code = builder->code;
    const unsigned polled =
        plan->enters_library ? 0 : plan->features & (ANY_MODEL | FEATURE_ALARMS);

    /* A poll's jump is short, so its way out lies just before the entry. */
    enum { WAY_OUT_BYTES = 8 };
    code->next = pointer_to(round_up((uint64_t)code->next + (polled ? WAY_OUT_BYTES : 0),
                                     plan->has_loop ? LOOP_ALIGNMENT : ALIGNMENT));
    uint8_t *way_out = code->next - WAY_OUT_BYTES;
    if (polled) {
        emit_jump(&(struct code){way_out}, ALWAYS, cold_code.next);
        emit_restore(&cold_code, RCX);
        store_exit(EXIT_POLL, plan->pc, plan->mode, 0);
    }

    if (has_landing)
        lookup_emit_landing(code, builder->trace);
    builder->trace->start = code->next;
    if (polled) {
        emit_spill(code, RCX);
        if (polled & ANY_MODEL)
            emit_poll(code, IN_CONTEXT(record_offset), way_out);
        if (polled & FEATURE_ALARMS)
            emit_poll(code, IN_CONTEXT(alarm_budget), way_out);
        emit_restore(code, RCX);
    }
    if (plan->enters_library) {
        emit_store(code, IN_CONTEXT(library_frame), RSP);
        emit_exit(code, ALWAYS, store_exit(EXIT_BRANCH, plan->pc, MODE_LIBRARY, 0));
    } else if (plan->can_change) {
        emit_comparison(builder);
    }
}
