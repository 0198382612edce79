/* Entry points that give a rate: flops, flips, and instructions or events per cycle. */
#include <string.h>

#include "api/hidden_set.h"
#include "api/library.h"
#include "events/events.h"
#include "system/clock.h"
#include "system/error.h"

struct rate {
    float *real_seconds;
    float *cpu_seconds;
    long long *total;
    float *rate;
    long long recent[RATE_EVENTS]; /* since the previous call */
};

/* The events of a rate, each once, and the position in the set of each role, or -1. */
struct rate_events {
    int codes[RATE_EVENTS];
    int count;
    int positions[RATE_EVENTS];
};

static void include_event(struct rate_events *events, int role, int code)
{
    int position = 0;
    while (position < events->count && events->codes[position] != code)
        position++;
    if (position == events->count)
        events->codes[events->count++] = code;
    events->positions[role] = position;
}

static int start_rate(struct thread *thread, enum hidden_use use, int code)
{
    struct rate_events events = {.positions = {-1, -1, -1}};
    include_event(&events, RATE_EVENT, code);
    if (use == HIDDEN_IPC || use == HIDDEN_EPC)
        include_event(&events, RATE_CORE_CYCLES, PAPI_TOT_CYC);
    if (use == HIDDEN_EPC && event_is_available(PAPI_REF_CYC, library_defaults()))
        include_event(&events, RATE_REFERENCE_CYCLES, PAPI_REF_CYC);
    TRY(hidden_set_start(thread, use, events.codes, events.count));

    struct hidden_set *hidden = &thread->hidden;
    memcpy(hidden->positions, events.positions, sizeof events.positions);
    hidden->rate_event = code;
    hidden->origin_real_nanoseconds = clock_real_nanoseconds();
    hidden->origin_cpu_nanoseconds = hidden->latest_cpu_nanoseconds = clock_thread_nanoseconds();
    return PAPI_OK;
}

static int continue_rate(struct hidden_set *hidden, struct rate *rate)
{
    long long counts[RATE_EVENTS];
    TRY(PAPI_read(hidden->handle, counts));
    const int64_t cpu = clock_thread_nanoseconds();
    const int64_t real = clock_real_nanoseconds();
    for (int role = 0; role < RATE_EVENTS; role++) {
        const long long count = hidden->positions[role] < 0 ? 0 : counts[hidden->positions[role]];
        rate->recent[role] = count - hidden->latest_counts[role];
        hidden->latest_counts[role] = count;
    }
    const double divisor = hidden->positions[RATE_CORE_CYCLES] < 0
                               ? (double)(cpu - hidden->latest_cpu_nanoseconds) / 1e3
                               : (double)rate->recent[RATE_CORE_CYCLES];
    hidden->latest_cpu_nanoseconds = cpu;

    *rate->real_seconds = (float)((double)(real - hidden->origin_real_nanoseconds) / 1e9);
    *rate->cpu_seconds = (float)((double)(cpu - hidden->origin_cpu_nanoseconds) / 1e9);
    *rate->total = hidden->latest_counts[RATE_EVENT];
    if (hidden->use != HIDDEN_RUNNING_TOTAL) {
        *rate->total = rate->recent[RATE_EVENT];
        hidden->origin_real_nanoseconds = real;
        hidden->origin_cpu_nanoseconds = cpu;
    }
    *rate->rate = divisor > 0 ? (float)((double)rate->recent[RATE_EVENT] / divisor) : 0;
    return PAPI_OK;
}

static int measure(enum hidden_use use, int code, struct rate *rate)
{
    if (!rate->real_seconds || !rate->cpu_seconds || !rate->total || !rate->rate)
        return FAIL(PAPI_EINVAL, "A rate call was given NULL. Pass a pointer for every result.");
    struct thread *thread;
    TRY(hidden_set_enter(&thread));
    if (thread->hidden.use == use && thread->hidden.rate_event == code)
        return continue_rate(&thread->hidden, rate);
    /* PAPI 5 refuses to go from one rate to another, and later versions begin anew. */
    if (thread->hidden.use == HIDDEN_COUNTERS ||
        (thread->hidden.use != HIDDEN_IDLE && use == HIDDEN_RUNNING_TOTAL))
        return hidden_set_refuse_busy(thread);

    threads_drop_hidden_set(thread);
    TRY(start_rate(thread, use, code));
    *rate->real_seconds = *rate->cpu_seconds = *rate->rate = 0;
    *rate->total = 0;
    return PAPI_OK;
}

int PAPI_flips_rate(int code, float *real_seconds, float *cpu_seconds, long long *instructions,
                    float *mflips)
{
    if (code != PAPI_FP_INS && code != PAPI_VEC_SP && code != PAPI_VEC_DP)
        return FAIL(PAPI_ENOEVNT,
                    "That event gives no flips. Use PAPI_FP_INS, _VEC_SP or _VEC_DP.");
    return measure(HIDDEN_PER_SECOND, code,
                   &(struct rate){real_seconds, cpu_seconds, instructions, mflips, {0}});
}

int PAPI_flops_rate(int code, float *real_seconds, float *cpu_seconds, long long *operations,
                    float *mflops)
{
    if (code != PAPI_FP_OPS && code != PAPI_SP_OPS && code != PAPI_DP_OPS)
        return FAIL(PAPI_ENOEVNT,
                    "That event gives no flops. Use PAPI_FP_OPS, _SP_OPS or _DP_OPS.");
    return measure(HIDDEN_PER_SECOND, code,
                   &(struct rate){real_seconds, cpu_seconds, operations, mflops, {0}});
}

int PAPI_flips(float *real_seconds, float *cpu_seconds, long long *instructions, float *mflips)
{
    return measure(HIDDEN_RUNNING_TOTAL, PAPI_FP_INS,
                   &(struct rate){real_seconds, cpu_seconds, instructions, mflips, {0}});
}

int PAPI_flops(float *real_seconds, float *cpu_seconds, long long *operations, float *mflops)
{
    return measure(HIDDEN_RUNNING_TOTAL, PAPI_FP_OPS,
                   &(struct rate){real_seconds, cpu_seconds, operations, mflops, {0}});
}

int PAPI_ipc(float *real_seconds, float *cpu_seconds, long long *instructions, float *per_cycle)
{
    return measure(HIDDEN_IPC, PAPI_TOT_INS,
                   &(struct rate){real_seconds, cpu_seconds, instructions, per_cycle, {0}});
}

int PAPI_epc(int code, float *real_seconds, float *cpu_seconds, long long *reference_cycles,
             long long *core_cycles, long long *events, float *per_cycle)
{
    REQUIRE_POINTER(reference_cycles);
    REQUIRE_POINTER(core_cycles);
    struct rate rate = {real_seconds, cpu_seconds, events, per_cycle, {0}};
    TRY(measure(HIDDEN_EPC, code ? code : PAPI_TOT_INS, &rate));
    *reference_cycles = rate.recent[RATE_REFERENCE_CYCLES];
    *core_cycles = rate.recent[RATE_CORE_CYCLES];
    return PAPI_OK;
}

int PAPI_rate_stop(void)
{
    struct thread *thread;
    TRY(require_library());
    TRY(threads_enter(&thread));
    if (thread->hidden.use == HIDDEN_IDLE || thread->hidden.use == HIDDEN_COUNTERS)
        return FAIL(PAPI_ENOEVNT,
                    "No rate runs in this thread. Start one, such as PAPI_ipc, first.");
    threads_drop_hidden_set(thread);
    return PAPI_OK;
}
