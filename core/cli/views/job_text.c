#include "cli/views/job_text.h"

#include <inttypes.h>
#include <string.h>

#include "cli/model/figures.h"
#include "cli/support/basics.h"
#include "cli/ui/table.h"

enum { ITEM_INDENT = 11, LIST_WIDTH = 40 };

static bool print_remark(void *stream, const char *word, const char *text)
{
    struct row row = {.stream = stream};
    display_bold(stream, true);
    row_put(&row, (struct column){.width = ITEM_INDENT}, word);
    row_pad(&row);
    display_bold(stream, false);
    row_end_wrapped(&row, text, LONG_WORDS_BREAK);
    return true;
}

struct remark_sink remark_printer(FILE *stream)
{
    return (struct remark_sink){print_remark, stream};
}

void print_lower_bound_legend(FILE *stream)
{
    fputc('\n', stream);
    struct row row = {.stream = stream};
    row_put(&row, (struct column){.width = sizeof LOWER_BOUND_MARK}, LOWER_BOUND_MARK);
    row_end_wrapped(&row,
                    "Several threads saw this count, and the most that one saw is taken. That is "
                    "exact if they ran at the same time, and too low if they did not.",
                    LONG_WORDS_BREAK);
}

const char *format_total(char text[NUMBER_TEXT_SIZE], const struct quantity *quantity,
                         long double value)
{
    if (descriptor_is_clock(&quantity->descriptor))
        return format_duration(text, value);
    return quantity->descriptor.is_real ? format_real(text, value) : format_count(text, value);
}

const char *format_brief(char text[NUMBER_TEXT_SIZE], const struct quantity *quantity,
                         long double value)
{
    return descriptor_is_clock(&quantity->descriptor) ? format_duration(text, value)
                                                      : format_short(text, value);
}

const char *format_place(char text[PLACE_SIZE], const struct job *job, struct place place,
                         enum place_style style)
{
    const struct process *process = &job->processes[place.process];
    const bool is_by_rank = job_is_by_rank(job);
    const char *noun = is_by_rank ? "rank" : "pid";
    const int32_t number = (int32_t)(is_by_rank ? process->rank : process->pid);
    /* A forked process has its parent's rank. */
    char whose[sizeof "rank -2147483648 (pid -2147483648)"];
    if (is_by_rank || process->rank < 0)
        snprintf(whose, sizeof whose, "%s %" PRId32, noun, number);
    else
        snprintf(whose, sizeof whose, "rank %" PRId32 " (pid %" PRId32 ")", (int32_t)process->rank,
                 number);
    /* The kernel keeps 15 bytes of a name. */
    char name[sizeof " ()" + 15] = "";
    if (place.thread_name)
        snprintf(name, sizeof name, " (%.15s)", job->thread_names.nodes[place.thread_name].name);
    if (style == PLACE_PROCESS)
        snprintf(text, PLACE_SIZE, "%s", whose);
    else if (style == PLACE_PROCESS_BRIEFLY)
        snprintf(text, PLACE_SIZE, "%s %" PRId32, noun, number);
    else if (job->process_count == 1)
        snprintf(text, PLACE_SIZE, "thread %" PRIu32 "%s", place.thread, name);
    else if (style == PLACE_THREAD)
        snprintf(text, PLACE_SIZE, "thread %" PRIu32 "%s of %s", place.thread, name, whose);
    else
        snprintf(text, PLACE_SIZE, "%c%" PRId32 " t%" PRIu32 "%s", *noun, number, place.thread,
                 name);
    return text;
}

/* Durations carry their own. */
static const char *shown_unit(const struct quantity *quantity)
{
    return descriptor_is_clock(&quantity->descriptor) ? "" : quantity->descriptor.unit;
}

void add_labelled_group(struct tree_table *table, const char *name, const char *detail,
                        enum count_label label, const char *suffix)
{
    const char *gap = *detail ? " " : "";
    if (label == COUNT_MEASURED)
        tree_table_add_group(table, "%s%s%s%s", name, gap, detail, suffix);
    else
        tree_table_add_group(table, "%s%s%s (%s)%s", name, gap, detail, count_label_name(label),
                             suffix);
}

