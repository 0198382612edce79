! Enumerates and counts as a program for PAPI 6.0 to 7.1 does.
#include "fpapi.h"
      program older
      implicit none
! The older headers lack this modifier.
      integer, parameter :: presets_of_tlbs = 13
      integer, parameter :: pages = 200
      integer :: status, code, set, presets, count, flags, i
      integer(8) :: values(1)
      integer(1), allocatable, volatile :: block(:, :)
      character(PAPI_MAX_STR_LEN) :: symbol, long, short, note

      status = PAPI_VER_CURRENT
      call PAPIf_library_init(status)
      if (status /= PAPI_VER_CURRENT) error stop 'PAPIf_library_init'
      print *, 'version', ibits(status, 24, 8), ibits(status, 16, 8)

      code = PAPI_L1_ICM
      call PAPIf_enum_event(code, presets_of_tlbs, status)
      call PAPIf_get_event_info(code, symbol, long, short, count, note,
     &                          flags, status)
      print *, 'next preset of TLBs ', trim(symbol)

      code = PAPI_L1_ICM
      presets = 1
      do while (status == PAPI_OK)
        presets = presets + 1
        call PAPIf_enum_event(code, 0, status)
      end do
      print *, 'presets', presets

! One fault a page of 4 KiB. The block is too small for a huge page.
      allocate (block(4096, pages + 1))
      set = PAPI_NULL
      call PAPIf_create_eventset(set, status)
      call PAPIf_add_named_event(set, 'perf::PAGE-FAULTS', status)
      call PAPIf_start(set, status)
      do i = 2, pages + 1
        block(1, i) = 1
      end do
      call PAPIf_stop(set, values, status)
      if (status /= PAPI_OK) error stop 'PAPIf_stop'
      print '(a, i0)', 'faults ', values(1)
      end program
