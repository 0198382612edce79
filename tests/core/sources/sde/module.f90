! Calls each routine of sde_F.F90, and reads the events through PAPI's Fortran interface.
module sde_subjects
  use papi_sde_fortran_wrappers
  implicit none
  integer(c_long_long), target :: steps = 0
  real(c_double), target :: residual = 0
  type(c_ptr), target :: created, recorder

  interface
    integer(c_int) function compare_int(left, right) bind(c, name="papi_sde_compare_int")
      import
      implicit none
      type(c_ptr), value, intent(in) :: left, right
    end function
  end interface

contains

  integer(c_long_long) function tenfold(number) bind(c)
    integer(c_long_long), intent(in) :: number
    tenfold = 10 * number
  end function

  subroutine require(condition, what)
    logical, intent(in) :: condition
    character(len=*), intent(in) :: what
    if (.not. condition) error stop what
  end subroutine

end module

program sde_module
  use sde_subjects
  implicit none
  character(len=20), parameter :: names(*) = [character(len=20) :: "steps", "residual", "tenfold", &
    "created", "group", "series:CNT", "series:MAX"]
  type(c_ptr) :: library, found
  integer(c_long_long) :: values(size(names))
  integer(c_int), target :: sample
  integer(c_int), pointer :: greatest
  integer :: set, error, i

  call papif_sde_init("fortran  ", library, error)
  call require(error == PAPI_OK, "init")
  call papif_sde_register_counter(library, names(1), PAPI_SDE_DELTA, PAPI_SDE_long_long, &
    c_loc(steps))
  call papif_sde_register_counter(library, names(2), PAPI_SDE_DELTA, PAPI_SDE_double, &
    c_loc(residual))
  call papif_sde_register_counter_cb(library, names(3), PAPI_SDE_INSTANT, PAPI_SDE_long_long, &
    c_funloc(tenfold), c_loc(steps))
  call papif_sde_create_counter(library, names(4), PAPI_SDE_INSTANT, c_loc(created))
  call papif_sde_add_counter_to_group(library, "steps", "group", PAPI_SDE_MAX)
  call papif_sde_add_counter_to_group(library, "created", "group", PAPI_SDE_MAX)
  call papif_sde_create_recorder(library, "series", c_sizeof(sample), c_funloc(compare_int), &
    c_loc(recorder))
  call papif_sde_describe_counter(library, "steps", "Steps taken", error)
  call require(error == PAPI_OK, "describe")
  call papif_sde_get_counter_handle(library, "created", found)
  call require(c_associated(found, created), "handle")
  call require(c_associated(papif_sde_init_F08(F_str_to_C("fortran ")), library), "C's string")

  error = PAPI_VER_CURRENT
  call PAPIF_library_init(error)
  set = PAPI_NULL
  call PAPIF_create_eventset(set, error)
  do i = 1, size(names)
    call PAPIF_add_named_event(set, "sde:::fortran::" // names(i), error)
  end do
  call PAPIF_start(set, error)
  call papif_sde_inc_counter(created, 100_c_long_long)
  call papif_sde_reset_counter(created)
  do i = 1, 4
    if (i == 2) call papif_sde_reset_recorder(recorder)
    steps = steps + 1
    residual = residual + 0.25
    sample = 10 - i
    call papif_sde_inc_counter(created, 2_c_long_long)
    call papif_sde_record(recorder, c_sizeof(sample), c_loc(sample))
  end do
  call PAPIF_stop(set, values, error)
  call require(error == PAPI_OK, "stop")
  call require(all(values(:6) == [4_c_long_long, transfer(1.0_c_double, 0_c_long_long), &
    int([40, 8, 8, 3], c_long_long)]), "values")
  call c_f_pointer(transfer(values(7), c_null_ptr), greatest)
  call require(greatest == 8, "greatest")

  call papif_sde_unregister_counter(library, "steps", error)
  call require(error == PAPI_OK, "unregister")
  call papif_sde_shutdown(library)
  call papif_sde_get_counter_handle(library, "created", found, error)
  call require(error == PAPI_EINVAL, "shutdown")
end program
