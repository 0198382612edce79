/*
 * The PAPI 7.2 interface, as Papillon implements it.
 *
 * Unless stated otherwise, a call returns zero or a negative code. A call that fails changes
 * nothing, and leaves a sentence with the cause for PAPI_perror and papillon_last_error.
 *
 * Any thread may make any call, but only one at a time on a given event set. The exception: others
 * may read a set while the thread that it counts starts, stops, reads or resets it.
 */
#ifndef PAPILLON_PAPI_H
#define PAPILLON_PAPI_H

/* Existing programs count on getting these three through this header. */
#include <limits.h>
#include <signal.h>
#include <sys/types.h>

/* Builds and binding generators read this file's text, so its installed form holds these two. */
#include "papillon/constants.h"
#include "papillon/types.h"

#include "papiStdEventDefs.h"

#define PAPI_VERSION_MAJOR(version) (((version) >> 24) & 0xff)
#define PAPI_VERSION_MINOR(version) (((version) >> 16) & 0xff)
#define PAPI_VERSION_REVISION(version) (((version) >> 8) & 0xff)
#define PAPI_VERSION_INCREMENT(version) ((version)&0xff)

#define IS_PRESET(code) (((code)&PAPI_UE_MASK) == PAPI_PRESET_MASK)
#define IS_NATIVE(code) (((code)&PAPI_UE_MASK) == PAPI_NATIVE_MASK)
#define IS_USER_DEFINED(code) (((code)&PAPI_UE_MASK) == PAPI_UE_MASK)

#define PAPI_MH_CACHE_TYPE(type) ((type)&0xf)
#define PAPI_MH_CACHE_WRITE_POLICY(type) ((type)&0xf0)
#define PAPI_MH_CACHE_REPLACEMENT_POLICY(type) ((type)&0xf00)
#define PAPI_MH_CACHE_ALLOCATION_POLICY(type) ((type)&0xf0000)

#define USER_EVENT_OPERATION_LEN 512

#define PAPI_COMPONENT_INDEX(code) PAPI_get_event_component(code)
#define PAPI_descr_error(code) PAPI_strerror(code)

/* Binds a call when the program loads; lazy binding would run inside the first count. */
#if defined(__GNUC__) && __GNUC__ >= 6 && !defined(__clang__) && !defined(__INTEL_COMPILER) &&     \
    !defined(__NVCOMPILER)
#define PAPILLON_BOUND_EARLY __attribute__((noplt))
#else
#define PAPILLON_BOUND_EARLY
#endif

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* The library */

/*
 * Takes PAPI_VER_CURRENT and returns it. A second call does nothing. A caller that passes that of
 * PAPI 5.5 to 7.1 gets that release's structures and modifiers from then on.
 */
int PAPI_library_init(int version);
/*
 * Returns PAPI_NOT_INITED, or tells which call initialised the library: PAPI_LOW_LEVEL_INITED for
 * PAPI_library_init, PAPI_HIGH_LEVEL_INITED for a rate or PAPI 5's counters, and their sum for a
 * region. PAPI_thread_init adds PAPI_THREAD_LEVEL_INITED.
 */
int PAPI_is_initialized(void);
/*
 * Destroys every thread's sets, but for those made through other copies of the library that have
 * not shut down yet. No other thread may be inside the library.
 */
void PAPI_shutdown(void);

/* Errors. These work before PAPI_library_init. */

/* Returns constant text, or NULL for an unknown code. */
char *PAPI_strerror(int code);
/* Prints the calling thread's latest failure to stderr, after the prefix if there is one. */
void PAPI_perror(const char *prefix);
/* Above PAPI_QUIET, each failure is printed as it happens. The library never exits. */
int PAPI_set_debug(int level);

/* Events */

