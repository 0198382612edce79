/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "simulator/unsupported.h"

#include "simulator/decoder.h"
#include "simulator/emit.h"

static void explain(uint64_t address)
{
    static bool has_explained;
    size_t length = LONGEST_INSTRUCTION;
    while (length && !VG_(am_is_valid_for_client)(address, length, VKI_PROT_READ))
        length--;
    const struct instruction instruction = decode(pointer_to(address), length);
    if (instruction.is_trap || has_explained)
        return;
    has_explained = true;
    const char *cause = instruction.is_avx512 ? "AVX-512" : "unknown to this version of Valgrind";
    VG_(printf)
    ("papi sim: the instruction at %#lx is %s, so it cannot be simulated and raises SIGILL. "
     "Build the program and its libraries with -march=x86-64-v3 (AVX2 and FMA) in the place "
     "of -march=native.\n",
     address, cause);
}

void unsupported_explain_at_end(IRSB *block)
{
    if (block->jumpkind == Ijk_NoDecode)
        emit_call(block, NULL, explain, mkIRExprVec_1(block->next));
}
