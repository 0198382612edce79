#include "cli/views/tree_table.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "cli/support/basics.h"
#include "cli/ui/display.h"

enum {
    COLUMN_GAP = 2,
    GROUP_GAP = 3,
    LEAST_NAME_WIDTH = 20,
    LEAST_FITTED_WIDTH = 8,
    GREATEST_TITLE_WIDTH = 64, /* enough for a component's event with its unit and its label */
    /* Deeper regions show their depth as a number. */
    DRAWN_LEVELS = 8,
    PREFIX_SIZE = DRAWN_LEVELS * sizeof "│ " + sizeof "4294967295: "
};

static const char *heading_of(const struct tree_table *table)
{
    return table->name_heading ? table->name_heading : "Region";
}

void tree_table_add_group(struct tree_table *table, const char *format, ...)
{
    char *title;
    va_list arguments;
    va_start(arguments, format);
    if (!RESERVE(table->groups, table->group_capacity, table->group_count + 1) ||
        vasprintf(&title, format, arguments) < 0)
        table->is_out_of_memory = true;
    else
        table->groups[table->group_count++] = (struct column_group){
            .title = title, .first = table->column_count, .begins_table = table->has_break};
    table->has_break = false;
    va_end(arguments);
}

void tree_table_add_column(struct tree_table *table, struct tree_column column)
{
    if (table->is_out_of_memory ||
        !RESERVE(table->columns, table->column_capacity, table->column_count + 1)) {
        table->is_out_of_memory = true;
        return;
    }
    table->columns[table->column_count++] = column;
    table->groups[table->group_count - 1].count++;
}

void tree_table_add_break(struct tree_table *table)
{
    table->has_break = true;
}

static size_t larger(size_t left, size_t right)
{
    return left > right ? left : right;
}

static size_t smaller(size_t left, size_t right)
{
    return left < right ? left : right;
}

static uint32_t first_row(const struct tree_table *table)
{
    return table->root_name ? ROOT_NODE : name_tree_next(table->tree, ROOT_NODE);
}

static const char *name_of(const struct tree_table *table, uint32_t node)
{
    return node == ROOT_NODE ? table->root_name : table->tree->nodes[node].name;
}

/* A node in one table. */
struct branch {
    bool is_shown;
    uint32_t last_shown_child;
};

/* The lines that lead to a node's name. */
static const char *draw_prefix(char text[PREFIX_SIZE], const struct tree_table *table,
                               const struct branch *branches, uint32_t node)
{
    static const char *const lines[2][2][2] = {{{"  ", "| "}, {"` ", "+ "}},
                                               {{"  ", "│ "}, {"└ ", "├ "}}};
    const struct name_node *nodes = table->tree->nodes;
    const uint32_t levels = nodes[node].depth - (table->root_name ? 0 : 1);
    if (levels > DRAWN_LEVELS) {
        sprintf(text, "%*s%" PRIu32 ": ", 2 * DRAWN_LEVELS, "", nodes[node].depth);
        return text;
    }
    const char *pieces[DRAWN_LEVELS];
    for (uint32_t level = levels, step = node; level-- > 0; step = nodes[step].parent)
        pieces[level] = lines[display_has_unicode()][step == node]
                             [branches[nodes[step].parent].last_shown_child != step];
    char *end = text;
    *end = '\0';
    for (uint32_t level = 0; level < levels; level++)
        end = stpcpy(end, pieces[level]);
    return text;
}

static void write_cell(char text[CELL_SIZE], const struct tree_table *table,
                       const struct tree_column *column, uint32_t node)
{
    *text = '\0';
    column->write(text, table->context, column, node);
}

