/* Regions inside each other, and in threads. Each round of work is 2 flops. */
#include <papi.h>
#include <pthread.h>
#include <string.h>
#include <unistd.h>

enum { ROUNDS = 1000000 };

static void work(long rounds)
{
    volatile double x = 0;
    for (long i = 0; i < rounds; i++)
        x = 0.5 * x + 1;
}

static void *marked(void *name)
{
    PAPI_hl_region_begin(name);
    work(ROUNDS);
    PAPI_hl_region_end(name);
    return NULL;
}

static void *unmarked(void *nothing)
{
    work(ROUNDS);
    return nothing;
}

static void nest(void)
{
    PAPI_hl_region_begin("all");
    PAPI_hl_region_begin("outer");
    work(3L * ROUNDS);
    marked("inner");
    PAPI_hl_region_end("outer");
    marked("inner");
    PAPI_hl_region_end("all");
}

static void doze(void)
{
    PAPI_hl_region_begin("dozing");
    work(ROUNDS);
    usleep(300000);
    PAPI_hl_region_end("dozing");
}

static void use_threads(void)
{
    PAPI_hl_region_begin("step");
#pragma omp parallel num_threads(2)
    marked("rows");
    PAPI_hl_region_end("step");

    PAPI_hl_region_begin("team");
#pragma omp parallel num_threads(2)
    work(ROUNDS);
    PAPI_hl_region_end("team");
    marked("serial");
}

static void use_plain_threads(void)
{
    pthread_t threads[2];
    PAPI_hl_region_begin("joined");
    for (int i = 0; i < 2; i++)
        pthread_create(&threads[i], NULL, unmarked, NULL);
    for (int i = 0; i < 2; i++)
        pthread_join(threads[i], NULL);
    PAPI_hl_region_end("joined");
}

int main(int argc, char **argv)
{
    const char *which = argc > 1 ? argv[1] : "";
    if (strcmp(which, "doze") == 0)
        doze();
    else if (strcmp(which, "nest") == 0)
        nest();
    else if (strcmp(which, "openmp") == 0)
        use_threads();
    else if (strcmp(which, "pthreads") == 0)
        use_plain_threads();
    else
        PAPI_hl_region_begin("open");
    return 0;
}
