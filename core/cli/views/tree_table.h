/* A call tree with columns beside it, split into as many tables as the terminal's width needs. */
#ifndef CLI_VIEWS_TREE_TABLE_H
#define CLI_VIEWS_TREE_TABLE_H

#include <stdio.h>

#include "cli/model/name_tree.h"
#include "cli/ui/table.h"

enum { CELL_SIZE = 80 };

struct tree_column;
typedef void cell_writer(char text[CELL_SIZE], const void *context,
                         const struct tree_column *column, uint32_t node);

struct tree_column {
    const char *heading;
    cell_writer *write;
    size_t item; /* for the writer: which quantity, say */
    int variant; /* for the writer */
    bool is_flush_left;
    bool has_rest;        /* a cell in the table's last row */
    struct column layout; /* which the table works out */
};

/* Columns under one title, which stay together. */
struct column_group {
    char *title;
    size_t first, count, width;
    bool begins_table;
};

/* It begins zeroed but for the first five members. */
struct tree_table {
    const struct name_tree *tree;
    const char *name_heading; /* or NULL for that of regions */
    const char *root_name;    /* or NULL to leave the root out */
    const char *rest_name;    /* of a last row, for which the columns that have it get the root */
    const void *context;
    struct tree_column *columns;
    size_t column_count, column_capacity;
    struct column_group *groups;
    size_t group_count, group_capacity;
    bool has_break, is_out_of_memory;
};

/* A failure of these two is kept for tree_table_print. */
void tree_table_add_group(struct tree_table *table, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
void tree_table_add_column(struct tree_table *table, struct tree_column column);
/* The next group begins a table, even if it would fit beside the last. */
void tree_table_add_break(struct tree_table *table);

/* Each table follows a blank line, and leaves out its empty branches. Frees the columns, too. */
bool tree_table_print(struct tree_table *table, FILE *stream);

#endif
