/*
 * The patterns from which sequences are put together, in Intel's syntax, with these placeholders:
 *
 *   @(x|y)    one of the alternatives
 *   @r @m @o  a register, memory, or either, all of one size. @R @M @O are never bytes.
 *   @b @d @q  a register of 8, 32 or 64 bits
 *   @a @e     two registers that nothing else in the pattern touches. @A @E are their low halves.
 *   @p @s     an address, aligned to 16 bytes. An instruction with @p or @m may fault and be
 * skipped.
 *   @x @y @z  a vector register of SSE, AVX or AVX-512. All @y have one width, and so have all @z.
 *   @k @K @J  a mask register; perhaps a mask that merges or zeroes; perhaps one that merges
 *   @c @i @n  a condition, a byte, and a count that is often zero
 *   @1 ...    a label
 *   @B @F     further patterns. Those of @F leave the stack alone.
 */
#ifndef SEQUENCES_PATTERNS_H
#define SEQUENCES_PATTERNS_H

#include <stddef.h>

enum level { BASELINE, WITH_AVX2, WITH_AVX512 };

struct pattern {
    enum level level;
    unsigned weight;
    unsigned fixed; /* a bit for each register that it changes by name or by implication */
    const char *text;
};

extern const struct pattern patterns[];
extern const size_t pattern_count;

#endif
