/* The value of a metric, from whichever counts there are. */
#ifndef CLI_METRICS_VALUE_H
#define CLI_METRICS_VALUE_H

#include "cli/metrics/descriptor.h"
#include "cli/metrics/group.h"

struct named_count {
    const char *event;
    const papillon_event_t *descriptor;
    double value; /* NAN if it is not known */
    enum count_label label;
};

enum metric_state {
    METRIC_KNOWN,
    METRIC_LACKS_EVENT,
    METRIC_DIVIDES_BY_ZERO,
    METRIC_OVERFLOWS,
    METRIC_IS_RATE_OF_LEVEL,
    METRIC_MIXES_CLOCKS /* simulated counts, and time that the simulator has stretched */
};

struct metric_value {
    enum metric_state state;
    double value;           /* NAN unless it is known */
    enum count_label label; /* of its weakest input */
    const char *lacking;    /* the first event that it lacks, or NULL; it lives with the group */
    const char *left_out;   /* likewise, the first optional event that it took for 0 */
};

/* A metric, and the modifiers that all its events must have, such as ":k". */
struct metric_use {
    const struct metric_group *group;
    const struct metric *metric;
    const char *modifiers; /* or ""; it lives with a descriptor */
};

/* Chooses no modifiers if the counts allow, and otherwise the first with which none is lacking. */
struct metric_use metric_use_for(const struct metric_group *group, const struct metric *metric,
                                 const struct named_count *counts, size_t count);

/* The seconds are those of the wall clock. This is safe in any thread, and allocates nothing. */
struct metric_value metric_evaluate(const struct metric_use *use, const struct named_count *counts,
                                    size_t count, double seconds);

/* Whether the events allow the metric at all, whatever their values. */
bool metric_is_possible(struct metric_value value);

enum { METRIC_TEXT_SIZE = 256 };

/* Why a value is not known, such as "needs PAPI_TOT_CYC". Returns the text. */
const char *metric_explain(struct metric_value value, char text[METRIC_TEXT_SIZE]);
/* Such as "from events with :k" or "without sim::L3_WRITE_BACKS", or "". Returns the text. */
const char *metric_explain_inputs(const char *modifiers, struct metric_value value,
                                  char text[METRIC_TEXT_SIZE]);

#endif
