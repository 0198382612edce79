! A module's procedure with an OpenMP loop. The argument is the number of rounds in each of 4 rows.
module physics
    implicit none
contains
    subroutine relax(rows, rounds)
        double precision, intent(inout) :: rows(4)
        integer, intent(in) :: rounds
        double precision :: value, factor
        integer :: row, round
        !$omp parallel do private(value, factor, round)
        do row = 1, 4
            value = rows(row)
            factor = value
            do round = 1, rounds
                value = value * factor + factor ! relax: 2
            end do
            rows(row) = value
        end do
    end subroutine
end module

program main
    use physics, only: relax
    implicit none
    double precision :: rows(4) = 0.5d0
    character(20) :: argument
    integer :: rounds
    call get_command_argument(1, argument)
    read (argument, *) rounds
    call relax(rows, rounds)
    if (rows(1) < 0) stop 1
end program
