/* Timing the library's calls, for the utilities that tell what measuring costs. */
#ifndef CLI_CLASSIC_TIMING_H
#define CLI_CLASSIC_TIMING_H

#include <stddef.h>

enum { MAX_ITERATIONS = 100000000 };

struct samples {
    long long *values;
    size_t count;
};

struct statistics {
    long long min, max;
    double mean, deviation;
};

enum timed_call {
    TIMED_NOTHING,
    TIMED_START_STOP,
    TIMED_READ,
    TIMED_READ_TS,
    TIMED_ACCUM,
    TIMED_RESET,
    TIMED_CALL_COUNT
};

/* The caller frees the values. Lack of memory ends the program. */
struct samples samples_allocate(size_t count);
struct statistics samples_statistics(struct samples samples);

/* Such as "PAPI_read". */
const char *timed_call_name(enum timed_call call);
/*
 * Takes a sample of each call on the stopped set, in ticks of PAPI_get_real_cyc. A failure of the
 * library ends the program.
 */
void time_calls(enum timed_call call, int set, struct samples samples);

/* Under `papi sim`, prints that the times are not the machine's. */
void timing_remark_on_simulator(void);

#endif
