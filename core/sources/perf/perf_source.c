#include "sources/perf/perf_source.h"

#include "sources/perf/capabilities.h"
#include "sources/perf/cpus/codes.h"
#include "sources/perf/cpus/tables.h"
#include "sources/perf/endings.h"
#include "sources/perf/leasing.h"
#include "sources/perf/names/libpfm.h"
#include "sources/perf/names/sysfs.h"
#include "sources/perf/process_lease.h"
#include "sources/perf/sampled.h"
#include "sources/perf/settings.h"
#include "sources/perf/trial.h"
#include "sources/perf/usage.h"

static int initialise(void)
{
    sysfs_forget_core_pmus();
    pools_initialise(endings_empty_pool);
    return settings_load();
}

static void introduce(const struct source *self, PAPI_component_info_t *info)
{
    (void)self;
    text_copy(info->short_name, sizeof info->short_name, "perf");
    text_copy(info->description, sizeof info->description,
              "Counters of the Linux kernel, through Papillon");
    libpfm_version(info->support_version, sizeof info->support_version);
    /* The generic events answer to this prefix, but are listed without it. */
    info->pmu_names[0] = (char *)"perf";
    info->available_granularities = PAPI_GRN_THR | PAPI_GRN_PROC | PAPI_GRN_SYS;
    info->kernel_multiplex = 1;
    info->attach = 1;
    info->cntr_umasks = 1;
    info->cpu = 1;
    info->inherit = 1;
}

static int acquire(const struct request *request, struct lease **lease)
{
    return request_counts_process(request) ? process_lease_acquire(request, lease)
                                           : leasing_acquire(request, lease);
}

const struct source perf_source = {
    .name = PERF_COMPONENT,
    .introduce = introduce,
    .find = cpu_codes_find,
    .list = cpu_codes_list,
    .check = trial_check,
    .acquire = acquire,
    .count_so_far = usage_count_so_far,
    .has_periods = true,
    .describe_for_sampling = sampled_describe,
    .initialise = initialise,
    .release_idle = leasing_release_idle,
    .life = &perf_life,
    .cpu_model = cpu_tables_in_use,
    .count_counters = capabilities_count_counters,
    .describe_cpu = capabilities_describe,
};
