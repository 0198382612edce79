/* The report for a terminal. */
#include <stdlib.h>

#include "cli/support/basics.h"
#include "cli/views/findings.h"
#include "cli/views/job_text.h"
#include "cli/views/report.h"
#include "cli/views/sheet.h"

static void write_calls(char text[CELL_SIZE], const void *context, const struct tree_column *column,
                        uint32_t node)
{
    (void)column;
    format_count(text, ((const struct sheet *)context)->job->regions[node].calls);
}

static bool print_tables(FILE *stream, const struct sheet *sheet)
{
    const struct job *job = sheet->job;
    struct tree_table table = {.tree = &job->tree, .context = sheet};
    for (size_t i = 0; i < job->quantity_count; i++)
        if (sheet->wholes[i].is_of_run)
            table.rest_name = OUTSIDE_REGIONS;
    tree_table_add_group(&table, "%s", "");
    tree_table_add_column(&table, (struct tree_column){.heading = "Calls", .write = write_calls});
    sheet_add_thread_list(&table);
    sheet_add_totals(&table, sheet->lead);
    sheet_add_balances(&table);
    tree_table_add_break(&table);
    sheet_add_call_costs(&table);
    tree_table_add_break(&table);
    for (size_t i = 0; i < job->quantity_count; i++)
        if (i != sheet->lead && i != CLOCK_TICKS)
            sheet_add_totals(&table, i);
    tree_table_add_break(&table);
    sheet_add_metrics(&table);
    return tree_table_print(&table, stream);
}

static bool print_unavailable_metrics(FILE *stream, const struct job_metrics *metrics)
{
    const char *word = "No metric";
    for (size_t i = 0; i < metrics->count; i++) {
        const struct job_metric *metric = &metrics->list[i];
        char cause[METRIC_TEXT_SIZE];
        if (job_metric_is_available(metric))
            continue;
        if (!print_item(stream, word, "%s: %s", metric->use.metric->name,
                        metric_explain(metric->at_best, cause)))
            return false;
        word = "";
    }
    return true;
}

static bool print_incomplete_metrics(FILE *stream, const struct job_metrics *metrics)
{
    const char *word = "Incomplete";
    for (size_t i = 0; i < metrics->count; i++) {
        const struct job_metric *metric = &metrics->list[i];
        if (!metric->at_best.left_out)
            continue;
        if (!print_item(stream, word, "%s: without %s", metric->use.metric->name,
                        metric->at_best.left_out))
            return false;
        word = "";
    }
    return true;
}

static void print_legends(FILE *stream, const struct job *job)
{
    bool has_partial_value = false, has_lower_bound = false;
    for (uint32_t node = 1; node < job->tree.count; node++) {
        for (size_t i = 0; i < job->quantity_count; i++) {
            const struct figures figures = figures_of(job, node, i);
            has_partial_value |= figures.is_partial;
            has_lower_bound |= figures.is_lower_bound;
        }
    }
    if (has_partial_value)
        fputs("\n* Leaves out calls or threads that were not counted.\n", stream);
    if (has_lower_bound)
        print_lower_bound_legend(stream);
}

struct footnotes {
    FILE *stream;
    bool has_begun;
};

static bool print_footnote(void *context, const char *word, const char *text)
{
    struct footnotes *footnotes = context;
    fputs(footnotes->has_begun ? "" : "\n", footnotes->stream);
    footnotes->has_begun = true;
    return print_item(footnotes->stream, word, "%s", text);
}

static bool print_sheet(FILE *stream, const struct sheet *sheet)
{
    const struct job *job = sheet->job;
    const struct whole *whole = &sheet->wholes[sheet->lead];
    if (!print_job_heading(stream, "Job", job) || !print_job_events(stream, job) ||
        !print_unavailable_metrics(stream, &sheet->metrics) ||
        !print_incomplete_metrics(stream, &sheet->metrics) || !print_job_notes(stream, job))
        return false;
    if (job->tree.count == 0)
        return remark_if_no_regions(remark_printer(stream), job);
    if (!remark_on_findings(remark_printer(stream), job, whole) || !print_tables(stream, sheet))
        return false;
    print_legends(stream, job);
    struct footnotes footnotes = {.stream = stream};
    return remark_on_figures((struct remark_sink){print_footnote, &footnotes}, job, whole);
}

static bool print_job(FILE *stream, const struct report *report, const struct job *job)
{
    struct whole wholes[MAX_QUANTITIES];
    job_wholes(job, wholes);
    struct sheet sheet = {.job = job,
                          .lead = job_leading_quantity(job, report->event),
                          .wholes = wholes,
                          .is_nested = job->is_flat,
                          .is_by_rank = job_is_by_rank(job)};
    for (uint32_t node = 1; node < job->tree.count; node++)
        sheet.is_nested = sheet.is_nested || job->tree.nodes[node].depth > 1;
    const bool is_printed =
        job_metrics_choose(&sheet.metrics, job, report->groups, report->are_groups_named) &&
        print_sheet(stream, &sheet);
    free(sheet.metrics.list);
    return is_printed;
}

bool write_text(FILE *stream, const struct report *report)
{
    const struct collection *collection = report->collection;
    if (collection->job_count > 1)
        fprintf(stream, "These are %zu jobs, which are not added up.\n", collection->job_count);
    for (size_t i = 0; i < collection->job_count; i++) {
        if (collection->job_count > 1)
            fputc('\n', stream);
        if (!print_job(stream, report, &collection->jobs[i]))
            return false;
    }
    return true;
}
