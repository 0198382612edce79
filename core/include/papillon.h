/* What Papillon adds to the PAPI interface. Codes and threads are as in papi.h. */
#ifndef PAPILLON_H
#define PAPILLON_H

#include <stddef.h>

#include "papi.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* Papillon's own version, such as "0.1.0". PAPI_VERSION is that of the interface. */
const char *papillon_version(void);

/*
 * The cause and remedy of the calling thread's latest failure, or "" if it had none.
 * The thread's next failure overwrites the text.
 */
const char *papillon_last_error(void);

/* For language bindings: makes this the calling thread's latest failure, and returns the code. */
int papillon_fail(int code, const char *sentence);

/*
 * For language bindings whose objects may be copied and freed unnoticed. It gives the set a new
 * handle, so that copies of the object hold a stale one, and destroys any other set that was given
 * an owner at the same address. The set must have no threshold, and keeps its first owner.
 */
int papillon_own_eventset(const void *owner, int *set);

/*
 * Returns what counts the event, as a PAPILLON_KIND_*, or a negative code. Under `papi sim`,
 * SIMULATED marks an exact count and MODELLED an estimate; every other kind is measured.
 */
int papillon_event_kind(int code);

/* What an event's values mean. Later versions only append members. */
typedef struct papillon_event {
    char name[PAPI_HUGE_STR_LEN]; /* canonical: the same for every spelling of the event */
    char component[PAPI_MIN_STR_LEN];
    char unit[PAPI_MIN_STR_LEN]; /* "" for a plain count */
    int scope;                   /* a PAPILLON_SCOPE_*: whose work it counts */
    int is_level;                /* 1 if it tells how much there is now, 0 for a running total */
    int is_real;                 /* 1 if a value holds the bits of a double */
    int is_estimate;             /* 1 if it is not exact even without multiplexing */
} papillon_event_t;

/*
 * Pass sizeof *event. It needs no PAPI_library_init, and works for every name that the library
 * knows, even if this machine cannot count the event.
 */
int papillon_describe_event(const char *name, papillon_event_t *event, size_t size);

/*
 * Returns how many events can be counted here, or a negative code, and gives the codes of the first
 * `room` of them: the presets, the user's events, and the native events with their unit masks. It
 * tries each on a counter, so it may take a second.
 */
int papillon_available_events(int *codes, int room);

/*
 * Tells of one of the bad rows in PAPI_USER_EVENTS_FILE, counted from 0, as "FILE:LINE: Cause".
 * NULL past the last. The text holds until PAPI_shutdown.
 */
const char *papillon_user_events_problem(int index);

/*
 * Gives, for each event, the share of the time since the last start or reset for which it held a
 * counter: 1 for a measured count, less for a scaled one, 0 for an event that never ran or whose
 * formula has no value.
 */
int papillon_coverage(int set, double *shares);

/* PAPI_EINVAL if the set has more events than an array has elements. */
int papillon_check_room(int set, long long elements);
/* As PAPI_stop and PAPI_read, after that check. */
PAPILLON_BOUND_EARLY int papillon_stop_checked(int set, long long *values, long long elements);
PAPILLON_BOUND_EARLY int papillon_read_checked(int set, long long *values, long long elements);

/*
 * Starts an attached set like PAPI_start, but its counts stay 0 until the attached process next
 * calls exec. That keeps a launcher's own work out of the count of the program that it launches.
 */
int papillon_start_at_exec(int set);

/*
 * These mark the calling thread's time inside MPI, which reports leave out of a rank's work. Marks
 * may nest. They need no initialisation, and cost next to nothing outside a region.
 */
void papillon_mpi_enter(void);
void papillon_mpi_leave(void);

/* What decides whether counting works on this machine. Later versions only append members. */
typedef struct papillon_machine {
    char cpu[PAPI_MAX_STR_LEN];          /* each text is "" if there is none or it is unknown */
    char pmu[PAPI_MIN_STR_LEN];          /* the kernel's name for the core PMU */
    char cpu_model[PAPI_MIN_STR_LEN];    /* libpfm4's name for it */
    char preset_table[PAPI_MIN_STR_LEN]; /* the table that adds to the generic presets */
    char hypervisor[PAPI_MIN_STR_LEN];
    char container[PAPI_MIN_STR_LEN];
    int counters;   /* as PAPI_num_hwctrs */
    int paranoid;   /* kernel.perf_event_paranoid, or INT_MIN if it cannot be read */
    int watchdog;   /* 1 if the NMI watchdog is on */
    int user_reads; /* 1 if hardware counters are read without a system call */
    int simulated;  /* 1 under `papi sim` */
} papillon_machine_t;

/* Pass sizeof *machine. If user_reads is 0, papillon_last_error says why. */
int papillon_get_machine(papillon_machine_t *machine, size_t size);

/*
 * A warning to show or store beside counts, or NULL. There is one if the process uses the event
 * codes of another CPU than this, as LIBPFM_FORCE_PMU makes it. Ask after naming the events.
 */
const char *papillon_pmu_warning(void);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
