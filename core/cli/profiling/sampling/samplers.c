#include "cli/profiling/sampling/samplers.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "cli/profiling/sampling/allowances.h"
#include "cli/profiling/sampling/attributes.h"
#include "cli/support/basics.h"

/* The functions here that return int give 0 or an errno. */

static int open_on_cpu(const struct samplers *samplers, struct watched_cpu *cpu,
                       struct perf_event_attr *tracking, pid_t child)
{
    const struct parts *parts = samplers->parts;
    cpu->tracker = -1;
    if (!(cpu->samplers = calloc(parts->count, sizeof *cpu->samplers)))
        return ENOMEM;
    for (size_t i = 0; i < parts->count; i++)
        cpu->samplers[i].fd = -1;
    if ((cpu->tracker = attributes_open(tracking, child, cpu->number)) < 0)
        return errno;
    for (size_t i = 0; i < parts->count; i++) {
        struct sampler *sampler = &cpu->samplers[i];
        if (!part_counts_on(&parts->each[i], cpu->number))
            continue;
        sampler->fd = samplers->is_part_the_tracker
                          ? cpu->tracker
                          : attributes_open(&parts->each[i].counter.attr, child, cpu->number);
        if (sampler->fd < 0 || ioctl(sampler->fd, PERF_EVENT_IOC_ID, &sampler->id) != 0)
            return errno;
    }
    return 0;
}

static bool has_own_descriptor(const struct watched_cpu *cpu, size_t part)
{
    return cpu->samplers && cpu->samplers[part].fd >= 0 && cpu->samplers[part].fd != cpu->tracker;
}

/*
 * Every new thread gets a copy of each counter, so a lone part does the tracking itself. The price
 * is that its lost samples cannot be told from lost mappings, which suits one that seldom loses
 * any.
 */
static bool can_part_track(const struct parts *parts)
{
    const struct sampled_counter *counter = &parts->each[0].counter;
    return parts->count == 1 && part_has_rate(&parts->each[0]) && counter->cpu < 0 &&
           CPU_COUNT(&counter->foreign_cpus) == 0;
}

/* Enough for a few seconds of samples at a rate, and some tens of milliseconds at a period. */
static size_t wanted_pages(const struct parts *parts)
{
    enum { AT_A_RATE = 512 << 10, AT_A_PERIOD = 4 << 20 };
    size_t bytes = AT_A_RATE;
    for (const struct part *part = parts->each; part < parts->each + parts->count; part++)
        if (!part_has_rate(part))
            bytes = AT_A_PERIOD;
    return bytes / (size_t)getpagesize();
}

/* Ranks that are each bound to a core would otherwise all lock memory for every other core. */
static size_t pages_on(const struct watched_cpu *cpu, size_t pages)
{
    enum { PAGES_ELSEWHERE = 4 };
    return cpu->is_likely || pages < PAGES_ELSEWHERE ? pages : PAGES_ELSEWHERE;
}

static size_t locked_pages(const struct samplers *samplers, size_t pages)
{
    size_t total = 0;
    for (size_t i = 0; i < samplers->cpu_count; i++)
        total += 1 + pages_on(&samplers->cpus[i], pages);
    return total;
}

static int map_all(struct samplers *samplers, size_t pages)
{
    for (size_t i = 0; i < samplers->cpu_count; i++) {
        const struct watched_cpu *cpu = &samplers->cpus[i];
        if (!ring_map(&samplers->rings[i], cpu->tracker, pages_on(cpu, pages))) {
            const int failure = errno;
            while (i-- > 0)
                ring_unmap(&samplers->rings[i]);
            /* That is the kernel's word for too much locked memory. */
            return failure == EPERM ? ENOBUFS : failure;
        }
    }
    return 0;
}

static int map_largest(struct samplers *samplers)
{
    const size_t allowed = allowance_of_locked_pages();
    size_t pages = wanted_pages(samplers->parts);
    while (pages > 1 && locked_pages(samplers, pages) > allowed)
        pages /= 2;
    int failure;
    do
        failure = map_all(samplers, pages);
    while ((failure == ENOBUFS || failure == ENOMEM) && (pages /= 2) > 0);
    return failure;
}

static int share_rings(struct samplers *samplers)
{
    for (size_t i = 0; i < samplers->cpu_count; i++) {
        const struct watched_cpu *cpu = &samplers->cpus[i];
        samplers->polls[i] = (struct pollfd){.fd = cpu->tracker, .events = POLLIN};
        for (size_t part = 0; part < samplers->parts->count; part++)
            if (has_own_descriptor(cpu, part) &&
                ioctl(cpu->samplers[part].fd, PERF_EVENT_IOC_SET_OUTPUT, cpu->tracker) != 0)
                return errno;
    }
    return 0;
}

static int open_all(struct samplers *samplers, const struct cpu_list *watched,
                    const struct cpu_list *likely, pid_t child)
{
    const size_t count = cpu_list_count(watched);
    samplers->cpu_count = 0;
    samplers->cpus = calloc(count, sizeof *samplers->cpus);
    samplers->rings = calloc(count, sizeof *samplers->rings);
    samplers->polls = calloc(count + 1, sizeof *samplers->polls);
    int failure = samplers->cpus && samplers->rings && samplers->polls ? 0 : ENOMEM;
    struct perf_event_attr tracking = attributes_of_tracker();
    if ((samplers->is_part_the_tracker = can_part_track(samplers->parts))) {
        tracking = samplers->parts->each[0].counter.attr;
        attributes_add_tracking(&tracking);
    }
    for (int number = 0; !failure && samplers->cpu_count < count; number++) {
        if (!cpu_list_has(watched, number))
            continue;
        struct watched_cpu *cpu = &samplers->cpus[samplers->cpu_count++];
        *cpu = (struct watched_cpu){.number = number, .is_likely = cpu_list_has(likely, number)};
        failure = open_on_cpu(samplers, cpu, &tracking, child);
    }
    if (!failure && !(failure = map_largest(samplers)))
        failure = share_rings(samplers);
    if (failure)
        samplers_close(samplers);
    return failure;
}

