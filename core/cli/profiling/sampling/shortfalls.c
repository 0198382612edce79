#include "cli/profiling/sampling/shortfalls.h"

#include <inttypes.h>
#include <math.h>

/* Less than this share is not worth a warning, nor is less than these few samples' worth. */
static const double notable_share = 0.1;
enum { NOTABLE_SAMPLES = 20 };
/* The kernel tells user mode from its own only at its ticks, which may be this far apart. */
static const double tick_seconds = 0.01;

static const char *plural(uint64_t count, const char *ending)
{
    return count == 1 ? "" : ending;
}

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

static double kernel_share(const struct recording *recording)
{
    const double system = seconds_of(recording->usage.ru_stime);
    return system > 0 ? system / (system + seconds_of(recording->usage.ru_utime)) : 0;
}

/* The kernel tells of a loss with the next record that fits, and at the end none follows. */
static bool has_ended_full(const struct samplers *samplers)
{
    for (size_t i = 0; i < samplers->cpu_count; i++)
        if (samplers->rings[i].was_full)
            return true;
    return false;
}

/* Where the kernel has not said whose records it lost, they are shared out among the parts. */
static void share_losses(struct recording *recording)
{
    const struct parts *parts = &recording->parts;
    uint64_t samples = 0;
    for (size_t i = 0; i < parts->count; i++)
        samples += parts->each[i].samples;
    for (struct part *part = parts->each; samples && part < parts->each + parts->count; part++)
        part->totals.lost = (uint64_t)llround((double)recording->lost_records *
                                              (double)part->samples / (double)samples);
}

/* Some kernels count as lost the ticks that a late timer has skipped, which no buffer dropped. */
static void leave_out_skipped_ticks(struct recording *recording)
{
    const struct parts *parts = &recording->parts;
    for (struct part *part = parts->each; part < parts->each + parts->count; part++)
        if (part_is_clock(part) && part->totals.lost > recording->lost_records)
            part->totals.lost = recording->lost_records;
}

/* A thread leaves less than a period unsampled on each CPU. */
static bool is_due_to_short_threads(const struct recording *recording, double missed, double period)
{
    return missed <= (double)recording->processes.thread_total *
                         (double)recording->samplers.cpu_count * period;
}

/* What passes between an overflow and its interrupt is in the count, but in no sample's period. */
static bool is_late(const struct recording *recording, const struct part *part)
{
    const double missed = (double)part->totals.count - (double)part->sampled_count;
    return part_needs_counter(part) && part->samples >= NOTABLE_SAMPLES && !part->totals.lost &&
           !part->throttlings && !recording->has_untold_losses &&
           missed > notable_share * (double)part->totals.count &&
           !is_due_to_short_threads(recording, missed, (double)part->longest_period);
}

void shortfalls_assess(struct recording *recording)
{
    const bool has_final_losses = has_ended_full(&recording->samplers);
    if (!recording->samplers.reads_losses) {
        recording->has_untold_losses = has_final_losses;
        share_losses(recording);
    } else if (!has_final_losses) {
        leave_out_skipped_ticks(recording);
    }
    for (size_t i = 0; i < recording->parts.count; i++)
        recording->parts.each[i].is_late = is_late(recording, &recording->parts.each[i]);
}

static bool warn_of_lost_samples(const struct recording *recording, uint32_t index)
{
    const struct profiled_event *event = &recording->counts->events[index];
    return !event->lost_samples ||
           texts_add(&recording->counts->warnings,
                     "%" PRIu64 " of the %" PRIu64 " samples of %s were lost, because "
                     "they came faster than they were read, so its counts are too low. "
                     "Sample less often, or raise `ulimit -l` for larger buffers.",
                     event->lost_samples, event->samples + event->lost_samples, event->name);
}

