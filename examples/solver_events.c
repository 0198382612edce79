/* A solver that defines two events of its own, and a program that reads them. Link with -lsde
 * -lpapi. */
#include <papi.h>
#include <sde_lib.h>
#include <stdio.h>

/* The library's part needs only libsde. */

static long long iterations;
static double residual = 1;

static void solver_initialise(void)
{
    papi_handle_t library = papi_sde_init("solver");
    papi_sde_register_counter(library, "iterations", PAPI_SDE_RO | PAPI_SDE_DELTA,
                              PAPI_SDE_long_long, &iterations);
    papi_sde_register_counter(library, "residual", PAPI_SDE_RO | PAPI_SDE_INSTANT, PAPI_SDE_double,
                              &residual);
    papi_sde_describe_counter(library, "residual", "How far the latest iteration was off");
}

static void solve(double tolerance)
{
    for (; residual >= tolerance; iterations++)
        residual /= 2;
}

/* The program's part needs only libpapi. */

static int fail(void)
{
    PAPI_perror("solver_events");
    return 1;
}

int main(void)
{
    int set = PAPI_NULL;
    long long values[2];
    solver_initialise();
    if (PAPI_library_init(PAPI_VER_CURRENT) != PAPI_VER_CURRENT ||
        PAPI_create_eventset(&set) != PAPI_OK ||
        PAPI_add_named_event(set, "sde:::solver::iterations") != PAPI_OK ||
        PAPI_add_named_event(set, "sde:::solver::residual") != PAPI_OK ||
        PAPI_start(set) != PAPI_OK)
        return fail();
    solve(0.001);
    if (PAPI_stop(set, values) != PAPI_OK)
        return fail();
    printf("%lld iterations left a residual of %g\n", values[0], GET_DOUBLE_SDE(values[1]));
    return 0;
}
