#include "cli/profiling/views/cost_table.h"

#include <stdlib.h>
#include <string.h>

#include "cli/profiling/views/costs.h"
#include "cli/profiling/views/names.h"
#include "cli/support/basics.h"
#include "cli/ui/table.h"

enum { GAP = 2, SHARE_WIDTH = sizeof " 99.9%", LEAST_FITTED_WIDTH = 8, WIDEST_HEADING = 24 };
/* The room that a name should have before a second figure comes in, and before the bar does. */
enum { ROOM_BEFORE_FIGURE = 24, ROOM_BEFORE_BAR = 40 };
enum { LEAST_NOTE_WIDTH = 24 };
enum { MAX_FIGURES = MAX_PROFILED_EVENTS + FLOP_PRECISIONS * FLOP_WIDTHS };

/* A column of counts. All but those of one kind of flops have a share beside each count. */
struct figure {
    enum { FIGURE_EVENT, FIGURE_ALL_FLOPS, FIGURE_KIND_OF_FLOPS } kind;
    size_t event;
    enum flop_precision precision;
    enum flop_width width;
    const char *headings[2];
    size_t columns; /* that it takes */
};

/* One of the tables into which the figures are split. */
struct layout {
    const struct cost_table *table;
    FILE *stream;
    const struct figure *figures, *figures_end;
    bool has_bar, is_first;
    struct column label;
    size_t label_start, name_width;
};

static const char *copy(struct cost_table *table, const char *text)
{
    char *copied = strdup(text ? text : "");
    table->lacks_memory |= !copied;
    return copied;
}

void cost_table_add(struct cost_table *table, struct cost_row row)
{
    if (RESERVE(table->rows, table->row_capacity, table->row_count + 1))
        table->rows[table->row_count++] = (struct cost_row){
            row.cost, copy(table, row.label), copy(table, row.name), copy(table, row.note)};
    else
        table->lacks_memory = true;
}

static int64_t value_in(const struct figure *figure, const struct code_cost *cost)
{
    return figure->kind == FIGURE_EVENT       ? cost->values[figure->event]
           : figure->kind == FIGURE_ALL_FLOPS ? flops_in_all(cost)
                                              : cost->flops[figure->precision][figure->width];
}

static long double share_in(const struct cost_table *table, const struct figure *figure,
                            const struct code_cost *cost)
{
    return figure->kind == FIGURE_EVENT
               ? share_of_event(table->profile, cost->values, figure->event)
               : share_of_flops(table->profile, value_in(figure, cost));
}

static const char *format_figure(char text[NUMBER_TEXT_SIZE], const struct cost_table *table,
                                 const struct figure *figure, const struct code_cost *cost)
{
    const int64_t value = value_in(figure, cost);
    return value == 0 ? "-"
           : figure->kind == FIGURE_EVENT
               ? format_cost(text, &table->profile->counts->events[figure->event], value)
               : format_short(text, value);
}

static size_t share_width(const struct figure *figure)
{
    return figure->kind == FIGURE_KIND_OF_FLOPS ? 0 : SHARE_WIDTH;
}

/* Returns whether any row has a count in it. */
static bool measure(const struct cost_table *table, struct figure *figure)
{
    struct column counts = {0}, headings = {0};
    bool has_count = false;
    for (const struct cost_row *row = table->rows; row < table->rows + table->row_count; row++) {
        char text[NUMBER_TEXT_SIZE];
        if (!row->cost.values)
            continue;
        column_fit(&counts, format_figure(text, table, figure, &row->cost));
        has_count = has_count || value_in(figure, &row->cost);
    }
    column_fit(&headings, figure->headings[0]);
    column_fit(&headings, figure->headings[1]);
    figure->columns = headings.width < WIDEST_HEADING ? headings.width : WIDEST_HEADING;
    if (figure->columns < counts.width + share_width(figure))
        figure->columns = counts.width + share_width(figure);
    return has_count;
}

