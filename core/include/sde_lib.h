/*
 * Software-defined events: a library exposes its own counters, and any user of PAPI reads them as
 * "sde:::LIBRARY::NAME". Link with -lsde, which does not need libpapi.
 *
 * Any thread may make these calls. Those that return int give SDE_OK or an error, and with
 * PAPI_VERBOSE set they print its cause. A NULL handle makes a call do nothing.
 */
#ifndef PAPI_SDE_LIB_H
#define PAPI_SDE_LIB_H

#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#define PAPI_SDE_VERSION_NUMBER(major, minor) (((major) << 16) | (minor))
#define PAPI_SDE_VERSION PAPI_SDE_VERSION_NUMBER(1, 0)

/* A mode is one of each pair: whether PAPI_write sets it, and whether it is a total or a level. */
#define PAPI_SDE_RO 0x00
#define PAPI_SDE_RW 0x01
#define PAPI_SDE_DELTA 0x00
#define PAPI_SDE_INSTANT 0x10

#define PAPI_SDE_long_long 0x0
#define PAPI_SDE_int 0x1
#define PAPI_SDE_double 0x2
#define PAPI_SDE_float 0x3

/* What a group makes of its members. */
#define PAPI_SDE_SUM 0x0
#define PAPI_SDE_MAX 0x1
#define PAPI_SDE_MIN 0x2

#define SDE_OK 0
#define SDE_EINVAL (-1)
#define SDE_ENOMEM (-2)
#define SDE_ECMP (-4)
#define SDE_ENOEVNT (-7)
#define SDE_EMISC (-14)

/* Older names of functions, and of the members that point to them. */
#define papi_sde_register_fp_counter papi_sde_register_counter_cb
#define papi_sde_destroy_counter papi_sde_unregister_counter
#define papi_sde_destroy_counting_set papi_sde_unregister_counter
#define register_fp_counter register_counter_cb
#define destroy_counter unregister_counter
#define destroy_counting_set unregister_counter

/* These convert a value that PAPI has read. A float arrives as a double. */
#define GET_DOUBLE_SDE(value) (*(papi_sde_bits_of_double_t *)&(value))
#define GET_FLOAT_SDE(value) ((float)GET_DOUBLE_SDE(value))
/* NOLINTNEXTLINE(bugprone-macro-parentheses,performance-no-int-to-ptr) */
#define GET_SDE_RECORDER_ADDRESS(value, type) ((type *)(intptr_t)(value))

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

typedef double papi_sde_bits_of_double_t __attribute__((__may_alias__));
typedef void *papi_handle_t;
/* Gives a counter's value. That of a real counter is its bits. */
typedef long long (*papi_sde_fptr_t)(void *argument);
typedef int (*papi_sde_cmpr_fptr_t)(void *);

/* A counting set is read as a list of these. The reader frees each, and its ptr. */
typedef struct cset_list_object_s {
    uint32_t count;
    uint32_t type_id;
    size_t type_size;
    void *ptr;
    struct cset_list_object_s *next;
} cset_list_object_t;

/* Gives the same handle for the same name, or NULL if it fails. */
papi_handle_t papi_sde_init(const char *library);
/* Unregisters all of the library's events. */
int papi_sde_shutdown(papi_handle_t library);

/* A name that is registered already keeps its first meaning, and that is no error. */
int papi_sde_register_counter(papi_handle_t library, const char *name, int mode, int type,
                              void *variable);
int papi_sde_register_counter_cb(papi_handle_t library, const char *name, int mode, int type,
                                 papi_sde_fptr_t callback, void *argument);
/* May read the counter a last time. Once it returns, nothing uses the variable or the callback. */
int papi_sde_unregister_counter(papi_handle_t library, const char *name);
int papi_sde_describe_counter(papi_handle_t library, const char *name, const char *description);
/* The first member creates the group, which is an event too. */
int papi_sde_add_counter_to_group(papi_handle_t library, const char *name, const char *group,
                                  uint32_t operation);

/* A counter that libsde keeps. Its increments take no lock, and work in a signal handler. */
int papi_sde_create_counter(papi_handle_t library, const char *name, int mode, void **counter);
int papi_sde_inc_counter(void *counter, long long increment);
int papi_sde_reset_counter(void *counter);
/* Of a counter, a recorder or a counting set. NULL if the name is not registered. */
void *papi_sde_get_counter_handle(papi_handle_t library, const char *name);

