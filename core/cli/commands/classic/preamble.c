#include "cli/commands/classic/preamble.h"

#include <stdio.h>
#include <sys/utsname.h>

#include "cli/commands/classic/classic.h"

#define PRINT_ROW(key, format, ...) printf("%-25s: " format "\n", key, __VA_ARGS__)

const papillon_machine_t *preamble_machine(void)
{
    static papillon_machine_t machine;
    static bool is_known;
    if (!is_known)
        classic_require(papillon_get_machine(&machine, sizeof machine));
    is_known = true;
    return &machine;
}

void preamble_print_version(void)
{
    printf("%d.%d.%d.%d\n", PAPI_VERSION_MAJOR(PAPI_VERSION), PAPI_VERSION_MINOR(PAPI_VERSION),
           PAPI_VERSION_REVISION(PAPI_VERSION), PAPI_VERSION_INCREMENT(PAPI_VERSION));
}

int preamble_cpus_per_node(const PAPI_hw_info_t *hardware)
{
    return hardware->nnodes > 0 ? hardware->totalcpus / hardware->nnodes : hardware->totalcpus;
}

static void print_cpu(const PAPI_hw_info_t *cpu)
{
    PRINT_ROW("Vendor string and code", "%s (%d, 0x%x)", cpu->vendor_string, cpu->vendor,
              (unsigned)cpu->vendor);
    PRINT_ROW("Model string and code", "%s (%d, 0x%x)", cpu->model_string, cpu->model,
              (unsigned)cpu->model);
    PRINT_ROW("CPU revision", "%f", (double)cpu->revision);
    PRINT_ROW("CPUID", "Family/Model/Stepping %d/%d/%d, 0x%02x/0x%02x/0x%02x", cpu->cpuid_family,
              cpu->cpuid_model, cpu->cpuid_stepping, (unsigned)cpu->cpuid_family,
              (unsigned)cpu->cpuid_model, (unsigned)cpu->cpuid_stepping);
    PRINT_ROW("CPU Max MHz", "%d", cpu->cpu_max_mhz);
    PRINT_ROW("CPU Min MHz", "%d", cpu->cpu_min_mhz);
    PRINT_ROW("Total cores", "%d", cpu->totalcpus);
    PRINT_ROW("SMT threads per core", "%d", cpu->threads);
    PRINT_ROW("Cores per socket", "%d", cpu->cores);
    PRINT_ROW("Sockets", "%d", cpu->sockets);
    PRINT_ROW("Cores per NUMA region", "%d", preamble_cpus_per_node(cpu));
    PRINT_ROW("NUMA regions", "%d", cpu->nnodes);
    PRINT_ROW("Running in a VM", "%s", cpu->virtualized ? "yes" : "no");
    if (cpu->virtualized)
        PRINT_ROW("VM Vendor", "%s", cpu->virtual_vendor_string);
}

void preamble_print_warning(void)
{
    if (papillon_pmu_warning())
        PRINT_ROW("Wrong PMU", "%s", papillon_pmu_warning());
}

void preamble_print(const char *title)
{
    const PAPI_hw_info_t *hardware = classic_hardware();
    const papillon_machine_t *machine = preamble_machine();
    puts(title);
    classic_print_rule('-', PREAMBLE_WIDTH);
    printf("%-25s: ", "PAPI version");
    preamble_print_version();
    struct utsname system;
    if (uname(&system) == 0)
        PRINT_ROW("Operating system", "%s %s", system.sysname, system.release);
    print_cpu(hardware);
    PRINT_ROW("Number Hardware Counters", "%d", machine->counters);
    PRINT_ROW("Max Multiplex Counters", "%d", PAPI_get_opt(PAPI_MAX_MPX_CTRS, NULL));
    PRINT_ROW("Fast counter read (rdpmc)", "%s", machine->user_reads ? "yes" : "no");
    PRINT_ROW("Implementation", "Papillon %s%s", papillon_version(),
              machine->simulated ? ", with the CPU's events simulated" : "");
    preamble_print_warning();
    classic_print_rule('-', PREAMBLE_WIDTH);
    putchar('\n');
}
