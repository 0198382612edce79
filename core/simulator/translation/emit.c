#include "simulator/translation/emit.h"

enum { REX = 0x40, REX_W = 8, REX_R = 4, REX_X = 2, REX_B = 1 };
/* The numbers of %rsp and %rbp have these meanings in ModRM and SIB bytes. */
enum { HAS_SIB = RSP, NO_INDEX = RSP, NO_BASE = RBP };

static uint8_t fields(int high, int middle, int low)
{
    return (uint8_t)(high | (middle & 7) << 3 | (low & 7));
}

static void emit_operand(struct code *code, int reg, struct address address, bool is_long)
{
    const bool has_base = address.base != NO_REGISTER;
    const bool has_index = address.index != NO_REGISTER;
    int mod = MOD_LONG;
    if (!has_base || (!is_long && address.displacement == 0 && (address.base & 7) != NO_BASE))
        mod = MOD_NO_DISPLACEMENT;
    else if (!is_long && address.displacement == (int8_t)address.displacement)
        mod = MOD_SHORT;

    if (has_base && !has_index && (address.base & 7) != HAS_SIB)
        EMIT(code, fields(mod, reg, address.base));
    else
        EMIT(code, fields(mod, reg, HAS_SIB),
             fields(has_index ? __builtin_ctz(address.scale) << 6 : 0,
                    has_index ? address.index : NO_INDEX, has_base ? address.base : NO_BASE));
    if (mod == MOD_SHORT)
        EMIT(code, (uint8_t)address.displacement);
    else if (mod == MOD_LONG || !has_base)
        emit_32(code, (uint32_t)address.displacement);
}

void emit_memory(struct code *code, int size, unsigned opcode, int reg, struct address address)
{
    if (address.segment)
        EMIT(code, address.segment);
    if (address.is_32_bit)
        EMIT(code, SHORT_ADDRESSES);
    if (size == 2)
        EMIT(code, 0x66);
    const int rex = (size == 8) * REX_W | (reg >= R8) * REX_R | (address.index >= R8) * REX_X |
                    (address.base >= R8) * REX_B;
    if (rex)
        EMIT(code, (uint8_t)(REX | rex));
    if (opcode >> 8)
        EMIT(code, (uint8_t)(opcode >> 8));
    EMIT(code, (uint8_t)opcode);
    emit_operand(code, reg, address, false);
}

void emit_constant(struct code *code, int reg, uint64_t value)
{
    const bool is_wide = value >> 32;
    const int rex = is_wide * REX_W | (reg >= R8) * REX_B;
    if (rex)
        EMIT(code, (uint8_t)(REX | rex));
    EMIT(code, fields(0xb8, 0, reg));
    emit_32(code, (uint32_t)value);
    if (is_wide)
        emit_32(code, (uint32_t)(value >> 32));
}

void emit_move(struct code *code, int to, int from)
{
    EMIT(code, (uint8_t)(REX | REX_W | (to >= R8) * REX_R | (from >= R8) * REX_B), OPCODE_LOAD,
         fields(MOD_REGISTER, to, from));
}

void emit_store(struct code *code, int32_t context_offset, int reg)
{
    emit_memory(code, 8, OPCODE_STORE, reg, in_context(context_offset));
}

void emit_load(struct code *code, int reg, int32_t context_offset)
{
    emit_memory(code, 8, OPCODE_LOAD, reg, in_context(context_offset));
}

void emit_add_from_context(struct code *code, int reg, int32_t context_offset)
{
    const int other = reg == RAX ? RCX : RAX;
    emit_store(code, IN_CONTEXT(scratch), other);
    emit_load(code, other, context_offset);
    emit_memory(code, 8, OPCODE_LEA, reg,
                (struct address){.base = reg, .index = other, .scale = 1});
    emit_load(code, other, IN_CONTEXT(scratch));
}

void emit_spill(struct code *code, int reg)
{
    emit_store(code, IN_CONTEXT(registers) + 8 * reg, reg);
}

void emit_restore(struct code *code, int reg)
{
    emit_load(code, reg, IN_CONTEXT(registers) + 8 * reg);
}

enum implied_prefix { IMPLIES_NONE, IMPLIES_66, IMPLIES_F3, IMPLIES_F2 };

/* The second byte of a long VEX or an EVEX prefix, for the opcodes after 0F. */
static uint8_t inverted_extensions(int reg, int other)
{
    return (uint8_t)((reg & 8 ? 0 : 0x80) | 0x40 | (other & 8 ? 0 : 0x20) | 1);
}

