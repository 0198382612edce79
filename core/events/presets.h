/* The presets, and the tables that say what counts each on which CPU. */
#ifndef EVENTS_PRESETS_H
#define EVENTS_PRESETS_H

#include <papi.h>
#include <stdbool.h>

#include "system/text.h"

/*
 * Papillon's own presets, which the metric groups need and PAPI lacks. Programs know them only by
 * name, and do not meet them when they go through PAPI's.
 */
enum {
    PAPILLON_SLOTS = PAPI_PRESET_MASK | 0x10000,
    PAPILLON_SLOTS_FRONTEND,
    PAPILLON_SLOTS_BACKEND,
    PAPILLON_SLOTS_RETIRING,
    PAPILLON_SLOTS_BAD_SPEC,
    PAPILLON_SLOTS_ISSUING,
    PAPILLON_SLOTS_RECOVERY,
    PAPILLON_VEC_FP_INS
};

enum { MAX_CORE_KINDS = 3 };

struct preset {
    const char *name;
    const char *description;
    unsigned classes; /* PAPI_PRESET_BIT_* */
};

struct formula {
    const char *cpus; /* the names of tables, separated by spaces */
    int code;
    const char *sum; /* "" if the CPU cannot count the preset; the note then says why */
    const char *note;
    const char *advice; /* what to use if it does not fit, or "" */
};

/* One row for the whole CPU, or one for each kind of core of a hybrid CPU. */
struct preset_rows {
    uint32_t count;
    struct span tables[MAX_CORE_KINDS];
    const struct formula *formulas[MAX_CORE_KINDS]; /* NULL where there is none */
};

/* Returns NULL if the code is no preset. */
const struct preset *preset_by_code(int code);
bool preset_code_of(struct span name, int *code);

/* These two run under the library's lock. The second gives NULL if there is no table. */
struct preset_rows preset_rows_of(int code);
const char *preset_cpu_table(void);

/* What the rows really count, and which of the vendor's errata concern them. */
void preset_note(const struct preset_rows *rows, char *note, size_t size);

#endif
