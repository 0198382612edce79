/* The library that overflowing.h loads. */
#include <papi.h>
#include <stdio.h>
#include <unistd.h>

#include "overflowing.h"

overflow_starter start_overflows;

static volatile long overflows;

static void insist(int result, int expected)
{
    if (result == expected)
        return;
    PAPI_perror("overflowing");
    _exit(EXIT_FAILURE);
}

static void on_overflow(int set, void *address, long long vector, void *context)
{
    overflows++;
}

__attribute__((constructor)) static void start_library(void)
{
    insist(PAPI_library_init(PAPI_VER_CURRENT), PAPI_VER_CURRENT);
}

void start_overflows(int threshold)
{
    int set = PAPI_NULL;
    insist(PAPI_create_eventset(&set), PAPI_OK);
    insist(PAPI_add_event(set, PAPI_TOT_INS), PAPI_OK);
    insist(PAPI_overflow(set, PAPI_TOT_INS, threshold, 0, on_overflow), PAPI_OK);
    insist(PAPI_start(set), PAPI_OK);
    for (int round = 0; !overflows; round++) {
        if (round > threshold) {
            fputs("No overflow arrived\n", stderr);
            _exit(EXIT_FAILURE);
        }
    }
}
