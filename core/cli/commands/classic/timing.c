#include "cli/commands/classic/timing.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/commands/classic/classic.h"
#include "cli/commands/classic/preamble.h"

struct samples samples_allocate(size_t count)
{
    const struct samples samples = {classic_allocate(count, sizeof *samples.values), count};
    /* So that no page fault of ours falls among the timed calls. */
    for (size_t i = 0; i < count; i++)
        samples.values[i] = -1;
    return samples;
}

struct statistics samples_statistics(struct samples samples)
{
    struct statistics statistics = {.min = samples.values[0], .max = samples.values[0]};
    long double sum = 0, squares = 0;
    for (size_t i = 0; i < samples.count; i++) {
        const long long value = samples.values[i];
        statistics.min = value < statistics.min ? value : statistics.min;
        statistics.max = value > statistics.max ? value : statistics.max;
        sum += value;
    }
    const long double mean = sum / samples.count;
    for (size_t i = 0; i < samples.count; i++)
        squares += (samples.values[i] - mean) * (samples.values[i] - mean);
    statistics.mean = (double)mean;
    statistics.deviation = samples.count > 1 ? sqrt((double)(squares / (samples.count - 1))) : 0;
    return statistics;
}

const char *timed_call_name(enum timed_call call)
{
    static const char *const names[] = {
        [TIMED_NOTHING] = "loop latency", [TIMED_START_STOP] = "PAPI_start/stop",
        [TIMED_READ] = "PAPI_read",       [TIMED_READ_TS] = "PAPI_read_ts",
        [TIMED_ACCUM] = "PAPI_accum",     [TIMED_RESET] = "PAPI_reset"};
    return names[call];
}

/* A multiplexed event rarely gets a turn within one call, and the call costs the same. */
static void require_success(int result)
{
    classic_require(result == PAPI_PARTIAL ? PAPI_OK : result);
}

static int make_call(enum timed_call call, int set, long long *values)
{
    long long timestamp;
    int result;
    switch (call) {
    case TIMED_START_STOP:
        result = PAPI_start(set);
        return result == PAPI_OK ? PAPI_stop(set, values) : result;
    case TIMED_READ:
        return PAPI_read(set, values);
    case TIMED_READ_TS:
        return PAPI_read_ts(set, values, &timestamp);
    case TIMED_ACCUM:
        return PAPI_accum(set, values);
    case TIMED_RESET:
        return PAPI_reset(set);
    default:
        return PAPI_OK;
    }
}

void time_calls(enum timed_call call, int set, struct samples samples)
{
    const int event_count = PAPI_num_events(set);
    classic_require(event_count);
    long long *values = classic_allocate((size_t)event_count, sizeof *values);
    const bool needs_start = call != TIMED_NOTHING && call != TIMED_START_STOP;
    if (needs_start)
        classic_require(PAPI_start(set));
    /* The first call may open counters and bind symbols. */
    require_success(make_call(call, set, values));
    for (size_t i = 0; i < samples.count; i++) {
        const long long before = PAPI_get_real_cyc();
        const int result = make_call(call, set, values);
        samples.values[i] = PAPI_get_real_cyc() - before;
        require_success(result);
    }
    if (needs_start)
        require_success(PAPI_stop(set, values));
    free(values);
}

void timing_remark_on_simulator(void)
{
    if (preamble_machine()->simulated)
        puts("This runs in the simulator, so the times include the simulator's own work.");
}
