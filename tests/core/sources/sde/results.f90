! The module papillon shows a real value as a number, and not as its bits.
program sde_results
  use papi_sde_fortran_wrappers, only: PAPI_SDE_DELTA, PAPI_SDE_double, PAPI_SDE_long_long, &
                                       papif_sde_init, papif_sde_register_counter, &
                                       papif_sde_shutdown
  use papillon
  use, intrinsic :: iso_c_binding
  implicit none
  integer(c_long_long), target, volatile :: steps = 0
  real(c_double), target, volatile :: energy = 1
  type(c_ptr) :: library
  type(event_set) :: set
  type(event_result), allocatable :: results(:)

  call set%add("sde:::fortran::energy")
  call papif_sde_init("fortran", library)
  call papif_sde_register_counter(library, "steps", PAPI_SDE_DELTA, PAPI_SDE_long_long, &
    c_loc(steps))
  call papif_sde_register_counter(library, "energy", PAPI_SDE_DELTA, PAPI_SDE_double, c_loc(energy))
  call set%add("sde:::fortran::steps")
  call set%start()
  steps = -3
  energy = 8.75
  call set%read(results)
  call check()

  call papif_sde_shutdown(library)
  call set%stop(results)
  call check()

contains

  subroutine check()
    if (any(results%count /= [8, -3])) error stop "count"
    if (any(abs(results%value - [7.75, -3.0]) > 0)) error stop "value"
    if (any(results%is_real .neqv. [.true., .false.])) error stop "is_real"
  end subroutine
end program
