#include "sources/perf/names/libpfm.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "sources/perf/names/foreign.h"
#include "sources/perf/names/libpfm_calls.h"
#include "system/own_io.h"
#include "system/stack.h"

bool libpfm_succeeds(int result)
{
    if (result == PFM_ERR_NOMEM)
        error_note_shortage(ENOMEM);
    return result == PFM_SUCCESS;
}

bool libpfm_has_pmu(int id, pfm_pmu_info_t *pmu)
{
    *pmu = (pfm_pmu_info_t){.size = sizeof *pmu};
    return pfm_get_pmu_info((pfm_pmu_t)id, pmu) == PFM_SUCCESS && pmu->is_present;
}

/* Even an empty value forces a PMU, since libpfm4 takes the first whose name begins with it. */
static void check_forced_pmu(void)
{
    pfm_pmu_info_t pmu;
    if (!getenv("LIBPFM_FORCE_PMU"))
        return;
    for (int id = 0; id < PMU_ID_LIMIT; id++)
        if (libpfm_has_pmu(id, &pmu) && pmu.type != PFM_PMU_TYPE_OS_GENERIC)
            foreign_check_pmu(pmu.name, pmu.type == PFM_PMU_TYPE_CORE, PMU_FORCED);
}

static int initialise(void *unused)
{
    (void)unused;
    static bool has_checked;
    struct own_io_span reads;
    own_io_begin_span(&reads);
    const int result = pfm_initialize();
    own_io_end_span(&reads);
    if (result == PFM_SUCCESS && !has_checked) {
        check_forced_pmu();
        has_checked = true;
    }
    return result;
}

/* libpfm4 looks at the machine only once, and what it cannot read then it does without for good. */
bool libpfm_start(void)
{
    static bool has_looked;
    if (!has_looked) {
        const int fd = open("/", O_PATH | O_CLOEXEC);
        if (fd < 0 && (errno == EMFILE || errno == ENFILE)) {
            error_note_shortage(errno);
            return false;
        }
        if (fd >= 0)
            close(fd);
        has_looked = true;
    }
    return stack_run_with_room(initialise, NULL) == PFM_SUCCESS;
}

const char *libpfm_cpu_model(void)
{
    const char *model = "";
    if (!libpfm_start())
        return model;
    for (int id = 0; id < PMU_ID_LIMIT; id++) {
        pfm_pmu_info_t pmu;
        if (!libpfm_has_pmu(id, &pmu) || pmu.type != PFM_PMU_TYPE_CORE)
            continue;
        /* Every Intel CPU also has the architectural events, as a PMU of their own. */
        if (strcmp(pmu.name, "ix86arch") != 0)
            return pmu.name;
        model = pmu.name;
    }
    return model;
}

static int list_event(const pfm_pmu_info_t *pmu, int index, event_visitor *visit, void *context)
{
    pfm_event_info_t event = {.size = sizeof event};
    if (!libpfm_succeeds(pfm_get_event_info(index, PFM_OS_NONE, &event)))
        return PAPI_OK;
    char name[PAPI_HUGE_STR_LEN];
    snprintf(name, sizeof name, "%s::%s", pmu->name, event.name);
    const bool is_core = pmu->type == PFM_PMU_TYPE_CORE;
    int result = visit(&(struct listed_event){name, event.desc, false, is_core}, context);

    for (int i = 0; i < event.nattrs && result == PAPI_OK; i++) {
        pfm_event_attr_info_t mask = {.size = sizeof mask};
        if (!libpfm_succeeds(pfm_get_event_attr_info(index, i, PFM_OS_NONE, &mask)) ||
            mask.type != PFM_ATTR_UMASK)
            continue;
        snprintf(name, sizeof name, "%s::%s:%s", pmu->name, event.name, mask.name);
        result = visit(&(struct listed_event){name, mask.desc, true, is_core}, context);
    }
    return result;
}

int libpfm_list(event_visitor *visit, void *context)
{
    int result = PAPI_OK;
    if (!libpfm_start())
        return result;
    struct own_io_span reads;
    own_io_begin_span(&reads);
    for (int id = 0; id < PMU_ID_LIMIT && result == PAPI_OK; id++) {
        pfm_pmu_info_t pmu;
        /* The generic events are listed under perf's spellings. */
        if (!libpfm_has_pmu(id, &pmu) || pmu.type == PFM_PMU_TYPE_OS_GENERIC)
            continue;
        for (int index = pmu.first_event; index != -1 && result == PAPI_OK;
             index = pfm_get_event_next(index))
            result = list_event(&pmu, index, visit, context);
    }
    own_io_end_span(&reads);
    return result;
}

void libpfm_version(char *text, size_t size)
{
    const int version = pfm_get_version();
    snprintf(text, size, "%d.%d", PFM_MAJ_VERSION(version), PFM_MIN_VERSION(version));
}
