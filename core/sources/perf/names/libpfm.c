#include "sources/perf/names/libpfm.h"

#include <errno.h>
#include <fcntl.h>
#include <perfmon/pfmlib_perf_event.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "system/own_io.h"
#include "system/stack.h"

/* A newer libpfm4 than our header knows more PMUs than PFM_PMU_MAX. */
enum { PMU_ID_LIMIT = 4096 };

static int initialise(void *unused)
{
    (void)unused;
    struct own_io_span reads;
    own_io_begin_span(&reads);
    const int result = pfm_initialize();
    own_io_end_span(&reads);
    return result;
}

/* libpfm4 looks at the machine only once, and what it cannot read then it does without for good. */
static bool start(void)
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

static bool succeeds(int result)
{
    if (result == PFM_ERR_NOMEM)
        error_note_shortage(ENOMEM);
    return result == PFM_SUCCESS;
}

static bool is_present(int id, pfm_pmu_info_t *pmu)
{
    *pmu = (pfm_pmu_info_t){.size = sizeof *pmu};
    return pfm_get_pmu_info((pfm_pmu_t)id, pmu) == PFM_SUCCESS && pmu->is_present;
}

const char *libpfm_cpu_model(void)
{
    const char *model = "";
    if (!start())
        return model;
    for (int id = 0; id < PMU_ID_LIMIT; id++) {
        pfm_pmu_info_t pmu;
        if (!is_present(id, &pmu) || pmu.type != PFM_PMU_TYPE_CORE)
            continue;
        /* Every Intel CPU also has the architectural events, as a PMU of their own. */
        if (strcmp(pmu.name, "ix86arch") != 0)
            return pmu.name;
        model = pmu.name;
    }
    return model;
}

/* If full_name is not NULL, it gets the name with every unit mask and modifier, from malloc. */
static int encode(const char *name, int default_levels, struct perf_event_attr *attr,
                  pfm_perf_encode_arg_t *encoded, char **full_name)
{
    *attr = (struct perf_event_attr){.size = sizeof *attr};
    *encoded = (pfm_perf_encode_arg_t){
        .attr = attr, .fstr = full_name, .size = sizeof *encoded, .cpu = ANY_CPU};
    struct own_io_span reads;
    own_io_begin_span(&reads);
    const int result =
        pfm_get_os_event_encoding(name, default_levels, PFM_OS_PERF_EVENT_EXT, encoded);
    own_io_end_span(&reads);
    return result;
}

/* Leaves the unit masks, and those modifiers that are set and that choose what is counted. */
static void drop_idle_modifiers(char *full_name)
{
    char *end = strstr(full_name, "::");
    end = end ? strchr(end + 2, ':') : NULL;
    if (!end)
        return;
    for (struct span rest = span_of(end + 1); rest.start;) {
        const struct span item = span_cut(&rest, ':');
        struct span value = item;
        const struct span key = span_cut(&value, '=');
        if (value.start && (span_is_one_of(value, "0 0x0") ||
                            span_is_one_of(key, "u k h hv mg mh cpu period freq excl pinned")))
            continue;
        *end++ = ':';
        end = (char *)memmove(end, item.start, item.length) + item.length;
    }
    *end = '\0';
}

static uint32_t levels_of(const struct perf_event_attr *attr)
{
    return (attr->exclude_user ? 0U : PAPI_DOM_USER) |
           (attr->exclude_kernel ? 0U : PAPI_DOM_KERNEL);
}

static int refuse_missing_pmu(const char *name)
{
    return FAIL(PAPI_ENOEVNT,
                "%.200s cannot be counted: the kernel does not offer its PMU. Load that PMU's "
                "driver; a virtual machine has no such PMU.",
                name);
}

