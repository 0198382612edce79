#include "cli/profiling/views/profile_findings.h"

#include <math.h>
#include <string.h>

#include "cli/profiling/views/costs.h"
#include "cli/profiling/views/names.h"
#include "cli/profiling/views/parallel_runtimes.h"
#include "cli/profiling/views/source_text.h"
#include "cli/profiling/views/vector_findings.h"

enum { FEW_SAMPLES = 100, MOST_CHANGED_FILES = 3 };
/* The shares from which a function, an object and a runtime are worth a sentence. */
#define NOTABLE_FUNCTION 0.02
#define NOTABLE_OBJECT 0.05
#define NOTABLE_RUNTIME 0.1
#define NOTABLE_SECONDS 0.1

static bool remark_on_samples(struct remark_sink sink, const struct profiled_event *event,
                              int64_t total)
{
    char samples[PHRASE_SIZE];
    if (event->samples == 0)
        return remark(sink, "Warning",
                      "No sample of %s was taken. The run was too short, or had too few of these "
                      "events in user mode.",
                      event->name);
    /* Where each occurrence is a sample, nothing is left to chance. */
    if (event->samples >= FEW_SAMPLES || event->samples == (uint64_t)total)
        return true;
    /* Two standard errors of a share of one half. */
    return remark(sink, "Warning",
                  "With only %s of %s, a share may be off by %.0f percentage points. Run it for "
                  "longer, or sample more often with --rate or --period.",
                  format_counted(samples, event->samples, "sample", "samples"), event->name,
                  100 / sqrt((double)event->samples));
}

bool remark_on_profile_warnings(struct remark_sink sink, const struct code_profile *profile)
{
    const struct address_counts *counts = profile->counts;
    for (size_t i = 0; i < counts->warnings.count; i++)
        if (!remark(sink, "Warning", "%s", counts->warnings.list[i]))
            return false;
    for (size_t i = 0; i < counts->event_count && !counts->is_simulated; i++)
        if (!counts->events[i].cause &&
            !remark_on_samples(sink, &counts->events[i], profile->total.values[i]))
            return false;
    return true;
}

static bool remark_on_costliest(struct remark_sink sink, const struct code_profile *profile)
{
    const size_t lead = leading_event(profile);
    if (profile->function_count == 0 || profile->total.values[lead] <= 0)
        return true;
    const struct code_function *function = &profile->functions[0];
    const struct code_line *costliest = NULL;
    for (const struct code_line *line = function->lines;
         line < function->lines + function->line_count; line++)
        if (line->file && (!costliest || line->cost.values[lead] > costliest->cost.values[lead]))
            costliest = line;
    char name[BRIEF_NAME_SIZE], share[NUMBER_TEXT_SIZE], part[NUMBER_TEXT_SIZE];
    char place[PLACE_TEXT_SIZE];
    format_brief_name(name, function->name);
    format_percent(share, leading_share(profile, &function->own));
    const char *event = event_in_words(&profile->counts->events[lead]);
    if (!costliest)
        return remark(sink, "Costliest", "%s of %s is in %s.", share, event, name);
    return remark(sink, "Costliest", "%s of %s is in %s, whose costliest line is %s (%s).", share,
                  event, name, format_line(place, costliest),
                  format_percent(part, leading_share(profile, &costliest->cost)));
}

static const struct runtime {
    const char *name, *advice;
} runtimes[] = {
    [RUNTIME_OPENMP] =
        {"OpenMP",
         "threads mostly spin there while they wait. Look for serial parts, uneven work, and more "
         "threads than cores."},
    [RUNTIME_MPI] = {"MPI", "ranks mostly spin there while they wait. Look for uneven work, and "
                            "for many small messages."},
};

/* A runtime's page faults, for one, come from its start and from its buffers. */
static bool grows_by_spinning(const struct profiled_event *event)
{
    int code;
    return descriptor_is_clock(&event->descriptor) || event->label >= COUNT_SIMULATED ||
           (PAPI_event_name_to_code(event->name, &code) == PAPI_OK &&
            papillon_event_kind(code) == PAPILLON_KIND_HARDWARE);
}

static bool remark_on_waiting(struct remark_sink sink, const struct code_profile *profile)
{
    const struct profiled_event *event = &profile->counts->events[leading_event(profile)];
    for (size_t i = 0; i < sizeof runtimes / sizeof *runtimes; i++) {
        double sum = 0;
        for (size_t object = 0; object < profile->counts->object_count; object++)
            if (parallel_runtime_of(profile->objects[object].name) == i)
                sum += leading_share(profile, &profile->objects[object].cost);
        char share[NUMBER_TEXT_SIZE];
        if (sum >= NOTABLE_RUNTIME && grows_by_spinning(event) &&
            !remark(sink, "Waiting", "%s of %s is in the %s runtime, and %s",
                    format_percent(share, sum), event_in_words(event), runtimes[i].name,
                    runtimes[i].advice))
            return false;
    }
    return true;
}

