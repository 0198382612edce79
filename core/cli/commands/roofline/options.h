#ifndef CLI_ROOFLINE_OPTIONS_H
#define CLI_ROOFLINE_OPTIONS_H

#include "cli/launch/results_output.h"
#include "sources/simulation.h"

struct roofline_options {
    bool simulates, wants_functions, measures_again;
    struct cache_shape caches[MODELLED_CACHES];
    bool has_chosen_l3;
    enum results_format format;
    const char *output;
    char **command;
};

/* A wrong option ends the program. */
void roofline_options_read(struct roofline_options *options, int argc, char **argv);

#endif
