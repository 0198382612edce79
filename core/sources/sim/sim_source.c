#include "sources/sim/sim_source.h"

#include <linux/hw_breakpoint.h>
#include <linux/perf_event.h>

#include "sources/perf/perf_source.h"
#include "sources/perf/spec.h"
#include "sources/sim/catalogue.h"
#include "sources/sim/requests.h"
#include "sources/sim/sim_lease.h"
#include "system/error.h"
#include "system/text.h"

#define PRESET_TABLE "simulator"

static bool is_present(void)
{
    return requests_greet();
}

static int initialise(void)
{
    if (requests_greet() != SIM_PROTOCOL_VERSION)
        return FAIL(PAPI_ENOSUPP,
                    "This `papi sim` belongs to another release than the program's library, "
                    "Papillon %s. Use the command that came with the library.",
                    PAPILLON_VERSION);
    return PAPI_OK;
}

static void introduce(const struct source *self, PAPI_component_info_t *info)
{
    perf_source.introduce(self, info);
    text_copy(info->description, sizeof info->description,
              "Simulated counters of `papi sim`, and the kernel's software events");
    info->available_domains = PAPI_DOM_USER;
    info->available_granularities = PAPI_GRN_THR | PAPI_GRN_PROC;
    info->attach = 0;
    info->cpu = 0;
    info->inherit = 0;
}

static bool count_so_far(const struct wanted_counter *counter, uint64_t *count)
{
    return requests_read_process(counter->encoding, 1, count);
}

static int tolerate(const struct wanted_counter *counter)
{
    if (counter->source->includes_simulator)
        return FAIL(PAPI_ENOEVNT,
                    "%.200s cannot be counted: under `papi sim`, it would measure the simulator. "
                    "Run the program directly.",
                    counter->label);
    if (counter->source != &perf_source)
        return PAPI_OK;
    const struct spec *spec = &((const struct encoding *)counter->encoding)->spec;
    if (spec->family == FAMILY_CORE)
        return FAIL(PAPI_ENOEVNT,
                    "%.200s cannot be counted: under `papi sim`, a hardware counter would measure "
                    "the simulator. Use a preset or a sim:: event.",
                    counter->label);
    if (spec->type == PERF_TYPE_BREAKPOINT && (spec->access & HW_BREAKPOINT_X))
        return FAIL(PAPI_ENOEVNT,
                    "%.200s cannot be counted: `papi sim` runs a translation of the code, so it "
                    "would always read 0. Watch data, or run the program directly.",
                    counter->label);
    return PAPI_OK;
}

static const char *cpu_model(void)
{
    return PRESET_TABLE;
}

static int count_counters(void)
{
    return MAX_COUNTERS;
}

static void describe_cpu(papillon_machine_t *machine)
{
    machine->counters = count_counters();
    machine->simulated = 1;
    error_record(PAPI_ENOSUPP, "They apply to hardware counters only.");
}

static bool describe_memory(struct memory_model *model)
{
    static const struct host_cache places[SIM_CACHES] = {
        [SIM_L1D] = {.level = 1, .kind = CACHE_DATA},
        [SIM_L1I] = {.level = 1, .kind = CACHE_INSTRUCTION},
        [SIM_L2] = {.level = 2, .kind = CACHE_UNIFIED},
        [SIM_L3] = {.level = 3, .kind = CACHE_UNIFIED}};
    struct sim_shapes shapes = {.tlb = {0, 0, 0}};
    if (!requests_shapes(&shapes))
        return false;
    model->cache_count = SIM_CACHES;
    for (int i = 0; i < SIM_CACHES; i++) {
        struct host_cache *cache = &model->caches[i];
        *cache = places[i];
        cache->ways = shapes.caches[i].ways;
        cache->line = 1U << shapes.caches[i].line_bits;
        cache->size = (uint64_t)shapes.caches[i].sets * cache->ways * cache->line;
    }
    model->tlb = (PAPI_mh_tlb_info_t){.type = PAPI_MH_TYPE_DATA,
                                      .num_entries = (int)(shapes.tlb.sets * shapes.tlb.ways),
                                      .page_size = 1 << shapes.tlb.line_bits,
                                      .associativity = (int)shapes.tlb.ways};
    return true;
}

/* Programs look for the CPU's component under the kernel's name. */
const struct source sim_source = {
    .name = PERF_COMPONENT,
    .introduce = introduce,
    .find = catalogue_find,
    .list = catalogue_list,
    .check = sim_lease_check,
    .acquire = sim_lease_acquire,
    .count_so_far = count_so_far,
    .has_periods = true,
    .initialise = initialise,
    .is_present = is_present,
    .prefix = SIM_PREFIX,
    .absence = "needs `papi sim -- PROGRAM`, which simulates it",
    .tolerate = tolerate,
    .own_presets = PRESET_TABLE,
    .cpu_model = cpu_model,
    .count_counters = count_counters,
    .describe_cpu = describe_cpu,
    .describe_memory = describe_memory,
};