static void emit_vex(struct code *code, int reg, int other, bool is_wide, bool is_256,
                     enum implied_prefix prefix)
{
    EMIT(code, 0xc4, inverted_extensions(reg, other),
         (uint8_t)(is_wide << 7 | 0x78 | is_256 << 2 | (int)prefix));
}

/* The wider moves need an extension of AVX-512, as does any instruction with that many lanes. */
void emit_mask_to_register(struct code *code, int reg, unsigned mask, unsigned bits)
{
    emit_vex(code, reg, 0, bits > 32, false, bits > 16 ? IMPLIES_F2 : IMPLIES_NONE);
    EMIT(code, 0x93, fields(MOD_REGISTER, reg, (int)mask)); /* kmov */
}

void emit_count_of_mask(struct code *code, int reg, unsigned mask, unsigned bits, uint8_t factor)
{
    enum { OPERATION_AND = 4 };
    const uint8_t rex = (uint8_t)(REX | (reg >= R8) * (REX_R | REX_B));
    const uint8_t with_itself = fields(MOD_REGISTER, reg, reg);
    emit_mask_to_register(code, reg, mask, bits);
    EMIT(code, (uint8_t)(rex & ~REX_R), OPCODE_WITH_CONSTANT,
         fields(MOD_REGISTER, OPERATION_AND, reg));
    emit_32(code, (uint32_t)((UINT64_C(1) << bits) - 1));
    EMIT(code, 0xf3, rex, 0x0f, 0xb8, with_itself); /* popcnt */
    if (factor > 1)
        EMIT(code, rex, 0x6b, with_itself, factor); /* imul */
}

void emit_signs_to_register(struct code *code, int reg, unsigned vector, unsigned vector_size,
                            unsigned lane_size)
{
    if (lane_size > 1) {
        emit_vex(code, reg, (int)vector, false, vector_size == 32,
                 lane_size == 8 ? IMPLIES_66 : IMPLIES_NONE);
        EMIT(code, 0x50); /* vmovmskpd or vmovmskps */
    } else {
        if (vector_size == 16)
            EMIT(code, 0x66);
        EMIT(code, (uint8_t)(REX | (reg >= R8) * REX_R | (vector >= 8) * REX_B), 0x0f,
             0xd7); /* pmovmskb */
    }
    EMIT(code, fields(MOD_REGISTER, reg, (int)vector));
}

void emit_store_vector(struct code *code, int base, int32_t displacement, unsigned vector,
                       unsigned size)
{
    EMIT(code, SEGMENT_GS);
    if (size < 64 && vector < 16)
        emit_vex(code, (int)vector, base, false, size == 32, IMPLIES_NONE);
    else
        EMIT(code, 0x62, inverted_extensions((int)vector, base) | (vector & 16 ? 0 : 0x10), 0x7c,
             0x48);
    EMIT(code, 0x11); /* vmovups */
    /* EVEX would scale a short displacement. */
    emit_operand(code, (int)vector, at_register(base, displacement), true);
}

void emit_flags_to_rax(struct code *code)
{
    EMIT(code, 0x9f, 0x0f, 0x90, 0xc0); /* lahf; seto %al */
}

void emit_flags_from_rax(struct code *code)
{
    EMIT(code, 0x04, 0x7f, 0x9e); /* add $127, %al, which overflows if that is 1; sahf */
}

uint8_t *emit_jump(struct code *code, int condition, const uint8_t *target)
{
    /* CPUs fetch an aligned word whole. Prefixes, unlike a nop, cost no instruction. */
    enum { WORD = 8, IGNORED_PREFIX = 0x2e };
    const size_t opcode_size = condition == ALWAYS ? 1 : 2;
    while (((uint64_t)code->next + opcode_size) % WORD > WORD - sizeof(int32_t))
        EMIT(code, IGNORED_PREFIX);
    if (condition == ALWAYS)
        EMIT(code, 0xe9);
    else
        EMIT(code, 0x0f, (uint8_t)(0x80 | condition));
    uint8_t *site = code->next;
    emit_32(code, (uint32_t)(target - site - (int)sizeof(int32_t)));
    return site;
}

void patch_jump(uint8_t *site, const uint8_t *target)
{
    const int32_t distance = (int32_t)(target - site - (int)sizeof distance);
    __asm__ volatile("movl %1, (%0)" ::"r"(site), "r"(distance) : "memory");
}

uint8_t *emit_skip_if_zero(struct code *code)
{
    EMIT(code, 0xe3, 0); /* jrcxz */
    return code->next - 1;
}

void land(const struct code *code, uint8_t *skip)
{
    *skip = (uint8_t)(code->next - skip - 1);
}
