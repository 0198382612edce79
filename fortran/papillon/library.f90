! The functions of libpapi that the module calls. For strings it calls the PAPIf_* entry points,
! which convert them, and passes the lengths that they expect after the other arguments. It
! takes their spelling in capitals, or flang would find them declared twice beside module papi.
module papillon_library
  use, intrinsic :: iso_c_binding, only: c_char, c_double, c_float, c_int, c_int64_t, &
                                         c_null_char, c_ptr, c_size_t
  use papillon_constants, only: PAPI_HUGE_STR_LEN, PAPI_MAX_STR_LEN, PAPI_MIN_STR_LEN, PAPI_OK, &
                                PAPI_VER_CURRENT
  implicit none

  ! papillon_event_t
  type, bind(C) :: c_event
    character(kind=c_char) :: name(PAPI_HUGE_STR_LEN), component(PAPI_MIN_STR_LEN)
    character(kind=c_char) :: unit(PAPI_MIN_STR_LEN)
    integer(c_int) :: scope, is_level, is_real
  end type

  ! papillon_machine_t
  type, bind(C) :: c_machine
    character(kind=c_char) :: cpu(PAPI_MAX_STR_LEN)
    character(kind=c_char), dimension(PAPI_MIN_STR_LEN) :: pmu, cpu_model, preset_table, &
                                                           hypervisor, container
    integer(c_int) :: counters, paranoid, watchdog, user_reads, simulated
  end type

  ! PAPI_option_t as its member granularity sees it, padded to its size and alignment.
  type, bind(C) :: c_granularity_option
    integer(c_int) :: component, set, granularity
    integer(c_int64_t) :: padding(31)
  end type

  ! Each is spelt out: through a shared abstract interface, gfortran 12 drops "value" in some calls.
  interface
    integer(c_int) function PAPI_library_init(version) bind(C, name='PAPI_library_init')
      import
      implicit none
      integer(c_int), value, intent(in) :: version
    end function

    integer(c_int) function PAPI_create_eventset(set) bind(C, name='PAPI_create_eventset')
      import
      implicit none
      integer(c_int), intent(inout) :: set
    end function

    integer(c_int) function papillon_own_eventset(owner, set) bind(C, name='papillon_own_eventset')
      import
      implicit none
      type(c_ptr), value, intent(in) :: owner
      integer(c_int), intent(inout) :: set
    end function

    integer(c_int) function PAPI_destroy_eventset(set) bind(C, name='PAPI_destroy_eventset')
      import
      implicit none
      integer(c_int), intent(inout) :: set
    end function

    integer(c_int) function PAPI_set_opt(option, contents) bind(C, name='PAPI_set_opt')
      import
      implicit none
      integer(c_int), value, intent(in) :: option
      type(c_granularity_option), intent(in) :: contents
    end function

    integer(c_int) function PAPI_cleanup_eventset(set) bind(C, name='PAPI_cleanup_eventset')
      import
      implicit none
      integer(c_int), value, intent(in) :: set
    end function

    integer(c_int) function PAPI_num_events(set) bind(C, name='PAPI_num_events')
      import
      implicit none
      integer(c_int), value, intent(in) :: set
    end function

    integer(c_int) function PAPI_set_multiplex(set) bind(C, name='PAPI_set_multiplex')
      import
      implicit none
      integer(c_int), value, intent(in) :: set
    end function

    integer(c_int) function PAPI_start(set) bind(C, name='PAPI_start')
      import
      implicit none
      integer(c_int), value, intent(in) :: set
    end function

    integer(c_int) function PAPI_reset(set) bind(C, name='PAPI_reset')
      import
      implicit none
      integer(c_int), value, intent(in) :: set
    end function

    integer(c_int) function PAPI_add_event(set, code) bind(C, name='PAPI_add_event')
      import
      implicit none
      integer(c_int), value, intent(in) :: set, code
    end function

    integer(c_int) function PAPI_remove_event(set, code) bind(C, name='PAPI_remove_event')
      import
      implicit none
      integer(c_int), value, intent(in) :: set, code
    end function

    integer(c_int) function PAPI_state(set, state) bind(C, name='PAPI_state')
      import
      implicit none
      integer(c_int), value, intent(in) :: set
      integer(c_int), intent(out) :: state
    end function

    integer(c_int) function PAPI_stop(set, values) bind(C, name='PAPI_stop')
      import
      implicit none
      integer(c_int), value, intent(in) :: set
      integer(c_int64_t), intent(inout) :: values(*)
    end function

    integer(c_int) function PAPI_read(set, values) bind(C, name='PAPI_read')
      import
      implicit none
      integer(c_int), value, intent(in) :: set
      integer(c_int64_t), intent(inout) :: values(*)
    end function

    integer(c_int) function PAPI_accum(set, values) bind(C, name='PAPI_accum')
      import
      implicit none
      integer(c_int), value, intent(in) :: set
      integer(c_int64_t), intent(inout) :: values(*)
    end function

    integer(c_int) function papillon_coverage(set, shares) bind(C, name='papillon_coverage')
      import
      implicit none
      integer(c_int), value, intent(in) :: set
      real(c_double), intent(out) :: shares(*)
    end function

    integer(c_int) function papillon_check_room(set, elements) bind(C, name='papillon_check_room')
      import
      implicit none
      integer(c_int), value, intent(in) :: set
      integer(c_int64_t), value, intent(in) :: elements
    end function

    integer(c_int) function papillon_fail(code, sentence) bind(C, name='papillon_fail')
      import
      implicit none
      integer(c_int), value, intent(in) :: code
      character(kind=c_char), intent(in) :: sentence(*)
    end function

    integer(c_int) function PAPI_query_event(code) bind(C, name='PAPI_query_event')
      import
      implicit none
      integer(c_int), value, intent(in) :: code
    end function

    integer(c_int) function papillon_event_kind(code) bind(C, name='papillon_event_kind')
      import
      implicit none
      integer(c_int), value, intent(in) :: code
    end function

    integer(c_int) function papillon_available_events(codes, room) &
      bind(C, name='papillon_available_events')
      import
      implicit none
      integer(c_int), intent(out) :: codes(*)
      integer(c_int), value, intent(in) :: room
    end function

    integer(c_int) function papillon_describe_event(name, event, bytes) &
      bind(C, name='papillon_describe_event')
      import
      implicit none
      character(kind=c_char), intent(in) :: name(*)
      type(c_event), intent(out) :: event
      integer(c_size_t), value, intent(in) :: bytes
    end function

    integer(c_int) function papillon_get_machine(machine, bytes) &
      bind(C, name='papillon_get_machine')
      import
      implicit none
      type(c_machine), intent(out) :: machine
      integer(c_size_t), value, intent(in) :: bytes
    end function

    integer(c_int) function PAPI_hl_stop() bind(C, name='PAPI_hl_stop')
      import
      implicit none
    end function

    subroutine papif_last_error(sentence, length) bind(C, name='PAPIF_LAST_ERROR')
      import
      implicit none
      character(kind=c_char), intent(out) :: sentence(*)
      integer(c_size_t), value, intent(in) :: length
    end subroutine

    subroutine papif_event_name_to_code(name, code, status, length) &
      bind(C, name='PAPIF_EVENT_NAME_TO_CODE')
      import
      implicit none
      character(kind=c_char), intent(in) :: name(*)
      integer(c_int), intent(out) :: code, status
      integer(c_size_t), value, intent(in) :: length
    end subroutine

    subroutine papif_get_event_info(code, name, description, summary, count, note, flags, status, &
                                    name_length, description_length, summary_length, note_length) &
      bind(C, name='PAPIF_GET_EVENT_INFO')
      import
      implicit none
      integer(c_int), intent(in) :: code
      character(kind=c_char), intent(out) :: name(*), description(*), summary(*), note(*)
      integer(c_int), intent(out) :: count, flags, status
      integer(c_size_t), value, intent(in) :: name_length, description_length
      integer(c_size_t), value, intent(in) :: summary_length, note_length
    end subroutine

    subroutine papif_enum_dev_type(modifier, handle, status) bind(C, name='PAPIF_ENUM_DEV_TYPE')
      import
      implicit none
      integer(c_int), intent(in) :: modifier
      integer(c_int), intent(out) :: handle, status
    end subroutine

    subroutine papif_get_dev_attr(handle, id, attribute, number, text, status, length) &
      bind(C, name='PAPIF_GET_DEV_ATTR')
      import
      implicit none
      integer(c_int), intent(in) :: handle, id, attribute
      integer(c_int), intent(out) :: number, status
      character(kind=c_char), intent(inout) :: text(*)
      integer(c_size_t), value, intent(in) :: length
    end subroutine

    subroutine papif_get_hardware_info(node_cpus, nodes, cpus, vendor, vendor_name, model, &
                                       model_name, revision, mhz, vendor_length, model_length) &
      bind(C, name='PAPIF_GET_HARDWARE_INFO')
      import
      implicit none
      integer(c_int), intent(out) :: node_cpus, nodes, cpus, vendor, model
      character(kind=c_char), intent(out) :: vendor_name(*), model_name(*)
      real(c_float), intent(out) :: revision, mhz
      integer(c_size_t), value, intent(in) :: vendor_length, model_length
    end subroutine

    subroutine papif_hl_region_begin(name, status, length) bind(C, name='PAPIF_HL_REGION_BEGIN')
      import
      implicit none
      character(kind=c_char), intent(in) :: name(*)
      integer(c_int), intent(out) :: status
      integer(c_size_t), value, intent(in) :: length
    end subroutine

    subroutine papif_hl_read(name, status, length) bind(C, name='PAPIF_HL_READ')
      import
      implicit none
      character(kind=c_char), intent(in) :: name(*)
      integer(c_int), intent(out) :: status
      integer(c_size_t), value, intent(in) :: length
    end subroutine

    subroutine papif_hl_region_end(name, status, length) bind(C, name='PAPIF_HL_REGION_END')
      import
      implicit none
      character(kind=c_char), intent(in) :: name(*)
      integer(c_int), intent(out) :: status
      integer(c_size_t), value, intent(in) :: length
    end subroutine
  end interface

contains

  !> Every call that needs the library begins with this.
  integer(c_int) function initialise() result(status)
    status = PAPI_library_init(PAPI_VER_CURRENT)
    if (status == PAPI_VER_CURRENT) status = PAPI_OK
  end function

  integer(c_int) function find_event(name, code) result(status)
    character(*), intent(in) :: name
    integer(c_int), intent(out) :: code

    status = initialise()
    if (status == PAPI_OK) call papif_event_name_to_code(name, code, status, len(name, c_size_t))
  end function

  !> Not a function, because gfortran keeps the length of such a result where all threads share it.
  subroutine copy_text(c_text, text)
    character(kind=c_char), intent(in) :: c_text(:)
    character(:), allocatable, intent(out) :: text
    character(size(c_text)) :: whole

    whole = transfer(c_text, whole)
    text = whole(:index(whole, c_null_char) - 1)
  end subroutine
end module