static bool remark_on_unseen_time(struct remark_sink sink, const struct code_profile *profile)
{
    const struct address_counts *counts = profile->counts;
    const size_t lead = leading_event(profile);
    const double seen = (double)profile->total.values[lead], elapsed = 1e9 * counts->run.seconds;
    char seen_text[NUMBER_TEXT_SIZE], elapsed_text[NUMBER_TEXT_SIZE];
    return !descriptor_is_clock(&counts->events[lead].descriptor) ||
           counts->events[lead].samples == 0 || counts->events[lead].lost_samples ||
           counts->run.seconds < NOTABLE_SECONDS || 2 * seen > elapsed ||
           remark(sink, "Unseen",
                  "The profile covers %s of the %s that the run took. For the rest, the program "
                  "slept, waited for a CPU or for input, or was in the kernel.%s",
                  format_duration(seen_text, seen), format_duration(elapsed_text, elapsed),
                  counts->warnings.count ? " The warnings tell what else the samples missed." : "");
}

static double nameless_share(const struct code_profile *profile, size_t object)
{
    double share = 0;
    for (size_t i = 0; i < profile->function_count; i++)
        if (profile->functions[i].object == object && !profile->functions[i].has_symbol)
            share += leading_share(profile, &profile->functions[i].own);
    return share;
}

static bool remark_on_object(struct remark_sink sink, const struct code_profile *profile,
                             size_t index)
{
    const struct named_object *object = &profile->objects[index];
    const struct code_object *code = &profile->counts->objects[index];
    if (code->kind != OBJECT_FILE || leading_share(profile, &object->cost) < NOTABLE_OBJECT)
        return true;
    if (object->problem)
        return remark(sink, "Unread", "%s lacks names or lines, because %s.", object->name,
                      object->problem);
    if (!object->has_lines && nameless_share(profile, index) >= NOTABLE_OBJECT)
        return remark(sink, "No names", "%s is stripped, so addresses stand for its functions. %s",
                      object->name,
                      is_users_object(code) ? "Build it with -g, and do not strip it."
                                            : "Its debug package has their names.");
    return object->has_lines || !is_users_object(code) ||
           remark(sink, "No lines",
                  "%s has no debugging information, so its source lines and inlined functions do "
                  "not show. Build it with -g, which does not slow it down.",
                  object->name);
}

/* Each process has its own generated code, and one sentence serves them all. */
static bool remark_on_generated_code(struct remark_sink sink, const struct code_profile *profile)
{
    double share = 0;
    for (size_t i = 0; i < profile->function_count; i++) {
        const struct code_function *function = &profile->functions[i];
        if (!function->has_symbol &&
            profile->counts->objects[function->object].kind == OBJECT_GENERATED)
            share += leading_share(profile, &function->own);
    }
    return share < NOTABLE_OBJECT ||
           remark(sink, "No names",
                  "Generated code has names only if its runtime writes /tmp/perf-PID.map. Run java "
                  "with -XX:+UnlockDiagnosticVMOptions -XX:+DumpPerfMapAtExit, or node with "
                  "--perf-basic-prof.");
}

static bool remark_on_changed_sources(struct remark_sink sink, const struct code_profile *profile)
{
    const char *named[MOST_CHANGED_FILES];
    size_t count = 0;
    for (size_t i = 0; i < profile->function_count && count < MOST_CHANGED_FILES; i++) {
        const struct code_function *function = &profile->functions[i];
        if (!function->file || !has_source_lines(function) ||
            largest_share(profile, &function->own) < NOTABLE_FUNCTION)
            continue;
        size_t known = 0;
        while (known < count && strcmp(named[known], function->file) != 0)
            known++;
        if (known < count ||
            !source_is_newer(function->file, &profile->counts->objects[function->object]))
            continue;
        named[count++] = function->file;
        if (!remark(sink, "Changed",
                    "%s is newer than %s, so its text is not shown, and its lines may have moved. "
                    "Build again.",
                    file_name_of(function->file), profile->objects[function->object].name))
            return false;
    }
    return true;
}

bool remark_on_profile(struct remark_sink sink, const struct code_profile *profile,
                       const struct inlining *inlining)
{
    if (!remark_on_costliest(sink, profile) || !remark_on_vectors(sink, profile, inlining) ||
        !remark_on_waiting(sink, profile) || !remark_on_unseen_time(sink, profile))
        return false;
    for (size_t i = 0; i < profile->counts->object_count; i++)
        if (!remark_on_object(sink, profile, i))
            return false;
    return remark_on_generated_code(sink, profile) && remark_on_changed_sources(sink, profile);
}
