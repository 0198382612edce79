#include "sources/perf/cpus/identity.h"

#include <stdatomic.h>

#include "sources/perf/cpus/model.h"
#include "system/error.h"
#include "system/files.h"

static const struct cpu_model models[] = {
#include "generated/models.inc"
};

static const struct cpu_model unknown = {.tables = "", .pmus = "", .other_libpfm_pmus = ""};

static bool is_in(uint32_t number, struct number_range range)
{
    return number >= range.first && number <= range.last;
}

static const struct cpu_model *look_up(struct cpu_signature cpu)
{
    for (const struct cpu_model *row = models; row < models + sizeof models / sizeof *models; row++)
        if (row->vendor == cpu.vendor && row->family == cpu.family &&
            is_in(cpu.model, row->models) && is_in(cpu.stepping, row->steppings))
            return row;
    return &unknown;
}

/* The answer is kept, since CPUID is slow under a hypervisor. */
static const struct cpu_model *this_model(void)
{
    static const struct cpu_model *_Atomic known;
    if (files_are_recorded())
        return look_up(cpu_signature_read());
    const struct cpu_model *model = known;
    if (!model) {
        const unsigned mark = error_shortage_mark();
        model = look_up(cpu_signature_read());
        if (error_shortage_mark() == mark)
            known = model;
    }
    return model;
}

const char *cpu_identity_table(void)
{
    return this_model()->tables;
}

const char *cpu_identity_pmus(void)
{
    return this_model()->pmus;
}

bool cpu_identity_matches(const char *libpfm_pmu)
{
    const struct cpu_model *model = this_model();
    const struct span pmu = span_of(libpfm_pmu);
    return model == &unknown || span_is_one_of(pmu, model->tables) ||
           span_is_one_of(pmu, model->other_libpfm_pmus);
}
