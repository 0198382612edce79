#include "cli/commands/roofline/findings.h"

#include <fnmatch.h>

#include "cli/commands/roofline/function_kernels.h"
#include "cli/commands/roofline/region_kernels.h"
#include "cli/launch/child.h"
#include "cli/support/basics.h"

#define NO_REGION_COUNTS                                                                           \
    "regions have no flops and bytes, as when the program or a script sets PAPI_EVENTS itself"

static void take_labels(struct roofline *roofline, const struct run *second,
                        const struct counting *counting)
{
    roofline->time_label = roofline->has_regions ? COUNT_MEASURED : COUNT_ESTIMATED;
    roofline->flop_label = counting->is_simulated ? COUNT_SIMULATED : COUNT_MEASURED;
    /* Misses are only a part of the traffic. */
    roofline->byte_label = counting->is_simulated ? COUNT_MODELLED : COUNT_ESTIMATED;
    for (size_t i = 0; !counting->is_simulated && i < counting->event_count; i++) {
        enum count_label *label =
            counting->events[i].measure == FLOPS ? &roofline->flop_label : &roofline->byte_label;
        *label = count_label_weaker(*label, roofline->has_regions ? second->regions.labels[i]
                                                                  : second->counts.events[i].label);
    }
}

static bool warn_of_counters(struct roofline *roofline, const struct counting *counting)
{
    if (counting->is_simulated)
        return true;
    const char *foreign = papillon_pmu_warning();
    return (!foreign || texts_add_once(&roofline->warnings, "%s", foreign)) &&
           texts_add_once(
               &roofline->warnings,
               "The counters tell neither the traffic in L1 nor the vectors' widths, and "
               "their misses leave out write-backs and on some CPUs prefetched lines. "
               "Intensities are therefore too high. --sim has all of these.") &&
           (counting->knows_precision ||
            texts_add_once(&roofline->warnings,
                           "The counters do not tell the precision, so all flops are "
                           "taken for double."));
}

static bool pass_warnings_on(struct roofline *roofline, const struct address_counts *counts)
{
    for (size_t i = 0; i < counts->warnings.count; i++)
        if (!texts_add_once(&roofline->warnings, "%s", counts->warnings.list[i]))
            return false;
    return true;
}

static bool warn_of_remote_work(struct roofline *roofline, const struct address_counts *counts)
{
    for (size_t i = 0; i < counts->process_count; i++) {
        const char *name = counts->processes[i].name;
        if (fnmatch("@(ssh|rsh|srun|aprun|jsrun|blaunch|qrsh)", name, FNM_EXTMATCH) == 0)
            return texts_add_once(&roofline->warnings,
                                  "What %s started is left out, since it does not descend from the "
                                  "command. Start all ranks on this host, with mpirun.",
                                  name);
    }
    return true;
}

static bool add_kernels(struct roofline *roofline, const struct run *plain,
                        const struct timeline *timeline, const struct run *second,
                        const struct counting *counting)
{
    if (roofline->has_regions && regions_are_counted(&second->regions, counting))
        return region_kernels_add(roofline, &plain->regions, &second->regions, counting);
    if (roofline->has_regions) {
        if (plain->counts.events[0].cause || second->counts.event_count == 0)
            return REFUSE("the second run's " NO_REGION_COUNTS ". Leave that out, or try "
                          "--functions.");
        roofline->has_regions = false;
        if (!texts_add_once(&roofline->warnings,
                            "The kernels are functions, because the " NO_REGION_COUNTS "."))
            return false;
    }
    return pass_warnings_on(roofline, &plain->counts) &&
           pass_warnings_on(roofline, &second->counts) &&
           function_kernels_add(roofline, &plain->counts, timeline, &second->counts, counting);
}

bool find_kernels(struct roofline *roofline, const struct run *plain,
                  const struct timeline *timeline, const struct run *second,
                  const struct counting *counting)
{
    roofline->seconds = plain->counts.run.seconds;
    roofline->second_status = second->counts.run.status;
    roofline->is_simulated = counting->is_simulated;
    if (roofline->second_status &&
        !texts_add_once(
            &roofline->warnings,
            "The two runs differ, so rates may be wrong: the first ended with status 0, "
            "and the second with %d.",
            child_exit_code(roofline->second_status)))
        return false;
    if (!warn_of_remote_work(roofline, &plain->counts) ||
        !add_kernels(roofline, plain, timeline, second, counting))
        return false;
    take_labels(roofline, second, counting);
    return warn_of_counters(roofline, counting);
}
