/* Runs the kernels in the way that its first argument names. The scripts know the numbers. */
#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>
#include <ucontext.h>
#include <unistd.h>

void short_loop(uint64_t rounds, double numbers[2]);
void uneven_loop(uint64_t rounds);
void copy_words(void *to, const void *from, uint64_t words);
void masked_loop(uint64_t rounds, const double numbers[8]);
void faulting_loop(uint64_t rounds, const void *address);
void ask_parent(void);
void sweep(uint64_t lines, const void *read, void *written, void *streamed);
void toss_coins(uint64_t rounds);
extern const char faulting_rest[];

static char **arguments;

static void run_rounds(uint64_t rounds)
{
    double numbers[2] = {0};
    short_loop(rounds, numbers);
}

static void *map(size_t size, int protection)
{
    void *memory = mmap(NULL, size, protection, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        abort();
    return memory;
}

static void skip_load(int signal, siginfo_t *info, void *state)
{
    (void)signal, (void)info;
    ((ucontext_t *)state)->uc_mcontext.gregs[REG_RIP] = (greg_t)faulting_rest;
}

static void run_exact(void)
{
    for (uint64_t rounds = 1; rounds <= 100; rounds++) {
        run_rounds(rounds);
        ask_parent();
    }
    uneven_loop(3000);
    static uint64_t words[2][1000];
    copy_words(words[0], words[1], 1000);
    copy_words(words[0], words[1], 0);
    sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = skip_load, .sa_flags = SA_SIGINFO},
              NULL);
    faulting_loop(100, NULL);
    faulting_loop(11, words);
}

static void run_masked(void)
{
    masked_loop(1000, (const double[8]){0});
}

static volatile sig_atomic_t ticks;

static void tick(int signal)
{
    (void)signal;
    ticks++;
}

/* Prints how often it called each kernel. */
static void run_interrupted(void)
{
    signal(SIGALRM, tick);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 1000}, {0, 1000}}, NULL);
    long calls = 0;
    for (; ticks < 100; calls++) {
        run_rounds(45);
        uneven_loop(30);
    }
    signal(SIGALRM, SIG_IGN);
    printf("%ld\n", calls);
}

static void run_models(void)
{
    enum { LINES = 1 << 16, BYTES = 64 * LINES };
    char *memory = map(3 * (size_t)BYTES, PROT_READ | PROT_WRITE);
    sweep(LINES, memory, memory + BYTES, memory + 2 * (size_t)BYTES);
    memory = map(2 * (size_t)BYTES, PROT_READ | PROT_WRITE);
    copy_words(memory, memory + BYTES, BYTES / 8);
    toss_coins(100000);
}

static void *work(void *unused)
{
    run_rounds(1000000);
    return unused;
}

/* The second team takes over what the first has left. */
static void run_threads(void)
{
    for (int team = 0; team < 2; team++) {
        pthread_t threads[4];
        for (int i = 0; i < 4; i++)
            if (pthread_create(&threads[i], NULL, work, NULL) != 0)
                exit(3);
        for (int i = 0; i < 4; i++)
            pthread_join(threads[i], NULL);
    }
}

static void run_once(void)
{
    run_rounds(1000);
}

static void run_family(void)
{
    run_threads();
    if (fork() == 0) {
        run_threads();
        run_rounds(20);
        execl(arguments[0], arguments[0], "once", NULL);
        abort();
    }
    wait(NULL);
    run_rounds(3);
}

static void run_killed(void)
{
    run_once();
    raise(SIGKILL);
}

/* The child lasts until its input ends. */
static void run_abandoned(void)
{
    int ends[2];
    char byte;
    if (pipe(ends) != 0)
        abort();
    if (fork() == 0) {
        run_once();
        close(ends[1]);
        _exit(read(STDIN_FILENO, &byte, 1) != 0);
    }
    close(ends[1]);
    exit(read(ends[0], &byte, 1) != 0);
}

#ifndef IS_STATIC
/* Prints where each library's loop lay. */
static void run_libraries(void)
{
    for (uint64_t i = 2; arguments[i]; i++) {
        void *library = dlopen(arguments[i], RTLD_NOW);
        void (*loop)(uint64_t rounds) = library ? dlsym(library, "toss_coins") : NULL;
        if (!loop)
            abort();
        loop(100 * i);
        printf("%p\n", (void *)loop);
        dlclose(library);
    }
}
#endif

/* Prints the address at which it puts an addition and a multiplication in turn. */
static void run_generated(void)
{
    static const uint8_t versions[2][5] = {{0xf2, 0x0f, 0x58, 0xc0, 0xc3},  /* addsd; ret */
                                           {0x66, 0x0f, 0x59, 0xc0, 0xc3}}; /* mulpd; ret */
    void *code = map(sizeof *versions, PROT_READ | PROT_WRITE | PROT_EXEC);
    for (int i = 0; i < 1001; i++)
        ((void (*)(void))memcpy(code, versions[i % 2], sizeof *versions))();
    printf("%lu\n", (unsigned long)code);
}

/* Stores take the most cells for the least code. */
static void run_vast(void)
{
    enum { STORES = 2 << 20, STOSB = 0xaa, RET = 0xc3 };
    uint8_t *code = map(STORES + 1, PROT_READ | PROT_WRITE);
    memset(code, STOSB, STORES);
    code[STORES] = RET;
    if (mprotect(code, STORES + 1, PROT_READ | PROT_EXEC) != 0)
        abort();
    ((void (*)(void *to))code)(map(STORES, PROT_READ | PROT_WRITE));
}

static void run_clock(void)
{
    struct timespec now;
    for (int i = 0; i < 777; i++)
        clock_gettime(CLOCK_MONOTONIC, &now);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(void);
    } ways[] = {
        {"exact", run_exact},         {"masked", run_masked},   {"interrupted", run_interrupted},
        {"models", run_models},       {"threads", run_threads}, {"once", run_once},
        {"family", run_family},       {"killed", run_killed},   {"abandoned", run_abandoned},
        {"generated", run_generated}, {"clock", run_clock},     {"vast", run_vast},
#ifndef IS_STATIC
        {"libraries", run_libraries},
#endif
    };
    arguments = argv;
    for (size_t i = 0; argc > 1 && i < sizeof ways / sizeof *ways; i++)
        if (strcmp(argv[1], ways[i].name) == 0) {
            ways[i].run();
            return EXIT_SUCCESS;
        }
    return 2;
}
