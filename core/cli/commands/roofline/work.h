/* A kernel's flops and bytes, and the events that they are made of. */
#ifndef CLI_ROOFLINE_WORK_H
#define CLI_ROOFLINE_WORK_H

#include "cli/profiling/address_counts.h"

enum measure {
    INSTRUCTIONS,
    FP_INSTRUCTIONS,
    DIVISIONS, /* and square roots */
    FMA_FLOPS,
    ACCESSES,
    ACCESSED_BYTES,
    BYTES_BEYOND_L1,
    BYTES_BEYOND_L2,
    BYTES_BEYOND_L3,
    MEASURES,
    FLOPS = MEASURES
};

enum { COUNTED_CACHES = MEASURES - BYTES_BEYOND_L1 };

struct work {
    double flops[FLOP_PRECISIONS][FLOP_WIDTHS]; /* all under "scalar" if the widths are unknown */
    bool knows_widths;
    double measures[MEASURES]; /* NAN for what is not counted */
};

struct work_event {
    const char *name;
    enum measure measure;
    enum flop_precision precision; /* of flops */
    enum flop_width width;
};

/* How the second run counts. */
struct counting {
    bool is_simulated;
    bool needs_multiplexing;
    bool knows_precision;
    struct work_event events[MAX_PROFILED_EVENTS];
    size_t event_count;
    uint64_t line_bytes[COUNTED_CACHES];
};

/* No work, as far as the events tell. */
struct work work_none(const struct counting *counting);
void work_add(struct work *work, const struct counting *counting, size_t event, double count);
double work_flops(const struct work *work);
/* The position of the first event that has this measure, or the number of events. */
size_t counting_find(const struct counting *counting, enum measure measure);

#endif
