#include "sources/sim/requests.h"

#include "sources/sim/request_code.h"

/* From the link that merges the library; 0 where its sources are compiled into a test. */
extern const char library_code_begin[] __attribute__((weak));
extern const char library_code_end[] __attribute__((weak));

uint64_t (*requests_stand_in)(enum sim_request request, const uint64_t arguments[4]);

static uintptr_t ask(enum sim_request request, uintptr_t first, uintptr_t second, uintptr_t third,
                     uintptr_t fourth)
{
    if (requests_stand_in)
        return requests_stand_in(request, (const uint64_t[]){first, second, third, fourth});
    const unsigned version = request == SIM_REQUEST_GREET ? 0 : SIM_REQUEST_OF_VERSION_4;
    return request_send(request + version, first, second, third, fourth);
}

unsigned requests_greet(void)
{
    return (unsigned)ask(SIM_REQUEST_GREET, SIM_PROTOCOL_VERSION, (uintptr_t)library_code_begin,
                         (uintptr_t)library_code_end, 0);
}

sim_hold requests_hold(const struct sim_sum *sums, size_t count)
{
    return ask(SIM_REQUEST_HOLD, (uintptr_t)sums, count, 0, 0);
}

void requests_read(sim_hold hold, const struct sim_sum *sums, size_t count, uint64_t *totals)
{
    ask(SIM_REQUEST_READ, hold, (uintptr_t)sums, count, (uintptr_t)totals);
}

bool requests_read_process(const struct sim_sum *sums, size_t count, uint64_t *totals)
{
    return ask(SIM_REQUEST_READ_PROCESS, (uintptr_t)sums, count, (uintptr_t)totals, 0);
}

void requests_release(sim_hold hold)
{
    ask(SIM_REQUEST_RELEASE, hold, 0, 0, 0);
}

sim_alarm requests_set_alarm(const struct sim_sum *sum, uint32_t period, uint64_t first, int signal)
{
    return ask(SIM_REQUEST_SET_ALARM, (uintptr_t)sum, period, first, (uintptr_t)signal);
}

void requests_clear_alarm(sim_alarm alarm)
{
    ask(SIM_REQUEST_CLEAR_ALARM, alarm, 0, 0, 0);
}

bool requests_watch_programs(const char *path)
{
    return ask(SIM_REQUEST_WATCH_PROGRAMS, (uintptr_t)path, 0, 0, 0);
}

bool requests_profile_programs(int32_t pid, int descriptor, const struct sim_sum *sum)
{
    return ask(SIM_REQUEST_PROFILE_PROGRAMS, (uintptr_t)pid, (uintptr_t)descriptor, (uintptr_t)sum,
               0);
}

bool requests_shapes(struct sim_shapes *shapes)
{
    return ask(SIM_REQUEST_SHAPES, (uintptr_t)shapes, 0, 0, 0);
}
