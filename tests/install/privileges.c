/* Runs a region, and prints what it can see of the variables that privileges.sh sets. */
#include <papi.h>
#include <stdio.h>
#include <sys/auxv.h>

int main(void)
{
    int code;
    if (PAPI_library_init(PAPI_VER_CURRENT) != PAPI_VER_CURRENT) {
        PAPI_perror("privileges");
        return 1;
    }
    printf("raised=%d\n", getauxval(AT_SECURE) != 0);
    printf("user_event=%d\n", PAPI_event_name_to_code("PLANTED", &code) == PAPI_OK);
    PAPI_event_name_to_code("nvml:::device_0:power", &code);
    PAPI_perror("nvml");
    /* A name that nothing else knows starts libpfm4. */
    PAPI_event_name_to_code("UNKNOWN", &code);
    const PAPI_hw_info_t *hardware = PAPI_get_hardware_info();
    printf("model=%s\n", hardware ? hardware->model_string : "");
    return PAPI_hl_region_begin("work") != PAPI_OK || PAPI_hl_region_end("work") != PAPI_OK;
}
