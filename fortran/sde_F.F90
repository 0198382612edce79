! Software-defined events for Fortran. Compile this file with your library, and link with -lsde.
! sde_lib.h describes the calls. Each routine's last argument, error, may be left out.
module papi_sde_fortran_wrappers
  use, intrinsic :: iso_c_binding
  implicit none
  include "f90papi.h"
  private :: terminated, report

  integer, parameter :: PAPI_SDE_RO = 0, PAPI_SDE_RW = 1, PAPI_SDE_DELTA = 0, PAPI_SDE_INSTANT = 16
  integer, parameter :: PAPI_SDE_long_long = 0, PAPI_SDE_int = 1
  integer, parameter :: PAPI_SDE_double = 2, PAPI_SDE_float = 3
  integer, parameter :: PAPI_SDE_SUM = 0, PAPI_SDE_MAX = 1, PAPI_SDE_MIN = 2

  ! What papi_sde_hook_list_events gets. Each member NAME points to a function like NAME_t.
  type, bind(c) :: fptr_struct_t
    type(c_funptr) :: init, shutdown, register_counter, register_counter_cb, unregister_counter
    type(c_funptr) :: describe_counter, add_counter_to_group, create_counter, inc_counter
    type(c_funptr) :: create_recorder, create_counting_set, counting_set_insert, counting_set_remove
    type(c_funptr) :: record, reset_recorder, reset_counter, get_counter_handle
  end type

  abstract interface
    function init_t(library) bind(c)
      import
      implicit none
      type(c_ptr), value, intent(in) :: library
      type(c_ptr) :: init_t
    end function
    function shutdown_t(library) bind(c)
      import
      implicit none
      type(c_ptr), value, intent(in) :: library
      integer(c_int) :: shutdown_t
    end function
    function register_counter_t(library, name, mode, type, variable) bind(c)
      import
      implicit none
      type(c_ptr), value, intent(in) :: library, name, variable
      integer(c_int), value, intent(in) :: mode, type
      integer(c_int) :: register_counter_t
    end function
    function register_counter_cb_t(library, name, mode, type, callback, argument) bind(c)
      import
      implicit none
      type(c_ptr), value, intent(in) :: library, name, argument
      integer(c_int), value, intent(in) :: mode, type
      type(c_funptr), value, intent(in) :: callback
      integer(c_int) :: register_counter_cb_t
    end function
    function unregister_counter_t(library, name) bind(c)
      import
      implicit none
      type(c_ptr), value, intent(in) :: library, name
      integer(c_int) :: unregister_counter_t
    end function
    function describe_counter_t(library, name, description) bind(c)
      import
      implicit none
      type(c_ptr), value, intent(in) :: library, name, description
      integer(c_int) :: describe_counter_t
    end function
    function add_counter_to_group_t(library, name, group, operation) bind(c)
      import
      implicit none
      type(c_ptr), value, intent(in) :: library, name, group
      integer(c_int32_t), value, intent(in) :: operation
      integer(c_int) :: add_counter_to_group_t
    end function
    function create_counter_t(library, name, mode, counter) bind(c)
      import
      implicit none
      type(c_ptr), value, intent(in) :: library, name, counter
      integer(c_int), value, intent(in) :: mode
      integer(c_int) :: create_counter_t
    end function
    function inc_counter_t(counter, increment) bind(c)
      import
      implicit none
      type(c_ptr), value, intent(in) :: counter
      integer(c_long_long), value, intent(in) :: increment
      integer(c_int) :: inc_counter_t
    end function
    function create_recorder_t(library, name, size, order, recorder) bind(c)
      import
      implicit none
      type(c_ptr), value, intent(in) :: library, name, recorder
      integer(c_size_t), value, intent(in) :: size
      type(c_funptr), value, intent(in) :: order
      integer(c_int) :: create_recorder_t
    end function
    function record_t(recorder, size, value) bind(c)
      import
      implicit none
      type(c_ptr), value, intent(in) :: recorder, value
      integer(c_size_t), value, intent(in) :: size
      integer(c_int) :: record_t
    end function
    function reset_recorder_t(recorder) bind(c)
      import
      implicit none
      type(c_ptr), value, intent(in) :: recorder
      integer(c_int) :: reset_recorder_t
    end function
    function reset_counter_t(counter) bind(c)
      import
      implicit none
      type(c_ptr), value, intent(in) :: counter
      integer(c_int) :: reset_counter_t
    end function
    function get_counter_handle_t(library, name) bind(c)
      import
      implicit none
      type(c_ptr), value, intent(in) :: library, name
      type(c_ptr) :: get_counter_handle_t
    end function
  end interface

  ! The functions of libsde itself, which take the addresses of C's strings.
  procedure(init_t), bind(c, name="papi_sde_init") :: papif_sde_init_F08
  procedure(shutdown_t), bind(c, name="papi_sde_shutdown") :: papif_sde_shutdown_F08
  procedure(register_counter_t), bind(c, name="papi_sde_register_counter") :: &
    papif_sde_register_counter_F08
  procedure(register_counter_cb_t), bind(c, name="papi_sde_register_counter_cb") :: &
    papif_sde_register_counter_cb_F08
  procedure(unregister_counter_t), bind(c, name="papi_sde_unregister_counter") :: &
    papif_sde_unregister_counter_F08
  procedure(describe_counter_t), bind(c, name="papi_sde_describe_counter") :: &
    papif_sde_describe_counter_F08
  procedure(add_counter_to_group_t), bind(c, name="papi_sde_add_counter_to_group") :: &
    papif_sde_add_counter_to_group_F08
  procedure(create_counter_t), bind(c, name="papi_sde_create_counter") :: &
    papif_sde_create_counter_F08
  procedure(inc_counter_t), bind(c, name="papi_sde_inc_counter") :: papif_sde_inc_counter_F08
  procedure(create_recorder_t), bind(c, name="papi_sde_create_recorder") :: &
    papif_sde_create_recorder_F08
  procedure(record_t), bind(c, name="papi_sde_record") :: papif_sde_record_F08
  procedure(reset_recorder_t), bind(c, name="papi_sde_reset_recorder") :: &
    papif_sde_reset_recorder_F08
  procedure(reset_counter_t), bind(c, name="papi_sde_reset_counter") :: papif_sde_reset_counter_F08
  procedure(get_counter_handle_t), bind(c, name="papi_sde_get_counter_handle") :: &
    papif_sde_get_counter_handle_F08

