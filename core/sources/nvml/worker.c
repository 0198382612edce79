#include "sources/nvml/worker.h"

#include <errno.h>
#include <linux/futex.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "system/error.h"

enum state { IDLE, BUSY, STOPPING, RETIRED };

static _Atomic uint32_t state;
static void (*current_job)(void);
static pthread_t thread;

static void announce(enum state next)
{
    state = next;
    syscall(SYS_futex, &state, FUTEX_WAKE_PRIVATE, 1);
}

/* Returns false if the time ran out. */
static bool sleep_while(enum state present, struct timespec time)
{
    return syscall(SYS_futex, &state, FUTEX_WAIT_PRIVATE, present, &time) == 0 ||
           errno != ETIMEDOUT;
}

/* A first thread that has called pthread_exit stays listed, but loses its link to the program. */
static bool is_last_thread(void)
{
    enum { LINKS_OF_EMPTY_FOLDER = 2 };
    struct stat threads;
    char unused;
    return readlink("/proc/self/exe", &unused, 1) < 0 && errno == ENOENT &&
           stat("/proc/self/task", &threads) == 0 && threads.st_nlink == LINKS_OF_EMPTY_FOLDER + 2;
}

/* It must not keep a process alive whose own threads have all ended. */
static void *serve(void *unused)
{
    prctl(PR_SET_NAME, "papi-nvml");
    for (enum state seen; (seen = state) != STOPPING;) {
        if (seen == BUSY) {
            current_job();
            announce(IDLE);
        } else if (!sleep_while(IDLE, (struct timespec){.tv_sec = 1}) && is_last_thread()) {
            state = RETIRED;
            break;
        }
    }
    return unused;
}

/* The new thread inherits the mask, so it takes none of the program's signals. */
int worker_start(void)
{
    state = IDLE;
    const int error = pthread_create(&thread, NULL, serve, NULL);
    if (!error)
        return PAPI_OK;
    errno = error;
    return FAIL(PAPI_ESYS,
                "The thread that calls NVML cannot be created: \"%s\". Raise the limit on threads "
                "with `ulimit -u`, or free some memory.",
                strerror(error));
}

void worker_stop(void)
{
    if (state == RETIRED)
        return;
    announce(STOPPING);
    pthread_join(thread, NULL);
}

/* In slices, so that a stay in a debugger or a suspended job uses up only one of them. */
bool worker_await_idle(void)
{
    enum { SLICES = 50, SLICE_NANOSECONDS = 100000000 };
    for (int slices = SLICES; state == BUSY && slices > 0;)
        slices -= !sleep_while(BUSY, (struct timespec){.tv_nsec = SLICE_NANOSECONDS});
    return state != BUSY;
}

bool worker_run(void (*job)(void))
{
    /* The last thread runs the program's exit handlers, so the caller is the worker itself. */
    if (state == RETIRED) {
        job();
        return true;
    }
    current_job = job;
    announce(BUSY);
    return worker_await_idle();
}