static size_t list_events(struct figure *figures, const struct cost_table *table)
{
    const struct address_counts *counts = table->profile->counts;
    size_t count = 0;
    for (size_t i = 0; i < counts->event_count; i++) {
        const struct profiled_event *event = &counts->events[i];
        figures[count] = (struct figure){.kind = FIGURE_EVENT,
                                         .event = i,
                                         .headings = {event->name, count_label_name(event->label)}};
        count += !event->cause && measure(table, &figures[count]);
    }
    return count;
}

static size_t list_flops(struct figure *figures, const struct cost_table *table)
{
    figures[0] = (struct figure){.kind = FIGURE_ALL_FLOPS,
                                 .headings = {"Flops", count_label_name(COUNT_SIMULATED)}};
    size_t count = measure(table, &figures[0]);
    for (enum flop_precision precision = 0; precision < FLOP_PRECISIONS; precision++) {
        for (enum flop_width width = 0; width < FLOP_WIDTHS; width++) {
            figures[count] =
                (struct figure){.kind = FIGURE_KIND_OF_FLOPS,
                                .precision = precision,
                                .width = width,
                                .headings = {precision_names[precision], width_words[width]}};
            count += measure(table, &figures[count]);
        }
    }
    return count;
}

static size_t smaller(size_t one, size_t other)
{
    return one < other ? one : other;
}

static size_t widest_name(const struct cost_table *table)
{
    size_t widest = display_text(NULL, table->name_heading);
    for (const struct cost_row *row = table->rows; row < table->rows + table->row_count; row++) {
        const size_t width = display_text(NULL, row->name) + GAP + display_text(NULL, row->note);
        if (row->cost.values && width > widest)
            widest = width;
    }
    return widest;
}

/* Takes as many of the figures as fit, and at least one. */
static void lay_out(struct layout *layout, const struct figure *end)
{
    const struct cost_table *table = layout->table;
    const size_t width = display_width(layout->stream), names = widest_name(table);
    layout->label = (struct column){.gap = GAP, .excess = EXCESS_IS_LEFT_OUT};
    column_fit(&layout->label, table->label_heading ? table->label_heading : "");
    for (size_t i = 0; i < table->row_count; i++)
        column_fit(&layout->label, table->rows[i].label);
    layout->label.width = smaller(layout->label.width, width / 4);

    size_t used = (layout->label.width ? GAP + layout->label.width : 0) + GAP;
    layout->figures_end = layout->figures;
    do
        used += GAP + layout->figures_end++->columns;
    while (layout->figures_end < end &&
           used + GAP + layout->figures_end->columns + smaller(names, ROOM_BEFORE_FIGURE) <= width);
    layout->has_bar = table->has_bar && layout->is_first &&
                      used + 1 + BAR_WIDTH + smaller(names, ROOM_BEFORE_BAR) <= width;
    used += layout->has_bar ? 1 + BAR_WIDTH : 0;
    layout->label_start = used - GAP - layout->label.width;
    layout->name_width = width > used + LEAST_FITTED_WIDTH ? width - used : LEAST_FITTED_WIDTH;
}

static struct column fitted(size_t gap, size_t width)
{
    return (struct column){.gap = gap, .width = width, .excess = EXCESS_IS_LEFT_OUT};
}

static void put_bar(const struct layout *layout, struct row *line, const struct figure *figure,
                    const char *bar)
{
    if (layout->has_bar && figure == layout->figures)
        row_put(line, (struct column){.gap = 1, .width = BAR_WIDTH}, bar);
}

static void put_label(const struct layout *layout, struct row *line, const char *label)
{
    if (layout->label.width)
        row_put(line, layout->label, label ? label : "");
}

static void print_headings(const struct layout *layout)
{
    struct row line = {.stream = layout->stream};
    for (size_t level = 0; level < 2; level++) {
        for (const struct figure *figure = layout->figures; figure < layout->figures_end;
             figure++) {
            struct column column = fitted(GAP, figure->columns);
            column.alignment = FLUSH_RIGHT;
            row_put(&line, column, figure->headings[level]);
            put_bar(layout, &line, figure, "");
        }
        if (level == 1) {
            put_label(layout, &line, layout->table->label_heading);
            row_put(&line, fitted(GAP, layout->name_width), layout->table->name_heading);
        }
        row_end(&line);
    }
}