/* PAPI_OK means that the event opens and gets a counter here, with the default options. */
int PAPI_query_event(int code);
int PAPI_query_named_event(const char *name);
int PAPI_event_name_to_code(const char *name, int *code);
/* Writes at most PAPI_MAX_STR_LEN bytes. PAPI_get_event_info gives a longer name whole. */
int PAPI_event_code_to_name(int code, char *name);
int PAPI_get_event_info(int code, PAPI_event_info_t *info);
/*
 * Steps to the next event that suits the modifier, and returns PAPI_ENOEVNT after the last.
 * Begin with PAPI_ENUM_FIRST on PAPI_PRESET_MASK, PAPI_NATIVE_MASK or PAPI_UE_MASK.
 */
int PAPI_enum_event(int *code, int modifier);
int PAPI_enum_cmp_event(int *code, int modifier, int component);

/* Building event sets */

/* The handle must hold PAPI_NULL beforehand. */
int PAPI_create_eventset(int *set);
/* The set must be stopped and empty. The handle becomes PAPI_NULL. */
int PAPI_destroy_eventset(int *set);
/* Empties a stopped set and restores its default options. */
int PAPI_cleanup_eventset(int set);
/* PAPI_ECNFLCT: the event is in the set already, or the set would not fit on the counters. */
int PAPI_add_event(int set, int code);
int PAPI_add_named_event(int set, const char *name);
int PAPI_remove_event(int set, int code);
int PAPI_remove_named_event(int set, const char *name);
/* If these two fail after the first event, they return how many succeeded, and those stand. */
int PAPI_add_events(int set, int *codes, int count);
int PAPI_remove_events(int set, int *codes, int count);
/* Takes the room in codes and gives how many it stored; with no room, how many there are. */
int PAPI_list_events(int set, int *codes, int *count);
/* Returns the number of events. */
int PAPI_num_events(int set);
/* Gives PAPI_STOPPED or PAPI_RUNNING, plus flags such as PAPI_MULTIPLEXING and PAPI_ATTACHED. */
int PAPI_state(int set, int *state);

/*
 * Counting. The arrays hold one value per event, in the order of adding.
 *
 * PAPI_ECLOST: the counters were taken away for a while, so the values mean nothing.
 * PAPI_PARTIAL: a multiplexed event never got a turn, or a user's formula has no value. That
 * value is 0; the others are good, and the call took effect.
 * PAPI_stop stops the set in both cases.
 */

/* Counts the calling thread from zero. PAPI_ECNFLCT: its running sets leave no room. */
PAPILLON_BOUND_EARLY int PAPI_start(int set);
/* The values may be NULL. With PAPI_PARTIAL, the set has stopped all the same. */
PAPILLON_BOUND_EARLY int PAPI_stop(int set, long long *values);
/* Safe in a signal handler of the counted thread. A stopped set gives its final values. */
PAPILLON_BOUND_EARLY int PAPI_read(int set, long long *values);
/* Also gives PAPI_get_real_cyc. */
PAPILLON_BOUND_EARLY int PAPI_read_ts(int set, long long *values, long long *cycles);
/* Adds the counts to the values and zeroes the counts, losing none in between. A level replaces its
 * value. */
PAPILLON_BOUND_EARLY int PAPI_accum(int set, long long *values);
PAPILLON_BOUND_EARLY int PAPI_reset(int set);
/* Counting continues from these values. */
int PAPI_write(int set, long long *values);

/*
 * Thresholds. Each event of a stopped set can have one, which 0 removes. They act in a handler of
 * SIGURG, in the thread that started the set, and the set does not count meanwhile. They wait
 * while that thread blocks SIGRTMIN+2.
 */

/* Calls the handler, of which a set has one, each time the event has gained the threshold. */
int PAPI_overflow(int set, int code, int threshold, int flags, PAPI_overflow_handler_t handler);
/* Turns a handler's vector into positions in the set. Takes the room, and gives their number. */
int PAPI_get_overflow_event_index(int set, long long overflow_vector, int *positions, int *count);
/* Adds 1 instead to the bucket (address - start) * scale / 131072. The size is in bytes. */
int PAPI_profil(void *buckets, unsigned size, void *start, unsigned scale, int set, int code,
                int threshold, int flags);
