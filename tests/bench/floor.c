/*
 * The least that the kernel's interface can cost, with no library: a read() of one to six
 * counters, and the user-space read of two where it is allowed. Usage: floor TYPE CONFIG...
 */
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "sources/perf/page.h"
#include "timing.h"

enum { MAX_EVENTS = 6 };

static void require(bool condition)
{
    if (!condition) {
        perror("floor");
        exit(1);
    }
}

static void time_pages(const int *fds)
{
    counter_page *pages[2];
    uint64_t counts[2];
    for (int i = 0; i < 2; i++) {
        pages[i] = mmap(NULL, (size_t)getpagesize(), PROT_READ, MAP_SHARED, fds[i], 0);
        if (pages[i] == MAP_FAILED || !page_read(pages[i], 0, &counts[i]))
            return;
    }
    const uint64_t spare_bits = page_spare_bits(pages[0]);
    volatile uint64_t sum;
    REPORT_COST("page_read", page_read(pages[0], spare_bits, &counts[0]);
                page_read(pages[1], spare_bits, &counts[1]); sum = counts[0] + counts[1]);
    (void)sum;
}

static void time_group(uint32_t type, char **configs, int count)
{
    int fds[MAX_EVENTS];
    for (int i = 0; i < count; i++) {
        struct perf_event_attr attr = {.size = sizeof attr,
                                       .type = type,
                                       .config = strtoull(configs[i], NULL, 0),
                                       .config1 = type == PERF_TYPE_RAW ? USER_READ_REQUEST : 0,
                                       .read_format = count > 1 ? PERF_FORMAT_GROUP : 0,
                                       .exclude_kernel = 1};
        fds[i] = (int)syscall(SYS_perf_event_open, &attr, 0, -1, i ? fds[0] : -1, 0);
        require(fds[i] >= 0);
    }
    usleep(1000); /* the later members begin to count at the next context switch */
    char name[16];
    uint64_t counts[1 + MAX_EVENTS];
    snprintf(name, sizeof name, "read_%d", count);
    REPORT_COST(name, require(syscall(SYS_read, fds[0], counts, sizeof counts) > 0));
    if (count == 2)
        time_pages(fds);
    for (int i = 0; i < count; i++) {
        ioctl(fds[i], PERF_EVENT_IOC_DISABLE, 0);
        close(fds[i]);
    }
}

int main(int argc, char **argv)
{
    if (argc < 3 || argc > 2 + MAX_EVENTS)
        return 2;
    for (int count = 1; count <= argc - 2; count++)
        time_group((uint32_t)strtoul(argv[1], NULL, 0), argv + 2, count);
    struct timespec now;
    REPORT_COST("real_nsec", clock_gettime(CLOCK_MONOTONIC, &now));
    return 0;
}
