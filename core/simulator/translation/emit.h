/*
 * Writes the few instructions that the translator adds. Zydis's encoder would take longer than all
 * the rest of a translation. Unless it says otherwise, a function leaves the flags alone.
 */
#ifndef SIMULATOR_TRANSLATION_EMIT_H
#define SIMULATOR_TRANSLATION_EMIT_H

#include <string.h>

#include "simulator/support/context.h"

struct code {
    uint8_t *next;
};

enum prefix { SEGMENT_DS = 0x3e, SEGMENT_FS = 0x64, SEGMENT_GS = 0x65, SHORT_ADDRESSES = 0x67 };

struct address {
    int base;  /* or NO_REGISTER */
    int index; /* likewise */
    uint8_t scale;
    uint8_t segment; /* or 0 */
    bool is_32_bit;
    int32_t displacement;
};

/* The second byte of those that have two is the low one. */
enum opcode {
    OPCODE_ADD_TO_MEMORY = 0x01,
    OPCODE_COMPARE_WITH_MEMORY = 0x39,
    OPCODE_WITH_BYTE_CONSTANT = 0x80,
    OPCODE_WITH_CONSTANT = 0x81,
    OPCODE_WITH_SMALL_CONSTANT = 0x83,
    OPCODE_STORE = 0x89,
    OPCODE_LOAD = 0x8b,
    OPCODE_LEA = 0x8d,
    OPCODE_STORE_BYTE_CONSTANT = 0xc6,
    OPCODE_STORE_CONSTANT = 0xc7,
    OPCODE_INDIRECT = 0xff,
    OPCODE_SET_IF = 0x0f90,
    OPCODE_LOAD_BYTE = 0x0fb6
};

/* What stands in the place of a register with the opcodes that have several operations. */
enum { OPERATION_ADD = 0, OPERATION_JUMP = 4, OPERATION_COMPARE = 7 };
enum { MOD_NO_DISPLACEMENT = 0x00, MOD_SHORT = 0x40, MOD_LONG = 0x80, MOD_REGISTER = 0xc0 };
enum { CONDITION_NOT_EQUAL = 5, ALWAYS = -1 };

static inline struct address at_register(int base, int32_t displacement)
{
    return (struct address){.base = base, .index = NO_REGISTER, .displacement = displacement};
}

static inline struct address in_context(int32_t offset)
{
    return (struct address){
        .base = NO_REGISTER, .index = NO_REGISTER, .segment = SEGMENT_GS, .displacement = offset};
}

static inline bool fits_32_bits(int64_t value)
{
    return value == (int32_t)value;
}

static inline void emit_bytes(struct code *code, const void *bytes, size_t size)
{
    memcpy(code->next, bytes, size);
    code->next += size;
}

#define EMIT(code, ...)                                                                            \
    emit_bytes(code, (const uint8_t[]){__VA_ARGS__}, sizeof(const uint8_t[]){__VA_ARGS__})

static inline void emit_32(struct code *code, uint32_t value)
{
    emit_bytes(code, &value, sizeof value);
}

/* An instruction with a memory operand of 1, 2, 4 or 8 bytes. Any constant is up to the caller. */
void emit_memory(struct code *code, int size, unsigned opcode, int reg, struct address address);
void emit_constant(struct code *code, int reg, uint64_t value);
void emit_move(struct code *code, int to, int from);

void emit_store(struct code *code, int32_t context_offset, int reg);
void emit_load(struct code *code, int reg, int32_t context_offset);
void emit_add_from_context(struct code *code, int reg, int32_t context_offset);
/* To and from the register's place in the context, where a signal's handler can find it. */
void emit_spill(struct code *code, int reg);
void emit_restore(struct code *code, int reg);

/* Copies at least this many bits of a mask register. */
void emit_mask_to_register(struct code *code, int reg, unsigned mask, unsigned bits);
/* Counts the ones among up to 32 such bits, and multiplies that. It changes the flags. */
void emit_count_of_mask(struct code *code, int reg, unsigned mask, unsigned bits, uint8_t factor);
/* Copies the signs of a vector register's lanes, which have 1, 4 or 8 bytes. */
void emit_signs_to_register(struct code *code, int reg, unsigned vector, unsigned vector_size,
                            unsigned lane_size);
/* Stores a vector register of 16, 32 or 64 bytes at %gs:displacement(base). It may store 64. */
void emit_store_vector(struct code *code, int base, int32_t displacement, unsigned vector,
                       unsigned size);

/* The flags go into %rax, and back. */
void emit_flags_to_rax(struct code *code);
void emit_flags_from_rax(struct code *code);

/* A jump, if the condition holds or ALWAYS. Returns its site, which patch_jump can change. */
uint8_t *emit_jump(struct code *code, int condition, const uint8_t *target);
/* Other threads may be running the jump. */
void patch_jump(uint8_t *site, const uint8_t *target);

/* A short jump if %rcx is 0, to where the code has come when land is called. */
uint8_t *emit_skip_if_zero(struct code *code);
void land(const struct code *code, uint8_t *skip);

#endif