contains

  subroutine papif_sde_init(lib_name, handle, error)
    character(len=*), intent(in) :: lib_name
    type(c_ptr), intent(out) :: handle
    integer, intent(out), optional :: error
    character(kind=c_char, len=len(lib_name) + 1), target :: name
    name = terminated(lib_name)
    handle = papif_sde_init_F08(c_loc(name))
    call report(merge(PAPI_OK, PAPI_EINVAL, c_associated(handle)), error)
  end subroutine

  subroutine papif_sde_shutdown(handle, error)
    type(c_ptr), intent(in) :: handle
    integer, intent(out), optional :: error
    call report(papif_sde_shutdown_F08(handle), error)
  end subroutine

  subroutine papif_sde_register_counter(handle, event_name, cntr_mode, cntr_type, counter, error)
    type(c_ptr), intent(in) :: handle, counter
    character(len=*), intent(in) :: event_name
    integer(c_int), intent(in) :: cntr_mode, cntr_type
    integer, intent(out), optional :: error
    character(kind=c_char, len=len(event_name) + 1), target :: name
    name = terminated(event_name)
    call report(papif_sde_register_counter_F08(handle, c_loc(name), cntr_mode, cntr_type, &
      counter), error)
  end subroutine

  subroutine papif_sde_register_counter_cb(handle, event_name, cntr_mode, cntr_type, &
      c_func_ptr, param, error)
    type(c_ptr), intent(in) :: handle, param
    character(len=*), intent(in) :: event_name
    integer(c_int), intent(in) :: cntr_mode, cntr_type
    type(c_funptr), value, intent(in) :: c_func_ptr
    integer, intent(out), optional :: error
    character(kind=c_char, len=len(event_name) + 1), target :: name
    name = terminated(event_name)
    call report(papif_sde_register_counter_cb_F08(handle, c_loc(name), cntr_mode, cntr_type, &
      c_func_ptr, param), error)
  end subroutine

  subroutine papif_sde_unregister_counter(handle, event_name, error)
    type(c_ptr), intent(in) :: handle
    character(len=*), intent(in) :: event_name
    integer, intent(out), optional :: error
    character(kind=c_char, len=len(event_name) + 1), target :: name
    name = terminated(event_name)
    call report(papif_sde_unregister_counter_F08(handle, c_loc(name)), error)
  end subroutine

  subroutine papif_sde_describe_counter(handle, event_name, event_desc, error)
    type(c_ptr), intent(in) :: handle
    character(len=*), intent(in) :: event_name, event_desc
    integer, intent(out), optional :: error
    character(kind=c_char, len=len(event_name) + 1), target :: name
    character(kind=c_char, len=len(event_desc) + 1), target :: text
    name = terminated(event_name)
    text = terminated(event_desc)
    call report(papif_sde_describe_counter_F08(handle, c_loc(name), c_loc(text)), error)
  end subroutine

  subroutine papif_sde_add_counter_to_group(handle, event_name, group_name, group_flags, error)
    type(c_ptr), intent(in) :: handle
    character(len=*), intent(in) :: event_name, group_name
    integer(c_int32_t), intent(in) :: group_flags
    integer, intent(out), optional :: error
    character(kind=c_char, len=len(event_name) + 1), target :: name
    character(kind=c_char, len=len(group_name) + 1), target :: group
    name = terminated(event_name)
    group = terminated(group_name)
    call report(papif_sde_add_counter_to_group_F08(handle, c_loc(name), c_loc(group), &
      group_flags), error)
  end subroutine

  ! cntr_type is the mode. counter_handle is c_loc of the variable that gets it, or c_null_ptr.
  subroutine papif_sde_create_counter(handle, event_name, cntr_type, counter_handle, error)
    type(c_ptr), intent(in) :: handle, counter_handle
    character(len=*), intent(in) :: event_name
    integer(c_int), intent(in) :: cntr_type
    integer, intent(out), optional :: error
    character(kind=c_char, len=len(event_name) + 1), target :: name
    name = terminated(event_name)
    call report(papif_sde_create_counter_F08(handle, c_loc(name), cntr_type, counter_handle), error)
  end subroutine

  subroutine papif_sde_inc_counter(counter_handle, increment, error)
    type(c_ptr), intent(in) :: counter_handle
    integer(c_long_long), intent(in) :: increment
    integer, intent(out), optional :: error
    call report(papif_sde_inc_counter_F08(counter_handle, increment), error)
  end subroutine

  subroutine papif_sde_reset_counter(counter_handle, error)
    type(c_ptr), intent(in) :: counter_handle
    integer, intent(out), optional :: error
    call report(papif_sde_reset_counter_F08(counter_handle), error)
  end subroutine

  ! recorder_handle is c_loc of the variable that gets it, or c_null_ptr.
  subroutine papif_sde_create_recorder(handle, event_name, typesize, cmpr_c_func_ptr, &
      recorder_handle, error)
    type(c_ptr), intent(in) :: handle, recorder_handle
    character(len=*), intent(in) :: event_name
    integer(c_size_t), intent(in) :: typesize
    type(c_funptr), value, intent(in) :: cmpr_c_func_ptr
    integer, intent(out), optional :: error
    character(kind=c_char, len=len(event_name) + 1), target :: name
    name = terminated(event_name)
    call report(papif_sde_create_recorder_F08(handle, c_loc(name), typesize, cmpr_c_func_ptr, &
      recorder_handle), error)
  end subroutine

  subroutine papif_sde_record(recorder_handle, typesize, value_to_rec, error)
    type(c_ptr), intent(in) :: recorder_handle, value_to_rec
    integer(c_size_t), intent(in) :: typesize
    integer, intent(out), optional :: error
    call report(papif_sde_record_F08(recorder_handle, typesize, value_to_rec), error)
  end subroutine

  subroutine papif_sde_reset_recorder(recorder_handle, error)
    type(c_ptr), intent(in) :: recorder_handle
    integer, intent(out), optional :: error
    call report(papif_sde_reset_recorder_F08(recorder_handle), error)
  end subroutine

  subroutine papif_sde_get_counter_handle(handle, event_name, counter_handle, error)
    type(c_ptr), intent(in) :: handle
    character(len=*), intent(in) :: event_name
    type(c_ptr), intent(out) :: counter_handle
    integer, intent(out), optional :: error
    character(kind=c_char, len=len(event_name) + 1), target :: name
    name = terminated(event_name)
    counter_handle = papif_sde_get_counter_handle_F08(handle, c_loc(name))
    call report(merge(PAPI_OK, PAPI_EINVAL, c_associated(counter_handle)), error)
  end subroutine

  ! For a listing hook: a copy of the text as C wants it. It is never freed.
  function F_str_to_C(F_str)
    character(len=*), intent(in) :: F_str
    type(c_ptr) :: F_str_to_C
    character(kind=c_char), pointer :: copy(:)
    allocate (copy(len(F_str) + 1))
    copy = transfer(terminated(F_str), copy)
    F_str_to_C = c_loc(copy)
  end function

  pure function terminated(text)
    character(len=*), intent(in) :: text
    character(kind=c_char, len=len(text) + 1) :: terminated
    terminated = text
    terminated(len_trim(text) + 1:) = c_null_char
  end function

  subroutine report(result, error)
    integer(c_int), intent(in) :: result
    integer, intent(out), optional :: error
    if (present(error)) error = result
  end subroutine

end module