static int explain(const char *name, int error)
{
    switch (error) {
    case PFM_ERR_NOTFOUND:
    case PFM_ERR_INVAL:
        return SOURCE_UNKNOWN_NAME;
    case PFM_ERR_NOMEM:
        return FAIL_NO_MEMORY();
    case PFM_ERR_NOTSUPP:
        return refuse_missing_pmu(name);
    default:
        return FAIL(PAPI_EATTR,
                    "%.200s has a wrong or missing unit mask or modifier (libpfm4: %s). `papi "
                    "list --all` shows the unit masks; the usual modifiers are u and k.",
                    name, pfm_strerror(error));
    }
}

/* The name fixes the levels if another default leaves them as they were. */
static int take_named_levels(const char *name, uint32_t levels, struct spec *spec)
{
    struct perf_event_attr attr;
    pfm_perf_encode_arg_t encoded;
    if (!succeeds(encode(name, PFM_PLM0, &attr, &encoded, NULL)) || levels_of(&attr) != levels)
        return PAPI_OK;
    if (levels == 0)
        return FAIL(PAPI_EATTR, "%.200s counts in neither user nor kernel mode. Add :u or :k.",
                    name);
    spec->levels = levels;
    return PAPI_OK;
}

int libpfm_parse(const char *name, struct parsed_event *event)
{
    if (!start())
        return SOURCE_UNKNOWN_NAME;
    struct perf_event_attr attr;
    pfm_perf_encode_arg_t encoded;
    pfm_event_info_t info = {.size = sizeof info};
    int result = encode(name, PFM_PLM3, &attr, &encoded, &event->canonical_stem);
    if (result == PFM_SUCCESS)
        result = pfm_get_event_info(encoded.idx, PFM_OS_NONE, &info);
    if (result != PFM_SUCCESS)
        return explain(name, result);

    if (attr.exclude_host || (!attr.exclude_guest && strcasestr(name, ":mg")))
        return FAIL(PAPI_EATTR,
                    "%.200s asks to count this machine's guests, which Papillon cannot. Leave out "
                    "mg and mh, or count inside the guest.",
                    name);

    if (!event->canonical_stem)
        return FAIL_NO_MEMORY();
    drop_idle_modifiers(event->canonical_stem);
    event->description = info.desc;
    event->spec = (struct spec){.type = attr.type,
                                .config = attr.config,
                                .config1 = attr.config1,
                                .config2 = attr.config2,
                                .cpu = encoded.cpu};
    pfm_pmu_info_t pmu;
    is_present((int)info.pmu, &pmu);
    /* An uncore event that fell back on the core PMU would count something else there. */
    if (pmu.type == PFM_PMU_TYPE_UNCORE)
        return attr.type < PERF_TYPE_MAX ? refuse_missing_pmu(name) : PAPI_OK;
    if (attr.type == PERF_TYPE_TRACEPOINT)
        return PAPI_OK;
    return take_named_levels(name, levels_of(&attr), &event->spec);
}

static int list_event(const pfm_pmu_info_t *pmu, int index, event_visitor *visit, void *context)
{
    pfm_event_info_t event = {.size = sizeof event};
    if (!succeeds(pfm_get_event_info(index, PFM_OS_NONE, &event)))
        return PAPI_OK;
    char name[PAPI_HUGE_STR_LEN];
    snprintf(name, sizeof name, "%s::%s", pmu->name, event.name);
    const bool is_core = pmu->type == PFM_PMU_TYPE_CORE;
    int result = visit(&(struct listed_event){name, event.desc, false, is_core}, context);

    for (int i = 0; i < event.nattrs && result == PAPI_OK; i++) {
        pfm_event_attr_info_t mask = {.size = sizeof mask};
        if (!succeeds(pfm_get_event_attr_info(index, i, PFM_OS_NONE, &mask)) ||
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
    if (!start())
        return result;
    struct own_io_span reads;
    own_io_begin_span(&reads);
    for (int id = 0; id < PMU_ID_LIMIT && result == PAPI_OK; id++) {
        pfm_pmu_info_t pmu;
        /* The generic events are listed under perf's spellings. */
        if (!is_present(id, &pmu) || pmu.type == PFM_PMU_TYPE_OS_GENERIC)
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
