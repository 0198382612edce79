/* papi doctor: what this machine allows, whether its counters work, and what to change. */
#include <inttypes.h>
#include <papillon.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "cli/ui/cache_shapes.h"
#include "cli/ui/command.h"
#include "cli/ui/event_text.h"
#include "cli/ui/table.h"
#include "sources/simulation.h"

enum { LABEL_WIDTH = 21, ITERATIONS = 1000000, TEXT_SIZE = 1200 };

__attribute__((format(printf, 2, 3))) static void report(const char *label, const char *format, ...)
{
    char text[TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    struct row row = {.stream = stdout};
    row_put(&row, (struct column){.width = LABEL_WIDTH}, label);
    row_end_wrapped(&row, text, LONG_WORDS_STAY_WHOLE);
}

static void report_surroundings(const papillon_machine_t *machine)
{
    report("CPU", "%s", machine->cpu[0] ? machine->cpu : "unknown");
    if (machine->hypervisor[0])
        report("Virtual machine", "yes (%s)", machine->hypervisor);
    else
        report("Virtual machine", "none detected");
    if (machine->container[0])
        report("Container", "yes (%s). Kernel settings must be changed on its host.",
               machine->container);
    else
        report("Container", "none detected");
}

static void report_whole_process(const char *label, const char *event)
{
    int set = PAPI_NULL;
    int result = PAPI_create_eventset(&set);
    PAPI_option_t option = {.granularity = {.eventset = set, .granularity = PAPI_GRN_PROC}};
    if (result == PAPI_OK)
        result = PAPI_set_opt(PAPI_GRANUL, &option);
    if (result == PAPI_OK)
        result = PAPI_add_named_event(set, event);
    if (result == PAPI_OK)
        result = PAPI_start(set);
    if (result == PAPI_OK)
        result = PAPI_stop(set, NULL);
    if (result == PAPI_OK)
        report(label, "allowed");
    else
        report(label, "refused: %s", cause_without(event));
    PAPI_cleanup_eventset(set);
    PAPI_destroy_eventset(&set);
}

static void report_all_domains(void)
{
    if (PAPI_set_domain(PAPI_DOM_ALL) == PAPI_OK && PAPI_get_opt(PAPI_DEFDOM, NULL) != PAPI_DOM_ALL)
        report("  PAPI_DOM_ALL", "counts user mode only");
    PAPI_set_domain(PAPI_DOM_USER);
}

static void report_permissions(const papillon_machine_t *machine)
{
    if (machine->paranoid == INT_MIN)
        report("Permissions", "kernel.perf_event_paranoid cannot be read");
    else
        report("Permissions", "kernel.perf_event_paranoid is %d", machine->paranoid);

    static const struct {
        const char *label;
        const char *event;
    } modes[] = {{"  user mode", "page-faults:u"}, {"  kernel mode", "context-switches"}};
    for (size_t i = 0; i < sizeof modes / sizeof *modes; i++) {
        if (PAPI_query_named_event(modes[i].event) == PAPI_OK)
            report(modes[i].label, "allowed");
        else
            report(modes[i].label, "refused: %s", cause_without(modes[i].event));
    }
    report_all_domains();
    report_whole_process("  all threads", modes[0].event);
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0)
        report("Open files", "up to %llu. Each counter takes one in each thread.",
               (unsigned long long)files.rlim_cur);
}

static void report_presets(const papillon_machine_t *machine)
{
    int available = PAPI_query_event(PAPI_PRESET_MASK) == PAPI_OK;
    for (int code = PAPI_PRESET_MASK; PAPI_enum_event(&code, PAPI_PRESET_ENUM_AVAIL) == PAPI_OK;)
        available++;
    if (machine->preset_table[0])
        report("Presets", "%d available, from the table for %s and the kernel's generic events",
               available, machine->preset_table);
    else if (machine->cpu_model[0])
        report("Presets",
               "%d available, from the kernel's generic events. There is no table for %s.",
               available, machine->cpu_model);
    else
        report("Presets",
               "%d available, from the kernel's generic events. libpfm4 does not know this CPU; "
               "a newer one may.",
               available);
}

static void report_pmu(const papillon_machine_t *machine, const char *why_slow)
{
    if (machine->counters == 0) {
        PAPI_query_event(PAPI_TOT_CYC);
        report("PMU", "not usable: %s", cause_without("PAPI_TOT_CYC"));
    } else {
        report("PMU", "%s, with room for %d events at once",
               machine->pmu[0] ? machine->pmu : "present", machine->counters);
    }
    report("NMI watchdog", "%s",
           !machine->watchdog ? "off"
           : machine->counters == 0
               ? "on"
               : "on. It may hold a counter: `sysctl kernel.nmi_watchdog=0` frees it.");
    if (machine->user_reads)
        report("Fast reads", "on: hardware counters are read without a system call");
    else
        report("Fast reads", "off, so each read is a system call. %s", why_slow);
    report_presets(machine);
    if (papillon_pmu_warning())
        report("Wrong PMU", "%s", papillon_pmu_warning());
}

static void report_caches(const char *lead, const struct cache_shape caches[MODELLED_CACHES])
{
    char shapes[MODELLED_CACHES][CACHE_TEXT_SIZE];
    for (enum modelled_cache i = 0; i < MODELLED_CACHES; i++)
        cache_shapes_spell(caches, i, shapes[i]);
    report("Simulator", "%s these caches: %s %s %s %s", lead, shapes[MODELLED_L1D],
           shapes[MODELLED_L1I], shapes[MODELLED_L2], shapes[MODELLED_L3]);
}

