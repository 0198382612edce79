/* A kernel with an x86-like PMU, for the CPUs and faults that no test machine has. */
#ifndef FAKE_FAKE_KERNEL_H
#define FAKE_FAKE_KERNEL_H

#include <linux/perf_event.h>
#include <stdbool.h>
#include <stdint.h>

#define PMUS "/sys/bus/event_source/devices/"

enum { FAKE_ATOM_TYPE = 10, FAKE_SLOTS = 0x400 };

extern struct fake_kernel {
    int counters;       /* 0 means no PMU */
    int taken;          /* by somebody else */
    int first_atom_cpu; /* if nonzero, the CPUs from here on have the PMU FAKE_ATOM_TYPE */
    int atom_counters;
    bool atoms_are_offline;
    int cpu; /* where things happen */
    uint16_t register_width;
    bool grants_user_reads;
    bool fails_to_map;
    bool predates_inherit_thread;
    bool predates_pairing;
    bool predates_extended_types; /* as Arm's driver in Linux 6.1 */
    bool hides_index;             /* as while the counter is off the PMU */
    /* After the next register read, the thread is switched out and in, and this much is counted. */
    uint64_t switch_during_read;

    bool is_arm; /* where 0x8000 is an ordinary code */

    int system_call_reads;
    struct perf_event_attr latest_attr;
    int latest_pid;
    int latest_cpu;
} fake;

void fake_move_to(int cpu);
/* Of that time, multiplexed groups hold their counters for the second. */
void fake_pass_time(uint64_t time, uint64_t time_with_turn);
/* Adds to each running counter of this event. */
void fake_count(uint32_t type, uint64_t config, uint64_t amount);
#define fake_count_instructions(amount)                                                            \
    fake_count(PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS, amount)

/* Moves /proc and /sys to an empty folder, and resets the kernel. Both are cmocka fixtures. */
int fake_machine_up(void **state);
int fake_machine_down(void **state);
#define FAKE_TEST(test) cmocka_unit_test_setup_teardown(test, fake_machine_up, fake_machine_down)

void fake_file(const char *path, const char *text);
int fake_open_count(void);

#endif
