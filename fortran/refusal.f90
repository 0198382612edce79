! Reports a failure that the Fortran layer finds itself, in the same way as those of the C core.
module papif_refusal
  use, intrinsic :: iso_c_binding, only: c_char, c_int
  implicit none
  private
  public :: refuse

  interface
    !> Keeps the sentence, which ends in a NUL, for PAPIf_perror, and returns the code.
    function refuse(code, sentence) bind(C, name='papillon_fail')
      import
      implicit none
      integer(c_int), value, intent(in) :: code
      character(kind=c_char), intent(in) :: sentence(*)
      integer(c_int) :: refuse
    end function
  end interface
end module
