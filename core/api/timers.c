/* Entry points that tell the time. */
#include <papi.h>

#include "system/clock.h"

long long PAPI_get_real_cyc(void)
{
    return clock_cycles();
}

long long PAPI_get_real_nsec(void)
{
    return clock_real_nanoseconds();
}

long long PAPI_get_real_usec(void)
{
    return clock_real_nanoseconds() / 1000;
}

long long PAPI_get_virt_cyc(void)
{
    const double rate = clock_cycles_per_nanosecond();
    return (long long)((double)clock_thread_nanoseconds() * rate);
}

long long PAPI_get_virt_nsec(void)
{
    return clock_thread_nanoseconds();
}

long long PAPI_get_virt_usec(void)
{
    return clock_thread_nanoseconds() / 1000;
}