static void report_simulator(void)
{
    struct cache_shape caches[MODELLED_CACHES];
    if (simulation_current_caches(caches)) {
        report_caches("in use, with", caches);
        return;
    }
    const char *obstacle = simulation_obstacle();
    if (obstacle) {
        report("Simulator", "not usable: %s", obstacle);
        return;
    }
    simulation_default_caches(caches);
    report_caches(
        "`papi sim -- PROGRAM` counts instructions and flops without a PMU, and models cycles and",
        caches);
    const uint32_t sharers = simulation_share_last_cache(caches);
    if (sharers > 1) {
        char share[CACHE_TEXT_SIZE];
        cache_shapes_spell(caches, MODELLED_L3, share);
        report("Shared cache", "%" PRIu32 " ranks share each L3, so the simulator gives each %s",
               sharers, share);
    }
}

/* A component is usable if its first event is. */
static void report_component(int index)
{
    const PAPI_component_info_t *component = PAPI_get_component_info(index);
    if (!component) {
        report("Component", "%d is not usable: %s", index, papillon_last_error());
        return;
    }
    char label[sizeof "Component " + sizeof component->name], event[PAPI_MAX_STR_LEN] = "";
    snprintf(label, sizeof label, "Component %s", component->name);
    int code = PAPI_NATIVE_MASK;
    if (component->disabled)
        report(label, "not usable: %s", component->disabled_reason);
    else if (component->num_native_events == 0)
        report(label, "usable, with no events at present");
    else if (PAPI_enum_cmp_event(&code, PAPI_ENUM_FIRST, index) == PAPI_OK &&
             PAPI_event_code_to_name(code, event) == PAPI_OK && PAPI_query_event(code) == PAPI_OK)
        report(label, "%d events, such as %s", component->num_native_events, event);
    else
        report(label, "not usable: %s", cause_without(event));
}

static int count_loop(const char *event, long long *count)
{
    int set = PAPI_NULL;
    int result = PAPI_create_eventset(&set);
    if (result != PAPI_OK)
        return result;
    result = PAPI_add_named_event(set, event);
    if (result == PAPI_OK)
        result = PAPI_start(set);
    if (result == PAPI_OK) {
        for (volatile int i = 0; i < ITERATIONS; i++) {
        }
        result = PAPI_stop(set, count);
    }
    PAPI_cleanup_eventset(set);
    PAPI_destroy_eventset(&set);
    return result;
}

enum verdict { WORKS, ABSENT, BROKEN };

/* An iteration is a load, an add, a store and a branch; the bounds fit any CPU and compiler. */
static enum verdict check_event(const char *event, double least, double most)
{
    char label[LABEL_WIDTH];
    snprintf(label, sizeof label, "  %s", event);
    long long count;
    if (count_loop(event, &count) != PAPI_OK) {
        report(label, "not available (`papi list %s` says why)", event);
        return ABSENT;
    }
    const double per_iteration = (double)count / ITERATIONS;
    if (per_iteration >= least && per_iteration <= most) {
        int code = PAPI_NULL;
        PAPI_event_name_to_code(event, &code);
        report(label, "works: counted %lld (%s)", count, kind_name(code));
        return WORKS;
    }
    report(label,
           "%s: it opens, but counted %lld. Do not trust this machine's counters. A hypervisor "
           "that only pretends to have a PMU does this: turn on its PMU pass-through, or use "
           "software events.",
           count == 0 ? "DEAD" : "WRONG", count);
    return BROKEN;
}

static bool check_counters(void)
{
    report("Test loop", "%d iterations", ITERATIONS);
    const enum verdict verdicts[] = {check_event("instructions", 3, 30),
                                     check_event("cycles", 0.25, 1000),
                                     check_event("task-clock", 0.02, 10000)};
    bool any_works = false;
    for (size_t i = 0; i < sizeof verdicts / sizeof *verdicts; i++) {
        if (verdicts[i] == BROKEN)
            return false;
        any_works = any_works || verdicts[i] == WORKS;
    }
    return any_works;
}

static int run(int argc, char **argv)
{
    command_option(argc, argv, "", NULL);
    command_refuse_operands(argc, argv);
    if (!command_initialise_library())
        return EXIT_FAILURE;
    papillon_machine_t machine;
    if (papillon_get_machine(&machine, sizeof machine) != PAPI_OK) {
        complain("%s", papillon_last_error());
        return EXIT_FAILURE;
    }
    char why_slow[TEXT_SIZE];
    snprintf(why_slow, sizeof why_slow, "%s", papillon_last_error());

    report_surroundings(&machine);
    report_permissions(&machine);
    if (machine.simulated)
        report("PMU", "none in use: the CPU's events are simulated or modelled by `papi sim`");
    else
        report_pmu(&machine, why_slow);
    report_simulator();
    for (int index = CPU_COMPONENT + 1; index < PAPI_num_components(); index++)
        report_component(index);
    return check_counters() ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct command doctor_command = {
    .name = "doctor",
    .summary = "explain this machine, test its counters, and say what to change",
    .help = "Usage: papi doctor\n"
            "\n"
            "Reports the PMU, virtual machine, container, permissions, watchdog, fast reads and\n"
            "components, and counts a small loop to see that instructions and cycles are alive.\n"
            "The exit status is 1 if nothing can be counted, or if a counter is dead or wrong.\n"
            "\n"
            "Examples:\n"
            "  papi doctor\n"
            "  srun -N 1 papi doctor\n",
    .run = run,
};
