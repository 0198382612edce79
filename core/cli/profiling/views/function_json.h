/*
 * Writes the functions of a profile as JSON. It builds no tree, which for a large program would
 * take longer than reading the symbols.
 */
#ifndef CLI_PROFILING_VIEWS_FUNCTION_JSON_H
#define CLI_PROFILING_VIEWS_FUNCTION_JSON_H

#include <stdio.h>

#include "cli/profiling/views/inlining.h"
#include "cli/profiling/views/source_text.h"

/* It begins zeroed after its first group of members. */
struct function_writer {
    FILE *stream;
    const struct code_profile *profile;
    const struct inlining *inlining;
    /* A line, or a bare address, is left out if it has less than this in every event. */
    double least_line_share, least_address_share;
    uint32_t context_lines; /* of source, on each side of a costly line */
    size_t most_callers;

    struct source_files sources;
    uint32_t *callers;
    size_t caller_capacity;
    size_t omitted_lines;
    bool lacks_memory;
};

void write_function_json(struct function_writer *writer, size_t index);
/* The value of a key "flops". */
void write_flops_json(struct function_writer *writer, const struct code_cost *cost);
/* Frees what it holds, and returns false if memory ran out at any time. */
bool function_writer_finish(struct function_writer *writer);

#endif
