/* One region, in which the scripted counts happen. */
#include <papi.h>

#include "scripted_counts.h"

int main(void)
{
    if (PAPI_hl_region_begin("work") != PAPI_OK)
        return 1;
    count_as_scripted();
    return PAPI_hl_region_end("work") != PAPI_OK;
}
