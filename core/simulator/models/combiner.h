/* Write-combining buffers, in which non-temporal stores to one line become one write-back. */
#ifndef SIMULATOR_MODELS_COMBINER_H
#define SIMULATOR_MODELS_COMBINER_H

#include <stdbool.h>
#include <stdint.h>

enum { COMBINING_BUFFERS = 10 };

struct combiner {
    uint64_t lines[COMBINING_BUFFERS]; /* each plus one, so that zero is empty */
    uint32_t newest;
};

/* Returns whether the line had no buffer, and so took the oldest. */
static inline bool combiner_opens(struct combiner *combiner, uint64_t line)
{
    if (combiner->lines[combiner->newest] == line + 1)
        return false;
#pragma GCC unroll 10
    for (int i = 0; i < COMBINING_BUFFERS; i++)
        if (combiner->lines[i] == line + 1)
            return false;
    combiner->newest = (combiner->newest + 1) % COMBINING_BUFFERS;
    combiner->lines[combiner->newest] = line + 1;
    return true;
}

#endif