static bool warn_of_lost_mappings(const struct recording *recording)
{
    static const char effect[] = "so some samples may have no name, or a wrong one";
    const uint64_t lost = recording->samplers.lost_tracking_records;
    if (lost)
        return texts_add(&recording->counts->warnings,
                         "The kernel lost %" PRIu64 " record%s of libraries, threads and "
                         "processes, %s.",
                         lost, plural(lost, "s"), effect);
    if (recording->has_untold_losses)
        return texts_add(&recording->counts->warnings,
                         "A buffer was full at the end, and this kernel does not tell "
                         "how many records it then lost. Counts may be too low.");
    const bool has_mixed_losses =
        recording->samplers.is_part_the_tracker
            ? recording->parts.each[0].totals.lost
            : !recording->samplers.reads_losses && recording->lost_records;
    return !has_mixed_losses ||
           texts_add(&recording->counts->warnings,
                     "Records of libraries and processes may be among those lost, %s.", effect);
}

/* An event's parts, added up with their weights. */
struct event_sums {
    double counted, sampled; /* the second includes what the lost samples stood for */
    double uncertainty;      /* of the first */
    double usual_period, longest_period;
    uint64_t throttlings;
    bool is_late;
    bool is_blind_to_kernel;
};

/* A clock runs in every mode, and its samples are then dropped by mode. */
static double count_in_sampled_modes(const struct recording *recording, const struct part *part)
{
    const struct perf_event_attr *attr = &part->counter.attr;
    const double share = (attr->exclude_kernel ? 0 : kernel_share(recording)) +
                         (attr->exclude_user ? 0 : 1 - kernel_share(recording));
    return (double)part->totals.count * (part_is_clock(part) ? share : 1);
}

/* The ticks are samples too. This is three standard deviations of theirs, and a tick at each end.
 */
static double uncertainty_of_modes(const struct recording *recording, const struct part *part)
{
    const struct perf_event_attr *attr = &part->counter.attr;
    if (!part_is_clock(part) || attr->exclude_kernel == attr->exclude_user)
        return 0;
    const double tick = 1e9 * tick_seconds, share = kernel_share(recording);
    return tick * (2 + 3 * sqrt((double)part->totals.count / tick * share * (1 - share)));
}

/* In frequency mode, it is the one that gives the rate, which a short run never reaches. */
static double usual_period(const struct part *part)
{
    const struct perf_event_attr *attr = &part->counter.attr;
    const double samples = (double)part->totals.wanted / 1e9 * (double)attr->sample_freq;
    return attr->freq ? (double)part->totals.count / fmax(samples, 1) : (double)attr->sample_period;
}

static struct event_sums sums_of(const struct recording *recording, uint32_t event)
{
    const struct parts *parts = &recording->parts;
    struct event_sums sums = {0};
    for (const struct part *part = parts->each; part < parts->each + parts->count; part++) {
        if (part->event != event)
            continue;
        const double weight = part->counter.weight / part_coverage(part);
        sums.counted += weight * count_in_sampled_modes(recording, part);
        sums.uncertainty += weight * uncertainty_of_modes(recording, part);
        if (part->samples)
            sums.sampled += weight * (double)part->sampled_count *
                            (1 + (double)part->totals.lost / (double)part->samples);
        sums.usual_period = fmax(sums.usual_period, weight * usual_period(part));
        sums.longest_period = fmax(sums.longest_period, weight * (double)part->longest_period);
        sums.throttlings += part->throttlings;
        sums.is_late |= part->is_late;
        sums.is_blind_to_kernel |=
            part->counter.attr.exclude_kernel && (part_is_clock(part) || part_needs_counter(part));
    }
    return sums;
}

/* Compares the samples with what the event's own counters have counted. */
static bool warn_of_unsampled(const struct recording *recording, const char *name,
                              const struct event_sums *sums)
{
    const double missed = sums->counted - sums->sampled;
    if (missed <= notable_share * sums->counted + sums->uncertainty ||
        (!sums->is_late && missed < NOTABLE_SAMPLES * sums->usual_period))
        return true;
    const double percent = 100 * sums->sampled / sums->counted;
    if (sums->is_late || !is_due_to_short_threads(recording, missed, sums->longest_period))
        return texts_add(&recording->counts->warnings,
                         "The samples of %s stand for only %.0f%% of its count, because "
                         "its interrupts came late or not at all, as can happen in a "
                         "virtual machine.%s",
                         name, percent, sums->is_late ? " They were scaled up to the count." : "");
    recording->counts->is_undercounted = true;
    return texts_add(&recording->counts->warnings,
                     "The samples of %s stand for only about %.0f%% of its count, because "
                     "threads and processes were short-lived: %" PRIu64 " of %" PRIu64
                     " got no sample. Sample more often.",
                     name, percent, recording->processes.unsampled_threads,
                     recording->processes.thread_total);
}

