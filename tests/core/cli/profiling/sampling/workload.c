/*
 * Usage: sampling_workload STEP...
 * Does known amounts of work in known places. The places are printed as ranges of file offsets.
 */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "support/known_loop.h"
#include "support/seccomp.h"
#include "support/testing.h"
#include "touch.h"

/* NOLINTBEGIN(*-reserved-identifier): the linker's names. */
extern char __executable_start[], __start_one[], __stop_one[], __start_two[], __stop_two[],
    __start_toucher[], __stop_toucher[];
/* NOLINTEND(*-reserved-identifier) */

__attribute__((section("toucher"))) DEFINE_TOUCHER(touch)

    __attribute__((section("one"), noinline)) void loop_in_one(long instructions)
{
    __asm__ volatile(KNOWN_LOOP : "+r"((uintptr_t){instructions / 2}) : : "cc");
}

__attribute__((section("two"), noinline)) void loop_in_two(long instructions)
{
    __asm__ volatile(KNOWN_LOOP "; nop" : "+r"((uintptr_t){instructions / 2}) : : "cc");
}

static void spin(void (*loop)(long), long microseconds)
{
    for (const int64_t end = thread_nanoseconds() + 1000 * microseconds;
         thread_nanoseconds() < end;)
        loop(200000);
}

static size_t page_size;

static void fault_through(toucher *function, long count)
{
    char *pages = map_fresh_pages(count * page_size);
    function(pages, count * page_size, page_size);
    unmap_pages(pages, count * page_size);
}

static int copy_into(int fd, const char *path)
{
    const int source = open(path, O_RDONLY);
    require(fd >= 0 && source >= 0 && sendfile(fd, source, NULL, 1 << 24) > 0);
    return fd;
}

static void fault_in_library(const char *path, long count)
{
    void *library = dlopen(path, RTLD_NOW);
    require(library);
    toucher *function = (toucher *)dlsym(library, "plugin_touch");
    printf("loaded at %p\n", (void *)function);
    fault_through(function, count);
    require(dlclose(library) == 0);
}

static void fault_in_descriptor(int fd, long count)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/self/fd/%d", fd);
    fault_in_library(path, count);
}

/* It is mapped from the descriptor, unless that is -1. */
UNSANITIZED static char *generate_toucher(int fd)
{
    require(fd < 0 || ftruncate(fd, (off_t)page_size) == 0);
    volatile char *code = mmap(NULL, page_size, PROT_READ | PROT_WRITE,
                               fd < 0 ? MAP_PRIVATE | MAP_ANONYMOUS : MAP_SHARED, fd, 0);
    require(code != MAP_FAILED);
    for (long i = 0; i < __stop_toucher - __start_toucher; i++)
        code[i] = __start_toucher[i];
    __builtin___clear_cache((char *)code, (char *)code + page_size);
    require(mprotect((char *)code, page_size, PROT_READ | PROT_EXEC) == 0);
    return (char *)code;
}

/* The coarse clock is always read in the vDSO, which then writes to the fresh page. */
static void touch_in_vdso(volatile char *pages, size_t size, size_t step)
{
    for (size_t offset = 0; offset < size; offset += step)
        clock_gettime(CLOCK_MONOTONIC_COARSE, (struct timespec *)(pages + offset));
}

static void stop_parent(void)
{
    char path[64], status[512] = "";
    snprintf(path, sizeof path, "/proc/%d/stat", (int)getppid());
    require(kill(getppid(), SIGSTOP) == 0);
    while (!strstr(status, ") T ") && usleep(1000) == 0) {
        const int fd = open(path, O_RDONLY);
        require(read(fd, status, sizeof status - 1) > 0);
        close(fd);
    }
}

/* Waits until the sampler has been woken and has gone back to sleep so many times. */
static void await_naps(const char *sampler, long count)
{
    char path[64], line[256];
    snprintf(path, sizeof path, "/proc/%s/status", sampler);
    for (long first = -1, naps = -1; naps < first + count; usleep(5000)) {
        FILE *status = fopen(path, "r");
        require(status);
        while (fgets(line, sizeof line, status))
            if (sscanf(line, "voluntary_ctxt_switches: %ld", &naps) == 1 && first < 0)
                first = naps;
        fclose(status);
    }
}

