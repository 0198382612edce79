/* Entry points for whom a set counts, in which modes, and whether its events take turns. */
#include "api/set_options.h"

#include <errno.h>
#include <unistd.h>

#include "api/library.h"
#include "events/events.h"
#include "system/error.h"
#include "system/host.h"

int check_domain(int domain)
{
    if (domain == 0 || (domain & ~PAPI_DOM_ALL))
        return FAIL(PAPI_EINVAL,
                    "0x%x is not a domain. Use PAPI_DOM_USER, PAPI_DOM_KERNEL or PAPI_DOM_ALL.",
                    (unsigned)domain);
    return PAPI_OK;
}

/* The kernel is asked, since capabilities and security modules decide beside the sysctl. */
static int try_kernel_mode(void)
{
    int code;
    error_mute();
    int result = event_code_of("page-faults", &code);
    if (result == PAPI_OK)
        result = event_check(code, (struct scope){PAPI_DOM_KERNEL, PAPI_GRN_THR});
    error_unmute();
    return result;
}

int settle_domain(int *domain)
{
    TRY(check_domain(*domain));
    const unsigned mark = error_shortage_mark();
    if (*domain == PAPI_DOM_ALL && try_kernel_mode() == PAPI_EPERM)
        *domain = PAPI_DOM_USER;
    return error_unless_shortage(mark, PAPI_OK);
}

int check_granularity(int granularity)
{
    if (granularity == PAPI_GRN_THR || granularity == PAPI_GRN_PROC || granularity == PAPI_GRN_SYS)
        return PAPI_OK;
    const bool exists = granularity == PAPI_GRN_PROCG || granularity == PAPI_GRN_SYS_CPU;
    return FAIL(exists ? PAPI_ECMP : PAPI_EINVAL,
                "Linux has no counter of granularity 0x%x. Use PAPI_GRN_THR for a thread, "
                "PAPI_GRN_PROC for a process or PAPI_GRN_SYS for a CPU, and add up.",
                (unsigned)granularity);
}

int PAPI_get_multiplex(int set)
{
    struct event_set *found;
    TRY(require_set(set, &found));
    return found->request.multiplexed;
}

static int change_scope(int handle, int option, int choice)
{
    struct event_set *set;
    TRY(require_set(handle, &set));
    struct scope scope = library_scope_of(set);
    if (option == PAPI_DOMAIN) {
        TRY(settle_domain(&choice));
        scope.domain = choice;
    } else if (option == PAPI_GRANUL) {
        TRY(check_granularity(choice));
        scope.granularity = choice;
    }
    TRY(library_fix_scope(set));
    return set_configure(set, scope, set->request.multiplexed || option == PAPI_MULTIPLEX);
}

int PAPI_set_multiplex(int set)
{
    return change_scope(set, PAPI_MULTIPLEX, true);
}

static struct target target_of(const struct event_set *set)
{
    struct target target = set->request.target;
    target.inherits = library_inherits(set);
    return target;
}

static int change_target(struct event_set *set, struct target target)
{
    TRY(library_fix_scope(set));
    return set_aim(set, target);
}

int PAPI_attach(int set, unsigned long thread)
{
    struct event_set *found;
    TRY(require_set(set, &found));
    if (thread == 0 || thread > INT_MAX || (kill((pid_t)thread, 0) != 0 && errno == ESRCH))
        return FAIL(PAPI_EINVAL,
                    "No thread or process has the id %lu. Pass what gettid or fork gives, not what "
                    "pthread_self does.",
                    thread);
    struct target target = target_of(found);
    target.thread = (int32_t)thread;
    return change_target(found, target);
}

int PAPI_detach(int set)
{
    struct event_set *found;
    TRY(require_set(set, &found));
    struct target target = target_of(found);
    if (!target.thread)
        return FAIL(PAPI_EINVAL, "The set is not attached to a thread. PAPI_attach does that.");
    target.thread = 0;
    return change_target(found, target);
}

static int attach_to_cpu(PAPI_cpu_option_t option)
{
    struct event_set *set;
    TRY(require_set(option.eventset, &set));
    if (option.cpu_num >= (unsigned)host_cpu_count(_SC_NPROCESSORS_CONF))
        return FAIL(PAPI_EINVAL, "There is no CPU %u. `lscpu` shows their numbers.",
                    option.cpu_num);
    struct target target = target_of(set);
    target.cpu = (int32_t)option.cpu_num;
    target.has_cpu = true;
    return change_target(set, target);
}

/* Without a set, the default: Fortran's PAPIf_set_inherit names none. */
static int choose_inheritance(PAPI_inherit_option_t option)
{
    if (option.eventset == PAPI_NULL) {
        library_set_default_inherits(option.inherit != PAPI_INHERIT_NONE);
        return PAPI_OK;
    }
    struct event_set *set;
    TRY(require_set(option.eventset, &set));
    struct target target = target_of(set);
    target.inherits = option.inherit != PAPI_INHERIT_NONE;
    return change_target(set, target);
}

static int refuse_address_range(void)
{
    return FAIL(PAPI_ENOSUPP, "Linux cannot confine a counter to a range of addresses. Count the "
                              "uses of one address with a mem: event, or try PAPI_profil.");
}

int set_option_change(int option, const PAPI_option_t *value)
{
    switch (option) {
    case PAPI_DOMAIN:
        return change_scope(value->domain.eventset, option, value->domain.domain);
    case PAPI_GRANUL:
        return change_scope(value->granularity.eventset, option, value->granularity.granularity);
    case PAPI_MULTIPLEX:
        return change_scope(value->multiplex.eventset, option, true);
    case PAPI_ATTACH:
        return PAPI_attach(value->attach.eventset, value->attach.tid);
    case PAPI_DETACH:
        return PAPI_detach(value->attach.eventset);
    case PAPI_CPU_ATTACH:
        return attach_to_cpu(value->cpu);
    case PAPI_INHERIT:
        return choose_inheritance(value->inherit);
    case PAPI_DATA_ADDRESS:
    case PAPI_INSTR_ADDRESS:
        return refuse_address_range();
    default:
        return NOT_A_SET_OPTION;
    }
}

int set_option_get(int option, PAPI_option_t *value)
{
    struct event_set *set = NULL;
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
    case PAPI_ATTACH:
    case PAPI_DETACH:
        TRY(require_set(value->attach.eventset, &set));
        value->attach.tid = (unsigned long)set->request.target.thread;
        return (option == PAPI_ATTACH) == (value->attach.tid != 0);
    case PAPI_CPU_ATTACH:
        TRY(require_set(value->cpu.eventset, &set));
        value->cpu.cpu_num = (unsigned)set->request.target.cpu;
        return set->request.target.has_cpu;
    case PAPI_INHERIT:
        if (value->inherit.eventset != PAPI_NULL)
            TRY(require_set(value->inherit.eventset, &set));
        value->inherit.inherit = library_inherits(set);
        return PAPI_OK;
    case PAPI_DATA_ADDRESS:
    case PAPI_INSTR_ADDRESS:
        return refuse_address_range();
    default:
        return NOT_A_SET_OPTION;
    }
}
