/*
 * Usage: sampling_driver [-e EVENT]... [-F RATE] [-c PERIOD] [-o] [-x N] -- COMMAND...
 * Samples the command, and prints the counts a row at a time. With -o, it stands in for a kernel
 * before Linux 5.12. With -x, its observer fails at the Nth sample. The command finds this
 * process in the variable SAMPLER.
 */
#include <errno.h>
#include <inttypes.h>
#include <linux/perf_event.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "cli/launch/child.h"
#include "cli/profiling/sampling/sampling.h"
#include "cli/support/basics.h"
#include "system/clock.h"

static bool is_kernel_old;

/* NOLINTBEGIN(*-reserved-identifier): the linker's names. */
long __real_syscall(long number, ...);
long __wrap_syscall(long number, long a, long b, long c, long d, long e, long f);

long __wrap_syscall(long number, long a, long b, long c, long d, long e, long f)
{
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    const struct perf_event_attr *attr = (const void *)a;
    if (is_kernel_old && number == SYS_perf_event_open &&
        (attr->build_id || (attr->read_format & PERF_FORMAT_LOST))) {
        errno = EINVAL;
        return -1;
    }
    return __real_syscall(number, a, b, c, d, e, f);
}
/* NOLINTEND(*-reserved-identifier) */

struct observer {
    uint64_t samples, failing_sample;
    uint64_t latest_time;
    uint64_t faults; /* samples that came out of order, or from the future */
};

static bool observe(void *context, const struct sample *sample)
{
    struct observer *observer = context;
    observer->faults += sample->nanoseconds < observer->latest_time ||
                        sample->nanoseconds > (uint64_t)clock_real_nanoseconds();
    observer->latest_time = sample->nanoseconds;
    return ++observer->samples != observer->failing_sample || REFUSE("the observer has failed.");
}

static void print_values(const struct address_counts *counts, const int64_t *values)
{
    for (size_t i = 0; i < counts->event_count; i++)
        printf(" %" PRId64, values[i]);
    putchar('\n');
}

static void print_counts(const struct address_counts *counts)
{
    static const char *const kinds[] = {"file", "vdso", "generated", "kernel", "unknown"};
    for (size_t i = 0; i < counts->event_count; i++) {
        const struct profiled_event *event = &counts->events[i];
        if (event->cause)
            printf("refused %s: %s\n", event->name, event->cause);
        else
            printf("event %s %s samples %" PRIu64 " lost %" PRIu64 " coverage %.0f\n", event->name,
                   count_label_name(event->label), event->samples, event->lost_samples,
                   100 * event->coverage);
    }
    for (size_t i = 0; i < counts->object_count; i++) {
        const struct code_object *object = &counts->objects[i];
        printf("object %s %s pid %d inode %" PRIu64 " id ", kinds[object->kind],
               *object->path ? object->path : "-", (int)object->pid, object->inode);
        for (size_t byte = 0; byte < object->build_id_size; byte++)
            printf("%02x", object->build_id[byte]);
        putchar('\n');
    }
    for (uint32_t i = 0; i < counts->site_count; i++) {
        const struct code_object *object = &counts->objects[counts->sites[i].object];
        printf("site %s %" PRIu64, *object->path ? object->path : kinds[object->kind],
               counts->sites[i].offset);
        print_values(counts, site_values(counts, i));
    }
    for (size_t i = 0; i < counts->process_count; i++) {
        const struct profiled_process *process = &counts->processes[i];
        printf("process %s pid %d rank %d threads %u", process->name, (int)process->pid,
               (int)process->rank, process->thread_count);
        print_values(counts, process->values);
    }
    for (size_t i = 0; i < counts->warnings.count; i++)
        printf("warning %s\n", counts->warnings.list[i]);
}

int main(int argc, char **argv)
{
    static struct address_counts counts;
    struct observer observer = {.latest_time = (uint64_t)clock_real_nanoseconds()};
    struct sampling_options options = {
        .rate = DEFAULT_SAMPLE_RATE, .observe = observe, .context = &observer};
    bool works = PAPI_library_init(PAPI_VER_CURRENT) == PAPI_VER_CURRENT;
    for (int option; works && (option = getopt(argc, argv, "+e:F:c:ox:")) >= 0;) {
        if (option == 'e')
            works = address_counts_add_event(&counts, optarg);
        else if (option == 'F')
            options.rate = (uint32_t)strtoul(optarg, NULL, 10);
        else if (option == 'c')
            options.period = strtoull(optarg, NULL, 10);
        else if (option == 'x')
            observer.failing_sample = strtoull(optarg, NULL, 10);
        else
            is_kernel_old = true;
    }
    char pid[16];
    snprintf(pid, sizeof pid, "%d", (int)getpid());
    setenv("SAMPLER", pid, 1);
    child_hold_signals();
    works = works && sampling_check_events(&counts, &options) &&
            sampling_run(&counts, &options, argv + optind);
    if (!works)
        printf("failure %s\n", error_sentence());
    print_counts(&counts);
    printf("observed %" PRIu64 " faults %" PRIu64 "\n", observer.samples, observer.faults);
    const int status = works ? child_exit_code(counts.run.status) : 125;
    address_counts_free(&counts);
    return status;
}