/* Counts round the CPUs that the kernel grants, whatever the affinity was. */
static void move_to(long turn)
{
    cpu_set_t cpus;
    memset(&cpus, 0xff, sizeof cpus);
    require(sched_setaffinity(0, sizeof cpus, &cpus) == 0);
    require(sched_getaffinity(0, sizeof cpus, &cpus) == 0);
    int cpu = -1;
    for (long left = turn % CPU_COUNT(&cpus); left >= 0; left -= CPU_ISSET(cpu, &cpus) != 0)
        cpu++;
    CPU_ZERO(&cpus);
    CPU_SET(cpu, &cpus);
    require(sched_setaffinity(0, sizeof cpus, &cpus) == 0);
}

static void *run_step(void *steps);

static void run_in_thread(char **step)
{
    pthread_t thread;
    require(pthread_create(&thread, NULL, run_step, step) == 0 && pthread_join(thread, NULL) == 0);
}

static void run_in_child(char **step)
{
    const pid_t child = fork();
    if (child == 0) {
        run_step(step);
        _exit(0);
    }
    int status;
    require(waitpid(child, &status, 0) == child && status == 0);
}

static bool is(const char *step, const char *name)
{
    return strcspn(step, "=") == strlen(name) && strncmp(step, name, strlen(name)) == 0;
}

/* A step is NAME, NAME=NUMBER or NAME=NUMBER,PATH. Returns the next. */
static void *run_step(void *steps)
{
    char **step = steps, *path = "";
    const long number = strchr(*step, '=') ? strtol(strchr(*step, '=') + 1, &path, 10) : 0;
    path += *path == ',';
    if (is(*step, "threads") || is(*step, "children")) {
        for (long i = 0; i < number; i++)
            (is(*step, "threads") ? run_in_thread : run_in_child)(step + 1);
        return step + 2;
    }
    if (is(*step, "exec")) {
        execv("/proc/self/exe", step);
        require(!"exec");
    } else if (is(*step, "sandbox")) {
        seccomp_refuse_perf_event_open(EPERM);
        execv(step[1], step + 1);
        require(!"exec");
    } else if (is(*step, "places")) {
        printf("place one %td %td\nplace two %td %td\nplace toucher %td %td\n",
               __start_one - __executable_start, __stop_one - __executable_start,
               __start_two - __executable_start, __stop_two - __executable_start,
               __start_toucher - __executable_start, __stop_toucher - __executable_start);
    } else if (is(*step, "loop-one") || is(*step, "loop-two")) {
        (is(*step, "loop-one") ? loop_in_one : loop_in_two)(number);
    } else if (is(*step, "spin-one") || is(*step, "spin-two")) {
        spin(is(*step, "spin-one") ? loop_in_one : loop_in_two, number);
    } else if (is(*step, "spin-kernel")) {
        for (const int64_t end = thread_nanoseconds() + 1000 * number; thread_nanoseconds() < end;)
            read_bytes(1 << 20);
    } else if (is(*step, "fault")) {
        fault_through(touch, number);
    } else if (is(*step, "library")) {
        fault_in_library(path, number);
    } else if (is(*step, "deleted")) {
        const int fd = copy_into(open("deleted.so", O_RDWR | O_CREAT, 0700), path);
        require(unlink("deleted.so") == 0);
        fault_in_descriptor(fd, number);
    } else if (is(*step, "memfd-library")) {
        fault_in_descriptor(copy_into(memfd_create("plugin", 0), path), number);
    } else if (is(*step, "generated") || is(*step, "memfd-generated")) {
        fault_through(
            (toucher *)generate_toucher(is(*step, "generated") ? -1 : memfd_create("jit", 0)),
            number);
    } else if (is(*step, "moved")) {
        void *moved = mremap(generate_toucher(-1), page_size, page_size,
                             MREMAP_MAYMOVE | MREMAP_FIXED, map_fresh_pages(page_size));
        require(moved != MAP_FAILED);
        fault_through((toucher *)moved, number);
    } else if (is(*step, "vdso")) {
        fault_through(touch_in_vdso, number);
    } else if (is(*step, "sleep")) {
        for (long i = 0; i < number; i++)
            usleep(1000);
    } else if (is(*step, "cpu")) {
        move_to(number);
    } else if (is(*step, "naps")) {
        await_naps(getenv("SAMPLER"), number);
    } else if (is(*step, "stop-parent")) {
        stop_parent();
    } else if (is(*step, "resume-parent")) {
        require(kill(getppid(), SIGCONT) == 0);
    } else {
        require(!"a known step");
    }
    return step + 1;
}

int main(int argc, char **argv)
{
    page_size = (size_t)getpagesize();
    setlinebuf(stdout);
    /* The code's own pages must not fault within a count. */
    touch(NULL, 0, 1);
    for (char **step = argv + 1; step < argv + argc;)
        step = run_step(step);
    return 0;
}
