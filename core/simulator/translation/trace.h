/*
 * A trace is the translation of consecutive instructions: one or more blocks, of which each but the
 * last ends in a conditional branch and falls through to the next.
 */
#ifndef SIMULATOR_TRANSLATION_TRACE_H
#define SIMULATOR_TRANSLATION_TRACE_H

#include "simulator/common/cost.h"
#include "simulator/support/context.h"

enum exit_reason {
    EXIT_NONE,
    EXIT_BRANCH,      /* a direct one, whose jump can be linked to its target's trace */
    EXIT_LOOKUP,      /* an indirect one, to context->pc */
    EXIT_POLL,        /* the records are full, or the alarms' budget is used up */
    EXIT_CHANGED,     /* the program has rewritten this code */
    EXIT_SYSTEM_CALL, /* the detail is the instruction's length */
    EXIT_INTERRUPT_RETURN,
    EXIT_REQUEST,
    EXIT_REPEATED, /* the detail is an enum repetition */
    EXIT_REFUSED   /* the detail is an enum refusal */
};

/* A way out of translated code, with the program's registers all in place. */
struct exit {
    uint64_t pc;
    uint8_t *site; /* of the jump that takes it */
    uint8_t *stub; /* where that leads while it is not linked */
    struct exit *next_to_same_trace;
    uint8_t reason;
    uint8_t mode;
    uint8_t detail;
    bool is_linked : 1;
    bool carries_cursor : 1; /* at its site; then it suits only a trace that writes records */
    uint32_t call_site;      /* of a system call, for a profile */
};

/* What it takes to undo an indirect branch. */
struct branch {
    uint64_t pc;
    int32_t stack_change;
    struct cost cost;
    int16_t record_correction;
    uint32_t site; /* for a profile */
};

/* How to find the program's state when a signal arrives at an instruction. */
struct step {
    uint16_t code_offset;
    uint16_t program_offset;
    uint16_t borrowed; /* registers whose values are in the context when the instruction begins */
    uint16_t spilled;  /* further such registers, when it faults */
    int16_t record_correction; /* to the cursor */
    int8_t cursor; /* the register with the offset of the records, or none for the context */
    struct cost cost;
    uint8_t repetition;
    uint8_t ordinal;     /* in the description for a profile */
    bool is_clean : 1;   /* whether the state can be found at code_offset, other than on a fault */
    bool is_counted : 1; /* whether its whole block has been counted by then */
    bool begins_block : 1;
};

struct trace {
    uint64_t pc;
    uint16_t length; /* of the program's code */
    uint16_t step_count;
    uint8_t mode;
    uint8_t *code;        /* the first byte of it, from which steps count */
    uint8_t *start;       /* where the gate enters */
    uint8_t *link_target; /* and direct branches, with the cursor if it writes records */

    /* Where indirect branches enter, or NULL; and the jump that passes on those for others. */
    uint8_t *landing;
    uint8_t *pass_site;
    struct trace *next_in_slot;

    struct trace *next_with_hash;
    struct trace *next_in_page;
    struct exit *linked_exits;
    struct exit *exits; /* its own */
    uint16_t exit_count;
    bool keeps_totals;
    uint32_t entry; /* in the profile's log, or 0 */
    struct step steps[];
};

#endif