/* The same for several ranges. One that starts at 0 with the scale 2 gets all other samples. */
int PAPI_sprofil(PAPI_sprofil_t *ranges, int count, int set, int code, int threshold, int flags);

/* Options */

/*
 * Makes a stopped set count another thread, or the first thread of another process, by its kernel
 * id. With the option PAPI_INHERIT, what that thread creates from then on counts too.
 */
int PAPI_attach(int set, unsigned long thread);
int PAPI_detach(int set);

/* These set defaults, which a set follows until it gets an event, an option or a component. */
int PAPI_set_domain(int domain);
int PAPI_set_cmp_domain(int domain, int component);
int PAPI_set_granularity(int granularity);
int PAPI_set_cmp_granularity(int granularity, int component);
/* Multiplexing needs no preparation, so this does nothing. */
int PAPI_multiplex_init(void);
/* Lets the set's events take turns on the counters. Its values become scaled estimates. */
int PAPI_set_multiplex(int set);
/* Returns 1 or 0. */
int PAPI_get_multiplex(int set);
/* Options that need no structure, such as PAPI_MAX_HWCTRS, return their value. */
int PAPI_get_opt(int option, PAPI_option_t *value);
int PAPI_get_cmp_opt(int option, PAPI_option_t *value, int component);
int PAPI_set_opt(int option, PAPI_option_t *value);

/* Components. Index 0 is the CPU's, "perf_event". A count or an index is returned. */

/* These five work before PAPI_library_init. */
int PAPI_num_components(void);
int PAPI_get_component_index(const char *name);
/*
 * Returns NULL on failure. The first call after PAPI_library_init tries every preset, to give the
 * number that can be counted here; before it, the numbers of events and counters are 0.
 */
const PAPI_component_info_t *PAPI_get_component_info(int component);
/* Before PAPI_library_init only. From then on every event gives PAPI_ECMP_DISABLED. */
int PAPI_disable_component(int component);
int PAPI_disable_component_by_name(const char *name);

int PAPI_get_event_component(int code);
/* That of its first event, or else the one that it was assigned to. */
int PAPI_get_eventset_component(int set);
/* Never needed: a set takes events of every component. */
int PAPI_assign_eventset_component(int set, int component);
/* How many hardware events can count at once; 0 without a PMU. */
int PAPI_num_hwctrs(void);
int PAPI_num_cmp_hwctrs(int component);

/*
 * The machine and the process. These work before PAPI_library_init. A pointer is NULL on failure,
 * and otherwise holds until PAPI_shutdown.
 */

/* What the machine does not tell is 0. Under `papi sim`, the caches and TLB are the model's. */
const PAPI_hw_info_t *PAPI_get_hardware_info(void);
const PAPI_exe_info_t *PAPI_get_executable_info(void);
/* The map is replaced when a later call finds that a library came or went. */
const PAPI_shlib_info_t *PAPI_get_shared_lib_info(void);
/* In KiB, but for the page size in bytes. A figure that the kernel lacks is PAPI_EINVAL. */
int PAPI_get_dmem_info(PAPI_dmem_info_t *info);

/* Gives the thread the next type in the mask, CPU or CUDA, or PAPI_EINVAL and begins anew. */
int PAPI_enum_dev_type(int modifier, void **handle);
/* The value is an int or, for a CHAR attribute, a const char *. */
int PAPI_get_dev_type_attr(void *handle, PAPI_dev_type_attr_e attribute, void *value);
/* The id is a CPU for THR_NUMA_AFFINITY, and a node for THR_PER_NUMA and NUMA_MEM_SIZE (MiB). */
int PAPI_get_dev_attr(void *handle, int id, PAPI_dev_attr_e attribute, void *value);

/* Threads. Counting needs none of these calls. */

