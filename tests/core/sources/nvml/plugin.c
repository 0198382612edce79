/* Reads a GPU while the dynamic linker holds its lock. */
#include <papi.h>

long long power_at_loading;

__attribute__((constructor)) static void read_power(void)
{
    int set = PAPI_NULL;
    if (PAPI_create_eventset(&set) == PAPI_OK &&
        PAPI_add_named_event(set, "nvml:::device_0:power") == PAPI_OK && PAPI_start(set) == PAPI_OK)
        PAPI_stop(set, &power_at_loading);
    PAPI_cleanup_eventset(set);
}