static bool warn_of_throttling(const struct recording *recording, const char *name, uint64_t times)
{
    recording->counts->is_undercounted = true;
    return texts_add(&recording->counts->warnings,
                     "The kernel paused %s %" PRIu64 " time%s, because its samples came "
                     "faster than kernel.perf_event_max_sample_rate allows, so its "
                     "counts are too low. Sample less often.",
                     name, times, plural(times, "s"));
}

static bool warn_of_kernel_time(const struct recording *recording)
{
    const double least_seconds = 5 * tick_seconds;
    const double seconds = seconds_of(recording->usage.ru_stime);
    return kernel_share(recording) <
               fmax(notable_share, recording->options->harmless_kernel_share) ||
           seconds < least_seconds ||
           texts_add(&recording->counts->warnings,
                     "The command spent %.0f%% of its CPU time (%.2f s) in the kernel, "
                     "which samples of user mode do not see. Profile page-faults, or "
                     "look at its system calls with `strace -c`.",
                     100 * kernel_share(recording), seconds);
}

static bool warn_of_events(const struct recording *recording)
{
    bool is_blind_to_kernel = false;
    for (uint32_t i = 0; i < recording->counts->event_count; i++) {
        const struct profiled_event *event = &recording->counts->events[i];
        if (event->cause)
            continue;
        const struct event_sums sums = sums_of(recording, i);
        is_blind_to_kernel |= sums.is_blind_to_kernel;
        if (!warn_of_lost_samples(recording, i) ||
            (sums.throttlings && !warn_of_throttling(recording, event->name, sums.throttlings)) ||
            (!sums.throttlings && !recording->has_untold_losses &&
             !warn_of_unsampled(recording, event->name, &sums)))
            return false;
    }
    return !is_blind_to_kernel || warn_of_kernel_time(recording);
}

static bool warn_of_rate(const struct recording *recording)
{
    return !recording->parts.is_rate_capped ||
           texts_add(&recording->counts->warnings,
                     "The rate was lowered to %" PRIu32 " samples a second, the most "
                     "that the kernel allows (kernel.perf_event_max_sample_rate).",
                     recording->parts.rate);
}

static bool warn_of_other_cpus(const struct recording *recording)
{
    const double whole = (double)recording->samplers.whole_time;
    const double missed = whole - (double)recording->samplers.watched_time;
    if (missed <= notable_share * whole)
        return true;
    recording->counts->is_undercounted = true;
    return texts_add(&recording->counts->warnings,
                     "The command spent %.0f%% of its CPU time on CPUs that were not "
                     "sampled. They were not available at its start, or `ulimit -n` or "
                     "`ulimit -l` is too low for them.",
                     100 * missed / whole);
}

static bool warn_of_escapes(const struct recording *recording)
{
    const struct processes *processes = &recording->processes;
    recording->counts->is_undercounted |= processes->escapes > 0;
    return !processes->escapes ||
           texts_add(&recording->counts->warnings,
                     "The work of %s%s is missing, because the kernel does not sample a "
                     "program that is set-user-ID, gains capabilities or cannot be read.",
                     *processes->first_escape ? processes->first_escape : "a program",
                     processes->escapes > 1 ? " and other programs" : "");
}

static bool warn_of_survivors(const struct recording *recording)
{
    return !recording->survivors ||
           texts_add(&recording->counts->warnings,
                     "The command left %zu process%s running, whose later work is "
                     "missing.",
                     recording->survivors, plural(recording->survivors, "es"));
}

bool shortfalls_warn(const struct recording *recording)
{
    return warn_of_events(recording) && warn_of_lost_mappings(recording) &&
           warn_of_rate(recording) && warn_of_other_cpus(recording) && warn_of_escapes(recording) &&
           warn_of_survivors(recording);
}
