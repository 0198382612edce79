/* Has libpapi.a look a name up in libpfm4. With OWN_LIBPFM, it then uses a libpfm4 of its own. */
#include <papi.h>

#ifdef OWN_LIBPFM
#include <perfmon/pfmlib.h>
#endif

int main(void)
{
    int code;
    if (PAPI_library_init(PAPI_VER_CURRENT) != PAPI_VER_CURRENT ||
        PAPI_event_name_to_code("perf::PERF_COUNT_HW_CACHE_L1D:READ:MISS", &code) != PAPI_OK) {
        PAPI_perror("archive_user");
        return 1;
    }
#ifdef OWN_LIBPFM
    if (pfm_initialize() != PFM_SUCCESS || pfm_find_event("perf::PAGE-FAULTS") < 0)
        return 2;
#endif
    return 0;
}
