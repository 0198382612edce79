#include "simulator/process/settings.h"

#include <stdlib.h>
#include <string.h>

#include "simulator/support/host.h"

enum { NUMBERS, LEDGER, NAME };
static const char *const prefixes[SETTINGS_VARIABLES] = {
    "PAPILLON_ENGINE=", "PAPILLON_ENGINE_LEDGER=", "PAPILLON_ENGINE_NAME="};

struct settings own_settings;

enum { DISGUISE = 0x80 };

static bool is_for_loader(char first, const char *rest)
{
    return (first == 'L' && strncmp(rest, "D_", 2) == 0) ||
           (first == 'G' && strncmp(rest, "LIBC_", 5) == 0);
}

bool variable_needs_disguise(const char *variable)
{
    return *variable && is_for_loader((char)(*variable & ~DISGUISE), variable + 1);
}

void variable_toggle_disguise(char *variable)
{
    *variable = (char)(*variable ^ DISGUISE);
}

/* The numbers have a fixed width, so that they do not move the program's stack. */
void settings_write(const struct settings *settings, struct settings_text *text)
{
    const size_t size = sizeof text->variables[0];
    char *numbers = text->variables[NUMBERS];
    host_format(numbers, size, "%s", prefixes[NUMBERS]);
    for (enum sim_cache cache = 0; cache < SIM_CACHES; cache++) {
        const struct geometry *shape = &settings->caches.shapes[cache];
        host_format(strchr(numbers, '\0'), size - strlen(numbers), "%08u,%04u,%02u,", shape->sets,
                    shape->ways, shape->line_bits);
    }
    host_format(strchr(numbers, '\0'), size - strlen(numbers), "%04u,%05u,%05u,%010d,%d,",
                settings->caches.last_level_count, settings->membership.group,
                settings->membership.page, settings->file, settings->ignores_trap);
    host_format(text->variables[LEDGER], size, "%s%s", prefixes[LEDGER], settings->membership.path);
    host_format(text->variables[NAME], size, "%s%s", prefixes[NAME], settings->name);
}

static uint32_t read_number(const char **text)
{
    char *end;
    const uint32_t number = (uint32_t)strtoul(*text, &end, 10);
    *text = *end == ',' ? end + 1 : end;
    return number;
}

static bool read_cache(const char **text, enum sim_cache cache, struct geometry *geometry)
{
    const uint32_t sets = geometry->sets = read_number(text);
    geometry->ways = read_number(text);
    geometry->line_bits = read_number(text);
    return sets && geometry->ways && geometry->line_bits >= SIM_MIN_LINE_BITS &&
           geometry->line_bits <= SIM_MAX_LINE_BITS &&
           (cache >= SIM_L2 || (sets <= SIM_MAX_L1_SETS && !(sets & (sets - 1))));
}

/* The launcher's numbers begin as those of an engine do. */
static bool read_common(const char **numbers, const char *ledger, struct settings *settings)
{
    for (enum sim_cache cache = 0; cache < SIM_CACHES; cache++)
        if (!read_cache(numbers, cache, &settings->caches.shapes[cache]))
            return false;
    settings->caches.last_level_count = read_number(numbers);
    settings->membership.group = read_number(numbers);
    host_format(settings->membership.path, PATH_MAX, "%s", ledger);
    return settings->caches.last_level_count && settings->membership.group < LEDGER_GROUPS;
}

bool settings_read_launch(const char *numbers, const char *ledger, struct settings *settings,
                          int *error_channel)
{
    if (!read_common(&numbers, ledger, settings))
        return false;
    *error_channel = *numbers ? (int)read_number(&numbers) : -1;
    return !*numbers;
}

bool settings_take(char **environment, struct settings *settings)
{
    size_t count = 0;
    while (environment[count])
        count++;
    if (count < SETTINGS_VARIABLES)
        return false;
    char **own = environment + count - SETTINGS_VARIABLES;
    const char *values[SETTINGS_VARIABLES];
    for (int i = 0; i < SETTINGS_VARIABLES; i++) {
        if (strncmp(own[i], prefixes[i], strlen(prefixes[i])) != 0)
            return false;
        values[i] = own[i] + strlen(prefixes[i]);
    }

    const char *numbers = values[NUMBERS];
    if (!read_common(&numbers, values[LEDGER], settings))
        return false;
    settings->membership.page = read_number(&numbers);
    settings->file = (int)read_number(&numbers);
    settings->ignores_trap = read_number(&numbers);
    host_format(settings->name, PATH_MAX, "%s", values[NAME]);

    for (int i = 0; i < SETTINGS_VARIABLES; i++)
        memset(own[i], 0, strlen(own[i]));
    *own = NULL;
    for (char **variable = environment; *variable; variable++)
        if (variable_needs_disguise(*variable))
            variable_toggle_disguise(*variable);
    return true;
}
