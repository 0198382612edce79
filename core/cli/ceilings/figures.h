/* The figures of a machine's ceilings. */
#ifndef CLI_CEILINGS_FIGURES_H
#define CLI_CEILINGS_FIGURES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <time.h>

enum { MAX_CEILING_LEVELS = 5, MAX_CEILING_WIDTHS = 4, LEVEL_NAME_SIZE = 8 };

/* Flops in a second, with FMA if the CPU has it. */
struct flop_ceiling {
    uint32_t bits;                       /* of a vector, or 0 for scalar instructions */
    double in_single, in_double;         /* also with any adders that work beside the FMA units */
    double fma_in_single, fma_in_double; /* without those, which is the most for a matrix product */
};

struct bandwidth_ceiling {
    char name[LEVEL_NAME_SIZE]; /* "L1", "L2", "L3" or "memory" */
    /* Of a cache: what the system reports of one, and how much of it one thread alone got. */
    uint64_t reported_bytes, found_bytes;
    /*
     * The best of several mixes of reading and writing. In L1 the bytes are those of loads and
     * stores. Beyond it, they are the lines that the cache above fetches and writes back.
     */
    double bytes_per_second;
};

/* Each figure is for all the threads together. */
struct ceilings {
    uint32_t threads; /* as many as were asked for, or as there are CPUs to run on */
    struct flop_ceiling flops[MAX_CEILING_WIDTHS]; /* from scalar to the widest */
    size_t flop_count;
    struct bandwidth_ceiling levels[MAX_CEILING_LEVELS]; /* from L1 to memory; no L3 unless found */
    size_t level_count;
    time_t measured;
    bool was_disturbed; /* by other programs, so that the figures may be too low */
};

#endif
