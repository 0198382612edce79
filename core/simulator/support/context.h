/* A thread's state as translated code sees it, which is through %gs. */
#ifndef SIMULATOR_SUPPORT_CONTEXT_H
#define SIMULATOR_SUPPORT_CONTEXT_H

#include "simulator/support/kernel.h"
#include "simulator/support/offsets.h"

/* In the order of their encodings. */
enum { RAX, RCX, RDX, RBX, RSP, RBP, RSI, RDI, R8, R9, R10, R11, REGISTERS = 16, NO_REGISTER = -1 };

enum { FLAG_TRAP = 1 << 8, FLAG_DIRECTION = 1 << 10, FLAG_RESUME = 1 << 16 };

/* The library's work, with all that it calls, runs from a copy of its own that counts nothing. */
enum mode { MODE_PROGRAM, MODE_LIBRARY, MODES };

/* The records are run once they pass the first size, and one trace writes less than the second. */
enum { RECORD_BYTES = 16 << 10, MAX_RECORD_BYTES_OF_TRACE = 40 << 10 };
enum { RECORD_WORDS = (RECORD_BYTES + MAX_RECORD_BYTES_OF_TRACE) / sizeof(uint64_t) };

struct context {
    /* A page to themselves, so that it can be a page of a ledger. */
    _Alignas(PAGE_BYTES) uint64_t counters[PAGE_BYTES / sizeof(uint64_t)];

    /* All the program's registers in the engine, and in translated code those that it borrows. */
    uint64_t registers[REGISTERS];
    uint64_t flags;
    const uint8_t *resume; /* where the gate enters translated code */
    void *stack;           /* the top of the engine's */
    struct context *self;
    _Atomic uint32_t has_signal; /* one that the program is yet to get */

    uint32_t exit;   /* by which translated code left; 0 if the two members below say where it is */
    uint32_t branch; /* the number of the latest indirect branch */
    uint64_t pc;
    enum mode mode;
    void (*gate)(void);
    uint64_t library_frame;  /* the stack pointer with which the library was entered */
    uint64_t thread_pointer; /* the base of %fs */
    uint64_t gs_base;        /* the program's */
    uint64_t scratch;

    /* These two count up to 0, since a byte can be tested for 0 without changing the flags. */
    int64_t record_offset; /* of the next record, from RECORD_BYTES into the records */
    int64_t alarm_budget;
    uint32_t has_lane_records;

    struct {
        uint64_t count, source, destination;
        uint32_t site;
    } repeat; /* the registers before a repeated string instruction */

    uint64_t *cells; /* the sheet of a profile, or NULL */
    struct context *next_with_sheet;

    _Alignas(PAGE_BYTES) uint8_t vectors[PAGE_BYTES]; /* as xsave stores them */
    uint64_t records[RECORD_WORDS];
    uint64_t sites[RECORD_WORDS]; /* of each record, for a profile */
};

#define IN_CONTEXT(member) ((int32_t)offsetof(struct context, member))

_Static_assert(IN_CONTEXT(registers) == CONTEXT_REGISTERS && IN_CONTEXT(flags) == CONTEXT_FLAGS &&
                   IN_CONTEXT(resume) == CONTEXT_RESUME && IN_CONTEXT(stack) == CONTEXT_STACK &&
                   IN_CONTEXT(self) == CONTEXT_SELF &&
                   IN_CONTEXT(has_signal) == CONTEXT_HAS_SIGNAL &&
                   IN_CONTEXT(vectors) == CONTEXT_VECTORS,
               "offsets.h must agree with struct context");

#endif
