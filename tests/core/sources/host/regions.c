/* Sends 2 packets of 1000 bytes in each of three inner regions, and one more in the outer one. */
#include "loopback.h"
#include "support/testing.h"

int main(void)
{
    enter_own_network_or_skip();
    send_packet(1000);
    require(PAPI_hl_region_begin("outer") == PAPI_OK);
    send_packet(1000);
    for (int call = 0; call < 3; call++) {
        require(PAPI_hl_region_begin("inner") == PAPI_OK);
        send_packet(1000);
        send_packet(1000);
        require(PAPI_hl_region_end("inner") == PAPI_OK);
    }
    require(PAPI_hl_region_end("outer") == PAPI_OK);
    return 0;
}
