/* Entry points that name, choose and disable components. */
#include "api/component_info.h"
#include "api/library.h"
#include "events/descriptor.h"
#include "sources/registry.h"
#include "system/error.h"
#include "system/lock.h"
#include "system/text.h"

int PAPI_num_components(void)
{
    return COMPONENT_COUNT;
}

int PAPI_get_component_index(const char *name)
{
    REQUIRE_POINTER(name);
    const int component = component_named(span_of(name));
    if (component < 0)
        return FAIL(PAPI_ENOCMP,
                    "There is no component \"%.60s\". `papi_component_avail` lists their names.",
                    name);
    return component;
}

int PAPI_disable_component(int component)
{
    TRY(check_component(component));
    library_lock();
    const bool is_in_time = library_levels() == PAPI_NOT_INITED;
    if (is_in_time) {
        component_disable(component);
        component_info_forget();
    }
    library_unlock();
    /* PAPI's own code for it, though the name says the opposite. */
    return is_in_time ? PAPI_OK
                      : FAIL(PAPI_ENOINIT, "The library is initialised already. Disable a "
                                           "component before PAPI_library_init.");
}

int PAPI_disable_component_by_name(const char *name)
{
    const int component = PAPI_get_component_index(name);
    return component < 0 ? component : PAPI_disable_component(component);
}

int PAPI_get_event_component(int code)
{
    TRY(require_library());
    return event_component(code);
}

int PAPI_get_eventset_component(int set)
{
    struct event_set *found;
    TRY(require_set(set, &found));
    return found->event_count ? event_component(found->codes[0]) : found->component;
}

/* The set still takes events of every component. */
int PAPI_assign_eventset_component(int set, int component)
{
    struct event_set *found;
    TRY(require_set(set, &found));
    TRY(require_component(component));
    TRY(library_fix_scope(found));
    found->component = component;
    return PAPI_OK;
}

int PAPI_num_hwctrs(void)
{
    return PAPI_num_cmp_hwctrs(CPU_COMPONENT);
}

int PAPI_num_cmp_hwctrs(int component)
{
    TRY(require_component(component));
    if (component == CPU_COMPONENT)
        return component_is_disabled(component) ? 0 : cpu_source()->count_counters();
    const PAPI_component_info_t *info = PAPI_get_component_info(component);
    return info ? info->num_cntrs : error_code();
}
