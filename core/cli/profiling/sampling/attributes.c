#include "cli/profiling/sampling/attributes.h"

#include <errno.h>
#include <string.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "system/fd.h"

/* Older headers have no names for these two, which came with Linux 6.0 and 5.12. */
enum {
    FORMAT_LOST = 1 << 4,
    BUILD_ID_FLAG = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? 34 : 63 - 34
};

/* Returns whether it was set before. */
static bool ask_for_build_ids(struct perf_event_attr *attr, bool asks)
{
    char *place =
        (char *)attr + offsetof(struct perf_event_attr, read_format) + sizeof attr->read_format;
    const uint64_t flag = UINT64_C(1) << BUILD_ID_FLAG;
    uint64_t before;
    memcpy(&before, place, sizeof before);
    const uint64_t after = asks ? before | flag : before & ~flag;
    memcpy(place, &after, sizeof after);
    return before & flag;
}

/* With no word on waking, the kernel wakes the reader each time that half a buffer has filled. */
static void follow_command(struct perf_event_attr *attr)
{
    attr->sample_type =
        PERF_SAMPLE_IDENTIFIER | PERF_SAMPLE_IP | PERF_SAMPLE_TID | PERF_SAMPLE_TIME;
    attr->read_format =
        PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING | FORMAT_LOST;
    attr->disabled = attr->enable_on_exec = attr->inherit = attr->sample_id_all = 1;
    attr->use_clockid = 1;
    attr->clockid = CLOCK_MONOTONIC;
}

void attributes_of_sampler(struct sampled_counter *counter)
{
    struct perf_event_attr *attr = &counter->attr;
    follow_command(attr);
    /*
     * Asked for a fixed period, the kernel ignores it and records every software event. That suits
     * a tracepoint with a period of 1, since one hit may count for many.
     */
    if (attr->freq || (attr->type == PERF_TYPE_TRACEPOINT && attr->sample_period == 1))
        attr->sample_type |= PERF_SAMPLE_PERIOD;
    /* The first address of the chain in user mode is where the program entered the kernel. */
    if (counter->happens_in_kernel) {
        attr->sample_type |= PERF_SAMPLE_CALLCHAIN;
        attr->exclude_callchain_kernel = 1;
        attr->sample_max_stack = 1;
    }
}

void attributes_add_tracking(struct perf_event_attr *attr)
{
    attr->mmap = attr->mmap2 = attr->comm = attr->comm_exec = attr->task = 1;
    ask_for_build_ids(attr, true);
}

struct perf_event_attr attributes_of_tracker(void)
{
    struct perf_event_attr attr = {
        .size = sizeof attr, .type = PERF_TYPE_SOFTWARE, .config = PERF_COUNT_SW_DUMMY};
    follow_command(&attr);
    attr.exclude_kernel = attr.exclude_hv = 1;
    attributes_add_tracking(&attr);
    return attr;
}

static bool ask_for_less(struct perf_event_attr *attr)
{
    if (!(attr->read_format & FORMAT_LOST))
        return ask_for_build_ids(attr, false);
    attr->read_format &= ~(uint64_t)FORMAT_LOST;
    return true;
}

int attributes_open(struct perf_event_attr *attr, pid_t pid, int cpu)
{
    int fd;
    do
        fd = (int)syscall(SYS_perf_event_open, attr, pid, cpu, -1, PERF_FLAG_FD_CLOEXEC);
    while (fd < 0 && errno == EINVAL && ask_for_less(attr));
    return fd_avoid_standard(fd);
}
