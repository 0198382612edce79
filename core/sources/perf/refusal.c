#include "sources/perf/refusal.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "system/error.h"
#include "system/host.h"

#define REFUSE(code, label, format, ...)                                                           \
    FAIL(code, "%.200s cannot be counted: " format, label, ##__VA_ARGS__)

#ifdef __x86_64__
#define SIMULATE_OR "get simulated counts with `papi sim -- PROGRAM`, or "
#else
#define SIMULATE_OR ""
#endif

/* Opens it disabled, and for user mode only. */
static int try_open(struct perf_event_attr *attr)
{
    attr->size = sizeof *attr;
    attr->disabled = attr->exclude_kernel = attr->exclude_hv = 1;
    struct kept_fd counter;
    const int result = kernel_open(attr, 0, ANY_CPU, NULL, false, &counter);
    kernel_close(&counter);
    return result;
}

static bool opens(uint64_t generic_event)
{
    struct perf_event_attr attr = {
        .type = PERF_TYPE_HARDWARE, .config = generic_event, .exclude_guest = 1};
    return try_open(&attr) == 0;
}

/* A kernel refuses any flag that it does not know. */
static bool knows_inherit_thread(void)
{
    struct perf_event_attr attr = {
        .type = PERF_TYPE_SOFTWARE, .config = PERF_COUNT_SW_DUMMY, .inherit = 1};
    attr_inherit_only_threads(&attr);
    return try_open(&attr) != -EINVAL;
}

static int explain_missing_pmu(const char *label)
{
    char hypervisor[PAPI_MIN_STR_LEN];
    host_hypervisor(hypervisor, sizeof hypervisor);
    return REFUSE(PAPI_ENOEVNT, label,
                  "%s. Until then, " SIMULATE_OR "use software events such as task-clock and "
                  "page-faults.",
                  *hypervisor ? "this virtual machine has no PMU (hardware counters). Turn on the "
                                "hypervisor's virtual PMU, or choose an instance type with one"
                              : "the kernel found no PMU (hardware counters). See `dmesg | grep "
                                "-i pmu` for why; the CPU may need a newer kernel");
}

/* Intel's AnyThread bit, which libpfm4 calls t. */
static bool counts_sibling_threads(const struct spec *spec)
{
#ifdef __x86_64__
    return spec->type == PERF_TYPE_RAW && (spec->config >> 21 & 1);
#else
    (void)spec;
    return false;
#endif
}

static int explain_permission(const struct refusal *refusal, const char *label)
{
    if (refusal->error == EPERM && host_filters_system_calls())
        return REFUSE(PAPI_EPERM, label,
                      "a seccomp filter forbids perf_event_open. Start the container with "
                      "`--cap-add PERFMON`, or allow that call in its seccomp profile.");

    const struct spec *spec = &refusal->spec;
    const bool in_kernel = spec->levels & PAPI_DOM_KERNEL;
    const bool counts_others = spec->system_wide || counts_sibling_threads(spec);
    const int needed = counts_others ? 0 : in_kernel ? 1 : 2;
    const int level = host_paranoid_level();
    if (level > needed)
        return REFUSE(PAPI_EPERM, label,
                      "kernel.perf_event_paranoid is %d, which forbids %s. Run `sysctl "
                      "kernel.perf_event_paranoid=%d` as root, or give the program %s.",
                      level,
                      spec->system_wide ? "counting a whole CPU"
                      : counts_others   ? "counting both threads of a core"
                      : in_kernel       ? "counting in kernel mode"
                                        : "all counting",
                      needed,
                      /* The levels above 2 are the distributions' own, and predate CAP_PERFMON. */
                      level > 2 ? "CAP_SYS_ADMIN" : "CAP_PERFMON");
    if (spec->thread)
        return REFUSE(PAPI_EPERM, label,
                      "thread %d is another user's, or may not be traced. Run as that user, or "
                      "give the program CAP_PERFMON.",
                      spec->thread);
    return REFUSE(PAPI_EPERM, label,
                  "the kernel denies access although kernel.perf_event_paranoid allows it. Give "
                  "the program CAP_PERFMON, and check the policy of SELinux or AppArmor.");
}

static int explain_unsupported(const struct refusal *refusal, const char *label)
{
    const struct spec *spec = &refusal->spec;
    if (spec->cpu >= host_cpu_count(_SC_NPROCESSORS_CONF))
        return REFUSE(PAPI_ENOEVNT, label, "there is no CPU %d. `lscpu` shows their numbers.",
                      spec->cpu);
    if (spec->inherits == INHERITED_BY_THREADS && refusal->error == EINVAL &&
        !knows_inherit_thread())
        return REFUSE(PAPI_ENOSUPP, label,
                      "before Linux 5.13, a counter cannot follow a process's new threads without "
                      "its forked children. Use a newer kernel, or count each thread apart.");
    if (spec->period)
        return REFUSE(PAPI_ENOSUPP, label,
                      "its counter cannot interrupt here. Have a timer watch it, with "
                      "PAPI_OVERFLOW_FORCE_SW or PAPI_PROFIL_FORCE_SW.");
    if (spec->type == PERF_TYPE_BREAKPOINT && refusal->error != ENOENT)
        return REFUSE(PAPI_ENOEVNT, label,
                      "the CPU has no such breakpoint. Use an address of the program that is a "
                      "multiple of the length, and on x86, rw in the place of r.");
    if (spec->family == FAMILY_CORE && !opens(PERF_COUNT_HW_CPU_CYCLES) &&
        !opens(PERF_COUNT_HW_INSTRUCTIONS))
        return explain_missing_pmu(label);
    if (spec->family == FAMILY_ALONE && spec->levels != EVERY_LEVEL && refusal->error == EINVAL)
        return REFUSE(PAPI_ENOEVNT, label,
                      "its PMU refuses it. Check its terms, and leave out :u and :k, which most "
                      "such PMUs cannot honour.");
    return REFUSE(PAPI_ENOEVNT, label,
                  "this CPU or kernel does not offer it. `papi list` shows what it offers.");
}

static int explain_errno(const struct refusal *refusal, const char *label)
{
    switch (refusal->error) {
    case EACCES:
    case EPERM:
        return explain_permission(refusal, label);
    case ENOENT:
    case ENODEV:
    case ENXIO:
    case EOPNOTSUPP:
    case EINVAL:
        return explain_unsupported(refusal, label);
    case ESRCH:
        return REFUSE(PAPI_EINVAL, label,
                      "thread %d has ended, or never was. Attach to one that runs, by the id that "
                      "gettid or fork gives.",
                      refusal->spec.thread);
    case EMFILE:
    case ENFILE:
        return REFUSE(PAPI_ESYS, label,
                      "no file descriptor is left, and each counter needs one in each thread. "
                      "Close some files, or raise the limit with `ulimit -n`.");
    case ENOSYS:
        return REFUSE(PAPI_ENOSUPP, label,
                      "this kernel or sandbox has no perf_event_open. Run on a Linux kernel "
                      "built with CONFIG_PERF_EVENTS.");
    case EBUSY:
        return REFUSE(PAPI_ECNFLCT, label,
                      "another program has the PMU to itself. Wait for that profiler to end.");
    case CORES_OFFLINE:
        return REFUSE(PAPI_ECNFLCT, label,
                      "all the cores of one kind have gone offline since the library was "
                      "initialised. Bring one of them online, or start the program again.");
    case EBADF:
        return lease_refuse_closed();
    case ENOMEM:
        return FAIL_NO_MEMORY();
    default:
        return REFUSE(PAPI_ESYS, label, "the kernel answered \"%s\". `papi doctor` may tell more.",
                      strerror(refusal->error));
    }
}

/* Whether no other event of the set is to blame, so that taking turns cannot help. */
static bool is_alone_in_group(const struct request *request, const struct spec *specs,
                              uint32_t refused)
{
    if (specs[refused].family != FAMILY_CORE)
        return false;
    for (uint32_t i = 0; i < request->count; i++)
        if (spec_same_group(&specs[i], &specs[refused]) &&
            request->counters[i].label != request->counters[refused].label)
            return false;
    return true;
}

/* Gives the cause and the remedy. */
static const char *describe_shortage(const struct refusal *refusal, enum company company,
                                     bool is_alone)
{
    if (refusal->spec.type == PERF_TYPE_BREAKPOINT)
        return company == BESIDE_RUNNING
                   ? "the sets that run in this thread leave too few breakpoint registers. Stop "
                     "one of them first"
                   : "every breakpoint register is in use, by this set or a debugger, and "
                     "breakpoints cannot be multiplexed. Watch fewer addresses at a time";
    if (company == BESIDE_RUNNING)
        return "the sets that run in this thread leave too few counters. Stop one of them first";
    if (refusal->cause == REFUSED_ROOM && is_alone)
        return "its native events must count together, and the CPU has too few counters for "
               "that. Count them apart";
    if (refusal->cause == REFUSED_ROOM)
        return "the CPU has too few counters for it and the rest of the set. Count fewer events "
               "at a time, or let them take turns by multiplexing the set";
    if (host_has_watchdog())
        return "the NMI watchdog holds a counter that the set needs. Run `sysctl "
               "kernel.nmi_watchdog=0` as root, or count one event fewer";
    return "another program, such as a profiler, holds counters that the set needs. Stop it, or "
           "count fewer events at a time";
}

int refusal_explain(const struct refusal *refusal, const struct request *request,
                    const struct spec *specs, enum company company)
{
    if (refusal->cause == REFUSED_MEMORY)
        return FAIL_NO_MEMORY();
    /* If the refused counter is another set's, the newest event takes the blame. */
    uint32_t index = request->count - 1;
    for (uint32_t i = 0; i < request->count; i++)
        if (spec_equal(&specs[i], &refusal->spec))
            index = i;
    const char *label = request->counters[index].label;

    if (refusal->cause != REFUSED_EVENT) {
        const char *advice = request->counters[index].advice;
        return REFUSE(PAPI_ECNFLCT, label, "%s%s%s.",
                      describe_shortage(refusal, company, is_alone_in_group(request, specs, index)),
                      advice ? ". " : "", advice ? advice : "");
    }
    const int result = explain_errno(refusal, label);
    errno = refusal->error; /* PAPI_ESYS promises it */
    return result;
}
