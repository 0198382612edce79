/* An instrumented library that registers when it is loaded, and never unregisters. */
#include <sde_lib.h>

static long long work_done;
static double half_of_it;
static int loads;

/* It does three floating-point additions, which the simulator counts. */
static long long count_loads(void *unused)
{
    static volatile double sum;
    (void)unused;
    sum += 1, sum += 1, sum += 1;
    return loads;
}

__attribute__((constructor)) static void register_events(void)
{
    papi_handle_t library = papi_sde_init(PLUGIN_NAME);
    loads++;
    papi_sde_register_counter(library, "work", PAPI_SDE_DELTA, PAPI_SDE_long_long, &work_done);
    papi_sde_register_counter(library, "half", PAPI_SDE_DELTA, PAPI_SDE_double, &half_of_it);
    papi_sde_register_counter_cb(library, "loads", PAPI_SDE_INSTANT, PAPI_SDE_long_long,
                                 count_loads, NULL);
    papi_sde_create_counting_set(library, "set", NULL);
}

void plugin_work(void);

void plugin_work(void)
{
    work_done += 5;
    half_of_it = (double)work_done / 2;
}

void plugin_undo(void);

void plugin_undo(void)
{
    work_done -= 10;
    plugin_work();
}

/* It ignores the arguments that the JVM passes. */
void Java_Reader_work(void) __attribute__((alias("plugin_work")));
