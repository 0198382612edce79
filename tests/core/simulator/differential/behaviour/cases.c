/* Runs the cases of a program, and holds the helpers that they share. */
#include "cases.h"

#include <errno.h>
#include <limits.h>

#ifndef IS_STATIC
#include "../overflowing.h"
#endif

/* The threshold is a prime, so that overflows meet a loop at each of its branches. */
enum { MAX_CASES = 64, HANG_SECONDS = 120, OVERFLOW_THRESHOLD = 10007 };

static struct test_case {
    const char *name;
    void (*run)(void);
    enum case_kind kind;
} cases[MAX_CASES];
static size_t case_count;
static const char *current_case;
static void (*start_overflows)(int);

char **arguments;

void add_case(const char *name, void (*run)(void), enum case_kind kind)
{
    check(case_count < MAX_CASES);
    cases[case_count++] = (struct test_case){name, run, kind};
}

void check_failed(const char *condition, int line)
{
    printf("FAILED: line %d: %s (errno %d)\n", line, condition, errno);
    _exit(EXIT_FAILURE);
}

void show_result(const char *call, long result)
{
    printf("%s: %ld, errno %d\n", call, result, result < 0 ? errno : 0);
}

void skip_case(const char *reason)
{
    printf("Skipped: %s: %s\n", current_case, reason);
    _exit(EXIT_SUCCESS);
}

static void show_status(int status)
{
    if (WIFSIGNALED(status))
        printf("killed by signal %d\n", WTERMSIG(status));
    else
        printf("exited with %d\n", WEXITSTATUS(status));
}

void show_end(pid_t child)
{
    int status;
    check(child > 0 && TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) == child);
    show_status(status);
}

void show_end_of(void (*in_child)(void))
{
    const pid_t child = fork();
    if (!child) {
        in_child();
        _exit(EXIT_SUCCESS);
    }
    show_end(child);
}

void handle(int signal, void (*handler)(int, siginfo_t *, void *), int flags)
{
    const struct sigaction action = {.sa_sigaction = handler, .sa_flags = SA_SIGINFO | flags};
    check(!sigaction(signal, &action, NULL));
}

void use_alternate_stack(void)
{
    const size_t pages = 64;
    const stack_t stack = {.ss_sp = map_pages(pages, PROT_READ | PROT_WRITE),
                           .ss_size = pages * PAGE};
    check(!sigaltstack(&stack, NULL));
}

void *map_pages(size_t pages, int protection)
{
    void *memory = mmap(NULL, pages * PAGE, protection, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    check(memory != MAP_FAILED);
    return memory;
}

sigset_t set_of(int signal)
{
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, signal);
    return set;
}

const char *beside_program(const char *name)
{
    static char path[PATH_MAX];
    const char *slash = strrchr(arguments[0], '/');
    check(slash);
    snprintf(path, sizeof path, "%.*s/%s", (int)(slash - arguments[0]), arguments[0], name);
    return path;
}

static _Noreturn void run(const struct test_case *test)
{
    current_case = test->name;
    if (start_overflows && test->kind == CASE_ORDINARY)
        start_overflows(OVERFLOW_THRESHOLD);
    test->run();
    exit(EXIT_SUCCESS);
}

static bool passes_in_child(const struct test_case *test)
{
    const sigset_t child_signal = set_of(SIGCHLD);
    sigset_t mask;
    printf("== %s\n", test->name);
    sigprocmask(SIG_BLOCK, &child_signal, &mask);
    const pid_t child = fork();
    check(child >= 0);
    if (!child) {
        sigprocmask(SIG_SETMASK, &mask, NULL);
        run(test);
    }
    int status;
    while (!waitpid(child, &status, WNOHANG)) {
        const struct timespec limit = {.tv_sec = HANG_SECONDS};
        if (sigtimedwait(&child_signal, NULL, &limit) < 0 && errno == EAGAIN)
            kill(child, SIGKILL);
    }
    sigprocmask(SIG_SETMASK, &mask, NULL);
    if (status)
        show_status(status);
    return !status;
}

int main(int argc, char **argv)
{
    arguments = argv;
    setvbuf(stdout, NULL, _IOLBF, 0);
#ifndef IS_STATIC
    start_overflows = load_overflow_starter();
#endif
    bool all_pass = true;
    for (size_t i = 0; i < case_count; i++) {
        if (argc > 1 && !strcmp(argv[1], cases[i].name))
            run(&cases[i]);
        if (argc <= 1 && cases[i].kind != CASE_ON_REQUEST)
            all_pass &= passes_in_child(&cases[i]);
    }
    if (argc > 1)
        printf("There is no case %s\n", argv[1]);
    return argc <= 1 && all_pass ? EXIT_SUCCESS : EXIT_FAILURE;
}
