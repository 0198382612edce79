/* Entry points for domains, granularities, multiplexing and the other options. */
#include "api/library.h"
#include "system/error.h"

static int check_domain(int domain)
{
    if (domain == 0 || (domain & ~PAPI_DOM_ALL))
        return FAIL(PAPI_EINVAL,
                    "0x%x is not a domain. Use PAPI_DOM_USER, PAPI_DOM_KERNEL or PAPI_DOM_ALL.",
                    (unsigned)domain);
    return PAPI_OK;
}

static int check_granularity(int granularity)
{
    if (granularity == PAPI_GRN_THR || granularity == PAPI_GRN_SYS)
        return PAPI_OK;
    const bool exists = granularity == PAPI_GRN_PROC || granularity == PAPI_GRN_PROCG ||
                        granularity == PAPI_GRN_SYS_CPU;
    return FAIL(exists ? PAPI_ECMP : PAPI_EINVAL,
                "Linux has no counter of granularity 0x%x. Use PAPI_GRN_THR for a thread or "
                "PAPI_GRN_SYS for a CPU, and add up.",
                (unsigned)granularity);
}

int PAPI_set_domain(int domain)
{
    return PAPI_set_cmp_domain(domain, 0);
}

int PAPI_set_cmp_domain(int domain, int component)
{
    TRY(require_component(component));
    TRY(check_domain(domain));
    library_set_default_domain(domain);
    return PAPI_OK;
}

int PAPI_set_granularity(int granularity)
{
    return PAPI_set_cmp_granularity(granularity, 0);
}

int PAPI_set_cmp_granularity(int granularity, int component)
{
    TRY(require_component(component));
    TRY(check_granularity(granularity));
    library_set_default_granularity(granularity);
    return PAPI_OK;
}

int PAPI_multiplex_init(void)
{
    return require_library();
}

int PAPI_set_multiplex(int set)
{
    PAPI_option_t option = {.multiplex = {.eventset = set}};
    return PAPI_set_opt(PAPI_MULTIPLEX, &option);
}

int PAPI_get_multiplex(int set)
{
    struct event_set *found;
    TRY(require_set(set, &found));
    return found->request.multiplexed;
}

static int refuse_option(int option)
{
    if (option < PAPI_DETACH || option > PAPI_USER_EVENTS_FILE)
        return FAIL(PAPI_EINVAL, "%d is not an option. Use one of the constants in papi.h.",
                    option);
    return FAIL(PAPI_ENOIMPL,
                "This call does not take option %d. Papillon's manual lists those that it does.",
                option);
}

static int get_structured_option(int option, PAPI_option_t *value)
{
    struct event_set *set;
    switch (option) {
    case PAPI_DOMAIN:
        TRY(require_set(value->domain.eventset, &set));
        value->domain.domain = library_scope_of(set).domain;
        return PAPI_OK;
    case PAPI_GRANUL:
        TRY(require_set(value->granularity.eventset, &set));
        value->granularity.granularity = library_scope_of(set).granularity;
        return PAPI_OK;
    case PAPI_MULTIPLEX:
        /* The kernel decides how long a turn is. */
        value->multiplex.ns = 0;
        value->multiplex.flags = PAPI_MULTIPLEX_DEFAULT;
        return PAPI_get_multiplex(value->multiplex.eventset);
    case PAPI_DEBUG:
        value->debug = error_reporting();
        return PAPI_OK;
    default:
        return refuse_option(option);
    }
}

int PAPI_get_opt(int option, PAPI_option_t *value)
{
    return PAPI_get_cmp_opt(option, value, 0);
}

int PAPI_get_cmp_opt(int option, PAPI_option_t *value, int component)
{
    if (option == PAPI_LIB_VERSION)
        return PAPI_VERSION;
    if (option != PAPI_DEBUG)
        TRY(require_component(component));
    switch (option) {
    case PAPI_MAX_HWCTRS:
        return PAPI_num_hwctrs();
    case PAPI_MAX_MPX_CTRS:
        return MAX_COUNTERS;
    case PAPI_DEFDOM:
        return library_defaults().domain;
    case PAPI_DEFGRN:
        return library_defaults().granularity;
    case PAPI_CLOCKRATE:
    case PAPI_MAX_CPUS:
        return refuse_option(option);
    default:
        REQUIRE_POINTER(value);
        return get_structured_option(option, value);
    }
}

static int set_debug(PAPI_debug_option_t debug)
{
    if (debug.level < PAPI_QUIET || debug.level > PAPI_VERB_ESTOP)
        return FAIL(PAPI_EINVAL, "%d is not a debug level. Use PAPI_QUIET or PAPI_VERB_ECONT.",
                    debug.level);
    error_set_reporting(debug);
    return PAPI_OK;
}

static int configure_set(int option, int handle, int choice)
{
    struct event_set *set;
    TRY(require_set(handle, &set));
    struct scope scope = library_scope_of(set);
    if (option == PAPI_DOMAIN) {
        TRY(check_domain(choice));
        scope.domain = choice;
    } else if (option == PAPI_GRANUL) {
        TRY(check_granularity(choice));
        scope.granularity = choice;
    }
    return set_configure(set, scope, set->request.multiplexed || option == PAPI_MULTIPLEX);
}

int PAPI_set_opt(int option, PAPI_option_t *value)
{
    if (option != PAPI_DEBUG)
        TRY(require_library());
    REQUIRE_POINTER(value);
    switch (option) {
    case PAPI_DEBUG:
        return set_debug(value->debug);
    /* Not def_cidx: programs leave it unset, and there is only one component. */
    case PAPI_DEFDOM:
        return PAPI_set_domain(value->defdomain.domain);
    case PAPI_DEFGRN:
        return PAPI_set_granularity(value->defgranularity.granularity);
    case PAPI_DOMAIN:
        return configure_set(option, value->domain.eventset, value->domain.domain);
    case PAPI_GRANUL:
        return configure_set(option, value->granularity.eventset, value->granularity.granularity);
    case PAPI_MULTIPLEX:
        return configure_set(option, value->multiplex.eventset, true);
    default:
        return refuse_option(option);
    }
}
