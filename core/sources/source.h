/*
 * What a source of counts provides. A source supplies running totals and never sees an event set,
 * which does all the arithmetic. Every operation that returns int records its own failure.
 */
#ifndef SOURCES_SOURCE_H
#define SOURCES_SOURCE_H

#include <papillon.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

#include "system/caches.h"
#include "system/life_cycle.h"

enum {
    MAX_COUNTERS = 256,     /* in one request */
    MULTIPLEXED_TOTALS = 3, /* of a multiplexed counter: count, time enabled, time running */
    MAX_TOTALS = MAX_COUNTERS * MULTIPLEXED_TOTALS,
    UNITS_SIZE = 32,
    SOURCE_UNKNOWN_NAME = 1 /* from find, with no failure recorded */
};

static inline uint32_t totals_per_counter(bool multiplexed)
{
    return multiplexed ? MULTIPLEXED_TOTALS : 1;
}

struct sampled_counter;
struct source;
struct wanted_counter;

/* What makes a real number of an event's parts, in the place of their sum. */
struct combination {
    /* Gets each part's count over the interval, and gives NaN for no value. Safe in a handler. */
    double (*evaluate)(const int64_t *parts);
    bool adds_up; /* the value over two intervals is the sum of their values */

    /*
     * These three replace evaluate for an event whose kind shows only while it is counted. The
     * first may give the address of a copy, so it is called only for a value that the program gets.
     */
    int64_t (*evaluate_bits)(const struct wanted_counter *first, const int64_t *parts);
    int64_t (*accumulate)(const struct wanted_counter *first, int64_t before, int64_t gain);
    /* NULL if it has turned out a total of whole numbers, in its first part. Safe in a handler. */
    const char *(*why_no_total)(const struct wanted_counter *first);
};

/* A native event is the sum of its parts, each a counter. Most have one. */
struct source_event {
    const struct source *source; /* that counts the parts; find may name another than itself */
    int component;               /* filled in by the registry */
    void *encoding;              /* the source's own form of each part, end to end, from malloc */
    char *canonical_name;        /* the same for every spelling, from malloc */
    uint32_t part_count;
    uint32_t part_size;
    uint32_t level_parts; /* so many of a combination's last parts are levels, even if it is none */
    bool parts_alternate; /* each is for one kind of core, so one of them counts at a time */
    bool has_leader;      /* the first part lets the others count, and is no term of the sum */
    bool is_level;        /* it tells how much there is now, and is no running total */
    bool is_real;         /* its value holds the bits of a double */
    bool is_estimate;
    bool is_polled;   /* a period cannot wake the thread, although its source has_periods */
    bool is_writable; /* PAPI_write passes its value to the source */
    /* Of a real event, unless that is a level whose one part holds the double's bits. */
    const struct combination *combination;
    int kind;  /* PAPILLON_KIND_* */
    int scope; /* PAPILLON_SCOPE_* */
    const char *description;
    double scale;           /* turns the sum into its units, or is 0 */
    char units[UNITS_SIZE]; /* "" for a plain count */
};

static inline void source_event_free(const struct source_event *event)
{
    free(event->encoding);
    free(event->canonical_name);
}

struct listed_event {
    const char *name;
    const char *description; /* lives as long as the process */
    bool is_unit_mask;       /* of the latest event that was not one */
    bool needs_core_pmu;
};

/* Any result but PAPI_OK ends the listing and becomes its result. */
typedef int event_visitor(const struct listed_event *event, void *context);

struct wanted_counter {
    const struct source *source;
    const void *encoding;
    const char *label;  /* the name by which the program asked for it, for messages */
    const char *advice; /* what to use instead if its event does not fit, or NULL */
    double scale;       /* of the sum that it belongs to, or 0 */
    /* What gives its event from weighted sums, its operands. NULL if the event is one sum. */
    const struct formula_program *formula;
    const struct combination *combination;
    uint32_t core_types; /* if nonzero, it is one of so many parts in a row that alternate */
    uint32_t period;     /* if nonzero, WAKEUP_SIGNAL goes to the starting thread once in each */
    int32_t weight;      /* in the sum that gives its event; of no interest to a source */
    bool is_level;
    bool is_real;
    bool is_polled;
    bool is_writable;
    bool begins_operand;
    bool begins_event; /* the counters of one event take their turns together */
};

