/* Initialises the library, and runs a region with the default events. */
#include "support/testing.h"

int main(void)
{
    require(PAPI_library_init(PAPI_VER_CURRENT) == PAPI_VER_CURRENT);
    require(PAPI_hl_region_begin("plain") == PAPI_OK && PAPI_hl_region_end("plain") == PAPI_OK);
    return 0;
}
