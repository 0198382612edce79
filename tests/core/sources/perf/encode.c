/*
 * Reads lines that begin with an event's name. For each that libpfm4 knows, it prints the line and
 * what the kernel is asked for, as "CONFIG CONFIG1", or else "refused" and the cause.
 */
#include <perfmon/pfmlib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/fake/fake_kernel.h"
#include "support/testing.h"

int main(void)
{
    setenv("LIBPFM_ENCODE_INACTIVE", "1", 1);
    require(fake_machine_up(NULL) == 0 && pfm_initialize() == PFM_SUCCESS);
    for (char line[PAPI_HUGE_STR_LEN]; fgets(line, sizeof line, stdin);) {
        char name[PAPI_HUGE_STR_LEN];
        line[strcspn(line, "\n")] = '\0';
        snprintf(name, sizeof name, "%.*s", (int)strcspn(line, " "), line);
        uint64_t codes[8];
        pfm_pmu_encode_arg_t encoded = {.codes = codes, .count = 8, .size = sizeof encoded};
        if (pfm_get_os_event_encoding(name, PFM_PLM3, PFM_OS_NONE, &encoded) != PFM_SUCCESS)
            continue;
        if (PAPI_query_named_event(name) == PAPI_OK)
            printf("%s %#llx %#llx\n", line, (unsigned long long)fake.latest_attr.config,
                   (unsigned long long)fake.latest_attr.config1);
        else
            printf("%s refused %s\n", line, papillon_last_error());
    }
    return fake_machine_down(NULL);
}
