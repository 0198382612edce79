/* The cost of software-defined events. It also builds with PAPI's own libsde and libpapi. */
#include <papi.h>
#include <pthread.h>
#include <sde_lib.h>

#include "timing.h"

static void *counter;
static int is_over;

static void *keep_adding(void *unused)
{
    while (!__atomic_load_n(&is_over, __ATOMIC_RELAXED))
        papi_sde_inc_counter(counter, 1);
    return unused;
}

/* The mean, since the fastest batch is one in which the other thread did not run. */
static void report_contended_cost(void)
{
    enum { CALLS = 10000000 };
    pthread_t rival;
    struct timespec before, after;
    pthread_create(&rival, NULL, keep_adding, NULL);
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &before);
    for (int call = 0; call < CALLS; call++)
        papi_sde_inc_counter(counter, 1);
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &after);
    __atomic_store_n(&is_over, 1, __ATOMIC_RELAXED);
    pthread_join(rival, NULL);
    printf("sde_inc_contended %.1f\n", ((double)(after.tv_sec - before.tv_sec) * 1e9 +
                                        (double)(after.tv_nsec - before.tv_nsec)) /
                                           CALLS);
}

int main(void)
{
    static long long variable;
    long long values[2];
    void *recorder, *multiset;
    int set = PAPI_NULL;
    papi_handle_t library = papi_sde_init("bench");
    papi_sde_register_counter(library, "variable", PAPI_SDE_DELTA, PAPI_SDE_long_long, &variable);
    papi_sde_create_counter(library, "created", PAPI_SDE_DELTA, &counter);
    papi_sde_create_recorder(library, "recorder", sizeof variable, NULL, &recorder);
    papi_sde_create_counting_set(library, "set", &multiset);
    if (PAPI_library_init(PAPI_VER_CURRENT) != PAPI_VER_CURRENT ||
        PAPI_create_eventset(&set) != PAPI_OK ||
        PAPI_add_named_event(set, "sde:::bench::variable") != PAPI_OK ||
        PAPI_add_named_event(set, "sde:::bench::created") != PAPI_OK ||
        PAPI_start(set) != PAPI_OK) {
        PAPI_perror("sde");
        return 1;
    }
    REPORT_COST("sde_read_2", PAPI_read(set, values));
    REPORT_COST("sde_inc", papi_sde_inc_counter(counter, 1));
    REPORT_COST("sde_record", papi_sde_record(recorder, sizeof variable, &variable));
    REPORT_COST("sde_insert",
                papi_sde_counting_set_insert(multiset, sizeof call, sizeof call, &call, 0));
    report_contended_cost();
    REPORT_COST("sde_inc_threaded", papi_sde_inc_counter(counter, 1));
    return 0;
}
