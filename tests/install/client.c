/* A user's program, valid as C99 and as C++11. Its assertions are PAPI 7.2's figures. */
#include <papi.h>
#include <papillon.h>

#define HOLDS(name, condition) typedef char holds_##name[(condition) ? 1 : -1]

HOLDS(version, PAPI_VER_CURRENT == 0x07020000);
HOLDS(first_preset, PAPI_L1_DCM == INT_MIN);
HOLDS(last_preset, PAPI_REF_CYC == INT_MIN + 107);
HOLDS(modifier, PAPI_NTV_ENUM_UMASKS == 18);
HOLDS(error, PAPI_ECNFLCT == -8);
#ifdef __LP64__
HOLDS(event_info, sizeof(PAPI_event_info_t) == 23068);
HOLDS(component_info, sizeof(PAPI_component_info_t) == 3296);
HOLDS(hardware_info, sizeof(PAPI_hw_info_t) == 1480);
HOLDS(option, sizeof(PAPI_option_t) == 264);
#endif

/* The library has internal names like these, which must not clash with them. */
int source;
int set_add(int set)
{
    return PAPI_add_named_event(set, "task-clock");
}

int main(void)
{
    int set = PAPI_NULL;
    long_long time = 0;
    if (PAPI_library_init(PAPI_VER_CURRENT) != PAPI_VER_CURRENT || PAPI_create_eventset(&set) ||
        set_add(set) || PAPI_start(set) || PAPI_stop(set, &time)) {
        PAPI_perror("client");
        return 1;
    }
    return time > 0 ? 0 : 1;
}
