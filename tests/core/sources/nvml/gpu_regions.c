/* Regions in which the stand-in's GPU uses known energy. With an argument, it dies of SIGTERM. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include "support/testing.h"

static void use_energy(int millijoules)
{
    static int total;
    FILE *file = fopen(getenv("STAND_IN_ENERGY"), "w");
    require(file && fprintf(file, "%d", total += millijoules) > 0 && fclose(file) == 0);
}

int main(int argc, char **argv)
{
    for (int call = 0; call < 3; call++) {
        use_energy(100000);
        require(PAPI_hl_region_begin("kernel") == PAPI_OK);
        use_energy(2000);
        require(PAPI_hl_region_end("kernel") == PAPI_OK);
    }
    if (argc > 1) {
        require(PAPI_hl_region_begin("unfinished") == PAPI_OK);
        raise(SIGTERM);
    }
    return EXIT_SUCCESS;
}
