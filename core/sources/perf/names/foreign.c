#include "sources/perf/names/foreign.h"

#include <papi.h>
#include <stdio.h>
#include <string.h>

#include "sources/perf/cpus/identity.h"
#include "system/foreign_codes.h"
#include "system/text.h"

/* An uncore PMU is named after its CPU, as skx_unc_imc0 and amd64_fam19h_zen3_l3 are. */
static bool is_of_this_cpu(const char *libpfm_pmu, bool is_core)
{
    char stem[PAPI_MIN_STR_LEN];
    text_copy(stem, sizeof stem, libpfm_pmu);
    while (!cpu_identity_matches(stem)) {
        char *ending = strrchr(stem, '_');
        if (is_core || !ending)
            return false;
        *ending = '\0';
    }
    return true;
}

void foreign_check_pmu(const char *libpfm_pmu, bool is_core, enum pmu_origin origin)
{
    static const struct {
        const char *cause, *remedy;
    } words[] = {
        [PMU_DETECTED] = {"libpfm4 uses", "Upgrade libpfm4"},
        [PMU_FORCED] = {"LIBPFM_FORCE_PMU has forced", "Unset that variable"},
        [PMU_INACTIVE] = {"LIBPFM_ENCODE_INACTIVE has let in", "Unset that variable"},
    };
    const char *model = cpu_identity_table();
    /* What libpfm4 finds by itself stands, unless the core is known to be another. */
    if (origin == PMU_DETECTED && (!is_core || !*model))
        return;
    if (*model && is_of_this_cpu(libpfm_pmu, is_core))
        return;
    char warning[FOREIGN_WARNING_SIZE];
    snprintf(warning, sizeof warning,
             "%s the event codes of %s, but this CPU is %s. Hardware counts may be of other events "
             "than their names say. %s.",
             words[origin].cause, libpfm_pmu, *model ? model : "not known to have them",
             words[origin].remedy);
    foreign_codes_note(libpfm_pmu, warning);
}
