! Helps the variants that take 8-byte integers to pass them on as C's int.
module papif_narrowing
  use, intrinsic :: iso_c_binding, only: c_int, c_long_long, c_null_char
  use papi, only: PAPI_EINVAL, PAPI_ENOMEM, PAPI_OK
  use papif_refusal, only: refuse
  implicit none
  private
  public :: allocate_list, narrow_list, refuse_range, widen_list

  integer(c_long_long), parameter :: greatest_int = huge(0_c_int)
  integer(c_long_long), parameter :: least_int = -greatest_int - 1

contains

  function refuse_range() result(status)
    integer(c_int) :: status

    status = refuse(PAPI_EINVAL, 'An 8-byte integer argument does not fit in 32 bits: '// &
                    'check that it has been given a value.'//c_null_char)
  end function

  !> A negative length gives an empty list, and is left for the C function to refuse.
  function allocate_list(length, narrow) result(status)
    integer(c_int), intent(in) :: length
    integer(c_int), allocatable, intent(out) :: narrow(:)
    integer(c_int) :: status

    allocate (narrow(length), stat=status)
    if (status /= 0) then
      status = refuse(PAPI_ENOMEM, 'There is no memory for a copy of the list of events: '// &
                      'check its length.'//c_null_char)
    end if
  end function

  function narrow_list(wide, length, narrow) result(status)
    integer(c_long_long), intent(in) :: wide(*)
    integer(c_int), intent(in) :: length
    integer(c_int), allocatable, intent(out) :: narrow(:)
    integer(c_int) :: status, i

    status = allocate_list(length, narrow)
    if (status /= PAPI_OK) return
    do i = 1, length
      if (wide(i) < least_int .or. wide(i) > greatest_int) then
        status = refuse_range()
        return
      end if
      narrow(i) = int(wide(i), c_int)
    end do
  end function

  !> The length may exceed the list's, when a set has more events than the caller gave room for.
  pure subroutine widen_list(narrow, length, wide)
    integer(c_int), intent(in) :: narrow(:), length
    integer(c_long_long), intent(inout) :: wide(*)
    integer(c_int) :: i

    do i = 1, min(length, size(narrow, kind=c_int))
      wide(i) = narrow(i)
    end do
  end subroutine
end module
