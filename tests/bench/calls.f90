! Usage: calls EVENT EVENT. Prints the nanoseconds that a read, and a start with its stop, take
! through module papi and through the C functions that it wraps.
program calls
  use, intrinsic :: iso_c_binding, only: c_double, c_int, c_long_long
  use papi
  implicit none

  interface
    integer(c_int) function c_start(set) bind(C, name='PAPI_start')
      import
      integer(c_int), value, intent(in) :: set
    end function

    integer(c_int) function c_read(set, values) bind(C, name='PAPI_read')
      import
      integer(c_int), value, intent(in) :: set
      integer(c_long_long), intent(out) :: values(*)
    end function

    integer(c_int) function c_stop(set, values) bind(C, name='PAPI_stop')
      import
      integer(c_int), value, intent(in) :: set
      integer(c_long_long), intent(out) :: values(*)
    end function
  end interface

  ! Short batches let some escape every interruption; the best one counts.
  integer, parameter :: batches = 200, calls_per_batch = 100
  integer, parameter :: fortran_read = 1, fortran_start_stop = 2, direct_read = 3, &
                        direct_start_stop = 4, fortran_read_stopped = 5, direct_read_stopped = 6
  character(*), parameter :: labels(6) = [character(14) :: 'read', 'start_stop', 'c_read', &
                                          'c_start_stop', 'read_stopped', 'c_read_stopped']
  integer(c_long_long) :: values(2), best(size(labels)), began
  integer(c_int) :: set, status
  integer :: batch, label

  call build_set()
  best = huge(best)
  do batch = 1, batches
    call PAPIf_start(set, status)
    call check()
    call time_reads(fortran_read, direct_read)
    call PAPIf_stop(set, values, status)
    call check()
    ! These make no system call, whose noise would hide the difference.
    call time_reads(fortran_read_stopped, direct_read_stopped)
    call time_starts_and_stops()
  end do
  do label = 1, size(labels)
    print '(2a, 1x, f0.1)', 'fortran.', trim(labels(label)), &
      real(best(label), c_double)/calls_per_batch
  end do

contains

  subroutine check()
    if (status >= PAPI_OK) return
    call PAPIf_perror('calls')
    stop 1
  end subroutine

  subroutine build_set()
    character(PAPI_HUGE_STR_LEN) :: name
    integer :: i

    if (command_argument_count() /= size(values)) error stop 'Usage: calls EVENT EVENT'
    status = PAPI_VER_CURRENT
    call PAPIf_library_init(status)
    call check()
    set = PAPI_NULL
    call PAPIf_create_eventset(set, status)
    call check()
    do i = 1, size(values)
      call get_command_argument(i, name)
      call PAPIf_add_named_event(set, name, status)
      call check()
    end do
  end subroutine

  ! Ends one batch and begins the next.
  subroutine lap(label)
    integer, intent(in) :: label
    integer(c_long_long) :: now

    call PAPIf_get_real_nsec(now)
    best(label) = min(best(label), now - began)
    call check()
    call PAPIf_get_real_nsec(began)
  end subroutine

  subroutine time_reads(fortran_label, direct_label)
    integer, intent(in) :: fortran_label, direct_label
    integer :: i

    call PAPIf_get_real_nsec(began)
    do i = 1, calls_per_batch
      call PAPIf_read(set, values, status)
    end do
    call lap(fortran_label)
    do i = 1, calls_per_batch
      status = c_read(set, values)
    end do
    call lap(direct_label)
  end subroutine

  subroutine time_starts_and_stops()
    integer :: i

    call PAPIf_get_real_nsec(began)
    do i = 1, calls_per_batch
      call PAPIf_start(set, status)
      call PAPIf_stop(set, values, status)
    end do
    call lap(fortran_start_stop)
    do i = 1, calls_per_batch
      status = c_start(set)
      status = c_stop(set, values)
    end do
    call lap(direct_start_stop)
  end subroutine
end program
