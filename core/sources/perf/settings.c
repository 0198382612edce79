#include "sources/perf/settings.h"

#include <papi.h>
#include <stdlib.h>

#include "system/environment.h"
#include "system/foreign_codes.h"

struct settings settings;

int settings_load(void)
{
    settings = (struct settings){.user_reads = true, .close_at_stop = false};
    if (getenv("LIBPFM_FORCE_PMU"))
        foreign_codes_suspect();
    const int result = environment_switch("PAPILLON_USER_READS", &settings.user_reads);
    if (result != PAPI_OK)
        return result;
    return environment_switch("PAPILLON_CLOSE_AT_STOP", &settings.close_at_stop);
}
