/* PAPI's classic utilities, which are other names of this program, and what they share. */
#ifndef CLI_CLASSIC_CLASSIC_H
#define CLI_CLASSIC_CLASSIC_H

#include <papillon.h>

#include "cli/ui/command.h"

/* Each starts the library if it needs it. */
extern const struct command papi_avail, papi_clockres, papi_command_line, papi_component_avail,
    papi_cost, papi_decode, papi_error_codes, papi_event_chooser, papi_hardware_avail,
    papi_hl_output_writer, papi_mem_info, papi_multiplex_cost, papi_native_avail, papi_version,
    papi_xml_event_info;

/* Returns the utility that this path names, or NULL. */
const struct command *classic_find(const char *path);

/* Ends the program with the library's sentence if the result is negative. */
void classic_require(int result);
/* Gives zeroed memory, or ends the program. */
void *classic_allocate(size_t count, size_t size);
/* Moves optind past "TESTS_QUIET", which PAPI's test scripts give to every program. */
void classic_skip_quiet_operand(int argc, char **argv);
void classic_start_library(void);
const PAPI_hw_info_t *classic_hardware(void);
const PAPI_component_info_t *classic_component(int index);

void classic_print_rule(char letter, int width);

#endif
