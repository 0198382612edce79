#include "support/probe.h"

#include <errno.h>
#include <linux/hw_breakpoint.h>
#include <linux/perf_event.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

enum reach { USER_MODE, KERNEL_MODE, WHOLE_CPU };

static const struct need {
    const char *name;
    const char *words;
    uint64_t config;
    uint32_t type;
    enum reach reach;
} needs[] = {
    {"page-faults", "software events", PERF_COUNT_SW_PAGE_FAULTS, PERF_TYPE_SOFTWARE, USER_MODE},
    {"kernel-mode", "in kernel mode", PERF_COUNT_SW_PAGE_FAULTS, PERF_TYPE_SOFTWARE, KERNEL_MODE},
    {"whole-cpu", "a whole CPU", PERF_COUNT_SW_PAGE_FAULTS, PERF_TYPE_SOFTWARE, WHOLE_CPU},
    {"breakpoints", "with breakpoints", 0, PERF_TYPE_BREAKPOINT, USER_MODE},
    {"instructions", "instructions", PERF_COUNT_HW_INSTRUCTIONS, PERF_TYPE_HARDWARE, USER_MODE},
    {"branches", "branches", PERF_COUNT_HW_BRANCH_INSTRUCTIONS, PERF_TYPE_HARDWARE, USER_MODE},
    {"cache-misses", "cache misses", PERF_COUNT_HW_CACHE_MISSES, PERF_TYPE_HARDWARE, USER_MODE},
};

/* Returns 0, or the kernel's error. */
static int try_to_open(const struct need *need)
{
    static uint64_t watched;
    struct perf_event_attr attr = {.type = need->type,
                                   .size = sizeof attr,
                                   .config = need->config,
                                   .disabled = 1,
                                   .exclude_kernel = need->reach != KERNEL_MODE,
                                   .exclude_hv = 1};
    if (need->type == PERF_TYPE_BREAKPOINT) {
        attr.bp_type = HW_BREAKPOINT_W;
        attr.bp_addr = (uintptr_t)&watched;
        attr.bp_len = HW_BREAKPOINT_LEN_8;
    }
    const int pid = need->reach == WHOLE_CPU ? -1 : 0;
    const int cpu = need->reach == WHOLE_CPU ? 0 : -1;
    const long descriptor = syscall(SYS_perf_event_open, &attr, pid, cpu, -1, PERF_FLAG_FD_CLOEXEC);
    if (descriptor < 0)
        return errno;
    close((int)descriptor);
    return 0;
}

/* Another's work would be in every reading. */
static const char *why_no_idle_gpu(void)
{
    if (access("/dev/nvidiactl", R_OK | W_OK) != 0)
        return "this user has no NVIDIA GPU here (/dev/nvidiactl)";
    /* NOLINTNEXTLINE(cert-env33-c) */
    const int status = system("users=$(nvidia-smi -i 0 --query-compute-apps=pid "
                              "--format=csv,noheader 2>&1) && test -z \"$users\"");
    return status == 0 ? NULL : "nvidia-smi finds no GPU 0, or finds it in use";
}

const char *machine_lacks(const char *need)
{
    static _Thread_local char reason[200];
    if (strcmp(need, "simulator") == 0)
        return BUILD_HAS_SIMULATOR ? NULL : "this build has no simulator";
    if (strcmp(need, "process-io") == 0)
        return access("/proc/self/io", R_OK) == 0 ? NULL : "the kernel has no /proc/self/io";
    if (strcmp(need, "idle-gpu") == 0)
        return why_no_idle_gpu();
    for (size_t i = 0; i < sizeof needs / sizeof *needs; i++) {
        if (strcmp(need, needs[i].name) != 0)
            continue;
        const int error = try_to_open(&needs[i]);
        if (!error)
            return NULL;
        snprintf(reason, sizeof reason, "the kernel does not count %s here (%s)", needs[i].words,
                 error == ENOENT ? "no PMU has the event" : strerror(error));
        return reason;
    }
    fprintf(stderr, "\"%s\" is not among the needs in tests/support/probe.c.\n", need);
    exit(EXIT_FAILURE);
}

void skip_without(const char *need)
{
    const char *reason = machine_lacks(need);
    if (!reason)
        return;
    printf("Skipped: %s\n", reason);
    exit(EXIT_SKIPPED);
}

bool can_test(const char *part, const char *need)
{
    const char *reason = machine_lacks(need);
    if (reason) {
        printf("Skipped: %s: %s\n", part, reason);
        fflush(stdout);
    }
    return !reason;
}
