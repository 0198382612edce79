/* The command line of papi mem. */
#ifndef CLI_MEM_OPTIONS_H
#define CLI_MEM_OPTIONS_H

#include "cli/memory/plan.h"

/* In the order of their names in options.c. */
enum mem_format { MEM_TABLE, MEM_CSV, MEM_JSON };

struct mem_display {
    enum mem_format format;
    bool full;
    const char *svg_path;
};

/* Prints what is wrong, if it fails. */
bool mem_parse_options(int argc, char **argv, struct mem_options *options,
                       struct mem_display *display);

#endif
