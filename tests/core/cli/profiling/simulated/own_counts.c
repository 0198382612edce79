/* Counts itself with a region and with a set, whose flops and written bytes it prints. */
#include <papi.h>
#include <stdint.h>
#include <stdio.h>

void short_loop(uint64_t rounds, double numbers[2]);

int main(void)
{
    double numbers[2] = {0};
    short_loop(5000, numbers);
    if (PAPI_hl_region_begin("loop") != PAPI_OK)
        return 1;
    short_loop(300, numbers);
    int set = PAPI_NULL;
    long long values[2];
    if (PAPI_hl_region_end("loop") != PAPI_OK || PAPI_create_eventset(&set) != PAPI_OK ||
        PAPI_add_named_event(set, "PAPI_FP_OPS") != PAPI_OK ||
        PAPI_add_named_event(set, "sim::BYTES:WRITE") != PAPI_OK || PAPI_start(set) != PAPI_OK)
        return 1;
    short_loop(70000, numbers);
    if (PAPI_stop(set, values) != PAPI_OK)
        return 1;
    printf("%lld %lld\n", values[0], values[1]);
    return 0;
}
