/* A meter is two events and a unit of work that gives a known count of each. */
#ifndef CONTRACT_METER_H
#define CONTRACT_METER_H

#include "support/testing.h"

struct metered_event {
    const char *name;
    const char *need; /* of the machine, or NULL; see support/probe.h */
    long long per_unit;
    long long slack; /* what the test's and the library's own code may add; far below a unit */
    int scope;       /* PAPILLON_SCOPE_* */
};

struct meter {
    const char *name;
    struct metered_event events[2];
    void (*unit_of_work)(void);
    void (*prepare)(void); /* if not NULL, runs before the first test */
};

extern struct meter meter;

bool select_meter(const char *name);
void work(int units);
/* A set of both events. */
int metered_set(void);

bool is_count_of(int event, long long value, int units);
bool are_counts_of(const long long values[2], int units);

#define assert_count(event, value, units)                                                          \
    assert_between(value, meter.events[event].per_unit *(units),                                   \
                   meter.events[event].per_unit *(units) + meter.events[event].slack)
#define assert_counts(values, units)                                                               \
    do {                                                                                           \
        assert_count(0, (values)[0], units);                                                       \
        assert_count(1, (values)[1], units);                                                       \
    } while (0)

/* Each runs a group of tests and returns how many failed. */
int run_single_set_tests(void);
int run_several_sets_tests(void);
int run_thread_tests(void);
int run_process_tests(void);
int run_counter_list_tests(void);
int run_target_tests(void);
int run_whole_process_tests(void);
int run_overflow_tests(void);

#endif