static void end_with_start_of(struct row *line, const char *text, size_t width)
{
    if (*text) {
        row_skip(line, GAP);
        row_pad(line);
        display_start(line->stream, text, width);
    }
    row_end(line);
}

static const char *name_within(char brief[BRIEF_NAME_SIZE], const char *name, size_t width)
{
    return display_text(NULL, name) <= width ? name : format_brief_name(brief, name);
}

/* A note follows the name as far as it fits, or else stands below it. */
static void end_with_name(const struct layout *layout, struct row *line, const struct cost_row *row)
{
    char brief[BRIEF_NAME_SIZE];
    const char *name = name_within(brief, row->name, layout->name_width);
    const char *note = layout->is_first ? row->note : "";
    const size_t start = line->position;
    size_t used = smaller(display_text(NULL, name), layout->name_width);
    row_put(line, fitted(GAP, used), name);
    if (*note &&
        used + GAP + smaller(display_text(NULL, note), LEAST_NOTE_WIDTH) > layout->name_width) {
        row_end(line);
        row_skip(line, start + GAP);
        used = 0;
    }
    end_with_start_of(line, note, layout->name_width - used - GAP);
}

/* It stands over the labels, and so leaves the columns of figures clear. */
static void print_heading_row(const struct layout *layout, const struct cost_row *row)
{
    struct row line = {.stream = layout->stream};
    char brief[BRIEF_NAME_SIZE];
    const size_t width = layout->label.width + GAP + layout->name_width;
    row_skip(&line, layout->label_start);
    row_pad(&line);
    display_bold(line.stream, true);
    display_fitted(line.stream, name_within(brief, row->name, width), width);
    display_bold(line.stream, false);
    row_end(&line);
}

static void print_row(const struct layout *layout, const struct cost_row *row)
{
    struct row line = {.stream = layout->stream};
    for (const struct figure *figure = layout->figures; figure < layout->figures_end; figure++) {
        char text[NUMBER_TEXT_SIZE];
        const long double share = share_in(layout->table, figure, &row->cost);
        row_put(&line, (struct column){GAP, figure->columns - share_width(figure), FLUSH_RIGHT, 0},
                format_figure(text, layout->table, figure, &row->cost));
        if (share_width(figure))
            row_put(&line, (struct column){1, share_width(figure) - 1, FLUSH_RIGHT, 0},
                    value_in(figure, &row->cost) ? format_percent(text, share) : "");
        put_bar(layout, &line, figure, format_bar(text, share));
    }
    put_label(layout, &line, row->label);
    if (layout->table->is_listing)
        end_with_start_of(&line, row->name, layout->name_width);
    else
        end_with_name(layout, &line, row);
}

static void print_tables(const struct cost_table *table, FILE *stream)
{
    struct figure figures[MAX_FIGURES + 1];
    const struct figure *end =
        figures + (table->shows_flops ? list_flops : list_events)(figures, table);
    struct layout layout = {.table = table, .stream = stream, .figures = figures, .is_first = true};
    while (layout.figures < end && (layout.is_first || !table->is_listing)) {
        fputc('\n', stream);
        if (layout.is_first) {
            display_bold(stream, true);
            fputs(table->title, stream);
            display_bold(stream, false);
            fputc('\n', stream);
        }
        lay_out(&layout, end);
        print_headings(&layout);
        for (size_t i = 0; i < table->row_count; i++)
            (table->rows[i].cost.values ? print_row : print_heading_row)(&layout, &table->rows[i]);
        layout.figures = layout.figures_end;
        layout.is_first = false;
    }
}

bool cost_table_print(struct cost_table *table, FILE *stream)
{
    if (!table->lacks_memory && table->row_count && table->row_count >= table->least_rows)
        print_tables(table, stream);
    for (size_t i = 0; i < table->row_count; i++) {
        free((char *)table->rows[i].label);
        free((char *)table->rows[i].name);
        free((char *)table->rows[i].note);
    }
    free(table->rows);
    return !table->lacks_memory || REFUSE_NO_MEMORY();
}