/* Whose work counts, and in which modes. */
struct scope {
    int domain;
    int granularity;
};

/* Whom a request counts. All zero, that is the thread which starts it, on any CPU. */
struct target {
    int32_t thread; /* the kernel's id */
    int32_t cpu;
    bool has_cpu;
    bool inherits;       /* what the thread creates while the lease exists counts too */
    bool waits_for_exec; /* nothing counts before the thread's next exec */
};

struct request {
    struct wanted_counter *counters;
    uint32_t count;
    struct scope scope;
    struct target target;
    bool multiplexed;
    /* The program can do without it, so it neither waits for long nor takes most descriptors. */
    bool is_dispensable;
    /* Its values are stored as the events were described beforehand, and are added up. */
    bool is_for_regions;
    /*
     * The lease shares no counter, begins suspended, and is paused at each stop. Its totals and
     * periods begin together at 0, and go on from where they were at the next start.
     */
    bool can_suspend;
};

/* Whether other threads count than the one which starts the request. They may outlive that one. */
static inline bool target_is_remote(const struct target *target)
{
    return target->thread || target->inherits;
}

/* Whether it counts all that runs on a CPU. An attached request counts its thread regardless. */
static inline bool request_counts_cpu(const struct request *request)
{
    return request->scope.granularity == PAPI_GRN_SYS && !request->target.thread;
}

/* Whether it counts every thread of this process: those that exist, will exist and have ended. */
static inline bool request_counts_process(const struct request *request)
{
    return request->scope.granularity == PAPI_GRN_PROC;
}

/* For a source of threads' events: refuses the options that cannot go with counting the process. */
int request_check_process(const struct request *request);

/* Whether threads count that go on working while the starting thread is in the library. */
static inline bool request_counts_others(const struct request *request)
{
    return target_is_remote(&request->target) || request_counts_cpu(request) ||
           request_counts_process(request);
}

static inline size_t request_total_count(const struct request *request)
{
    return (size_t)request->count * totals_per_counter(request->multiplexed);
}

struct lease;

struct lease_operations {
    void (*pause)(struct lease *lease);
    /* Holds or resumes the counts of a request that can_suspend. Safe in a signal handler. */
    void (*suspend)(struct lease *lease, bool suspended);
    int (*explain_loss)(const struct lease *lease);
    /* Frees the lease. Any thread may do so. */
    void (*release)(struct lease *lease);
};

/* A hold on the counters of one request. A source extends it with its own members. */
struct lease {
    /*
     * Takes a total per counter; if multiplexed, all times enabled and then all times running
     * follow, which are both 0 for a counter that never waits. Stores each less its origin, which
     * saves the holder a second loop. A level is stored as it is.
     *
     * Works from any thread and in a signal handler. Returns false if counting was interrupted;
     * explain_loss then records why.
     */
    bool (*snapshot)(struct lease *lease, const uint64_t *origin, uint64_t *counts);
    /* The token of the thread that may start again without acquire, or 0. */
    _Atomic uintptr_t ready_for;
    /* Kept by the holder. While it is false, the source may take the counters back. */
    atomic_bool running;
    /* Whether the holder must call pause when it stops. */
    atomic_bool needs_pause;
    /* Whether a snapshot blocks interruptions, which several in a row then need to do only once. */
    bool blocks_interruptions;
    const struct lease_operations *operations;
};

/* Tells the source that the holder has stopped. */
static inline void lease_stop(struct lease *lease)
{
    lease->running = false;
    if (lease->needs_pause)
        lease->operations->pause(lease);
}

static inline void lease_suspend(struct lease *lease, bool suspended)
{
    lease->operations->suspend(lease, suspended);
}

static inline int lease_explain_loss(const struct lease *lease)
{
    return lease->operations->explain_loss(lease);
}

