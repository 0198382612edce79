/* Makes the fake machine one of the CPUs of core/tables/cpus/models.txt. */
#ifndef PRESETS_PRETEND_H
#define PRESETS_PRETEND_H

#include "sources/perf/cpus/model.h"
#include "support/fake/fake_kernel.h"
#include "support/testing.h"

enum { A_P_CORE = 0, AN_E_CORE = 8 };

extern const struct cpu_model cpu_models[];
extern const size_t cpu_model_count;

/* Whether the name is among those that spaces separate. */
bool is_listed(const char *name, const char *list);

/* Each of these begins with an empty machine and a fresh library. */
void pretend_signature(struct cpu_signature cpu);
/* With only that table's kind of core, if it is a hybrid CPU's. */
void pretend_table(const char *table);
void pretend_kind(const struct cpu_model *row, struct cpu_signature cpu, const char *table);
/* An Intel CPU with 8 P-cores and these E-cores, such as "8-15". */
void pretend_hybrid(uint32_t model, const char *e_cores);

/* Holds until the next call. */
const char *table_in_use(void);

#endif
