/*
 * Every row of every table, on each CPU that it names: it encodes and opens, or is refused with its
 * own note. The rows are those that the library is built from, so no new table is left out.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "events/presets.h"
#include "support/testing.h"

static const struct formula rows[] = {
#include "generated/formulas.inc"
};

static bool serves(const char *cpus, const char *cpu)
{
    const size_t length = strlen(cpu);
    for (const char *at = cpus; (at = strstr(at, cpu)); at += length)
        if ((at == cpus || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0'))
            return true;
    return false;
}

static const struct formula *first_row_of(const char *cpu)
{
    const struct formula *row = rows;
    while (!serves(row->cpus, cpu))
        row++;
    return row;
}

#ifdef ON_EMULATED_PMU
/* These can be forced on libpfm4 4.13. It chooses its CPU once in a process. */
static bool is_checked_here(const char *cpu)
{
    return serves("arm_ac57 arm_n1 arm_n2 arm_v1 arm_v2 arm_a64fx", cpu);
}

static void choose(const char *cpu)
{
    if (strcmp(cpu, "arm_ac57") != 0) /* which the emulator's own MIDR must choose */
        setenv("LIBPFM_FORCE_PMU", cpu, 1);
    require(PAPI_library_init(PAPI_VER_CURRENT) == PAPI_VER_CURRENT);
}
#else
#include "pretend.h"

/* The simulator's suite has a known count for each of its rows. choosing.c tries later_amd. */
static bool is_checked_here(const char *cpu)
{
    return !serves("simulator later_amd", cpu);
}

static void choose(const char *cpu)
{
    require(fake_machine_up(NULL) == 0);
    if (strcmp(cpu, "generic") == 0)
        setenv("LIBPFM_FORCE_PMU", "unknown", 1);
    else
        pretend_table(cpu);
}
#endif

static bool matches(const struct formula *row)
{
    const int result = PAPI_query_event(row->code);
    if (!*row->sum)
        return result == PAPI_ENOEVNT && *row->note && error_mentions(row->note);

    static PAPI_event_info_t info;
    if (result != PAPI_OK || PAPI_get_event_info(row->code, &info) != PAPI_OK)
        return false;
    /* Terms and signs alternate, with a space between them. */
    unsigned spaces = 0;
    for (const char *letter = row->sum; *letter; letter++)
        spaces += *letter == ' ';
    for (unsigned i = 0; i < info.count; i++)
        if (!strstr(row->sum, info.name[i]))
            return false;
    return info.count == spaces / 2 + 1 && strncmp(info.note, row->note, strlen(row->note)) == 0;
}

static bool is_repeated(const struct formula *row, const char *cpu)
{
    for (const struct formula *earlier = rows; earlier < row; earlier++)
        if (earlier->code == row->code && serves(earlier->cpus, cpu))
            return true;
    return false;
}

static void check_cpu(void *name)
{
    const char *cpu = name;
    const bool is_generic = strcmp(cpu, "generic") == 0;
    choose(cpu);
    papillon_machine_t machine;
    require(papillon_get_machine(&machine, sizeof machine) == PAPI_OK);
    require(strcmp(machine.preset_table, is_generic ? "" : cpu) == 0);

    int defined = 0;
    int wrong = 0;
    for (const struct formula *row = rows; row < rows + COUNT_OF(rows); row++) {
        if (!serves(row->cpus, cpu))
            continue;
        if (is_repeated(row, cpu) || !matches(row) || !(is_generic || *row->note)) {
            fprintf(stderr, "%s: \"%s | %s\" is wrong, repeated or without a note. %s\n", cpu,
                    row->sum, row->note, papillon_last_error());
            wrong++;
        }
        defined += *row->sum && row->code < PAPI_END;
    }
    printf("%s: %d presets\n", cpu, defined);
    fflush(stdout);
#ifndef ON_EMULATED_PMU
    require(fake_machine_down(NULL) == 0);
#endif
    require(wrong == 0);
}

static void every_row_opens_or_is_refused_with_its_note(void **state)
{
    int checked = 0;
    for (const struct formula *row = rows; row < rows + COUNT_OF(rows); row++) {
        char *const cpus = strdup(row->cpus);
        assert_non_null(cpus);
        for (char *rest = cpus, *cpu; (cpu = strsep(&rest, " "));) {
            if (first_row_of(cpu) == row && is_checked_here(cpu)) {
                in_child(check_cpu, cpu);
                checked++;
            }
        }
        free(cpus);
    }
    assert_true(checked > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_row_opens_or_is_refused_with_its_note),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