/* The lease may be NULL. */
static inline void lease_release(struct lease *lease)
{
    if (lease)
        lease->operations->release(lease);
}

/* Records the loss of a lease that was running when the process forked. */
int lease_refuse_inherited(void);
/* The same for one whose descriptors the program closed. */
int lease_refuse_closed(void);

/*
 * Origins that make a snapshot give the totals themselves. The first is for one that begins an
 * interval, and tells a lease with several sources to read the CPU's last.
 */
extern __attribute__((visibility("hidden"))) const uint64_t opening_origin[MAX_TOTALS + 1];
#define closing_origin (opening_origin + 1)

/* The caches and the data TLB that a source counts in, where they are not the machine's. */
struct memory_model {
    struct host_cache caches[MAX_HOST_CACHES];
    size_t cache_count;
    PAPI_mh_tlb_info_t tlb;
};

/* The members up to list are required, and check and acquire if it counts any event itself. */
struct source {
    /* Of its component, which several sources may share. */
    const char *name;
    /* Fills in what is constant of that component, where it differs from the defaults. */
    void (*introduce)(const struct source *self, PAPI_component_info_t *info);
    /*
     * These two run under the library's lock. The name comes without "COMPONENT:::", and may be
     * meant for any component, so find turns down one of a foreign shape at no cost. A component
     * that cannot work here fails its listing, and that failure is its reason.
     */
    int (*find)(const struct source *self, const char *name, struct source_event *event);
    int (*list)(const struct source *self, event_visitor *visit, void *context);
    /* Would the request count if it were alone? Its first known_good counters do. */
    int (*check)(const struct request *request, uint32_t known_good);
    /* Gets all the counters for the calling thread, or none. Reuses *lease unless it is NULL. */
    int (*acquire)(const struct request *request, struct lease **lease);

    /* Sets what a writable counter tells of. A real value comes as its bits. */
    int (*write)(const struct wanted_counter *counter, int64_t value);
    /*
     * After this has passed, write cannot fail. A source without it may have only levels that are
     * writable, since a write is undone by writing the earlier reading.
     */
    int (*check_write)(const struct wanted_counter *counter, int64_t value);
    /* As component_load. */
    int (*load)(void);
    /* Whether listing starts a driver, which a mere misspelling must not do. */
    bool is_slow_to_list;
    /* Where events come and go: a number that differs after each change. */
    uint64_t (*count_changes)(void);
    /* There too: as find, for a name that came with "COMPONENT:::" and may be defined later. */
    int (*anticipate)(const char *name, struct source_event *event);
    /* Whether, in a simulated process, it would measure the simulator along with the program. */
    bool includes_simulator;
    /* As sources_count_so_far. */
    bool (*count_so_far)(const struct wanted_counter *counter, uint64_t *count);
    /* Whether a counter's period wakes the thread. If not, a timer must watch it. */
    bool has_periods;
    /*
     * For a source whose counters the kernel can sample: describes the request's only one. It sets
     * the weight to 0 if that counts nothing here.
     */
    int (*describe_for_sampling)(const struct request *request, struct sampled_counter *counter);
    /* Under the library's lock. */
    int (*initialise)(void);
    /* Closes what the calling thread holds for leases that are not running. */
    void (*release_idle)(void);
    const struct life_part *life;

    /* For a source that only some processes have: whether this one does, and what others get. */
    bool (*is_present)(void);
    const char *prefix; /* of its events' names */
    const char *absence;
    /* For one that changes what other sources would measure: may it keep that counter? */
    int (*tolerate)(const struct wanted_counter *counter);

    /* For a source of the CPU's events. */
    const char *own_presets; /* a table of presets that is this source's, and no CPU's */
    /*
     * The name of the table of presets, which need not exist, or "". A hybrid CPU has one for each
     * kind of core, with spaces between them. Under the library's lock.
     */
    const char *(*cpu_model)(void);
    int (*count_counters)(void);
    /* Fills in the PMU and user-space reads, and records why the latter do not work. */
    void (*describe_cpu)(papillon_machine_t *machine);
    bool (*describe_memory)(struct memory_model *model);
};

#endif
