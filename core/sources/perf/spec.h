/* What a counter counts, in a form with one spelling, and which counters form a kernel group. */
#ifndef SOURCES_PERF_SPEC_H
#define SOURCES_PERF_SPEC_H

#include <linux/perf_event.h>
#include <sched.h>

#include "sources/source.h"

enum family {
    FAMILY_SOFTWARE, /* one group */
    FAMILY_CORE,     /* one group per core PMU */
    FAMILY_ALONE     /* breakpoints, tracepoints and other PMUs: a group each */
};

enum {
    ANY_CPU = -1,
    CORE_TYPE_TOP_DOWN = INT32_MAX, /* no PMU's: Intel's slots and their metrics group apart */
    EVERY_LEVEL = PAPI_DOM_USER | PAPI_DOM_KERNEL | PAPI_DOM_SUPERVISOR,
};

enum inheritance { INHERITED_BY_NONE, INHERITED_BY_ALL, INHERITED_BY_THREADS };

/* Whose work a core counter counts on a machine that runs virtual ones. With neither, the host's.
 */
enum { SIDE_HOST = 1, SIDE_GUESTS = 2 };

/* Compared byte by byte, so it has no padding. */
struct spec {
    uint64_t config;
    uint64_t config1;      /* or a breakpoint's address */
    uint64_t config2;      /* or its length */
    uint64_t multiplex_id; /* nonzero if multiplexed, and equal in counters that are scheduled
                              together */
    uint64_t private_id;   /* nonzero if private to one lease, and equal in all its counters */
    uint32_t period;       /* between two signals, or 0 */
    int32_t thread;        /* 0 for the caller */
    uint32_t type;
    uint16_t access;    /* of a breakpoint */
    uint8_t sides;      /* SIDE_* */
    uint8_t is_pinned;  /* only in an encoding: it takes no turns in a multiplexed set */
    uint32_t core_type; /* tells the core PMUs of a hybrid CPU apart */
    int32_t cpu;
    uint32_t levels; /* PAPI_DOM_*; in an encoding, 0 leaves them to the set */
    uint8_t family;
    uint8_t system_wide;
    uint8_t inherits; /* enum inheritance */
    uint8_t waits_for_exec;
};

/* An event's name, encoded: a spec that a request has yet to complete. */
struct encoding {
    struct spec spec;
    bool kernel_only;       /* it happens in kernel mode, so it would read 0 in user mode */
    bool is_offline;        /* so are all the cores of its kind */
    uint32_t socket;        /* its place, from 1, in a sum over sockets; or 0 */
    cpu_set_t foreign_cpus; /* those of other kinds of core than its own */
};

/* Fills in a spec for each counter. The ids are addresses in the array. */
void spec_complete(const struct request *request, struct spec *specs);

/* Says what it counts and in which modes, and leaves the rest 0. */
struct perf_event_attr spec_attributes(const struct spec *spec);

/* Makes it count nothing. */
void spec_silence(struct spec *spec);

bool spec_equal(const struct spec *left, const struct spec *right);
bool spec_same_group(const struct spec *left, const struct spec *right);
/* Whether none of the specs before this one belongs in its group. */
bool spec_begins_group(const struct spec *specs, uint32_t index);
/* Whether one can take the hardware that the other needs. */
bool spec_competes(const struct spec *left, const struct spec *right);

/* Such a counter serves one lease, and is disabled while that is stopped. */
static inline bool spec_is_private(const struct spec *spec)
{
    return spec->multiplex_id || spec->private_id;
}

#endif
