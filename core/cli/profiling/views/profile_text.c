/* A profile for a terminal. The findings come last, where they do not scroll away. */
#include <stdlib.h>
#include <string.h>

#include "cli/launch/run_description.h"
#include "cli/profiling/views/costs.h"
#include "cli/profiling/views/profile_findings.h"
#include "cli/profiling/views/profile_report.h"
#include "cli/profiling/views/profile_tables.h"
#include "cli/support/basics.h"
#include "cli/views/job_text.h"
#include "sources/simulation.h"

static bool print_heading(FILE *stream, const struct profile_report *report)
{
    const struct address_counts *counts = report->profile->counts;
    char *text = NULL;
    size_t length = 0;
    FILE *line = open_memstream(&text, &length);
    if (!line)
        return REFUSE_NO_MEMORY();
    fputs(counts->is_simulated ? "Simulated profile of" : "Profile of", line);
    run_print_command(line, report->command, report->launch);
    const bool is_built = fclose(line) == 0 && text;
    if (is_built) {
        fputc('\n', stream);
        display_paragraph(stream, 0, text, LONG_WORDS_BREAK);
    }
    free(text);
    if (counts->run.status) {
        fputs("It ended", stream);
        run_print_ending(stream, counts->run.status);
    }
    fputc('\n', stream);
    return is_built || REFUSE_NO_MEMORY();
}

static bool print_totals(FILE *stream, const struct code_profile *profile)
{
    const char *word = "Total";
    for (size_t i = 0; i < profile->counts->event_count; i++) {
        const struct profiled_event *event = &profile->counts->events[i];
        if (event->cause)
            continue;
        const bool is_sampled = !profile->counts->is_simulated;
        const int64_t value = profile->total.values[i];
        char total[NUMBER_TEXT_SIZE], samples[PHRASE_SIZE];
        if (!print_item(stream, word, "%s: %s, %s%s%s", event->name,
                        is_sampled ? format_cost(total, event, value) : format_count(total, value),
                        count_label_name(event->label), is_sampled ? " from " : "",
                        is_sampled ? format_counted(samples, event->samples, "sample", "samples")
                                   : ""))
            return false;
        word = "";
    }
    return true;
}

static bool print_extent(FILE *stream, const struct address_counts *counts)
{
    char elapsed[NUMBER_TEXT_SIZE], threads[PHRASE_SIZE] = "";
    if (counts->process_count == 1 && counts->processes[0].thread_count > 1)
        format_counted(threads, counts->processes[0].thread_count, "thread", "threads");
    return print_item(
        stream, "Elapsed", "%s%s%s%s", format_duration(elapsed, counts->run.seconds * 1e9L),
        counts->is_simulated ? " in the simulator" : "", *threads ? ", with " : "", threads);
}

/* Events with the same cause stand together. */
static void print_uncounted(FILE *stream, const struct address_counts *counts)
{
    bool is_listed[MAX_PROFILED_EVENTS] = {0};
    for (size_t first = 0; first < counts->event_count; first++) {
        const char *cause = counts->events[first].cause;
        if (!cause || is_listed[first])
            continue;
        fputs("\nNot counted:", stream);
        for (size_t i = first; i < counts->event_count; i++) {
            if (counts->events[i].cause && strcmp(counts->events[i].cause, cause) == 0) {
                fputc(' ', stream);
                display_text(stream, counts->events[i].name);
                is_listed[i] = true;
            }
        }
        fputs("\n  ", stream);
        display_paragraph(stream, 2, cause, LONG_WORDS_BREAK);
    }
}

/* Prints remarks after one blank line, and a word that repeats only once. */
struct remark_block {
    FILE *stream;
    const char *latest_word;
};

static bool print_in_block(void *context, const char *word, const char *text)
{
    struct remark_block *block = context;
    if (!block->latest_word)
        fputc('\n', block->stream);
    const bool repeats = block->latest_word && strcmp(block->latest_word, word) == 0;
    block->latest_word = word;
    return print_item(block->stream, repeats ? "" : word, "%s", text);
}

static bool suggest_next_steps(struct remark_sink sink, const struct code_profile *profile)
{
    const bool can_simulate = !profile->counts->is_simulated && !simulation_obstacle();
    return profile->function_count == 0 ||
           remark(sink, "Next", "%s`-o NAME.html` writes a page with all functions and lines.",
                  can_simulate
                      ? "`--sim` shows which loops vectorised, `papi roofline` what bounds "
                        "them, and "
                      : "");
}

static bool print_remarks(FILE *stream, const struct code_profile *profile,
                          const struct inlining *inlining)
{
    print_uncounted(stream, profile->counts);
    struct remark_block block = {.stream = stream};
    const struct remark_sink sink = {print_in_block, &block};
    return (!papillon_pmu_warning() || remark(sink, "Wrong PMU", "%s", papillon_pmu_warning())) &&
           remark_on_profile_warnings(sink, profile) &&
           remark_on_profile(sink, profile, inlining) && suggest_next_steps(sink, profile);
}

bool profile_write_text(FILE *stream, const struct profile_report *report, size_t top)
{
    const struct code_profile *profile = report->profile;
    struct inlining inlining;
    const bool is_written =
        inlining_find(&inlining, profile) && print_heading(stream, report) &&
        print_totals(stream, profile) && print_extent(stream, profile->counts) &&
        print_function_table(stream, profile, &inlining, top) &&
        print_line_table(stream, profile, top) && print_flop_table(stream, profile, top) &&
        print_object_table(stream, profile) && print_process_table(stream, profile) &&
        print_remarks(stream, profile, &inlining);
    inlining_free(&inlining);
    return is_written;
}
