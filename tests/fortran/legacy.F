! A program as they were written before the module. The build chooses its
! header, its source form and the spelling of its external names.
#ifdef MACROS
#include "fpapi.h"
#endif
      program legacy
      implicit none
#if defined F77
      include 'f77papi.h'
#elif defined F90
      include 'f90papi.h'
#endif
      integer set, code, status, version, expected
      integer*8 values(1)
      character*(PAPI_MAX_STR_LEN) name
      data set /PAPI_NULL/, expected /PAPI_TOT_CYC/

      version = PAPI_VER_CURRENT
      call PAPIf_library_init(version)
      if (version .ne. PAPI_VER_CURRENT) stop 1
      call PAPIf_event_code_to_name(PAPI_L1_DCM, name, status)
      if (status .ne. PAPI_OK .or. name .ne. 'PAPI_L1_DCM') stop 2
      call PAPIf_event_name_to_code('PAPI_TOT_CYC', code, status)
      if (code .ne. expected) stop 3
      call PAPIf_create_eventset(set, status)
      if (status .ne. PAPI_OK) stop 4
      call PAPIf_stop(set, values, status)
      if (status .ne. PAPI_ENOTRUN) stop 5
      end
