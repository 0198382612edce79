#include "cli/profiling/sampling/parts.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/profiling/sampling/attributes.h"
#include "cli/support/basics.h"
#include "system/files.h"

enum {
    SECOND = 1000000000,
    /* The kernel's timer ticks no faster, whatever period it is given. */
    MAX_CLOCK_RATE = 100000
};

bool part_is_clock(const struct part *part)
{
    const struct perf_event_attr *attr = &part->counter.attr;
    return attr->type == PERF_TYPE_SOFTWARE &&
           (attr->config == PERF_COUNT_SW_TASK_CLOCK || attr->config == PERF_COUNT_SW_CPU_CLOCK);
}

bool part_needs_counter(const struct part *part)
{
    const uint32_t type = part->counter.attr.type;
    return type != PERF_TYPE_SOFTWARE && type != PERF_TYPE_TRACEPOINT &&
           type != PERF_TYPE_BREAKPOINT;
}

bool part_has_rate(const struct part *part)
{
    return part_is_clock(part) || part->counter.attr.freq;
}

bool part_counts_on(const struct part *part, int cpu)
{
    return part->counter.cpu >= 0 ? cpu == part->counter.cpu
                                  : !CPU_ISSET((size_t)cpu, &part->counter.foreign_cpus);
}

double part_coverage(const struct part *part)
{
    /* The time that it wanted is another event's, which the kernel switches a moment apart. */
    const double least_shortfall = 0.02;
    const double running = (double)part->totals.running, wanted = (double)part->totals.wanted;
    return part_needs_counter(part) && running > 0 && running < wanted * (1 - least_shortfall)
               ? running / wanted
               : 1;
}

double part_factor(const struct part *part)
{
    const double lateness =
        part->is_late ? (double)part->totals.count / (double)part->sampled_count : 1;
    return part->counter.weight * lateness / part_coverage(part);
}

static uint32_t highest_rate(void)
{
    const int limit =
        file_read_integer(MAX_CLOCK_RATE, "/proc/sys/kernel/perf_event_max_sample_rate");
    return limit > 0 && limit < MAX_CLOCK_RATE ? (uint32_t)limit : MAX_CLOCK_RATE;
}

static void choose_rate(struct parts *parts, uint64_t wanted)
{
    const uint32_t limit = highest_rate();
    parts->rate = wanted < limit ? (uint32_t)wanted : limit;
    parts->is_rate_capped = wanted > limit;
}

/*
 * Only the CPU's counters get the kernel's frequency mode. For a software event, that mode reports
 * another period than the one which has passed. Such an event has entered the kernel anyway, so a
 * record of each one costs little more.
 */
static void choose_period(struct parts *parts, struct part *part,
                          const struct sampling_options *options)
{
    struct perf_event_attr *attr = &part->counter.attr;
    const uint32_t rate = options->rate ? options->rate : DEFAULT_SAMPLE_RATE;
    if (part_is_clock(part)) {
        choose_rate(parts, options->period ? (SECOND - 1) / options->period + 1 : rate);
        attr->sample_period =
            options->period && !parts->is_rate_capped ? options->period : SECOND / parts->rate;
    } else if (options->period || !part_needs_counter(part)) {
        attr->sample_period = options->period ? options->period : 1;
    } else {
        choose_rate(parts, rate);
        attr->freq = 1;
        attr->sample_freq = parts->rate;
    }
}

static bool can_take_samples(const struct part *part)
{
    struct perf_event_attr attr = part->counter.attr;
    attr.enable_on_exec = 0;
    const int fd = attributes_open(&attr, 0, part->counter.cpu);
    if (fd >= 0)
        return close(fd), true;
    if (errno == EOPNOTSUPP || errno == EINVAL)
        return REFUSE("its counter cannot interrupt here, so it takes no samples. Profile "
                      "task-clock, or count it with `papi stat`.");
    return REFUSE("the kernel answered \"%s\". `papi doctor` may tell more.", strerror(errno));
}

bool parts_add_event(struct parts *parts, const char *name, uint32_t event,
                     const struct sampling_options *options)
{
    if (options->period > INT64_MAX)
        return REFUSE("the period must be below 2^63.");
    struct sampled_counter *counters;
    size_t count;
    if (sampler_find_counters(name, &counters, &count) != PAPI_OK)
        return false;
    bool works = RESERVE(parts->each, parts->capacity, parts->count + count);
    for (size_t i = 0; i < count && works; i++) {
        struct part *part = &parts->each[parts->count + i];
        *part = (struct part){.counter = counters[i], .event = event};
        choose_period(parts, part, options);
        part->longest_period = part->counter.attr.freq ? 1 : part->counter.attr.sample_period;
        attributes_of_sampler(&part->counter);
        works = can_take_samples(part);
    }
    free(counters);
    parts->count += works ? count : 0;
    return works;
}
