#include "meter.h"

#include <sde_lib.h>
#include <string.h>

#include "core/sources/host/loopback.h"
#include "support/workloads.h"

enum {
    PAGES = 200,
    PAGE_SLACK = 60,
    WRITES = 10,
    BYTES = 1000,
    THREAD = PAPILLON_SCOPE_THREAD,
    INSTRUCTIONS = 2000000,
    INSTRUCTION_SLACK = 200000
};

struct meter meter;

static void fault(void)
{
    fault_pages(PAGES);
}

static void write_two_words(void)
{
    write_word(0, WRITES);
    write_word(1, 2 * WRITES);
}

static void fault_and_write(void)
{
    fault();
    write_word(0, WRITES);
}

static void fault_and_write_bytes(void)
{
    fault();
    write_bytes(BYTES);
}

static void fault_and_send_packet(void)
{
    fault();
    send_packet(BYTES);
}

static void *own_counter;

static void create_own_counter(void)
{
    papi_sde_create_counter(papi_sde_init("meter"), "writes", PAPI_SDE_DELTA, &own_counter);
}

static void fault_and_add(void)
{
    fault();
    papi_sde_inc_counter(own_counter, WRITES);
}

static void compute(void)
{
    run_instructions(INSTRUCTIONS);
}

static void compute_and_fault(void)
{
    compute();
    fault();
}

static void write_and_compute(void)
{
    write_word(0, WRITES);
    compute();
}

bool select_meter(const char *name)
{
    const struct metered_event faults = {"page-faults", "page-faults", PAGES, PAGE_SLACK, THREAD};
    const struct metered_event writes = {word_event(0), "breakpoints", WRITES, 0, THREAD};
    const struct metered_event instructions = {"PAPI_TOT_INS", "instructions", INSTRUCTIONS,
                                               INSTRUCTION_SLACK, THREAD};
    const struct metered_event simulated = {"PAPI_TOT_INS", "simulator", INSTRUCTIONS,
                                            INSTRUCTION_SLACK, THREAD};
    const struct metered_event branches = {"PAPI_BR_INS", "simulator", INSTRUCTIONS / 2,
                                           INSTRUCTION_SLACK / 2, THREAD};
    const struct meter meters[] = {
        {"faults",
         {faults, {"perf::MINOR-FAULTS", "page-faults", PAGES, PAGE_SLACK, THREAD}},
         fault,
         NULL},
        {"breakpoints",
         {writes, {word_event(1), "breakpoints", 2LL * WRITES, 0, THREAD}},
         write_two_words,
         NULL},
        {"faults+breakpoints", {faults, writes}, fault_and_write, NULL},
        {"instructions",
         {instructions,
          {"instructions:uh", "instructions", INSTRUCTIONS, INSTRUCTION_SLACK, THREAD}},
         compute,
         NULL},
        {"instructions+faults", {instructions, faults}, compute_and_fault, NULL},
        {"bytes+faults",
         {{"io:::wchar", "process-io", BYTES, 0, PAPILLON_SCOPE_PROCESS}, faults},
         fault_and_write_bytes,
         NULL},
        {"net+faults",
         {{"net:::lo:rx:bytes", NULL, BYTES, 0, PAPILLON_SCOPE_HOST}, faults},
         fault_and_send_packet,
         enter_own_network_or_skip},
        {"sde+faults",
         {{"sde:::meter::writes", NULL, WRITES, 0, PAPILLON_SCOPE_PROCESS}, faults},
         fault_and_add,
         create_own_counter},
        /* These two run under papi sim. */
        {"instructions+branches", {simulated, branches}, compute, NULL},
        {"breakpoints+instructions", {writes, simulated}, write_and_compute, NULL},
    };
    for (size_t i = 0; i < COUNT_OF(meters); i++)
        if (strcmp(name, meters[i].name) == 0)
            meter = meters[i];
    return meter.name != NULL;
}

void work(int units)
{
    for (int i = 0; i < units; i++)
        meter.unit_of_work();
}

int metered_set(void)
{
    return set_of(meter.events[0].name, meter.events[1].name);
}

bool is_count_of(int event, long long value, int units)
{
    const long long excess = value - meter.events[event].per_unit * units;
    return excess >= 0 && excess <= meter.events[event].slack;
}

bool are_counts_of(const long long values[2], int units)
{
    return is_count_of(0, values[0], units) && is_count_of(1, values[1], units);
}
