/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Classifies an x86-64 instruction from its bytes. Valgrind's intermediate code will not do: it
 * splits vectors, folds operations away and invents others.
 */
#ifndef SIMULATOR_DECODER_H
#define SIMULATOR_DECODER_H

#include <stdbool.h>
#include <stddef.h>

#include "simulator/protocol.h"

enum branch { BRANCH_NONE, BRANCH_CONDITIONAL, BRANCH_UNCONDITIONAL };

enum operand {
    OPERAND_IMPLICIT, /* it names no memory, though it may use the stack or a string */
    OPERAND_REGISTER, /* a bit test that Valgrind performs on the stack and the CPU does not */
    OPERAND_MEMORY,
    OPERAND_STORED, /* a byte-masked store, for which Valgrind also reads and the CPU does not */
    OPERAND_UPDATED /* memory that integer arithmetic reads and then writes */
};

enum { NOT_FP = -1, LONGEST_INSTRUCTION = 15 };

struct instruction {
    enum branch branch;
    enum operand operand;
    int fp_counter; /* SIM_FP(kind, shape), or NOT_FP */
    bool is_avx512; /* nothing else is known of such an instruction */
    bool is_trap;   /* undefined on purpose */
};

/* Reads at most length bytes, which may run past the instruction's end. */
struct instruction decode(const uint8_t *bytes, size_t length);

#endif
