#include "simulator/translation/copying.h"

enum { MODRM_REGISTER_FIELD = 0x38, DISPLACEMENT_BYTES = 4 };

/* Copies it with another memory operand, whose registers need no extension. */
static void copy_with_operand(struct code *code, const struct instruction *instruction,
                              uint8_t modrm, const void *rest, size_t rest_size)
{
    const size_t operand_end = instruction->operand_end;
    uint8_t *extension = code->next + instruction->extension_offset;
    emit_bytes(code, instruction->bytes, instruction->modrm_offset);
    *extension = instruction->extension_is_inverted
                     ? *extension | instruction->extension_bits
                     : *extension & (uint8_t)~instruction->extension_bits;
    EMIT(code, (instruction->bytes[instruction->modrm_offset] & MODRM_REGISTER_FIELD) | modrm);
    emit_bytes(code, rest, rest_size);
    emit_bytes(code, instruction->bytes + operand_end, instruction->length - operand_end);
}

void copying_emit_address(struct code *code, int reg, const struct instruction *instruction)
{
    const ZydisDecodedOperandMem *memory = &instruction->operand.mem;
    if (instruction->is_relative)
        emit_constant(code, reg, instruction->target);
    else
        emit_memory(code, 8, OPCODE_LEA, reg,
                    (struct address){.base = general_register(memory->base),
                                     .index = general_register(memory->index),
                                     .scale = memory->scale,
                                     .is_32_bit = instruction->has_32_bit_addresses,
                                     .displacement = (int32_t)memory->disp.value});
    if (instruction->uses_gs)
        emit_add_from_context(code, reg, IN_CONTEXT(gs_base));
}

static void replace_gs_base_access(struct code *code, const struct instruction *instruction)
{
    const int size = instruction->operand.size / 8;
    const int reg = general_register(instruction->operand.reg.value);
    const bool writes = instruction->gs_base_use == GS_BASE_WRITTEN;
    if (writes) {
        emit_memory(code, 8, OPCODE_STORE_CONSTANT, 0, in_context(IN_CONTEXT(gs_base)));
        emit_32(code, 0);
    }
    emit_memory(code, size, writes ? OPCODE_STORE : OPCODE_LOAD, reg,
                in_context(IN_CONTEXT(gs_base)));
}

static void copy_through_register(const struct builder *builder,
                                  const struct instruction *instruction)
{
    /* These serve as a base with no prefix, SIB byte or displacement. */
    const unsigned simple = 1U << RAX | 1U << RCX | 1U << RDX | 1U << RBX | 1U << RSI | 1U << RDI;
    const unsigned unused = ~(unsigned)(instruction->registers | builder->recorder.borrowed);
    const int base = simple & unused ? __builtin_ctz(simple & unused) : RBP;
    const uint8_t zero = 0;
    emit_spill(builder->code, base);
    current_step(builder)->spilled = (uint16_t)(1U << base);
    copying_emit_address(builder->code, base, instruction);
    uint8_t *prefixes = builder->code->next;
    copy_with_operand(builder->code, instruction, (uint8_t)(base == RBP ? MOD_SHORT | RBP : base),
                      &zero, base == RBP);
    /* The register has the whole address. */
    for (size_t i = 0; i < instruction->prefix_count && instruction->uses_gs; i++)
        if (prefixes[i] == SEGMENT_GS || prefixes[i] == SEGMENT_FS ||
            prefixes[i] == SHORT_ADDRESSES)
            prefixes[i] = SEGMENT_DS;
    emit_restore(builder->code, base);
}

/* Returns false if no displacement reaches the operand from here. */
static bool copy_with_displacement(struct code *code, const struct instruction *instruction)
{
    enum { MODRM_RELATIVE = 5, MODRM_WITH_SIB = 4, SIB_ABSOLUTE = 0x25 };
    const int64_t distance =
        (int64_t)(instruction->target - ((uint64_t)code->next + instruction->length));
    if (fits_32_bits(distance) || instruction->has_32_bit_addresses) {
        copy_with_operand(code, instruction, MODRM_RELATIVE, &distance, DISPLACEMENT_BYTES);
    } else if (instruction->only_takes_address) {
        emit_constant(code, __builtin_ctz(instruction->registers), instruction->target);
    } else if (fits_32_bits((int64_t)instruction->target) &&
               instruction->length < ZYDIS_MAX_INSTRUCTION_LENGTH) {
        const uint64_t absolute = instruction->target << 8 | SIB_ABSOLUTE;
        copy_with_operand(code, instruction, MODRM_WITH_SIB, &absolute, 1 + DISPLACEMENT_BYTES);
    } else {
        return false;
    }
    return true;
}

void copying_emit(const struct builder *builder, const struct instruction *instruction)
{
    if (instruction->gs_base_use != GS_BASE_UNTOUCHED)
        replace_gs_base_access(builder->code, instruction);
    else if (!instruction->is_relative && !instruction->uses_gs)
        emit_bytes(builder->code, instruction->bytes, instruction->length);
    else if (instruction->uses_gs || !copy_with_displacement(builder->code, instruction))
        copy_through_register(builder, instruction);
}
