module Solver
  implicit none
  real, volatile :: grid(100)
  interface
    module subroutine far(n)
      integer, intent(in) :: n
    end subroutine
  end interface
contains
  subroutine Step(n)
    integer, intent(in) :: n
    integer :: i
    !$omp parallel do
    do i = 1, n
      grid(i) = grid(i) + 1 ! at loop
    end do
    call inner
  contains
    subroutine inner
      grid(n) = 2 ! at inner
    end subroutine
  end subroutine
end module

submodule (Solver) details
  implicit none
contains
  module subroutine far(n)
    integer, intent(in) :: n
    call private_part(n)
  end subroutine

  subroutine private_part(n)
    integer, intent(in) :: n
    grid(n) = 4
  end subroutine
end submodule

subroutine free_standing(n)
  implicit none
  integer, intent(inout) :: n
  n = n + 1 ! at free_standing
end subroutine

program demo
  use Solver
  implicit none
  call Step(3)
  call far(3)
  !$omp parallel
  call inner
  !$omp end parallel
contains
  subroutine inner
    grid(1) = 3
  end subroutine
end program
