/* Dense kernels that vectorise. Usage: dense matrix|vector|masked REPEATS [THREADS], which share
 * them. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ORDER = 192, LENGTH = 512, MAX_THREADS = 16 };

struct worker {
    _Alignas(64) double left[ORDER][ORDER];
    double right[ORDER][ORDER], product[ORDER][ORDER], x[LENGTH], y[LENGTH];
    pthread_t thread;
};

static void (*kernel)(struct worker *);
static long repeats;

static void multiply(struct worker *worker)
{
    for (int row = 0; row < ORDER; row++)
        for (int k = 0; k < ORDER; k++)
            for (int column = 0; column < ORDER; column++)
                worker->product[row][column] += worker->left[row][k] * worker->right[k][column];
}

/* Its data stays in L1 and its loop is a few instructions, so any added one shows. */
static void add_multiple(struct worker *worker)
{
    for (int i = 0; i < LENGTH; i++)
        worker->y[i] += 1.5 * worker->x[i];
}

/* With AVX-512, the condition becomes a mask, whose lanes must be counted in every round. */
static void add_multiple_of_some(struct worker *worker)
{
    for (int i = 0; i < LENGTH; i++)
        if (worker->x[i] > 0)
            worker->y[i] += 1.5 * worker->x[i];
}

static void *work(void *argument)
{
    struct worker *worker = argument;
    for (int row = 0; row < ORDER; row++)
        for (int column = 0; column < ORDER; column++)
            worker->left[row][column] = worker->right[row][column] = worker->x[row + column] = 1;
    for (long i = 0; i < repeats; i++)
        kernel(worker);
    return NULL;
}

int main(int argc, char **argv)
{
    static struct worker workers[MAX_THREADS];
    const long threads = argc > 3 ? strtol(argv[3], NULL, 10) : 1;
    if (argc < 3 || threads < 1 || threads > MAX_THREADS)
        return EXIT_FAILURE;
    kernel = !strcmp(argv[1], "matrix")   ? multiply
             : !strcmp(argv[1], "vector") ? add_multiple
                                          : add_multiple_of_some;
    repeats = strtol(argv[2], NULL, 10) / threads;
    for (long i = 1; i < threads; i++)
        if (pthread_create(&workers[i].thread, NULL, work, &workers[i]))
            return EXIT_FAILURE;
    work(workers);
    for (long i = 1; i < threads; i++)
        pthread_join(workers[i].thread, NULL);
    printf("%.17g\n", workers[0].product[1][1] + workers[0].y[1]);
}
