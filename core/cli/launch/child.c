#include "cli/launch/child.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/support/basics.h"
#include "sources/simulation.h"
#include "system/fd.h"
#include "system/text.h"

enum { EXIT_NOT_EXECUTABLE = 126, EXIT_NOT_FOUND = 127, EXIT_BY_SIGNAL = 128 };

static sigset_t inherited_mask;
static struct sigaction inherited_reaping;
static sigset_t held;
static int interruption;

/* Signals are blocked and waited for, so no disposition changes but that of SIGCHLD. */
void child_hold_signals(void)
{
    static const int passed_on[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGALRM};
    sigemptyset(&held);
    sigaddset(&held, SIGCHLD);
    for (size_t i = 0; i < sizeof passed_on / sizeof *passed_on; i++) {
        struct sigaction action;
        if (sigaction(passed_on[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&held, passed_on[i]);
    }
    /* A reader that has gone must not cost the program's status. */
    sigset_t blocked = held;
    sigaddset(&blocked, SIGPIPE);
    sigprocmask(SIG_BLOCK, &blocked, &inherited_mask);
    /* Were it ignored, the kernel would discard the child's status. */
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL}, &inherited_reaping);
}

static void note(int number)
{
    if (number == SIGHUP || number == SIGINT || number == SIGQUIT || number == SIGTERM)
        interruption = number;
}

int child_interruption(void)
{
    for (int number; (number = sigtimedwait(&held, NULL, &(struct timespec){0})) > 0;)
        note(number);
    return interruption;
}

/* execvp also answers EACCES if PATH merely has a folder that cannot be searched. */
static bool is_missing_from_path(const char *name)
{
    const char *folders = getenv("PATH");
    if (!folders || strchr(name, '/'))
        return false;
    for (struct span rest = span_of(folders); rest.start;) {
        const struct span folder = span_cut(&rest, ':');
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%.*s%s%s", SPAN_ARGUMENTS(folder), folder.length ? "/" : "",
                 name);
        struct stat status;
        if (stat(path, &status) == 0 && !S_ISDIR(status.st_mode))
            return false;
    }
    return true;
}

/* Its input and output count from before the exec on, but send and recv are not among them. */
_Noreturn static void become(char **command, int channel)
{
    char go;
    if (TEMP_FAILURE_RETRY(recv(channel, &go, 1, 0)) != 1)
        _exit(EXIT_NOT_EXECUTABLE);
    sigaction(SIGCHLD, &inherited_reaping, NULL);
    sigprocmask(SIG_SETMASK, &inherited_mask, NULL);
    simulation_execute(command, channel);
    int failure = errno;
    if (failure == EACCES && is_missing_from_path(command[0]))
        failure = ENOENT;
    send(channel, &failure, sizeof failure, MSG_NOSIGNAL);
    _exit(failure == ENOENT ? EXIT_NOT_FOUND : EXIT_NOT_EXECUTABLE);
}

bool child_create(struct child *child, char **command)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return REFUSE("cannot start a process: %s.", strerror(errno));
    *child = (struct child){.pid = fork(), .channel = ends[0]};
    const int failure = errno;
    if (child->pid <= 0)
        close(ends[0]);
    if (child->pid == 0)
        become(command, ends[1]);
    close(ends[1]);
    return child->pid > 0 || REFUSE("cannot start a process: %s.", strerror(failure));
}

int child_release(struct child *child)
{
    int failure = 0;
    if (send(child->channel, "", 1, MSG_NOSIGNAL) == 1 &&
        TEMP_FAILURE_RETRY(read(child->channel, &failure, sizeof failure)) == sizeof failure)
        return failure;
    return 0;
}

/* The terminal signals the whole process group, as a program does with kill(0, ...). */
static bool has_reached(const struct child *child, const siginfo_t *signal)
{
    if (signal->si_code == SI_KERNEL)
        return signal->si_signo == SIGINT || signal->si_signo == SIGQUIT;
    return signal->si_pid == child->pid;
}

static bool has_ended(const struct child *child)
{
    siginfo_t ending = {0};
    return waitid(P_PID, (id_t)child->pid, &ending, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           ending.si_pid != 0;
}

static bool wait_within(struct child *child, const struct timespec *limit)
{
    if (child->channel >= 0)
        close(child->channel);
    child->channel = -1;
    while (!has_ended(child)) {
        siginfo_t signal;
        const int number = sigtimedwait(&held, &signal, limit);
        if (number < 0 && errno == EAGAIN)
            return false;
        if (number < 0 || number == SIGCHLD)
            continue;
        note(signal.si_signo);
        if (!has_reached(child, &signal))
            kill(child->pid, signal.si_signo);
    }
    return true;
}

bool child_wait(struct child *child, int seconds)
{
    return wait_within(child, seconds ? &(struct timespec){.tv_sec = seconds} : NULL);
}

int child_open_watch(void)
{
    return fd_avoid_standard(signalfd(-1, &held, SFD_CLOEXEC));
}

bool child_poll(struct child *child)
{
    return wait_within(child, &(struct timespec){0});
}

int child_reap(const struct child *child, struct rusage *usage)
{
    int status = 0;
    TEMP_FAILURE_RETRY(wait4(child->pid, &status, 0, usage));
    return status;
}

int child_exit_code(int status)
{
    return WIFSIGNALED(status) ? EXIT_BY_SIGNAL + WTERMSIG(status) : WEXITSTATUS(status);
}

void die_of_signal(int number)
{
    /* A core of this process could replace the program's. */
    prctl(PR_SET_DUMPABLE, 0);
    sigset_t fatal;
    sigemptyset(&fatal);
    sigaddset(&fatal, number);
    signal(number, SIG_DFL);
    sigprocmask(SIG_UNBLOCK, &fatal, NULL);
    kill(getpid(), number);
}
