/* Threads, however they are made and however they end. */
#include <errno.h>
#include <linux/futex.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <sys/syscall.h>

#include "cases.h"

static pthread_t start(void *(*function)(void *), void *argument)
{
    pthread_t thread;
    check(!pthread_create(&thread, NULL, function, argument));
    return thread;
}

static void *join(pthread_t thread)
{
    void *result;
    check(!pthread_join(thread, &result));
    return result;
}

static long status_field(const char *name)
{
    char line[256];
    long value = -1;
    FILE *status = fopen("/proc/self/status", "r");
    while (fgets(line, sizeof line, status))
        if (!strncmp(line, name, strlen(name)))
            value = strtol(line + strlen(name), NULL, 10);
    fclose(status);
    return value;
}

static _Thread_local long own = 5;
static atomic_long total;

static void *contend(void *unused)
{
    static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    static long guarded;
    for (int i = 0; i < 20000; i++) {
        own++;
        total++;
        pthread_mutex_lock(&mutex);
        guarded++;
        pthread_mutex_unlock(&mutex);
    }
    check(own == 20005);
    return &guarded;
}

CASE(contention)
{
    pthread_t threads[8];
    const long *guarded = NULL;
    show(status_field("Threads:"));
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        threads[i] = start(contend, NULL);
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        guarded = join(threads[i]);
    printf("%ld %ld %ld\n", *guarded, total, own);
}

static void *identity(void *argument)
{
    return argument;
}

CASE(thousands_of_short_threads)
{
    long settled = 0;
    for (long i = 0; i < 2000; i++) {
        check(join(start(identity, (void *)i)) == (void *)i);
        if (i == 200)
            settled = status_field("VmRSS:");
    }
    /* In KiB, so that a leak of one page for each thread shows. */
    check(status_field("VmRSS:") - settled < 4000);
}

static void *meet(void *barrier)
{
    pthread_barrier_wait(barrier);
    return NULL;
}

CASE(many_threads_at_once)
{
    static pthread_t threads[300];
    pthread_barrier_t barrier;
    pthread_barrier_init(&barrier, NULL, COUNT_OF(threads) + 1);
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        threads[i] = start(meet, &barrier);
    show(status_field("Threads:"));
    meet(&barrier);
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        join(threads[i]);
}

static atomic_long turn;

/*
 * Threads that take turns on one core exchange once in a time slice, of a millisecond or more.
 * This ends when a run of exchanges was far quicker than that.
 */
static void *play(void *side)
{
    enum { RUN = 2000, NANOSECONDS_FOR_RUN = 20000000 };
    struct timespec began = {0}, now;
    for (long mine = (long)side;; mine += 2) {
        while (turn != mine)
            if (turn < 0)
                return NULL;
        if (mine % RUN == 0) {
            clock_gettime(CLOCK_MONOTONIC, &now);
            if (now.tv_sec == began.tv_sec && now.tv_nsec - began.tv_nsec < NANOSECONDS_FOR_RUN) {
                turn = -1;
                return NULL;
            }
            began = now;
        }
        turn++;
    }
}

CASE(parallel_spinning)
{
    cpu_set_t allowed, one;
    check(!sched_getaffinity(0, sizeof allowed, &allowed));
    if (CPU_COUNT(&allowed) < 2)
        skip_case("there is only one core");
    const pthread_t threads[] = {start(play, (void *)1), pthread_self()};
    for (int cpu = 0, placed = 0; placed < 2; cpu++) {
        CPU_ZERO(&one);
        CPU_SET(cpu, &one);
        if (CPU_ISSET(cpu, &allowed))
            check(!pthread_setaffinity_np(threads[placed++], sizeof one, &one));
    }
    play(NULL);
    join(threads[0]);
}

static int add_up(void *limit)
{
    for (long i = 0; i < (long)limit; i++)
        total += i;
    return 3;
}

static char *new_stack_top(void)
{
    return (char *)map_pages(16, PROT_READ | PROT_WRITE) + 16L * PAGE;
}

CASE(raw_clone)
{
    enum { THREAD = CLONE_VM | CLONE_FS | CLONE_FILES | CLONE_SIGHAND | CLONE_THREAD };
    static volatile pid_t id;
    const pid_t thread =
        clone(add_up, new_stack_top(), THREAD | CLONE_PARENT_SETTID | CLONE_CHILD_CLEARTID,
              (void *)1000, &id, NULL, &id);
    check(thread > 0);
    while (id)
        syscall(SYS_futex, &id, FUTEX_WAIT, thread, NULL);
    show(total);
    show_end(clone(add_up, new_stack_top(), CLONE_VM | SIGCHLD, (void *)100));
    show(total);
    show_end(clone(add_up, new_stack_top(), SIGCHLD, (void *)100));
    show(total);
    show_call(clone(add_up, new_stack_top(), CLONE_THREAD, NULL));
}

