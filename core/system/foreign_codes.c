#include "system/foreign_codes.h"

#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

/* Separated by spaces. If they do not fit, every PMU is taken for one of them. */
static char pmus[256];
static bool has_too_many;

static char first_warning[FOREIGN_WARNING_SIZE];
static atomic_bool has_warning;
static atomic_bool is_suspected;

void foreign_codes_note(const char *pmu, const char *warning)
{
    if (foreign_codes_are_of(span_of(pmu)))
        return;
    const size_t used = strlen(pmus), room = sizeof pmus - used;
    has_too_many = (size_t)snprintf(pmus + used, room, "%s%s", used ? " " : "", pmu) >= room;
    if (!has_warning)
        text_copy(first_warning, sizeof first_warning, warning);
    has_warning = true;
}

bool foreign_codes_are_of(struct span pmu)
{
    return has_warning && (has_too_many || span_is_one_of(pmu, pmus));
}

void foreign_codes_suspect(void)
{
    is_suspected = true;
}

bool foreign_codes_are_suspected(void)
{
    return is_suspected;
}

const char *foreign_codes_warning(void)
{
    return has_warning ? first_warning : NULL;
}