int PAPI_thread_init(unsigned long (*identify)(void));
/* Returns what the function given to PAPI_thread_init returns, or an error code. */
unsigned long PAPI_thread_id(void);
int PAPI_register_thread(void);
/* Closes the thread's idle counters and forgets its data, as its exit would. */
int PAPI_unregister_thread(void);
/* Takes the room in ids, which may be NULL, and gives the number of known threads. */
int PAPI_list_threads(unsigned long *ids, int *count);
/* Two pointers in each thread for the program's own use: PAPI_USR1_TLS and PAPI_USR2_TLS. */
int PAPI_set_thr_specific(int slot, void *data);
/* With PAPI_TLS_ALL_THREADS added, data is a PAPI_all_thr_spec_t, filled as by PAPI_list_threads.
 */
int PAPI_get_thr_specific(int slot, void **data);
/* Two locks likewise, PAPI_USR1_LOCK and PAPI_USR2_LOCK, which work before PAPI_library_init. */
int PAPI_lock(int lock);
int PAPI_unlock(int lock);

/* Timers. These work before PAPI_library_init. Only differences have a meaning. */

/* Wall-clock time. The cycles are those of the CPU's constant-rate clock. */
long long PAPI_get_real_cyc(void);
long long PAPI_get_real_nsec(void);
long long PAPI_get_real_usec(void);
/* The calling thread's CPU time. */
long long PAPI_get_virt_cyc(void);
long long PAPI_get_virt_nsec(void);
long long PAPI_get_virt_usec(void);

/*
 * Counting without a set. These initialise the library on demand, and each thread runs one list
 * of counters or one rate at a time.
 */

/* Returns PAPI_num_hwctrs. */
int PAPI_num_counters(void);
int PAPI_start_counters(int *codes, int count);
/* These two zero the counts afterwards. */
PAPILLON_BOUND_EARLY int PAPI_read_counters(long long *values, int count);
PAPILLON_BOUND_EARLY int PAPI_accum_counters(long long *values, int count);
/* Also ends a rate, and then ignores its arguments. */
PAPILLON_BOUND_EARLY int PAPI_stop_counters(long long *values, int count);

/*
 * The first call of a rate starts it and gives zeros. In these two of PAPI 5, the seconds and the
 * count then run from the first call, and the rate from the previous one.
 */
int PAPI_flips(float *real_seconds, float *cpu_seconds, long long *instructions, float *mflips);
int PAPI_flops(float *real_seconds, float *cpu_seconds, long long *operations, float *mflops);

/* In the rest, everything runs from the previous call, and another kind or event begins anew. */

/* The event is PAPI_FP_INS, PAPI_VEC_SP or PAPI_VEC_DP. */
int PAPI_flips_rate(int code, float *real_seconds, float *cpu_seconds, long long *instructions,
                    float *mflips);
/* The event is PAPI_FP_OPS, PAPI_SP_OPS or PAPI_DP_OPS. */
int PAPI_flops_rate(int code, float *real_seconds, float *cpu_seconds, long long *operations,
                    float *mflops);
int PAPI_ipc(float *real_seconds, float *cpu_seconds, long long *instructions, float *per_cycle);
/* Code 0 means PAPI_TOT_INS. Without PAPI_REF_CYC, the reference cycles are given as 0. */
int PAPI_epc(int code, float *real_seconds, float *cpu_seconds, long long *reference_cycles,
             long long *core_cycles, long long *events, float *per_cycle);
int PAPI_rate_stop(void);

/*
 * Named regions. These initialise the library on demand, count the events of PAPI_EVENTS in the
 * calling thread, and leave a file in papi_hl_output when the process ends. The name is copied.
 */

PAPILLON_BOUND_EARLY int PAPI_hl_region_begin(const char *name);
/* Records what an open region has counted so far. */
PAPILLON_BOUND_EARLY int PAPI_hl_read(const char *name);
/* PAPI_ENOTRUN: it is not open. PAPI_EINVAL: one inside it still was; it has ended all the same. */
PAPILLON_BOUND_EARLY int PAPI_hl_region_end(const char *name);
/* Gives up the thread's counters until its next region. PAPI_ENOEVNT: it has none. */
int PAPI_hl_stop(void);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