static void measure_group(struct tree_table *table, struct column_group *group)
{
    struct tree_column *columns = &table->columns[group->first];
    group->width = (group->count - 1) * COLUMN_GAP;
    for (struct tree_column *column = columns; column < columns + group->count; column++) {
        column->layout =
            (struct column){.gap = column == columns ? GROUP_GAP : COLUMN_GAP,
                            .alignment = column->is_flush_left ? FLUSH_LEFT : FLUSH_RIGHT};
        column_fit(&column->layout, column->heading);
        char text[CELL_SIZE];
        if (table->rest_name && column->has_rest) {
            write_cell(text, table, column, ROOT_NODE);
            column_fit(&column->layout, text);
        }
        uint32_t node = first_row(table);
        do {
            write_cell(text, table, column, node);
            column_fit(&column->layout, text);
        } while ((node = name_tree_next(table->tree, node)));
        group->width += column->layout.width;
    }
    const size_t title = display_fitted(NULL, group->title, GREATEST_TITLE_WIDTH);
    if (title > group->width) {
        columns->layout.width += title - group->width;
        group->width = title;
    }
}

/* Names get what the widest group leaves, and whatever the width, enough to be recognised. */
static size_t measure_names(const struct tree_table *table, const struct branch *branches,
                            size_t room)
{
    size_t wanted = strlen(heading_of(table)), least = LEAST_NAME_WIDTH;
    uint32_t node = first_row(table);
    do {
        char prefix[PREFIX_SIZE];
        const size_t indent = display_text(NULL, draw_prefix(prefix, table, branches, node));
        wanted = larger(wanted, indent + display_text(NULL, name_of(table, node)));
        least = larger(least, indent + LEAST_FITTED_WIDTH);
    } while ((node = name_tree_next(table->tree, node)));
    return smaller(wanted, larger(least, room));
}

/* The groups that are printed side by side. */
struct slice {
    const struct tree_table *table;
    const struct column_group *first, *end;
    struct branch *branches; /* by node */
    size_t name_width;
    FILE *stream;
};

static const struct tree_column *first_column(const struct slice *slice)
{
    return &slice->table->columns[slice->first->first];
}

static const struct tree_column *end_of_columns(const struct slice *slice)
{
    return &slice->table->columns[slice->end[-1].first + slice->end[-1].count];
}

/* After the last column that has a cell in the last row, or the first column if none has. */
static const struct tree_column *end_of_rest(const struct slice *slice)
{
    const struct tree_column *end = end_of_columns(slice);
    while (end > first_column(slice) && !(slice->table->rest_name && end[-1].has_rest))
        end--;
    return end;
}

static bool has_cell(const struct slice *slice, uint32_t node)
{
    char text[CELL_SIZE] = "";
    for (const struct tree_column *column = first_column(slice);
         !*text && column < end_of_columns(slice); column++)
        write_cell(text, slice->table, column, node);
    return *text;
}

static void choose_branches(const struct slice *slice)
{
    const struct name_tree *tree = slice->table->tree;
    struct branch *branches = slice->branches;
    memset(branches, 0, tree->count * sizeof *branches);
    branches[ROOT_NODE].is_shown = true;
    for (uint32_t node = ROOT_NODE; (node = name_tree_next(tree, node));) {
        if (!has_cell(slice, node))
            continue;
        for (uint32_t step = node; !branches[step].is_shown; step = tree->nodes[step].parent) {
            branches[step].is_shown = true;
            branches[tree->nodes[step].parent].last_shown_child = step;
        }
    }
}

static struct column shortening(size_t gap, size_t width)
{
    return (struct column){gap, width, FLUSH_LEFT, EXCESS_IS_LEFT_OUT};
}

/* A rule after each title spans the rest of its group. */
static void print_titles(const struct slice *slice)
{
    struct row row = {.stream = slice->stream};
    row_skip(&row, slice->name_width);
    bool has_title = false;
    for (const struct column_group *group = slice->first; group < slice->end; group++) {
        const size_t width = display_fitted(NULL, group->title, GREATEST_TITLE_WIDTH);
        row_put(&row, shortening(GROUP_GAP, width), group->title);
        for (size_t i = width; i < group->width; i++)
            row_put(&row, (struct column){.width = 1},
                    width == 0 || i == width ? ""
                    : display_has_unicode()  ? "─"
                                             : "-");
        has_title = has_title || width > 0;
    }
    if (has_title)
        row_end(&row);
}

