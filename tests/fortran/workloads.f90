! Work whose counts are known.
module workloads
  use, intrinsic :: iso_c_binding
  implicit none
  private
  public :: breakpoint, faults_so_far, sleep_microseconds, spin, touch_pages, write_word

  integer, parameter, public :: breakpoint_slots = 4, word_count = 6, instructions_per_turn = 2

  ! Far apart, because some processors report a hit on a breakpoint's neighbours.
  integer(c_long_long), volatile, target :: words(16, word_count) = 0

  interface
    subroutine spin(turns) bind(C)
      import
      integer(c_long), value, intent(in) :: turns
    end subroutine

    subroutine sleep_microseconds(microseconds) bind(C, name='usleep')
      import
      integer(c_int), value, intent(in) :: microseconds
    end subroutine

    integer(c_int) function getpagesize() bind(C)
      import
    end function

    type(c_ptr) function mmap(address, length, protection, flags, file, offset) bind(C)
      import
      type(c_ptr), value, intent(in) :: address
      integer(c_size_t), value, intent(in) :: length
      integer(c_int), value, intent(in) :: protection, flags, file
      integer(c_long), value, intent(in) :: offset
    end function

    subroutine munmap(address, length) bind(C)
      import
      type(c_ptr), value, intent(in) :: address
      integer(c_size_t), value, intent(in) :: length
    end subroutine

    subroutine getrusage(who, usage) bind(C)
      import
      integer(c_int), value, intent(in) :: who
      integer(c_long), intent(out) :: usage(18)
    end subroutine
  end interface

contains

  !> One fault each. A mapping apiece keeps the kernel from backing them with a huge page.
  subroutine touch_pages(pages)
    integer, intent(in) :: pages
    integer(c_int), parameter :: read_write = 3, private_anonymous = 34
    integer(c_int8_t), pointer, volatile :: byte
    integer(c_size_t) :: length
    type(c_ptr) :: page
    integer :: i

    length = getpagesize()
    do i = 1, pages
      page = mmap(c_null_ptr, length, read_write, private_anonymous, -1_c_int, 0_c_long)
      call c_f_pointer(page, byte)
      byte = 1
      call munmap(page, length)
    end do
  end subroutine

  !> The kernel's own tally of the calling thread's page faults.
  integer(c_long_long) function faults_so_far()
    integer(c_int), parameter :: this_thread = 1
    integer, parameter :: minor_faults = 9, major_faults = 10
    integer(c_long) :: usage(18)

    call getrusage(this_thread, usage)
    faults_so_far = usage(minor_faults) + usage(major_faults)
  end function

  !> The event that counts write_word on this word.
  function breakpoint(word) result(name)
    integer, intent(in) :: word
    character(40) :: name

    write (name, '(a,z0,a)') 'mem:0x', transfer(c_loc(words(1, word)), 0_c_intptr_t), ':w'
  end function

  subroutine write_word(word, times)
    integer, intent(in) :: word, times
    integer :: i

    do i = 1, times
      words(1, word) = i
    end do
  end subroutine
end module
