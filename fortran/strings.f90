! Converts between Fortran's blank-padded strings and C's terminated ones.
!
! Characters are compared by code and copied one by one: most string operations call the Fortran
! runtime, which libpapi does not link.
module papif_strings
  use, intrinsic :: iso_c_binding, only: c_char, c_f_pointer, c_int, c_null_char, c_ptr, c_size_t
  use papi, only: PAPI_EINVAL, PAPI_HUGE_STR_LEN, PAPI_OK
  use papif_refusal, only: refuse
  implicit none
  private
  public :: c_length, from_c, from_c_pointer, name_to_c, passed_length, to_c, trimmed_length

  interface
    pure function c_length(c_text) bind(C, name='strlen')
      import
      implicit none
      character(kind=c_char), intent(in) :: c_text(*)
      integer(c_size_t) :: c_length
    end function
  end interface

contains

  !> Before version 8, gfortran passed a string's length in 4 bytes, and left the others undefined.
  pure function passed_length(argument) result(length)
    integer(c_size_t), intent(in) :: argument
    integer(c_size_t) :: length

    length = iand(argument, int(huge(0_c_int), c_size_t))
  end function

  !> The length without trailing blanks. A NUL ends the text too, as some programs append one.
  pure function trimmed_length(text, length) result(trimmed)
    character(kind=c_char), intent(in) :: text(*)
    integer(c_size_t), intent(in) :: length
    integer(c_size_t) :: trimmed, i

    trimmed = 0
    do i = 1, passed_length(length)
      if (iachar(text(i)) == 0) exit
      if (iachar(text(i)) /= iachar(' ')) trimmed = i
    end do
  end function

  !> Copies length characters and a terminator.
  pure subroutine to_c(text, length, c_text)
    character(kind=c_char), intent(in) :: text(*)
    integer(c_size_t), intent(in) :: length
    character(kind=c_char), intent(out) :: c_text(length + 1)
    integer(c_size_t) :: i

    do i = 1, length
      c_text(i) = text(i)
    end do
    c_text(length + 1) = c_null_char
  end subroutine

  !> Refuses a name that does not fit: cut short, it could be the name of something else.
  subroutine name_to_c(name, length, c_name, status)
    character(kind=c_char), intent(in) :: name(*)
    integer(c_size_t), intent(in) :: length
    character(kind=c_char), intent(out) :: c_name(PAPI_HUGE_STR_LEN)
    integer(c_int), intent(out) :: status
    integer(c_size_t) :: trimmed

    trimmed = trimmed_length(name, length)
    if (trimmed < PAPI_HUGE_STR_LEN) then
      call to_c(name, trimmed, c_name)
      status = PAPI_OK
    else
      status = refuse(PAPI_EINVAL, 'The name is too long: it must be shorter than '// &
                      'PAPI_HUGE_STR_LEN, without its trailing blanks.'//c_null_char)
    end if
  end subroutine

  !> Pads with blanks or cuts, as an assignment does.
  pure subroutine from_c(c_text, text, length)
    character(kind=c_char), intent(in) :: c_text(*)
    integer(c_size_t), intent(in) :: length
    character(kind=c_char), intent(out) :: text(*)
    integer(c_size_t) :: copied, i

    copied = min(c_length(c_text), passed_length(length))
    do i = 1, copied
      text(i) = c_text(i)
    end do
    do i = copied + 1, passed_length(length)
      text(i) = ' '
    end do
  end subroutine

  subroutine from_c_pointer(address, text, length)
    type(c_ptr), intent(in) :: address
    integer(c_size_t), intent(in) :: length
    character(kind=c_char), intent(out) :: text(*)
    character(kind=c_char), pointer, contiguous :: c_text(:)

    ! Only the address matters: from_c finds the end by the terminator.
    call c_f_pointer(address, c_text, [1])
    call from_c(c_text, text, length)
  end subroutine
end module