/* A series of values. It adds NAME:CNT and, with an order, :MIN, :Q1, :MED, :Q3 and :MAX. */
int papi_sde_create_recorder(papi_handle_t library, const char *name, size_t size,
                             int (*order)(const void *left, const void *right), void **recorder);
int papi_sde_record(void *recorder, size_t size, const void *value);
int papi_sde_reset_recorder(void *recorder);
int papi_sde_compare_long_long(const void *left, const void *right);
int papi_sde_compare_int(const void *left, const void *right);
int papi_sde_compare_double(const void *left, const void *right);
int papi_sde_compare_float(const void *left, const void *right);

/* A multiset. Elements are the same if their types and their first key_size bytes are. */
int papi_sde_create_counting_set(papi_handle_t library, const char *name, void **set);
int papi_sde_counting_set_insert(void *set, size_t size, size_t key_size, const void *element,
                                 uint32_t type_id);
int papi_sde_counting_set_remove(void *set, size_t key_size, const void *element, uint32_t type_id);

typedef struct papi_sde_fptr_struct_s {
    papi_handle_t (*init)(const char *);
    int (*shutdown)(papi_handle_t);
    int (*register_counter)(papi_handle_t, const char *, int, int, void *);
    int (*register_counter_cb)(papi_handle_t, const char *, int, int, papi_sde_fptr_t, void *);
    int (*unregister_counter)(papi_handle_t, const char *);
    int (*describe_counter)(papi_handle_t, const char *, const char *);
    int (*add_counter_to_group)(papi_handle_t, const char *, const char *, uint32_t);
    int (*create_counter)(papi_handle_t, const char *, int, void **);
    int (*inc_counter)(void *, long long);
    int (*create_recorder)(papi_handle_t, const char *, size_t, int (*)(const void *, const void *),
                           void **);
    int (*create_counting_set)(papi_handle_t, const char *, void **);
    int (*counting_set_insert)(void *, size_t, size_t, const void *, uint32_t);
    int (*counting_set_remove)(void *, size_t, const void *, uint32_t);
    int (*record)(void *, size_t, const void *);
    int (*reset_recorder)(void *);
    int (*reset_counter)(void *);
    void *(*get_counter_handle)(papi_handle_t, const char *);
} papi_sde_fptr_struct_t;

#define POPULATE_SDE_FPTR_STRUCT(functions)                                                        \
    do {                                                                                           \
        const papi_sde_fptr_struct_t papi_sde_all_ = {papi_sde_init,                               \
                                                      papi_sde_shutdown,                           \
                                                      papi_sde_register_counter,                   \
                                                      papi_sde_register_counter_cb,                \
                                                      papi_sde_unregister_counter,                 \
                                                      papi_sde_describe_counter,                   \
                                                      papi_sde_add_counter_to_group,               \
                                                      papi_sde_create_counter,                     \
                                                      papi_sde_inc_counter,                        \
                                                      papi_sde_create_recorder,                    \
                                                      papi_sde_create_counting_set,                \
                                                      papi_sde_counting_set_insert,                \
                                                      papi_sde_counting_set_remove,                \
                                                      papi_sde_record,                             \
                                                      papi_sde_reset_recorder,                     \
                                                      papi_sde_reset_counter,                      \
                                                      papi_sde_get_counter_handle};                \
        (functions) = papi_sde_all_;                                                               \
    } while (0)

/* A library may define this. `papi_native_avail -sde` calls it to have the events registered. */
papi_handle_t papi_sde_hook_list_events(papi_sde_fptr_struct_t *functions);

/* The first call sets these from PAPI_VERBOSE and PAPI_DEBUG. */
extern int _sde_be_verbose; /* NOLINT(*-reserved-identifier) */
extern int _sde_debug;      /* NOLINT(*-reserved-identifier) */

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#define SDEDBG(...)                                                                                \
    {                                                                                              \
        if (_sde_debug)                                                                            \
            fprintf(stderr, __VA_ARGS__);                                                          \
    }

__attribute__((__format__(__printf__, 1, 2))) static inline void SDE_ERROR(const char *format, ...)
{
    char cause[512];
    va_list arguments;
    if (!_sde_be_verbose)
        return;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    fprintf(stderr, "libsde: %s\n", cause);
}

#endif
