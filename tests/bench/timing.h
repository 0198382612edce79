/* Times an operation. On the emulated machine, a nanosecond is exactly one instruction. */
#ifndef BENCH_TIMING_H
#define BENCH_TIMING_H

#include <stdio.h>
#include <time.h>

enum { CALLS_PER_BATCH = 200, LEAST_BATCHES = 5, NANOSECONDS_PER_FIGURE = 30000000 };

static inline double now_in_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

/* Prints the cost of one call in the fastest batch, which no interruption has touched. */
#define REPORT_COST(name, operation)                                                               \
    do {                                                                                           \
        double best = 1e18;                                                                        \
        const double end = now_in_nanoseconds() + NANOSECONDS_PER_FIGURE;                          \
        for (int batch = 0; batch < LEAST_BATCHES || now_in_nanoseconds() < end; batch++) {        \
            const double before = now_in_nanoseconds();                                            \
            for (int call = 0; call < CALLS_PER_BATCH; call++) {                                   \
                operation;                                                                         \
            }                                                                                      \
            const double elapsed = now_in_nanoseconds() - before;                                  \
            best = elapsed < best ? elapsed : best;                                                \
        }                                                                                          \
        printf("%s %.1f\n", name, best / CALLS_PER_BATCH);                                         \
    } while (0)

#endif