static atomic_bool is_ready;

static void say(void *text)
{
    puts(text);
}

static void *read_until_cancelled(void *unused)
{
    int ends[2];
    check(!pipe(ends));
    pthread_cleanup_push(say, "cleaned up after reading");
    is_ready = true;
    check(read(ends[0], ends, 1) < 0);
    pthread_cleanup_pop(0);
    return NULL;
}

static void *spin_until_cancelled(void *unused)
{
    pthread_cleanup_push(say, "cleaned up after spinning");
    pthread_setcanceltype(PTHREAD_CANCEL_ASYNCHRONOUS, NULL);
    is_ready = true;
    for (;;)
        total++;
    pthread_cleanup_pop(0);
}

static pthread_t start_and_await(void *(*function)(void *))
{
    is_ready = false;
    const pthread_t thread = start(function, NULL);
    while (!is_ready)
        sched_yield();
    return thread;
}

CASE(cancellation)
{
    for (int round = 0; round < 8; round++) {
        const pthread_t thread =
            start_and_await(round % 2 ? spin_until_cancelled : read_until_cancelled);
        usleep(round * 300);
        check(!pthread_cancel(thread) && join(thread) == PTHREAD_CANCELED);
    }
}

static _Thread_local volatile bool was_signalled;

static void note_signal(int signal, siginfo_t *info, void *context)
{
    was_signalled = true;
}

static void *spin_until_signalled(void *unused)
{
    const sigset_t set = set_of(SIGUSR1);
    pthread_sigmask(SIG_UNBLOCK, &set, NULL);
    is_ready = true;
    while (!was_signalled)
        continue;
    return NULL;
}

CASE(signals_reach_the_right_thread)
{
    const sigset_t set = set_of(SIGUSR1);
    pthread_t thread = start_and_await(spin_until_signalled);
    handle(SIGUSR1, note_signal, 0);
    /* The C library signals every thread, to repeat this call. */
    show_call(setgid(getgid()));
    pthread_kill(thread, SIGUSR1);
    join(thread);
    pthread_sigmask(SIG_BLOCK, &set, NULL);
    thread = start(spin_until_signalled, NULL);
    kill(getpid(), SIGUSR1);
    join(thread);
    show(was_signalled);
}

static void *lock_and_end(void *mutex)
{
    pthread_mutex_lock(mutex);
    return NULL;
}

CASE(robust_mutex)
{
    pthread_mutexattr_t attributes;
    pthread_mutex_t mutex;
    pthread_mutexattr_init(&attributes);
    pthread_mutexattr_setrobust(&attributes, PTHREAD_MUTEX_ROBUST);
    pthread_mutex_init(&mutex, &attributes);
    join(start(lock_and_end, &mutex));
    check(pthread_mutex_lock(&mutex) == EOWNERDEAD);
}

static void *outlive(void *first)
{
    join((pthread_t)first);
    exit(6);
}

static void end_first_thread(void)
{
    start(outlive, (void *)pthread_self());
    pthread_exit(NULL);
}

static void exit_while_others_run(void)
{
    start_and_await(spin_until_signalled);
    start_and_await(read_until_cancelled);
    _exit(7);
}

static void *execute_shell(void *unused)
{
    execl("/bin/sh", "sh", "-c", "exit 8", NULL);
    return NULL;
}

static void execute_in_thread(void)
{
    start_and_await(spin_until_signalled);
    join(start(execute_shell, NULL));
}

static void *crash(void *unused)
{
    __builtin_trap();
}

static void crash_in_thread(void)
{
    join(start(crash, NULL));
}

CASE(ends_of_threaded_processes)
{
    show_end_of(end_first_thread);
    show_end_of(exit_while_others_run);
    show_end_of(execute_in_thread);
    show_end_of(crash_in_thread);
}

/* It keeps the translator busy, so that a fork is likely to find its locks held. */
static void *generate_code(void *unused)
{
    while (!is_ready) {
        char *code = map_pages(1, PROT_READ | PROT_WRITE);
        *code = '\xc3'; /* ret */
        mprotect(code, PAGE, PROT_READ | PROT_EXEC);
        ((void (*)(void))code)();
        munmap(code, PAGE);
    }
    return NULL;
}

static void use_new_code_and_thread(void)
{
    check(status_field("Threads:") == 1 && join(start(identity, &own)) == &own);
}

CASE(fork_while_threads_run)
{
    const pthread_t threads[] = {start(generate_code, NULL), start(generate_code, NULL)};
    for (int round = 0; round < 20; round++)
        show_end_of(use_new_code_and_thread);
    is_ready = true;
    join(threads[0]);
    join(threads[1]);
}
