#include "cli/commands/classic/classic.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* CMakeLists.txt makes a link for each. */
static const struct command *const utilities[] = {
    &papi_avail,          &papi_clockres,         &papi_command_line,   &papi_component_avail,
    &papi_cost,           &papi_decode,           &papi_error_codes,    &papi_event_chooser,
    &papi_hardware_avail, &papi_hl_output_writer, &papi_mem_info,       &papi_multiplex_cost,
    &papi_native_avail,   &papi_version,          &papi_xml_event_info, NULL};

const struct command *classic_find(const char *path)
{
    const char *slash = strrchr(path, '/');
    const struct command *const *utility = utilities;
    while (*utility && strcmp(slash ? slash + 1 : path, (*utility)->name) != 0)
        utility++;
    return *utility;
}

void classic_require(int result)
{
    if (result >= 0)
        return;
    complain("%s", papillon_last_error());
    exit(EXIT_FAILURE);
}

void *classic_allocate(size_t count, size_t size)
{
    void *memory = calloc(count ? count : 1, size);
    if (memory)
        return memory;
    complain("there is not enough memory");
    exit(EXIT_FAILURE);
}

void classic_skip_quiet_operand(int argc, char **argv)
{
    optind += optind < argc && strcmp(argv[optind], "TESTS_QUIET") == 0;
}

void classic_start_library(void)
{
    if (!command_initialise_library())
        exit(EXIT_FAILURE);
}

const PAPI_hw_info_t *classic_hardware(void)
{
    const PAPI_hw_info_t *hardware = PAPI_get_hardware_info();
    classic_require(hardware ? PAPI_OK : PAPI_ESYS);
    return hardware;
}

const PAPI_component_info_t *classic_component(int index)
{
    const PAPI_component_info_t *component = PAPI_get_component_info(index);
    classic_require(component ? PAPI_OK : PAPI_ESYS);
    return component;
}

void classic_print_rule(char letter, int width)
{
    for (int i = 0; i < width; i++)
        putchar(letter);
    putchar('\n');
}
