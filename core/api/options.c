/* Entry points for the options of the whole library. */
#include <sys/time.h>

#include "api/library.h"
#include "api/set_options.h"
#include "events/user_file.h"
#include "sets/overflow.h"
#include "sources/registry.h"
#include "system/error.h"
#include "system/wakeup.h"

/* With shorter ticks, a program would do little but handle them. */
enum { MIN_TICK_NANOSECONDS = 100000 };

int PAPI_set_domain(int domain)
{
    return PAPI_set_cmp_domain(domain, 0);
}

int PAPI_set_cmp_domain(int domain, int component)
{
    TRY(require_component(component));
    /* The other components count in every mode, and have one granularity each. */
    if (component != CPU_COMPONENT)
        return check_domain(domain);
    TRY(settle_domain(&domain));
    library_set_default_domain(domain);
    return PAPI_OK;
}

static int check_own_granularity(int granularity, int component)
{
    const PAPI_component_info_t *info = PAPI_get_component_info(component);
    if (!info)
        return error_code();
    if (granularity != info->default_granularity)
        return FAIL(PAPI_ECMP,
                    "The component %s counts at granularity 0x%x only. Leave it at that.",
                    info->name, (unsigned)info->default_granularity);
    return PAPI_OK;
}

int PAPI_set_granularity(int granularity)
{
    return PAPI_set_cmp_granularity(granularity, 0);
}

int PAPI_set_cmp_granularity(int granularity, int component)
{
    TRY(require_component(component));
    if (component != CPU_COMPONENT)
        return check_own_granularity(granularity, component);
    TRY(check_granularity(granularity));
    library_set_default_granularity(granularity);
    return PAPI_OK;
}

int PAPI_multiplex_init(void)
{
    return PAPI_OK;
}

static int refuse_option(const char *function, int option)
{
    return FAIL(PAPI_EINVAL, "%s has no option %d. Papillon's manual lists those that it has.",
                function, option);
}

/* The option's pointers are not const, but programs only read through them. */
#define GIVE_INFORMATION(member, information)                                                      \
    (((member) = (void *)(information)) ? PAPI_OK : error_code())

static int get_structured_option(int option, PAPI_option_t *value, int component)
{
    const struct overflow_timer timer = overflow_timer();
    switch (option) {
    case PAPI_DEBUG:
        value->debug = error_reporting();
        return PAPI_OK;
    case PAPI_DEF_ITIMER:
        value->itimer = (PAPI_itimer_option_t){timer.clock, WAKEUP_SIGNAL, timer.nanoseconds, 0};
        return PAPI_OK;
    case PAPI_DEF_ITIMER_NS:
        value->itimer.ns = timer.nanoseconds;
        return PAPI_OK;
    case PAPI_DEF_MPX_NS:
        value->multiplex.ns = timer.nanoseconds;
        return PAPI_OK;
    case PAPI_PRELOAD:
        value->preload = (PAPI_preload_info_t){"LD_PRELOAD", ' ', "LD_LIBRARY_PATH", ':'};
        return PAPI_OK;
    case PAPI_USER_EVENTS_FILE:
        value->events_file = user_file_get_option();
        return PAPI_OK;
    case PAPI_HWINFO:
        return GIVE_INFORMATION(value->hw_info, PAPI_get_hardware_info());
    case PAPI_EXEINFO:
        return GIVE_INFORMATION(value->exe_info, PAPI_get_executable_info());
    case PAPI_SHLIBINFO:
        return GIVE_INFORMATION(value->shlib_info, PAPI_get_shared_lib_info());
    case PAPI_COMPONENTINFO:
        return GIVE_INFORMATION(value->cmp_info, PAPI_get_component_info(component));
    default: {
        const int result = set_option_get(option, value);
        return result == NOT_A_SET_OPTION ? refuse_option("PAPI_get_opt", option) : result;
    }
    }
}

static int get_hardware_figure(int option)
{
    const PAPI_hw_info_t *hardware = PAPI_get_hardware_info();
    if (!hardware)
        return error_code();
    return option == PAPI_CLOCKRATE ? hardware->cpu_max_mhz : hardware->totalcpus;
}

static int get_default(int option, int component)
{
    struct scope scope = library_defaults();
    if (component != CPU_COMPONENT) {
        const PAPI_component_info_t *info = PAPI_get_component_info(component);
        if (!info)
            return error_code();
        scope = (struct scope){info->default_domain, info->default_granularity};
    }
    return option == PAPI_DEFDOM ? scope.domain : scope.granularity;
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
        return PAPI_num_cmp_hwctrs(component);
    case PAPI_MAX_MPX_CTRS:
        return MAX_COUNTERS;
    case PAPI_DEFDOM:
    case PAPI_DEFGRN:
        return get_default(option, component);
    case PAPI_CLOCKRATE:
    case PAPI_MAX_CPUS:
        return get_hardware_figure(option);
    default:
        REQUIRE_POINTER(value);
        return get_structured_option(option, value, component);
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

static int set_timer(int nanoseconds, int clock)
{
    if (nanoseconds < 0)
        return FAIL(PAPI_EINVAL, "The timer's interval is negative. Give it in nanoseconds.");
    if (clock != ITIMER_REAL && clock != ITIMER_VIRTUAL && clock != ITIMER_PROF)
        return FAIL(PAPI_EINVAL, "%d is no timer. Use ITIMER_REAL or ITIMER_PROF.", clock);
    if (nanoseconds == 0)
        nanoseconds = overflow_timer().nanoseconds;
    overflow_set_timer((struct overflow_timer){
        nanoseconds < MIN_TICK_NANOSECONDS ? MIN_TICK_NANOSECONDS : nanoseconds, clock});
    return PAPI_OK;
}

int PAPI_set_opt(int option, PAPI_option_t *value)
{
    if (option != PAPI_DEBUG)
        TRY(require_library());
    REQUIRE_POINTER(value);
    switch (option) {
    case PAPI_DEBUG:
        return set_debug(value->debug);
    /* Not def_cidx: programs leave it unset, and only the CPU has a choice. */
    case PAPI_DEFDOM:
        return PAPI_set_domain(value->defdomain.domain);
    case PAPI_DEFGRN:
        return PAPI_set_granularity(value->defgranularity.granularity);
    case PAPI_DEF_ITIMER:
        return set_timer(value->itimer.ns, value->itimer.itimer_num);
    case PAPI_DEF_ITIMER_NS:
        return set_timer(value->itimer.ns, overflow_timer().clock);
    case PAPI_DEF_MPX_NS:
        return set_timer(value->multiplex.ns, overflow_timer().clock);
    case PAPI_USER_EVENTS_FILE:
        return user_file_set_option(value->events_file);
    default: {
        const int result = set_option_change(option, value);
        return result == NOT_A_SET_OPTION ? refuse_option("PAPI_set_opt", option) : result;
    }
    }
}
