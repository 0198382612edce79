/* What the translator needs to know of an instruction. */
#ifndef SIMULATOR_DECODING_INSTRUCTION_H
#define SIMULATOR_DECODING_INSTRUCTION_H

#include "simulator/decoding/accesses.h"
#include "simulator/decoding/arithmetic.h"

/* All but the first end a block. */
enum flow {
    FLOW_PLAIN,
    FLOW_CONDITIONAL,
    FLOW_ON_COUNT, /* loop and jrcxz, which have only a short form */
    FLOW_JUMP,
    FLOW_CALL,
    FLOW_RETURN,
    FLOW_TRANSACTION, /* xbegin */
    FLOW_SYSTEM_CALL,
    FLOW_INTERRUPT_RETURN, /* with which some runtimes load a saved state */
    FLOW_INVALID,
    FLOW_TOO_LONG,
    FLOW_REFUSED,
    /* Only a plan has these. */
    FLOW_REQUEST,
    FLOW_REPEAT, /* a repeated string instruction whose elements are counted */
    FLOW_ONWARD  /* no instruction: the code goes on in another trace */
};

enum refusal { REFUSAL_UNKNOWN, REFUSAL_SEGMENT, REFUSAL_FAR, REFUSAL_32_BIT_CALL };

struct instruction {
    uint64_t address;
    const uint8_t *bytes;
    uint8_t length;
    enum flow flow;
    enum refusal refusal;
    bool always_traps;

    uint16_t registers; /* a bit for each general register that it reads or writes */
    uint16_t written;   /* of those */
    /* If it cannot fault: whether it sets all the flags, or which register, reading neither. */
    bool overwrites_flags;
    int8_t overwritten_register;

    /* Of a direct branch, or what an operand that is relative to %rip points to. */
    uint64_t target;
    uint8_t condition; /* as a conditional branch encodes it */
    uint16_t popped;   /* by a return, beyond its address */
    bool is_indirect;  /* a jump or call, through the operand */

    /* That which the translator must change: one of a branch, or relative to %rip or to %gs. */
    ZydisDecodedOperand operand;
    bool is_relative;
    bool uses_gs;
    bool only_takes_address;
    bool has_32_bit_addresses;
    enum { GS_BASE_UNTOUCHED, GS_BASE_READ, GS_BASE_WRITTEN } gs_base_use;
    uint8_t prefix_count;
    uint8_t modrm_offset;
    uint8_t operand_end;
    uint8_t extension_offset; /* of the byte that extends the base and index registers */
    uint8_t extension_bits;   /* those bits in it, or 0 if there is none */
    bool extension_is_inverted;

    bool is_arithmetic;
    struct arithmetic arithmetic;
    uint8_t access_count;
    struct access accesses[MAX_ACCESSES];
};

enum detail { WITH_ARITHMETIC = 1, WITH_ACCESSES = 2 };

/* Returns false if the bytes end too soon. It needs the engine's thread-local storage. */
bool instruction_decode(struct instruction *instruction, uint64_t address, const uint8_t *bytes,
                        size_t available, unsigned details);

/* The number of the general register that this is a part of, or NO_REGISTER. */
int general_register(ZydisRegister part);

#endif