static bool explain(int failure, size_t cpu_count, size_t per_cpu)
{
    switch (failure) {
    case EMFILE:
    case ENFILE:
        return REFUSE("sampling needs %zu file descriptors, %zu for each CPU, and too few are "
                      "left. Raise the limit with `ulimit -n`, or choose fewer CPUs with taskset.",
                      cpu_count * per_cpu, per_cpu);
    case ENOBUFS:
        return REFUSE("sampling needs %zu KiB of locked memory, and this user has too little left. "
                      "Raise `ulimit -l`, or kernel.perf_event_mlock_kb as root.",
                      cpu_count * 2 * (size_t)getpagesize() / 1024);
    case ENOSPC:
        return REFUSE("the CPU has too few breakpoint registers. Watch fewer addresses at a time.");
    case ENOMEM:
        return REFUSE_NO_MEMORY();
    default:
        return REFUSE("the kernel answered \"%s\" when asked to sample the command. `papi doctor` "
                      "may tell more.",
                      strerror(failure));
    }
}

bool samplers_open(struct samplers *samplers, struct parts *parts, pid_t child)
{
    *samplers = (struct samplers){.parts = parts};
    struct cpu_list likely, possible;
    if (!allowance_of_cpus(&likely, &possible))
        return false;
    int failure = open_all(samplers, &possible, &likely, child);
    if ((failure == EMFILE || failure == ENOBUFS) &&
        cpu_list_count(&likely) < cpu_list_count(&possible))
        failure = open_all(samplers, &likely, &likely, child);
    return !failure ||
           explain(failure, cpu_list_count(&likely), parts->count + !can_part_track(parts));
}

void samplers_wait(struct samplers *samplers, int fd, int milliseconds)
{
    samplers->polls[samplers->cpu_count] = (struct pollfd){.fd = fd, .events = POLLIN};
    if (poll(samplers->polls, samplers->cpu_count + 1, milliseconds) <= 0)
        return;
    /* With nothing left to sample, as after a set-user-ID program has begun, they stay ready. */
    for (size_t i = 0; i < samplers->cpu_count; i++)
        if (samplers->polls[i].revents & ~POLLIN)
            samplers->polls[i].fd = -1;
}

struct part *samplers_find_part(const struct samplers *samplers, size_t ring, uint64_t id)
{
    const struct sampler *each = samplers->cpus[ring].samplers;
    for (size_t i = 0; i < samplers->parts->count; i++)
        if (each[i].fd >= 0 && each[i].id == id)
            return &samplers->parts->each[i];
    return NULL;
}

static struct counter_reading read_counter(struct samplers *samplers, int fd)
{
    struct counter_reading reading = {0};
    samplers->reads_losses = read(fd, &reading, sizeof reading) == sizeof reading;
    return reading;
}

/*
 * A counter's own enabled time includes the time on other CPUs, even on those of another kind. The
 * tracker never waits for its turn, so its running time tells how long a sampler could have run.
 */
static void add_totals(struct samplers *samplers, const struct watched_cpu *cpu)
{
    const struct counter_reading tracked = read_counter(samplers, cpu->tracker);
    samplers->lost_tracking_records += tracked.lost;
    samplers->watched_time += tracked.running;
    if (tracked.enabled > samplers->whole_time)
        samplers->whole_time = tracked.enabled;
    for (size_t i = 0; i < samplers->parts->count; i++) {
        if (cpu->samplers[i].fd < 0)
            continue;
        const struct counter_reading reading = read_counter(samplers, cpu->samplers[i].fd);
        struct counter_totals *totals = &samplers->parts->each[i].totals;
        totals->count += reading.count;
        totals->running += reading.running;
        totals->wanted += tracked.running;
        totals->lost += reading.lost;
    }
}

void samplers_stop(struct samplers *samplers)
{
    const struct watched_cpu *end = samplers->cpus + samplers->cpu_count;
    for (const struct watched_cpu *cpu = samplers->cpus; cpu < end; cpu++) {
        for (size_t i = 0; i < samplers->parts->count; i++)
            if (has_own_descriptor(cpu, i))
                ioctl(cpu->samplers[i].fd, PERF_EVENT_IOC_DISABLE, 0);
        ioctl(cpu->tracker, PERF_EVENT_IOC_DISABLE, 0);
    }
    for (const struct watched_cpu *cpu = samplers->cpus; cpu < end; cpu++)
        add_totals(samplers, cpu);
    if (!samplers->is_part_the_tracker)
        return;
    samplers->lost_tracking_records = 0;
    /* Its wait for a turn looks like time on other CPUs, and both are then scaled for. */
    struct part *part = &samplers->parts->each[0];
    if (part_needs_counter(part))
        part->totals.wanted = samplers->watched_time = samplers->whole_time;
}

void samplers_close(struct samplers *samplers)
{
    for (size_t i = 0; i < samplers->cpu_count; i++) {
        struct watched_cpu *cpu = &samplers->cpus[i];
        for (size_t part = 0; part < samplers->parts->count; part++)
            if (has_own_descriptor(cpu, part))
                close(cpu->samplers[part].fd);
        ring_unmap(&samplers->rings[i]);
        if (cpu->tracker >= 0)
            close(cpu->tracker);
        free(cpu->samplers);
    }
    free(samplers->cpus);
    free(samplers->rings);
    free(samplers->polls);
    *samplers = (struct samplers){.parts = samplers->parts};
}