/* Without a node, it prints the headings. */
static void print_row(const struct slice *slice, const uint32_t *node)
{
    struct row row = {.stream = slice->stream};
    char prefix[PREFIX_SIZE] = "", text[CELL_SIZE];
    struct column lines = {0};
    column_fit(&lines, node ? draw_prefix(prefix, slice->table, slice->branches, *node) : "");
    row_put(&row, lines, prefix);
    row_put(&row, shortening(0, slice->name_width - lines.width),
            node ? name_of(slice->table, *node) : heading_of(slice->table));
    for (const struct tree_column *column = first_column(slice); column < end_of_columns(slice);
         column++) {
        if (node)
            write_cell(text, slice->table, column, *node);
        row_put(&row, column->layout, node ? text : column->heading);
    }
    row_end(&row);
}

static void print_rest(const struct slice *slice)
{
    const struct tree_table *table = slice->table;
    const struct tree_column *first = first_column(slice), *end = end_of_rest(slice);
    if (end == first)
        return;
    struct row row = {.stream = slice->stream};
    row_put(&row, shortening(0, slice->name_width), table->rest_name);
    for (const struct tree_column *column = first; column < end; column++) {
        char text[CELL_SIZE] = "";
        if (column->has_rest)
            write_cell(text, table, column, ROOT_NODE);
        row_put(&row, column->layout, text);
    }
    row_end(&row);
}

static void print_slice(const struct slice *slice)
{
    fputc('\n', slice->stream);
    display_bold(slice->stream, true);
    print_titles(slice);
    print_row(slice, NULL);
    display_bold(slice->stream, false);
    choose_branches(slice);
    uint32_t node = first_row(slice->table);
    do {
        if (slice->branches[node].is_shown)
            print_row(slice, &node);
    } while ((node = name_tree_next(slice->table->tree, node)));
    print_rest(slice);
}

static void print_slices(struct tree_table *table, struct branch *branches, FILE *stream)
{
    const size_t width = display_width(stream);
    size_t widest = 0;
    for (size_t i = 0; i < table->group_count; i++) {
        measure_group(table, &table->groups[i]);
        widest = larger(widest, GROUP_GAP + table->groups[i].width);
    }
    const size_t names = measure_names(table, branches, width - smaller(width, widest));
    const size_t all_names = larger(names, table->rest_name ? strlen(table->rest_name) : 0);
    struct slice slice = {
        .table = table, .end = table->groups, .branches = branches, .stream = stream};
    const struct column_group *const end = table->groups + table->group_count;
    while ((slice.first = slice.end) < end) {
        size_t used = all_names;
        do
            used += GROUP_GAP + slice.end++->width;
        while (slice.end < end && !slice.end->begins_table &&
               used + GROUP_GAP + slice.end->width <= width);
        /* The tables line up, unless one fits only without the room for the last row's name. */
        const bool is_narrowed = used > width && end_of_rest(&slice) == first_column(&slice);
        slice.name_width = is_narrowed ? names : all_names;
        print_slice(&slice);
    }
}

bool tree_table_print(struct tree_table *table, FILE *stream)
{
    struct branch *branches = calloc(table->tree->count + 1, sizeof *branches);
    if (!branches)
        table->is_out_of_memory = true;
    if (!table->is_out_of_memory && table->tree->count > 0)
        print_slices(table, branches, stream);
    free(branches);
    for (size_t i = 0; i < table->group_count; i++)
        free(table->groups[i].title);
    free(table->groups);
    free(table->columns);
    return !table->is_out_of_memory || REFUSE_NO_MEMORY();
}
