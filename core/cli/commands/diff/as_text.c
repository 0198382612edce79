/* A comparison for a terminal. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli/commands/diff/comparison.h"
#include "cli/support/basics.h"
#include "cli/views/job_text.h"
#include "cli/views/tree_table.h"

static const char *whole_name(const struct comparison *comparison)
{
    return compares_functions(comparison) ? "(all functions)" : "(all regions)";
}

static const char *format_change(char text[NUMBER_TEXT_SIZE], long double share)
{
    if (isnan(share) || share == 0 || isinf(share))
        snprintf(text, NUMBER_TEXT_SIZE, "%s", isnan(share) ? "-" : share == 0 ? "=" : "from 0");
    else
        snprintf(text, NUMBER_TEXT_SIZE, "%+.*Lf%%",
                 fabsl(share) < 0.1L ? 2
                 : fabsl(share) < 1  ? 1
                                     : 0,
                 100 * share);
    return text;
}

static void write_calls(char text[CELL_SIZE], const void *context, const struct tree_column *column,
                        uint32_t node)
{
    const struct comparison *comparison = context;
    const enum side side = (enum side)column->variant;
    if (!comparison_has(comparison, side, node))
        snprintf(text, CELL_SIZE, "absent");
    else if (node != ROOT_NODE)
        format_count(text,
                     comparison->jobs[side]->regions[comparison->matches[node].nodes[side]].calls);
}

static const char *format_side(char text[CELL_SIZE], const struct pair *pair,
                               const struct change *change, enum side side)
{
    format_total(stpcpy(text, change->is_lower_bound[side] ? LOWER_BOUND_MARK : ""), pair->of[side],
                 change->values[side]);
    return text;
}

static void write_value(char text[CELL_SIZE], const void *context, const struct tree_column *column,
                        uint32_t node)
{
    const struct comparison *comparison = context;
    const struct pair *pair = &comparison->pairs[column->item];
    const enum side side = (enum side)column->variant;
    if (comparison->matches[node].is_hidden)
        return;
    const struct change change = comparison_change(comparison, pair, node);
    if (!isnan(change.values[side]))
        format_side(text, pair, &change, side);
    else if (comparison_has(comparison, side, node))
        snprintf(text, CELL_SIZE, "no count");
    else if (compares_functions(comparison))
        snprintf(text, CELL_SIZE, "absent");
}

static void write_change(char text[CELL_SIZE], const void *context,
                         const struct tree_column *column, uint32_t node)
{
    const struct comparison *comparison = context;
    const struct change change =
        comparison_change(comparison, &comparison->pairs[column->item], node);
    char share[NUMBER_TEXT_SIZE];
    if (change.verdict != VERDICT_UNMATCHED && !comparison->matches[node].is_hidden)
        snprintf(text, CELL_SIZE, "%s%s", change.verdict == VERDICT_REGRESSION ? "! " : "",
                 format_change(share, change.share));
}

static const char *mpi_suffix(const struct pair *pair)
{
    return pair->is_outside_mpi ? " outside MPI" : "";
}

static void add_sides(struct tree_table *table, cell_writer *write, size_t item)
{
    tree_table_add_column(
        table,
        (struct tree_column){.heading = "Old", .write = write, .item = item, .variant = OLD});
    tree_table_add_column(
        table,
        (struct tree_column){.heading = "New", .write = write, .item = item, .variant = NEW});
}

static void add_pairs(struct tree_table *table, const struct comparison *comparison, bool are_gates)
{
    for (size_t i = 0; i < comparison->pair_count; i++) {
        const struct pair *pair = &comparison->pairs[i];
        if (pair->obstacle || pair->is_gate != are_gates)
            continue;
        add_quantity_group(table, pair->title, pair->of[NEW], pair_label(pair), mpi_suffix(pair));
        add_sides(table, write_value, i);
        tree_table_add_column(
            table, (struct tree_column){.heading = "Change", .write = write_change, .item = i});
    }
}

static bool has_lower_bound(const struct comparison *comparison)
{
    for (const struct pair *pair = comparison->pairs;
         pair < comparison->pairs + comparison->pair_count; pair++) {
        for (uint32_t node = 0; !pair->obstacle && node < comparison->tree.count; node++) {
            const struct change change = comparison_change(comparison, pair, node);
            if (change.is_lower_bound[OLD] || change.is_lower_bound[NEW])
                return true;
        }
    }
    return false;
}

static bool print_table(FILE *stream, const struct comparison *comparison)
{
    struct tree_table table = {.tree = &comparison->tree,
                               .name_heading = compares_functions(comparison) ? "Function" : NULL,
                               .root_name = whole_name(comparison),
                               .context = comparison};
    if (!compares_functions(comparison)) {
        tree_table_add_group(&table, "Calls");
        add_sides(&table, write_calls, 0);
    }
    add_pairs(&table, comparison, true);
    add_pairs(&table, comparison, false);
    if (!tree_table_print(&table, stream))
        return false;
    if (has_lower_bound(comparison))
        print_lower_bound_legend(stream);
    char count[PHRASE_SIZE];
    if (comparison->hidden_count)
        fprintf(stream, "and %s, with less change or none; -r chooses any\n",
                format_counted(count, comparison->hidden_count, "more function", "more functions"));
    return true;
}

static bool print_gate(FILE *stream, const struct pair *pair)
{
    const long double least = pair->least_amount;
    char amount[NUMBER_TEXT_SIZE];
    const char *caveat = descriptor_is_clock(&pair->of[OLD]->descriptor)
                             ? " Times vary between runs; instructions do not."
                         : pair_label(pair) == COUNT_SCALED ? " It was scaled, and is an estimate."
                         : pair_label(pair) == COUNT_ESTIMATED ? " It is an estimate."
                                                               : "";
    const char *chance = fmax(pair->of[OLD]->per_sample, pair->of[NEW]->per_sample) > 1
                             ? " A function must also rise by more than sampling explains."
                             : "";
    return print_item(stream, "Gate", "%s%s, on a rise of more than %Lg%%%s%s.%s%s", pair->title,
                      mpi_suffix(pair), pair->percent, least > 0 ? " and at least " : "",
                      least > 0 ? format_total(amount, pair->of[OLD], least) : "", chance, caveat);
}

static bool print_job(FILE *stream, const char *word, const struct job *job)
{
    const bool is_printed = print_job_heading(stream, word, job) && print_job_events(stream, job) &&
                            print_job_notes(stream, job);
    fputc('\n', stream);
    return is_printed;
}

static bool print_mpi_remark(FILE *stream, const struct comparison *comparison)
{
    const bool old_has_marks = comparison->jobs[OLD]->marks_mpi;
    if (comparison->request->includes_mpi)
        return true;
    if (old_has_marks != comparison->jobs[NEW]->marks_mpi)
        return print_item(
            stream, "MPI",
            "Only the %s job tells work from waiting, so all values include the waiting.",
            side_name(old_has_marks ? OLD : NEW));
    return !old_has_marks ||
           print_item(stream, "MPI",
                      "The work outside MPI is compared, since waiting differs from run to run. "
                      "--with-mpi compares the whole.");
}

static bool print_heading(FILE *stream, const struct comparison *comparison)
{
    const struct job *old = comparison->jobs[OLD], *new = comparison->jobs[NEW];
    if (!print_job(stream, "Old", old) || !print_job(stream, "New", new) ||
        !print_mpi_remark(stream, comparison))
        return false;
    if ((old->process_count != new->process_count || old->thread_count != new->thread_count) &&
        !print_item(stream, "Size",
                    "The jobs differ in processes or threads. Values are totals over all of them."))
        return false;
    for (const struct pair *pair = comparison->pairs;
         pair < comparison->pairs + comparison->pair_count; pair++) {
        if (pair->obstacle &&
            !print_item(stream, "Left out", "%s: %s", pair->title, pair->obstacle))
            return false;
        if (pair->is_gate && !print_gate(stream, pair))
            return false;
    }
    const struct texts *regions = &comparison->request->regions;
    for (size_t i = 0; i < regions->count; i++)
        if (!print_item(stream,
                        i                                ? ""
                        : compares_functions(comparison) ? "Functions"
                                                         : "Regions",
                        "%s", regions->list[i]))
            return false;
    return true;
}

static bool print_failure(FILE *stream, const struct comparison *comparison,
                          const struct pair *pair, uint32_t node)
{
    const struct change change = comparison_change(comparison, pair, node);
    if (change.verdict != VERDICT_REGRESSION && change.verdict != VERDICT_UNCOUNTED)
        return true;
    char *path = name_tree_path(&comparison->tree, node);
    if (!path)
        return REFUSE_NO_MEMORY();
    const char *name = node == ROOT_NODE ? whole_name(comparison) : path;
    char old[CELL_SIZE], new[CELL_SIZE], share[NUMBER_TEXT_SIZE];
    const bool is_printed =
        change.verdict == VERDICT_UNCOUNTED
            ? print_item(stream, "Unknown", "%s: %s was not counted in every call", name,
                         pair->title)
            : print_item(stream, "Regression", "%s: %s%s rose from %s to %s (%s)", name,
                         pair->title, mpi_suffix(pair), format_side(old, pair, &change, OLD),
                         format_side(new, pair, &change, NEW), format_change(share, change.share));
    free(path);
    return is_printed;
}

static bool print_verdict(FILE *stream, const struct comparison *comparison)
{
    fputc('\n', stream);
    for (const struct pair *pair = comparison->pairs;
         pair < comparison->pairs + comparison->pair_count; pair++) {
        uint32_t node = ROOT_NODE;
        do
            if (pair->is_gate && !print_failure(stream, comparison, pair, node))
                return false;
        while ((node = name_tree_next(&comparison->tree, node)));
    }
    return comparison_outcome(comparison) != OUTCOME_PASSED ||
           print_item(stream, "Passed", "No %s%s has risen past the gate.",
                      comparison->request->regions.count ? "chosen " : "",
                      comparison_noun(comparison));
}

bool comparison_write_text(FILE *stream, const struct comparison *comparison)
{
    if (comparison->pair_count > 0 &&
        !(print_heading(stream, comparison) && print_table(stream, comparison) &&
          (!request_has_gate(comparison->request) || print_verdict(stream, comparison))))
        return false;
    for (size_t i = 0; stream != stdout && i < comparison->troubles.count; i++)
        if (!print_item(stream, "Trouble", "%s", comparison->troubles.list[i]))
            return false;
    return true;
}
