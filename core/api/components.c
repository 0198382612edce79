/* Entry points that describe the one component and the machine under it. */
#include <string.h>

#include "api/library.h"
#include "events/events.h"
#include "events/presets.h"
#include "system/error.h"
#include "system/host.h"
#include "system/lock.h"

int PAPI_num_components(void)
{
    TRY(require_library());
    return 1;
}

int PAPI_get_component_index(const char *name)
{
    TRY(require_library());
    REQUIRE_POINTER(name);
    if (!span_is(span_of(name), "perf_event"))
        return FAIL(PAPI_ENOCMP, "There is no component \"%.60s\". Use perf_event.", name);
    return 0;
}

int PAPI_get_event_component(int code)
{
    TRY(require_library());
    const char *name;
    const char *description;
    TRY(event_identify(code, &name, &description));
    return 0;
}

int PAPI_get_eventset_component(int set)
{
    struct event_set *found;
    TRY(require_set(set, &found));
    return 0;
}

int PAPI_assign_eventset_component(int set, int component)
{
    struct event_set *found;
    TRY(require_set(set, &found));
    TRY(require_component(component));
    return library_fix_scope(found);
}

int PAPI_num_hwctrs(void)
{
    return PAPI_num_cmp_hwctrs(0);
}

int PAPI_num_cmp_hwctrs(int component)
{
    TRY(require_component(component));
    return source->count_counters();
}

int papillon_get_machine(papillon_machine_t *machine, size_t size)
{
    TRY(require_library());
    REQUIRE_POINTER(machine);
    if (size > sizeof *machine)
        return FAIL(PAPI_EINVAL,
                    "The program was built for a newer Papillon than this %s. Upgrade "
                    "the library.",
                    PAPILLON_VERSION);

    papillon_machine_t found = {.paranoid = host_paranoid_level(), .watchdog = host_has_watchdog()};
    host_cpu(found.cpu, sizeof found.cpu);
    host_hypervisor(found.hypervisor, sizeof found.hypervisor);
    host_container(found.container, sizeof found.container);
    library_lock();
    const char *table = preset_cpu_table();
    text_copy(found.preset_table, sizeof found.preset_table, table ? table : "");
    text_copy(found.cpu_model, sizeof found.cpu_model, source->cpu_model());
    library_unlock();
    source->describe(&found);
    if (found.counters < 0)
        return found.counters;
    memcpy(machine, &found, size);
    return PAPI_OK;
}
