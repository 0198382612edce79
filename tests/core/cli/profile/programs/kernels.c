/*
 * Work of known cost, as steps on the command line:
 *   KERNEL=N, KERNEL=Nms  that many rounds of a kernel, or that much CPU time in it
 *   thread, child         the next step, in a thread or in a child
 * Tests find a line by the comment at its end, which also gives its flops in a round.
 */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define KERNEL static __attribute__((noinline)) void

enum { LENGTH = 256, ROUNDS_BETWEEN_CLOCKS = 20000 };

volatile double seed = 0.5, result;
float singles[LENGTH];
double doubles[LENGTH];

void in_library(long rounds);

KERNEL chain(long rounds)
{
    double value = seed;
    const double factor = seed;
    for (long round = 0; round < rounds; round++)
        value = value * factor + factor; /* chain: 2 */
    result = value;
}

KERNEL vectors(long rounds)
{
    const float factor = (float)seed;
    for (long round = 0; round < rounds; round++) {
        for (int i = 0; i < LENGTH; i++)
            singles[i] = singles[i] * factor + factor; /* vectors: 512 */
        __asm__ volatile("" ::: "memory");
    }
}

#if defined(__x86_64__)
__attribute__((target("avx")))
#endif
KERNEL
wide(long rounds)
{
    const double factor = seed;
    for (long round = 0; round < rounds; round++) {
        for (int i = 0; i < LENGTH; i++)
            doubles[i] = doubles[i] * factor + factor; /* wide: 512 */
        __asm__ volatile("" ::: "memory");
    }
}

static inline __attribute__((always_inline)) double helper(double value, double factor, long rounds)
{
    for (long round = 0; round < rounds; round++)
        value = (value * factor + factor) * factor; /* helper: 3 */
    return value;
}

KERNEL outer(long rounds)
{
    result = helper(seed, seed, rounds); /* outer: 0 */
}

static const struct {
    const char *name;
    void (*run)(long rounds);
} kernels[] = {{"chain=", chain},
               {"vectors=", vectors},
               {"wide=", wide},
               {"outer=", outer},
               {"library=", in_library}};

static long thread_milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static void *work(void *step)
{
    for (size_t i = 0; i < sizeof kernels / sizeof *kernels; i++) {
        const size_t length = strlen(kernels[i].name);
        if (strncmp(step, kernels[i].name, length) != 0)
            continue;
        char *unit;
        const long amount = strtol((char *)step + length, &unit, 10);
        if (!*unit)
            kernels[i].run(amount);
        else
            for (const long end = thread_milliseconds() + amount; thread_milliseconds() < end;)
                kernels[i].run(ROUNDS_BETWEEN_CLOCKS);
        return NULL;
    }
    fprintf(stderr, "kernels: there is no step %s\n", (char *)step);
    _exit(EXIT_FAILURE);
}

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        pthread_t thread;
        if (strcmp(argv[i], "thread") == 0) {
            if (pthread_create(&thread, NULL, work, argv[++i]) || pthread_join(thread, NULL))
                return EXIT_FAILURE;
        } else if (strcmp(argv[i], "child") == 0) {
            i++;
            if (fork() == 0)
                _exit(work(argv[i]) != NULL);
            wait(NULL);
        } else {
            work(argv[i]);
        }
    }
    return EXIT_SUCCESS;
}
