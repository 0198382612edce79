#include "events/presets.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "machine/hardware.h"
#include "sources/registry.h"

#define OWN(code, description, classes) [(code)-PAPILLON_SLOTS] = {#code, description, classes}

static const struct preset presets[PAPI_END_idx] = {
#include "generated/presets.inc"
};

static const struct preset own_presets[] = {
    OWN(PAPILLON_SLOTS, "Slots in which the core could issue an operation", PAPI_PRESET_BIT_MSC),
    OWN(PAPILLON_SLOTS_FRONTEND, "Slots lost to the front end", PAPI_PRESET_BIT_MSC),
    OWN(PAPILLON_SLOTS_BACKEND, "Slots lost to the back end", PAPI_PRESET_BIT_MSC),
    OWN(PAPILLON_SLOTS_RETIRING, "Slots whose operation retired", PAPI_PRESET_BIT_MSC),
    OWN(PAPILLON_SLOTS_BAD_SPEC, "Slots lost to bad speculation", PAPI_PRESET_BIT_MSC),
    OWN(PAPILLON_SLOTS_ISSUING, "Slots that issued an operation", PAPI_PRESET_BIT_MSC),
    OWN(PAPILLON_SLOTS_RECOVERY, "Slots lost in recovering from mispredictions",
        PAPI_PRESET_BIT_MSC),
    OWN(PAPILLON_VEC_FP_INS, "The part of PAPI_FP_INS that is on vectors",
        PAPI_PRESET_BIT_INS | PAPI_PRESET_BIT_FP),
};
enum { OWN_PRESET_COUNT = sizeof own_presets / sizeof *own_presets };

static const struct formula formulas[] = {
#include "generated/formulas.inc"
};
enum { FORMULA_COUNT = sizeof formulas / sizeof *formulas };

static const struct erratum {
    const char *cpus;
    const char *numbers;
    const char *terms;
} errata[] = {
#include "generated/errata.inc"
};

const struct preset *preset_by_code(int code)
{
    if (code >= PAPILLON_SLOTS && code < PAPILLON_SLOTS + OWN_PRESET_COUNT)
        return &own_presets[code - PAPILLON_SLOTS];
    const int index = code & PAPI_PRESET_AND_MASK;
    return IS_PRESET(code) && index < PAPI_END_idx ? &presets[index] : NULL;
}

static bool find_name_from(int first, struct span name, int *code)
{
    for (int candidate = first; preset_by_code(candidate); candidate++) {
        if (span_is(name, preset_by_code(candidate)->name)) {
            *code = candidate;
            return true;
        }
    }
    return false;
}

bool preset_code_of(struct span name, int *code)
{
    return find_name_from(PAPI_PRESET_MASK, name, code) ||
           find_name_from(PAPILLON_SLOTS, name, code);
}

static const struct formula *row_in(struct span table, int code)
{
    for (const struct formula *row = formulas; row < formulas + FORMULA_COUNT; row++)
        if (row->code == code && span_is_one_of(table, row->cpus))
            return row;
    return NULL;
}

/* Identifying an unknown CPU starts libpfm4, which the commonest presets can do without. */
static bool varies_by_cpu(int code)
{
    return code != PAPI_TOT_INS && code != PAPI_TOT_CYC;
}

static bool is_later_amd(void)
{
    const PAPI_hw_info_t *hardware = hardware_known();
    return hardware && hardware->vendor == PAPI_VENDOR_AMD && hardware->cpuid_family >= 0x19;
}

static const struct formula *generic_row(int code)
{
    const struct formula *for_amd = row_in(span_of("later_amd"), code);
    return for_amd && is_later_amd() ? for_amd : row_in(span_of("generic"), code);
}

/* The generic events count on every kind of core, so they stand in for a row that one lacks. */
struct preset_rows preset_rows_of(int code)
{
    const struct source *source = cpu_source();
    struct preset_rows rows = {0};
    uint32_t found = 0;
    bool is_refused = false;
    for (struct span rest =
             span_of(source->own_presets || varies_by_cpu(code) ? source->cpu_model() : "");
         rest.length && rows.count < MAX_CORE_KINDS; rows.count++) {
        rows.tables[rows.count] = span_cut(&rest, ' ');
        const struct formula *row = rows.formulas[rows.count] =
            row_in(rows.tables[rows.count], code);
        found += row != NULL;
        is_refused = is_refused || (row && !*row->sum);
    }
    if (found && (found == rows.count || is_refused))
        return rows;
    const struct formula *generic = generic_row(code);
    return found && !generic ? rows : (struct preset_rows){1, {span_of("generic")}, {generic}};
}

const char *preset_cpu_table(void)
{
    const char *model = cpu_source()->cpu_model();
    struct span tables = span_of(model);
    const struct span first = span_cut(&tables, ' ');
    for (const struct formula *row = formulas; row < formulas + FORMULA_COUNT; row++)
        if (span_is_one_of(first, row->cpus))
            return model;
    return NULL;
}

__attribute__((format(printf, 3, 4))) static void add_sentence(char *note, size_t size,
                                                               const char *format, ...)
{
    size_t used = strlen(note);
    if (used) {
        text_copy(note + used, size - used, ". ");
        used = strlen(note);
    }
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(note + used, size - used, format, arguments);
    va_end(arguments);
}

static bool concerns(const struct erratum *erratum, const struct formula *row)
{
    for (struct span rest = span_of(row->sum); rest.length;) {
        struct span name = span_cut(&rest, ' ');
        const struct span weight_or_name = span_cut(&name, '*');
        if (span_is_one_of(name.start ? name : weight_or_name, erratum->terms))
            return true;
    }
    return false;
}

static bool share_a_note(const struct preset_rows *rows)
{
    for (uint32_t i = 0; i < rows->count; i++)
        if (!rows->formulas[i] || strcmp(rows->formulas[i]->note, rows->formulas[0]->note) != 0)
            return false;
    return rows->count > 0;
}

void preset_note(const struct preset_rows *rows, char *note, size_t size)
{
    const bool is_shared = share_a_note(rows);
    text_copy(note, size, is_shared ? rows->formulas[0]->note : "");
    for (uint32_t i = 0; i < rows->count; i++) {
        const struct formula *row = rows->formulas[i];
        if (!row)
            continue;
        if (!is_shared)
            add_sentence(note, size, "On %.*s: %s", SPAN_ARGUMENTS(rows->tables[i]), row->note);
        for (size_t e = 0; e < sizeof errata / sizeof *errata; e++)
            if (span_is_one_of(rows->tables[i], errata[e].cpus) && concerns(&errata[e], row))
                add_sentence(note, size, "The vendor's errata (%s) say that it can be inexact",
                             errata[e].numbers);
    }
}
