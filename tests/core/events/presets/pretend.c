#include "pretend.h"

#include <stdio.h>
#include <string.h>

const struct cpu_model cpu_models[] = {
#include "generated/models.inc"
};
const size_t cpu_model_count = COUNT_OF(cpu_models);

static const char *place_in(const char *name, const char *list)
{
    const size_t length = strlen(name);
    for (const char *at = list; length && (at = strstr(at, name)); at += length)
        if ((at == list || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0'))
            return at;
    return NULL;
}

bool is_listed(const char *name, const char *list)
{
    return place_in(name, list);
}

void pretend_signature(struct cpu_signature cpu)
{
    require(fake_machine_down(NULL) == 0 && fake_machine_up(NULL) == 0);
    char text[256];
    if (cpu.vendor == VENDOR_ARM)
        snprintf(text, sizeof text,
                 "processor\t: 0\nCPU implementer\t: 0x%02x\nCPU architecture: 8\n"
                 "CPU variant\t: 0x%x\nCPU part\t: 0x%03x\nCPU revision\t: %u\n",
                 cpu.family, cpu.stepping / 16, cpu.model, cpu.stepping % 16);
    else
        snprintf(text, sizeof text,
                 "processor\t: 0\nvendor_id\t: %s\ncpu family\t: %u\nmodel\t\t: %u\n"
                 "model name\t: Pretended\nstepping\t: %u\n",
                 cpu.vendor == VENDOR_INTEL ? "GenuineIntel"
                 : cpu.vendor == VENDOR_AMD ? "AuthenticAMD"
                                            : "HygonGenuine",
                 cpu.family, cpu.model, cpu.stepping);
    fake_file("/proc/cpuinfo", text);
    fake.counters = 8;
    fake.is_arm = cpu.vendor == VENDOR_ARM;
}

static void add_pmu(const char *name, size_t length, const char *type, const char *cpus)
{
    char path[128];
    snprintf(path, sizeof path, PMUS "%.*s/type", (int)length, name);
    fake_file(path, type);
    snprintf(path, sizeof path, PMUS "%.*s/cpus", (int)length, name);
    fake_file(path, cpus);
}

void pretend_kind(const struct cpu_model *row, struct cpu_signature cpu, const char *table)
{
    pretend_signature(cpu);
    if (!*row->pmus)
        return;
    const char *pmu = row->pmus;
    for (const char *letter = row->tables; letter < place_in(table, row->tables); letter++)
        if (*letter == ' ')
            pmu = strchr(pmu, ' ') + 1;
    add_pmu(pmu, strcspn(pmu, " "), "4", "0-7");
}

/* The last stepping, since an earlier row may have taken the first. */
void pretend_table(const char *table)
{
    const struct cpu_model *row = cpu_models;
    while (!is_listed(table, row->tables))
        require(++row < cpu_models + cpu_model_count);
    pretend_kind(row,
                 (struct cpu_signature){row->vendor, row->family, row->models.first,
                                        row->steppings.last % 16},
                 table);
}

void pretend_hybrid(uint32_t model, const char *e_cores)
{
    pretend_signature((struct cpu_signature){VENDOR_INTEL, 6, model, 0});
    fake.first_atom_cpu = AN_E_CORE;
    fake.atom_counters = 6;
    add_pmu("cpu_core", strlen("cpu_core"), "4", "0-7");
    add_pmu("cpu_atom", strlen("cpu_atom"), "10", e_cores);
}

const char *table_in_use(void)
{
    static papillon_machine_t machine;
    require(papillon_get_machine(&machine, sizeof machine) == PAPI_OK);
    return machine.preset_table;
}
