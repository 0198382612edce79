! A count together with all that is needed to show it.
module papillon_results
  use, intrinsic :: iso_c_binding, only: c_int
  use, intrinsic :: iso_fortran_env, only: int64, real64
  use papillon_constants, only: PAPI_OK
  use papillon_events, only: describe_named, event_info
  implicit none
  private
  public :: make_results

  !> Its label may also be 'scaled', or 'missing' if the count means nothing.
  type, extends(event_info), public :: event_result
    !> That of a real event is rounded.
    integer(int64) :: count = 0
    !> The share of the time for which the event was counted.
    real(real64) :: coverage = 0
    !> The count as a real number, with its fraction.
    real(real64) :: value = 0
  end type

contains

  integer(c_int) function make_results(names, counts, shares, results) result(status)
    character(*), intent(in) :: names(:)
    integer(int64), intent(in) :: counts(:)
    real(real64), intent(in) :: shares(:)
    type(event_result), allocatable, intent(out) :: results(:)
    integer(c_int) :: i

    status = PAPI_OK
    allocate (results(size(names)))
    do i = 1, size(names, kind=c_int)
      status = describe_named(names(i), results(i)%event_info)
      if (status /= PAPI_OK) return
      if (results(i)%is_real) then
        results(i)%value = transfer(counts(i), results(i)%value)
        results(i)%count = rounded(results(i)%value)
      else
        results(i)%value = real(counts(i), real64)
        results(i)%count = counts(i)
      end if
      results(i)%coverage = shares(i)
      if (shares(i) <= 0) then
        results(i)%label = 'missing'
      else if (shares(i) < 1) then
        results(i)%label = adjustl(trim(results(i)%label)//' scaled')
      end if
    end do
  end function

  !> nint is undefined beyond the integers' range. A NaN gives 0.
  integer(int64) function rounded(value)
    real(real64), intent(in) :: value

    if (abs(value) < 2.0_real64**63) then
      rounded = nint(value, int64)
    else
      rounded = merge(huge(rounded), merge(-huge(rounded), 0_int64, value < 0), value > 0)
    end if
  end function
end module
