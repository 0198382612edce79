! The calls that count nothing: the library's state, events, options, threads and timers.
program queries
  use, intrinsic :: iso_c_binding, only: c_int, c_long
  use, intrinsic :: iso_fortran_env, only: int64
  use checks
  use fixtures
  use omp_lib, only: omp_get_thread_num
  use papi
  use workloads
  implicit none
  integer :: level, status

  call PAPIf_is_initialized(level)
  call expect_equal('level before init', level, PAPI_NOT_INITED)
  call measure_time()
  call initialise()
  call PAPIf_is_initialized(level)
  call expect_equal('level after init', level, PAPI_LOW_LEVEL_INITED)
  call convert_names()
  call describe_events()
  call enumerate_presets()
  call count_counters()
  call set_options()
  call use_threads()
  call PAPIf_shutdown()
  call PAPIf_is_initialized(level)
  call expect_equal('level after shutdown', level, PAPI_NOT_INITED)

contains

  subroutine read_clocks(readings)
    integer(int64), intent(out) :: readings(5)

    call PAPIf_get_real_nsec(readings(1))
    call PAPIf_get_real_usec(readings(2))
    call PAPIf_get_virt_usec(readings(3))
    call PAPIf_get_real_cyc(readings(4))
    call PAPIf_get_virt_cyc(readings(5))
  end subroutine

  ! A sleep of 50 ms tells the real clocks from the virtual ones, and each unit from the others.
  subroutine measure_time()
    integer(int64) :: before(5), after(5), elapsed(5)

    call read_clocks(before)
    call sleep_microseconds(50000_c_int)
    call spin(1000000_c_long)
    call read_clocks(after)
    elapsed = after - before
    call expect_between('real nanoseconds', elapsed(1), 50000000, 50000000000_int64)
    call expect_between('real microseconds', elapsed(2), 50000, 49999999)
    call expect_between('virtual microseconds', elapsed(3), 1, elapsed(2) - 40000)
    call expect_between('virtual cycles', elapsed(5), 1, elapsed(4) - 1)
  end subroutine

  subroutine convert_names()
    character(5000) :: padded
    character(len('PAPI_TOT_INS')) :: snug

    call expect_equal('the least code', code_of('PAPI_L1_DCM'), PAPI_L1_DCM)
    call expect_equal('lower case', code_of('papi_tot_ins'), PAPI_TOT_INS)
    call expect_equal('a C terminator', code_of('PAPI_TOT_INS'//achar(0)//'x'), PAPI_TOT_INS)
    padded = 'PAPI_TOT_INSTEAD'
    call expect_equal('a substring', code_of(padded(:len(snug))), PAPI_TOT_INS)

    padded = repeat('x', len(padded))
    call PAPIf_event_code_to_name(PAPI_TOT_CYC, padded, status)
    call expect_ok('event_code_to_name', status)
    call expect_text('a padded name', padded, 'PAPI_TOT_CYC')
    call expect_equal('thousands of trailing blanks', code_of(padded), PAPI_TOT_CYC)
    call PAPIf_event_code_to_name(PAPI_TOT_INS, snug, status)
    call expect_text('a name that just fits', snug, 'PAPI_TOT_INS')
  end subroutine

  subroutine describe_events()
    character(PAPI_MAX_STR_LEN) :: symbol, description, summary, note
    integer :: count, flags, kind, available

    call PAPIf_query_event(PAPI_L1_DCM, available)
    note = repeat('x', len(note))
    call PAPIf_get_event_info(PAPI_L1_DCM, symbol, description, summary, count, note, flags, status)
    call expect_ok('get_event_info', status)
    call expect_text('symbol', symbol, 'PAPI_L1_DCM')
    call expect_text('description', description, 'Misses in L1 for data')
    call expect('the summary', summary /= '' .and. index(summary, achar(0)) == 0)
    call expect('the note is overwritten', index(note, 'xx') == 0)
    call expect('terms if available', (count > 0) .eqv. (available == PAPI_OK))

    if (emulated()) then
      call PAPIf_get_event_info(PAPI_L1_TCM, symbol, description, summary, count, note, flags, &
                                status)
      call expect_equal('terms of a sum', count, 2)
      call expect_equal('flags of a sum', flags, PAPI_DERIVED)
    end if

    description = repeat('x', len(description))
    call PAPIf_get_event_info(code_of('page-faults'), symbol, description(:3), summary, count, &
                              note, flags, status)
    call expect_ok('get_event_info into a short string', status)
    call expect_equal('nothing is written past it', verify(description(4:), 'x'), 0)
    call expect_equal('flags of a native event', flags, 0)

    call PAPIf_event_kind(code_of('page-faults'), kind)
    call expect_equal('a software event', kind, PAPILLON_KIND_SOFTWARE)
    call PAPIf_event_kind(code_of(breakpoint(1)), kind)
    call expect_equal('a breakpoint', kind, PAPILLON_KIND_BREAKPOINT)
  end subroutine

  subroutine enumerate_presets()
    integer :: code, expected

    code = PAPI_PRESET_MASK
    expected = PAPI_L1_DCM
    call PAPIf_enum_event(code, PAPI_ENUM_FIRST, status)
    do while (status == PAPI_OK)
      call expect_equal('the next preset', code, expected)
      expected = expected + 1
      call PAPIf_enum_event(code, PAPI_ENUM_EVENTS, status)
    end do
    call expect_equal('the end of the presets', status, PAPI_ENOEVNT)
    call expect('all are listed', expected > PAPI_REF_CYC)
  end subroutine

  subroutine count_counters()
    integer :: counters, again

    call PAPIf_num_hwctrs(counters)
    call PAPIf_query_named_event('instructions', status)
    call expect('counters if there is a PMU', (counters > 0) .eqv. (status == PAPI_OK))
    call PAPIf_num_cmp_hwctrs(0, again)
    call expect_equal('num_cmp_hwctrs', again, counters)
    call PAPIf_num_counters(again)
    call expect_equal('num_counters', again, counters)
  end subroutine

  subroutine expect_domain(what, set, mode, expected)
    character(*), intent(in) :: what
    integer, intent(in) :: set
    integer(kind(PAPI_DOMAIN)), intent(in) :: mode, expected
    integer :: domain

    call expect_ok(what, status)
    call PAPIf_get_domain(set, domain, mode, status)
    call expect_ok(what, status)
    call expect_equal(what, domain, expected)
  end subroutine

  subroutine set_options()
    integer :: set, granularity

    set = set_of()
    call PAPIf_assign_eventset_component(set, 0, status)
    call PAPIf_set_domain(PAPI_DOM_KERNEL, status)
    call expect_domain('set_domain', set, PAPI_DEFDOM, PAPI_DOM_KERNEL)
    call expect_domain('a set with a component keeps its domain', set, PAPI_DOMAIN, PAPI_DOM_USER)
    call PAPIf_set_cmp_domain(PAPI_DOM_USER, 0, status)
    call expect_domain('set_cmp_domain', set, PAPI_DEFDOM, PAPI_DOM_USER)
    call PAPIf_set_event_domain(set, PAPI_DOM_KERNEL, status)
    call expect_domain('set_event_domain', set, PAPI_DOMAIN, PAPI_DOM_KERNEL)

    call PAPIf_set_granularity(PAPI_GRN_THR, status)
    call expect_ok('set_granularity', status)
    call PAPIf_set_cmp_granularity(PAPI_GRN_THR, 0, status)
    call expect_ok('set_cmp_granularity', status)
    call PAPIf_get_granularity(PAPI_NULL, granularity, PAPI_DEFGRN, status)
    call expect_ok('get the default granularity', status)
    call expect_equal('the default granularity', granularity, PAPI_GRN_THR)
    call PAPIf_get_granularity(set, granularity, PAPI_GRANUL, status)
    call expect_ok('get the granularity of a set', status)
    call expect_equal('the granularity of a set', granularity, PAPI_GRN_THR)
  end subroutine

  subroutine use_threads()
    integer, parameter :: threads = 3
    integer, volatile :: total
    integer, external :: constant_id
    integer :: id, seen

    call PAPIf_thread_init(constant_id, status)
    call PAPIf_thread_id(id)
    call expect_equal('the id from a function of default kind', id, constant_id())

    call PAPIf_thread_init(omp_get_thread_num, status)
    call expect_ok('thread_init', status)
    total = 0
    !$omp parallel num_threads(threads) private(id, seen, status)
    call PAPIf_register_thread(status)
    call expect_ok('register_thread', status)
    call PAPIf_thread_id(id)
    call expect_equal('thread_id', id, omp_get_thread_num())

    ! Without the lock, the sleep would make every thread see the same total.
    !$omp barrier
    call PAPIf_lock(PAPI_USR2_LOCK, status)
    call expect_ok('lock', status)
    seen = total
    call sleep_microseconds(10000_c_int)
    total = seen + 1
    call PAPIf_unlock(PAPI_USR2_LOCK, status)
    call expect_ok('unlock', status)

    if (id == 1) then
      call PAPIf_unregster_thread(status)
    else
      call PAPIf_unregister_thread(status)
    end if
    call expect_ok('unregister_thread', status)
    !$omp end parallel
    call expect_equal('increments under the lock', total, threads)
  end subroutine
end program

integer function constant_id()
  implicit none

  constant_id = 123456
end function
