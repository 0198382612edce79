#include "simulator/translation/branches.h"

#include "simulator/translation/copying.h"
#include "simulator/translation/counting.h"
#include "simulator/translation/lookup.h"
#include "simulator/translation/recording.h"

static void leave(const struct builder *builder, int condition, enum exit_reason reason,
                  uint64_t pc, unsigned detail)
{
    struct exit *exit = add_exit(builder, reason, pc, detail);
    exit->call_site = reason == EXIT_SYSTEM_CALL ? current_site(builder) : 0;
    emit_exit(builder->code, condition, exit);
}

static void push_return_address(struct code *code, uint64_t address)
{
    if (fits_32_bits((int64_t)address)) {
        EMIT(code, 0x68); /* push $ADDRESS */
        emit_32(code, (uint32_t)address);
        return;
    }
    EMIT(code, 0xff, 0x35); /* push CONSTANT(%rip) */
    emit_32(code, (uint32_t)((const uint8_t *)store_constant(address) - code->next - 4));
}

static void load_target(struct code *code, const struct instruction *instruction)
{
    const ZydisDecodedOperand *operand = &instruction->operand;
    if (operand->type == ZYDIS_OPERAND_TYPE_REGISTER) {
        emit_move(code, SPARE_CARRIER, general_register(operand->reg.value));
        return;
    }
    struct address address = at_register(SPARE_CARRIER, 0);
    address.segment = operand->mem.segment == ZYDIS_REGISTER_FS ? SEGMENT_FS : 0;
    copying_emit_address(code, SPARE_CARRIER, instruction);
    emit_memory(code, 8, OPCODE_LOAD, SPARE_CARRIER, address);
}

/* The library's work ends once the stack is above where it began, after a return or a longjmp. */
static void branch_within_library(struct code *code)
{
    emit_load(code, RCX, IN_CONTEXT(library_frame));
    EMIT(code, 0x48, 0xf7, 0xd1); /* not %rcx */
    emit_memory(code, 8, OPCODE_LEA, RCX, (struct address){.base = RSP, .index = RCX, .scale = 1});
    EMIT(code, 0x48, 0x0f, 0xc9, 0x0f, 0xb6, 0xc9); /* bswap %rcx; movzbl %cl, %ecx */
    uint8_t *is_above = emit_skip_if_zero(code);
    lookup_emit_branch(code, MODE_LIBRARY);
    land(code, is_above);
    lookup_emit_branch(code, MODE_PROGRAM);
}

static void branch_indirectly(struct builder *builder, const struct instruction *instruction)
{
    struct code *code = builder->code;
    struct step *step = current_step(builder);
    step->spilled = SPARES;
    if (builder->recorder.borrowed && (instruction->registers & SPARES)) {
        restore_spares(code);
    }
    if (instruction->flow == FLOW_RETURN)
        EMIT(code, 0x41, 0x5b); /* pop %r11 */
    else
        load_target(code, instruction);
    if (instruction->popped)
        emit_memory(code, 8, OPCODE_LEA, RSP, at_register(RSP, instruction->popped));
    if (instruction->flow == FLOW_CALL)
        push_return_address(code, instruction->address + instruction->length);
    counting_emit(builder, SPARE_SCRATCH);
    const int32_t word = sizeof(uint64_t);
    const int32_t stack_change = instruction->flow == FLOW_RETURN ? word + instruction->popped
                                 : instruction->flow == FLOW_CALL ? -word
                                                                  : 0;
    emit_memory(code, 4, OPCODE_STORE_CONSTANT, 0, in_context(IN_CONTEXT(branch)));
    emit_32(code, store_branch((struct branch){instruction->address, stack_change, step->cost,
                                               step->record_correction, current_site(builder)}));
    emit_move(code, SPARE_SCRATCH, RCX);
    if (builder->plan->mode == MODE_LIBRARY && instruction->flow != FLOW_CALL)
        branch_within_library(code);
    else
        lookup_emit_branch(code, builder->plan->mode);
}

static void branch_on_count(const struct builder *builder, const struct instruction *instruction)
{
    struct code *code = builder->code;
    emit_bytes(code, instruction->bytes, instruction->length - 1U);
    EMIT(code, 2, 0xeb, 0); /* to the exit; jmp past it */
    uint8_t *not_taken = code->next - 1;
    leave(builder, ALWAYS, EXIT_BRANCH, instruction->target, 0);
    land(code, not_taken);
    recording_emit_fell_through(builder);
}

bool branch_is_indirect(const struct instruction *instruction)
{
    return instruction->flow == FLOW_RETURN || instruction->is_indirect;
}

void branch_emit(struct builder *builder, const struct instruction *instruction)
{
    struct code *code = builder->code;
    const uint64_t next = instruction->address + instruction->length;
    if (branch_is_indirect(instruction)) {
        branch_indirectly(builder, instruction);
        return;
    }
    switch (instruction->flow) {
    case FLOW_CONDITIONAL:
        leave(builder, instruction->condition, EXIT_BRANCH, instruction->target, 0);
        break;
    case FLOW_ON_COUNT:
        branch_on_count(builder, instruction);
        break;
    case FLOW_CALL:
        push_return_address(code, next);
        leave(builder, ALWAYS, EXIT_BRANCH, instruction->target, 0);
        break;
    case FLOW_TRANSACTION:
        /* A transaction may always abort, and one that is not counted must. */
        EMIT(code, 0xc7, 0xf8, 3, 0, 0, 0, 0xc6, 0xf8, 0); /* xbegin 1f; xabort $0; 1: */
        leave(builder, ALWAYS, EXIT_BRANCH, instruction->target, 0);
        break;
    case FLOW_JUMP:
        leave(builder, ALWAYS, EXIT_BRANCH, instruction->target, 0);
        break;
    case FLOW_SYSTEM_CALL:
        leave(builder, ALWAYS, EXIT_SYSTEM_CALL, instruction->address, instruction->length);
        break;
    case FLOW_INTERRUPT_RETURN:
        leave(builder, ALWAYS, EXIT_INTERRUPT_RETURN, instruction->address, 0);
        break;
    case FLOW_INVALID:
        EMIT(code, 0x0f, 0x0b); /* ud2 */
        break;
    case FLOW_TOO_LONG:
        for (int prefix = 0; prefix < ZYDIS_MAX_INSTRUCTION_LENGTH; prefix++)
            EMIT(code, 0x66);
        EMIT(code, 0x90); /* nop */
        break;
    case FLOW_REFUSED:
        leave(builder, ALWAYS, EXIT_REFUSED, instruction->address, instruction->refusal);
        break;
    case FLOW_REQUEST:
        leave(builder, ALWAYS, EXIT_REQUEST, next, 0);
        break;
    case FLOW_REPEAT:
        emit_bytes(code, instruction->bytes, instruction->length);
        leave(builder, ALWAYS, EXIT_REPEATED, next, current_step(builder)->repetition);
        break;
    default:
        leave(builder, ALWAYS, EXIT_BRANCH, next, 0);
    }
}
