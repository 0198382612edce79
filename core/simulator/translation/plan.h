/* Chooses and decodes the instructions of a trace. */
#ifndef SIMULATOR_TRANSLATION_PLAN_H
#define SIMULATOR_TRANSLATION_PLAN_H

#include "simulator/decoding/instruction.h"
#include "simulator/support/context.h"
#include "simulator/translation/origins.h"

/* What follows a branch may never run, so it is translated only this many times over. */
enum { MAX_BLOCKS = 4 };
enum { MAX_INSTRUCTIONS = 200, MAX_TRACE_LENGTH = 1024 };
/*
 * An addition to memory takes longer than a round of a short loop, so such a loop is unrolled, and
 * counted once for several rounds. Arithmetic takes more additions, so its loops go further, unless
 * the models set the pace anyway.
 */
enum { USUAL_ROUNDS = 8, USUAL_UNROLLED = 64, MAX_ROUNDS = 32, MAX_UNROLLED = 192 };

/* An ordinal is the place of a step in a profile's description of the trace, which has an unrolled
 * loop only once. */
enum { MAX_ORDINALS = MAX_INSTRUCTIONS + 1 + MAX_BLOCKS };
_Static_assert(MAX_ORDINALS <= UINT8_MAX, "a step holds its ordinal in a byte");

struct plan {
    uint64_t pc;
    struct origin origin;
    enum mode mode;
    unsigned features;   /* none for the library's work */
    bool enters_library; /* then there are no instructions */
    bool can_change;     /* with no system call, so the trace must compare the code on each entry */
    bool has_loop;       /* a branch to its first instruction */
    int rounds;          /* of the first block */
    size_t length;
    size_t count;
    /* The last one does not fall through. */
    struct instruction instructions[MAX_INSTRUCTIONS + 1];
    uint8_t bytes[MAX_TRACE_LENGTH]; /* a copy, which no other thread changes */
};

/* Returns false if the first instruction is not all executable, and then gives where it is not. */
bool plan_make(struct plan *plan, uint64_t pc, enum mode mode, uint64_t *fault);

#endif
