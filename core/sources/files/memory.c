#include "sources/files/memory.h"

#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "sources/files/file_lease.h"

enum { KIBIBYTE = 1024 };

/* Only the system call gives a child's usage without reaping it. */
static bool read_peak_of_child(pid_t process, uint64_t *value)
{
    siginfo_t child = {0};
    struct rusage usage;
    if (syscall(SYS_waitid, P_PID, process, &child, WEXITED | WNOHANG | WNOWAIT, &usage) != 0 ||
        child.si_pid == 0)
        return false;
    *value = (uint64_t)usage.ru_maxrss * KIBIBYTE;
    return true;
}

/* Estimates, since the kernel gathers its counts of pages in batches. */
#define LEVEL .units = "bytes", .factor = KIBIBYTE, .is_level = true, .is_estimate = true

static const struct file_event events[] = {
    {.name = "resident",
     .key = "VmRSS",
     .description = "Memory of the process that is in RAM now",
     LEVEL,
     .not_inherited = "it tells of one process while that runs, and this set follows its children "
                      "too. Use memory:::peak, or a set that does not inherit."},
    {.name = "peak",
     .key = "VmHWM",
     .description = "The most memory that the process has had in RAM",
     LEVEL,
     .read_after_end = read_peak_of_child},
};

static struct shared_file shared = {.fd.number = -1};

const struct file_source memory_source = {
    .base = {FILE_SOURCE("memory"), .includes_simulator = true},
    .description = "Resident and peak memory of the whole process, from /proc/PID/status",
    .file = "status",
    .events = events,
    .event_count = sizeof events / sizeof *events,
    .shared = &shared};
