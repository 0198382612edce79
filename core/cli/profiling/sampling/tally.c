#include "cli/profiling/sampling/tally.h"

#include <math.h>
#include <stdlib.h>

#include "cli/support/basics.h"

static bool make_room(struct tally *tally, size_t part_count, size_t sites, size_t processes)
{
    return RESERVE(tally->of_sites, tally->site_capacity, sites * part_count) &&
           RESERVE(tally->of_processes, tally->process_capacity, processes * part_count);
}

bool tally_add(struct tally *tally, const struct parts *parts, struct part *part, uint32_t site,
               uint32_t process, uint64_t period)
{
    if (!make_room(tally, parts->count, site + 1, process + 1))
        return false;
    const size_t index = (size_t)(part - parts->each);
    tally->of_sites[site * parts->count + index] += period;
    tally->of_processes[process * parts->count + index] += period;
    part->samples++;
    part->sampled_count += period;
    if (period > part->longest_period)
        part->longest_period = period;
    return true;
}

/* On a hybrid CPU, a moment on one kind of core may be too short for its part to get a turn. */
static bool has_starved(const struct parts *parts, const struct part *part)
{
    enum { NEGLIGIBLE_SHARE = 100 };
    uint64_t longest = 0;
    for (const struct part *other = parts->each; other < parts->each + parts->count; other++)
        if (other->event == part->event && other->totals.wanted > longest)
            longest = other->totals.wanted;
    return part->totals.running == 0 && part->totals.wanted > longest / NEGLIGIBLE_SHARE;
}

static bool describe_event(const struct parts *parts, const struct part *part,
                           struct profiled_event *event)
{
    event->samples += part->samples;
    event->lost_samples += part->totals.lost;
    event->coverage = fmin(event->coverage, part_coverage(part));
    if (part_coverage(part) < 1 || part->is_late)
        event->label = COUNT_SCALED;
    return event->cause || !has_starved(parts, part) ||
           copy_text(&event->cause, "it never got its turn on a counter. Profile fewer events at a "
                                    "time, or stop whatever else holds the counters.");
}

bool tally_publish(struct tally *tally, const struct parts *parts, struct address_counts *counts)
{
    if (!make_room(tally, parts->count, counts->site_count, counts->process_count))
        return false;
    for (size_t i = 0; i < parts->count; i++)
        if (!describe_event(parts, &parts->each[i], &counts->events[parts->each[i].event]))
            return false;
    for (size_t i = 0; i < parts->count; i++) {
        const struct part *part = &parts->each[i];
        if (counts->events[part->event].cause)
            continue;
        const double factor = part_factor(part);
        for (uint32_t site = 0; site < counts->site_count; site++)
            site_values(counts, site)[part->event] +=
                llround(factor * (double)tally->of_sites[site * parts->count + i]);
        for (size_t process = 0; process < counts->process_count; process++)
            counts->processes[process].values[part->event] +=
                llround(factor * (double)tally->of_processes[process * parts->count + i]);
    }
    return true;
}

void tally_free(struct tally *tally)
{
    free(tally->of_sites);
    free(tally->of_processes);
}
