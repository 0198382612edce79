/* JSON as Python lays it out with an indent of 4, for scripts that read the output line by line. */
#ifndef CLI_OUTPUT_WRITER_PYTHON_STYLE_H
#define CLI_OUTPUT_WRITER_PYTHON_STYLE_H

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

/* Fails only for lack of memory, and leaves write errors in the stream. */
bool dump_python_style(FILE *stream, json_t *document);

#endif
