/* The columns of a region's totals, its share and its metrics. */
#include <math.h>
#include <string.h>

#include "cli/views/job_text.h"
#include "cli/views/sheet.h"

enum { SUM, HIGHEST };

static void write_outside(char text[CELL_SIZE], const struct sheet *sheet, size_t quantity)
{
    format_total(text, &sheet->job->quantities[quantity], sheet->wholes[quantity].outside);
}

static void write_inclusive(char text[CELL_SIZE], const void *context,
                            const struct tree_column *column, uint32_t node)
{
    if (node == ROOT_NODE) {
        write_outside(text, context, column->item);
        return;
    }
    const struct job *job = ((const struct sheet *)context)->job;
    const struct quantity *quantity = &job->quantities[column->item];
    const struct figures figures = figures_of(job, node, column->item);
    char number[NUMBER_TEXT_SIZE];
    format_total(number, quantity,
                 column->variant == HIGHEST ? figures.over_threads.max : figures.inclusive);
    snprintf(text, CELL_SIZE, "%s%s%s", figures.is_partial ? "*" : "",
             figures.is_lower_bound ? LOWER_BOUND_MARK : "",
             figures.over_threads.count ? number : "no count");
}

static void write_exclusive(char text[CELL_SIZE], const void *context,
                            const struct tree_column *column, uint32_t node)
{
    if (node == ROOT_NODE) {
        write_outside(text, context, column->item);
        return;
    }
    const struct job *job = ((const struct sheet *)context)->job;
    const struct figures figures = figures_of(job, node, column->item);
    if (figures.is_partial && !isnan(figures.exclusive))
        *text++ = '*';
    if (figures.is_lower_bound && !isnan(figures.exclusive))
        text = stpcpy(text, LOWER_BOUND_MARK);
    format_total(text, &job->quantities[column->item], figures.exclusive);
}

static long double share_in(const struct sheet *sheet, uint32_t node)
{
    return share_of(sheet->job, node, &sheet->wholes[sheet->lead]);
}

static void write_share(char text[CELL_SIZE], const void *context, const struct tree_column *column,
                        uint32_t node)
{
    (void)column;
    format_percent(text, share_in(context, node));
}

static void write_bar(char text[CELL_SIZE], const void *context, const struct tree_column *column,
                      uint32_t node)
{
    (void)column;
    format_bar(text, share_in(context, node));
}

static void write_metric(char text[CELL_SIZE], const void *context,
                         const struct tree_column *column, uint32_t node)
{
    const struct sheet *sheet = context;
    format_short(text, job_metric_of(sheet->job, &sheet->metrics.list[column->item], node).value);
}

void sheet_add_totals(struct tree_table *table, size_t index)
{
    const struct sheet *sheet = table->context;
    const bool has_rest = sheet->wholes[index].is_of_run;
    const struct quantity *quantity = &sheet->job->quantities[index];
    const bool has_exclusive = sheet->is_nested && !quantity->is_instant;
    add_quantity_group(table, quantity_title(sheet->job, index), quantity, quantity->label, "");
    if (quantity->is_instant)
        tree_table_add_column(table, (struct tree_column){.heading = "Highest",
                                                          .write = write_inclusive,
                                                          .item = index,
                                                          .variant = HIGHEST});
    if (!quantity->is_instant || (quantity_has_total(quantity) && sheet->job->process_count > 1))
        tree_table_add_column(table,
                              (struct tree_column){.heading = has_exclusive ? "Inclusive" : "Total",
                                                   .write = write_inclusive,
                                                   .item = index,
                                                   .variant = SUM,
                                                   .has_rest = has_rest});
    if (has_exclusive)
        tree_table_add_column(table, (struct tree_column){.heading = "Exclusive",
                                                          .write = write_exclusive,
                                                          .item = index,
                                                          .has_rest = has_rest});
    if (index != sheet->lead || quantity->is_instant)
        return;
    tree_table_add_column(
        table,
        (struct tree_column){.heading = "Share", .write = write_share, .has_rest = has_rest});
    tree_table_add_column(
        table, (struct tree_column){
                   .heading = "", .write = write_bar, .is_flush_left = true, .has_rest = has_rest});
}

void sheet_add_metrics(struct tree_table *table)
{
    const struct sheet *sheet = table->context;
    for (size_t i = 0; i < sheet->metrics.count; i++) {
        const struct job_metric *metric = &sheet->metrics.list[i];
        if (!job_metric_is_available(metric))
            continue;
        add_labelled_group(table, metric->use.metric->name, metric->use.modifiers,
                           metric->at_best.label, "");
        tree_table_add_column(table, (struct tree_column){.heading = metric->use.metric->unit
                                                                         ? metric->use.metric->unit
                                                                         : "",
                                                          .write = write_metric,
                                                          .item = i});
    }
}
