/* What the library and the launcher ask of the simulator. */
#ifndef SIMULATOR_PROTOCOL_H
#define SIMULATOR_PROTOCOL_H

#include <stdint.h>

/*
 * A statically linked program may meet another release's simulator. Raise the first with any
 * change, and go on serving every version from the second.
 */
enum { SIM_PROTOCOL_VERSION = 4, SIM_OLDEST_PROTOCOL_VERSION = 2 };

/*
 * The launcher executes `SIM_ENGINE_NAME NUMBERS LEDGER PROGRAM [ARGUMENT...]`. Each of the numbers
 * ends in a comma: the sets, ways and line bits of each cache, within the limits; how many L3
 * caches the host has; and the program's group in the ledger, or 0. With a group comes one more, a
 * descriptor that gets the error's number as an int if the program cannot be executed.
 */
#define SIM_ENGINE_NAME "papillon-engine"
enum sim_cache { SIM_L1D, SIM_L1I, SIM_L2, SIM_L3, SIM_CACHES };
enum {
    SIM_MAX_L1_SETS = 4096, /* and a power of two */
    SIM_MIN_LINE_BITS = 4,
    SIM_MAX_LINE_BITS = 12
};

struct geometry {
    uint32_t sets;
    uint32_t ways;
    uint32_t line_bits;
};

enum { SIM_TLB_SET_BITS = 7, SIM_TLB_WAYS = 8, SIM_TLB_PAGE_BITS = 12 };
#define SIM_TLB_GEOMETRY ((struct geometry){1 << SIM_TLB_SET_BITS, SIM_TLB_WAYS, SIM_TLB_PAGE_BITS})

struct sim_shapes {
    struct geometry caches[SIM_CACHES];
    struct geometry tlb;
};

/*
 * A request is these instructions, which change only the flags outside the simulator. In it, %rax
 * points to the request and its four arguments, and %rdx receives the answer. Released programs
 * hold the sequence, which is that of a client request to Valgrind.
 */
#define SIM_REQUEST_CODE                                                                           \
    0x48, 0xc1, 0xc7, 3, 0x48, 0xc1, 0xc7, 13, 0x48, 0xc1, 0xc7, 61, 0x48, 0xc1, 0xc7, 51, 0x48,   \
        0x87, 0xdb

enum sim_request {
    /* (version, begin, end) -> that version if the simulator serves it, and otherwise its own.
     * Calls into that code are not counted. */
    SIM_REQUEST_GREET = 'P' << 24 | 'A' << 16,
    /* (sums, count) -> a hold on the calling thread's counters. Switches on what the sums need. */
    SIM_REQUEST_HOLD,
    /* (hold, sums, count, totals). A hold keeps its totals after the thread has ended. */
    SIM_REQUEST_READ,
    /* (hold) */
    SIM_REQUEST_RELEASE,
    /* (shapes) -> 1 */
    SIM_REQUEST_SHAPES,
    /*
     * (path of an empty file) -> 1. From now on, the calling thread's counters read as the sums
     * over all programs that this process and its descendants go on to execute. With NULL, it says
     * that the file is about to be removed.
     */
    SIM_REQUEST_WATCH_PROGRAMS,
    /* (sum, period, first, signal) -> an alarm: signals the caller after first, then each period.
     */
    SIM_REQUEST_SET_ALARM,
    /* (alarm). It must come before the release of the thread's last hold. */
    SIM_REQUEST_CLEAR_ALARM,
    /*
     * (sums, count, totals) -> 1 if they were counted since the process began or was forked. The
     * totals are those of all its threads, and grow once a hold has switched the sums on.
     */
    SIM_REQUEST_READ_PROCESS,
    /*
     * () -> a token. Counts again, so that the library can call the program's code. The code that
     * makes this request and the next must lie outside the range that the greeting gave.
     */
    SIM_REQUEST_LEAVE_LIBRARY,
    /* (token) */
    SIM_REQUEST_REENTER_LIBRARY,
    /*
     * (pid, descriptor, sum) -> 1. The programs that have just come to be watched count by address
     * instead, what the sum needs, into the file that this process holds open.
     */
    SIM_REQUEST_PROFILE_PROGRAMS
};

/* Added to any request but the greeting. Without it, sums have the layout of versions 2 and 3. */
enum { SIM_REQUEST_OF_VERSION_4 = 4 << 8 };

enum sim_fp_kind {
    SIM_FP_ADD,
    SIM_FP_MULTIPLY,
    SIM_FP_DIVIDE,
    SIM_FP_SQRT,
    SIM_FP_FMA,
    SIM_FP_RECIPROCAL,
    SIM_FP_KINDS
};

enum sim_fp_precision { SIM_HALF, SIM_SINGLE, SIM_DOUBLE, SIM_VECTOR_PRECISIONS };
enum sim_fp_width { SIM_SCALAR, SIM_128, SIM_256, SIM_512, SIM_FP_WIDTHS };

/* A shape is a precision and a width, or else the x87 unit. */
#define SIM_FP_SHAPE(precision, width) (SIM_FP_WIDTHS * (precision) + (width))
enum { SIM_X87 = SIM_VECTOR_PRECISIONS * SIM_FP_WIDTHS, SIM_FP_SHAPES };

enum sim_access { SIM_READ, SIM_WRITE, SIM_FETCH, SIM_ACCESS_KINDS };
enum { SIM_CACHE_LEVELS = 3 };

enum sim_counter {
    SIM_INSTRUCTIONS,
    SIM_LOADS,
    SIM_STORES,
    SIM_TAKEN,
    SIM_NOT_TAKEN,
    SIM_UNCONDITIONAL,
    SIM_L1_READS,
    SIM_L1_WRITES,
    SIM_FIRST_MISS,
    SIM_FIRST_WRITE_BACK = SIM_FIRST_MISS + SIM_CACHE_LEVELS * SIM_ACCESS_KINDS,
    SIM_TLB_MISSES = SIM_FIRST_WRITE_BACK + SIM_CACHE_LEVELS,
    SIM_MISPREDICTIONS,
    SIM_BYTES_READ,
    SIM_BYTES_WRITTEN,
    SIM_COUNTERS
};

/* Levels count from 1. */
#define SIM_MISSES(level, access) (SIM_FIRST_MISS + SIM_ACCESS_KINDS * ((level)-1) + (access))
/* The lines that a level sends on towards memory, with those of non-temporal stores. */
#define SIM_WRITE_BACKS(level) (SIM_FIRST_WRITE_BACK + (level)-1)

/* Every simulated event is a weighted sum of the counters and of some floating-point arithmetic. */
struct sim_sum {
    uint8_t weights[SIM_COUNTERS];
    uint16_t fp_kinds;  /* a bit for each kind that the weights below apply to */
    uint16_t fp_shapes; /* likewise */
    uint8_t fp_instruction_weight;
    uint8_t flop_weight; /* an active lane is one flop, and two in an FMA */
};

#endif
