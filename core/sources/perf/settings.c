#include "sources/perf/settings.h"

#include <papi.h>

#include "system/environment.h"

struct settings settings;

int settings_load(void)
{
    settings = (struct settings){.user_reads = true, .close_at_stop = false};
    const int result = environment_switch("PAPILLON_USER_READS", &settings.user_reads);
    if (result != PAPI_OK)
        return result;
    return environment_switch("PAPILLON_CLOSE_AT_STOP", &settings.close_at_stop);
}
