#include "cli/profiling/sampling/sampling.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/launch/child.h"
#include "cli/profiling/sampling/allowances.h"
#include "cli/profiling/sampling/shortfalls.h"
#include "cli/support/basics.h"
#include "cli/ui/event_text.h"
#include "system/clock.h"

/* Gives each event either its parts or a cause. */
static bool find_parts(struct parts *parts, struct address_counts *counts,
                       const struct sampling_options *options)
{
    for (uint32_t i = 0; i < counts->event_count; i++) {
        struct profiled_event *event = &counts->events[i];
        if (event->cause)
            continue;
        if (parts_add_event(parts, event->name, i, options))
            event->label = COUNT_ESTIMATED;
        else if (!copy_text(&event->cause, cause_without(event->name)))
            return false;
    }
    return true;
}

bool sampling_check_events(struct address_counts *counts, const struct sampling_options *options)
{
    struct parts parts = {0};
    const bool is_checked = find_parts(&parts, counts, options);
    free(parts.each);
    return is_checked;
}

/*
 * A rank's variables can be read only while it runs, and ranks start early. Later on, a few looks
 * in a second are enough.
 */
static int milliseconds_to_wait(int64_t nanoseconds_so_far)
{
    enum { SHORTEST = 10, LONGEST = 250, SHARE = 8 };
    const int64_t share = nanoseconds_so_far / 1000000 / SHARE;
    return share < SHORTEST ? SHORTEST : share > LONGEST ? LONGEST : (int)share;
}

/* After a failure, the command goes on to its end without being sampled. */
static bool follow(struct recording *recording, struct child *child, int watch)
{
    struct command_run *run = &recording->counts->run;
    const int64_t start = clock_real_nanoseconds();
    run->exec_failure = child_release(child);
    run->has_run = true;
    bool works = true;
    while (works && !child_poll(child)) {
        samplers_wait(&recording->samplers, watch,
                      milliseconds_to_wait(clock_real_nanoseconds() - start));
        works = child_poll(child) || recording_catch_up(recording);
    }
    const int64_t end = clock_real_nanoseconds();
    samplers_stop(&recording->samplers);
    run->seconds = (double)(end - start) / 1e9;
    return works && recording_catch_up(recording);
}

static bool record(struct recording *recording, char **command)
{
    struct child child;
    if (!child_create(&child, command))
        return false;
    recording->processes.command = child.pid;
    struct allowances before;
    allowances_raise(&before);
    const int watch = child_open_watch();
    const bool works = (watch >= 0 || REFUSE("cannot wait for a process: %s.", strerror(errno))) &&
                       samplers_open(&recording->samplers, &recording->parts, child.pid) &&
                       follow(recording, &child, watch);
    child_wait(&child, 0);
    recording->counts->run.status = child_reap(&child, &recording->usage);
    recording->survivors = processes_free(&recording->processes);
    if (watch >= 0)
        close(watch);
    allowances_restore(&before);
    return works;
}

static bool refuse_all_events(struct address_counts *counts)
{
    for (struct profiled_event *event = counts->events;
         event < counts->events + counts->event_count; event++)
        if (!event->cause &&
            !copy_text(&event->cause,
                       "the kernel does not sample a program that is set-user-ID, gains "
                       "capabilities or cannot be read. Profile it as the program's user."))
            return false;
    return true;
}

static bool conclude(struct recording *recording)
{
    if (recording->counts->run.exec_failure)
        return true;
    if (!recording->processes.has_command_begun)
        return refuse_all_events(recording->counts);
    shortfalls_assess(recording);
    return tally_publish(&recording->tally, &recording->parts, recording->counts) &&
           shortfalls_warn(recording);
}

bool sampling_run(struct address_counts *counts, const struct sampling_options *options,
                  char **command)
{
    struct recording recording = {.counts = counts, .options = options, .processes.counts = counts};
    const bool works = find_parts(&recording.parts, counts, options) &&
                       (recording.parts.count || REFUSE("none of the events can be sampled.")) &&
                       record(&recording, command) && conclude(&recording);
    samplers_close(&recording.samplers);
    catalogue_free(&recording.catalogue);
    tally_free(&recording.tally);
    free(recording.parts.each);
    return works;
}