void add_quantity_group(struct tree_table *table, const char *title,
                        const struct quantity *quantity, enum count_label label, const char *suffix)
{
    char unit[sizeof quantity->descriptor.unit + sizeof "in "] = "";
    if (*shown_unit(quantity))
        snprintf(unit, sizeof unit, "in %s", shown_unit(quantity));
    add_labelled_group(table, title, unit, label, suffix);
}

static bool print_size(FILE *stream, const struct job *job)
{
    char processes[PHRASE_SIZE], threads[PHRASE_SIZE], hosts[PHRASE_SIZE] = "";
    char list[ID_SET_BRIEF_SIZE], ranks[sizeof list + sizeof " (ranks )"] = "";
    const bool is_by_rank = job_is_by_rank(job) && job->process_count > 1;
    format_counted(processes, job->process_count, "process", is_by_rank ? "ranks" : "processes");
    /* Outside MPI, upstream makes up a rank. */
    if (job->ranks.count > 0 && (job->command || job->process_count > 1))
        snprintf(ranks, sizeof ranks, " (%s%s)",
                 is_by_rank                      ? ""
                 : id_set_size(&job->ranks) == 1 ? "rank "
                                                 : "ranks ",
                 id_set_brief(list, &job->ranks, LIST_WIDTH));
    if (job->hosts.count > 2)
        format_counted(hosts, job->hosts.count - 1, "host", "hosts");
    return print_item(stream, "", "%s%s, %s%s%s%s%s", processes, ranks,
                      format_counted(threads, job->thread_count, "thread", "threads"),
                      job->hosts.count ? ", on " : "",
                      job->hosts.count == 2 ? job->hosts.nodes[1].name : hosts,
                      job->started ? ", started " : "", job->started ? job->started : "");
}

static bool print_census(FILE *stream, const struct job *job)
{
    char processes[PHRASE_SIZE], threads[PHRASE_SIZE];
    return print_item(stream, "", "%s, %s, started %s",
                      format_counted(processes, job->census.process_count, "process", "processes"),
                      format_counted(threads, job->census.thread_count, "thread", "threads"),
                      job->started);
}

bool print_job_heading(FILE *stream, const char *word, const struct job *job)
{
    if (job->has_functions)
        return print_item(stream, word, "%s: %s", job->id, job->command) &&
               print_census(stream, job);
    return (job->command ? print_item(stream, word, "%s: %s", job->id, job->command)
                         : print_item(stream, word, "%s, from upstream PAPI", job->id)) &&
           print_size(stream, job);
}

static const char *type_remark(const struct quantity *event)
{
    if (event->descriptor.is_level)
        return ", a level at the end of the last call";
    return event->is_instant ? ", instant, so never summed" : "";
}

bool print_job_events(FILE *stream, const struct job *job)
{
    for (size_t i = FIRST_EVENT; i < job->quantity_count; i++) {
        const struct quantity *event = &job->quantities[i];
        const char *scope = quantity_scope_remark(event);
        char share[NUMBER_TEXT_SIZE], coverage[2 * NUMBER_TEXT_SIZE] = "";
        if (event->coverage < 1)
            snprintf(coverage, sizeof coverage, " from as little as %s of the time",
                     format_percent(share, event->coverage));
        if (!print_item(stream, i == FIRST_EVENT ? "Events" : "", "%s: %s%s%s%s%s", event->name,
                        quantity_label(event), coverage, scope ? ", " : "", scope ? scope : "",
                        type_remark(event)))
            return false;
    }
    return !job_is_simulated(job) || job->has_functions ||
           print_item(stream, "", "Times include the simulator's own work.");
}

bool print_job_notes(FILE *stream, const struct job *job)
{
    return remark_on_problems(remark_printer(stream), job);
}
