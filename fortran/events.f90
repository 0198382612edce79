! The entry points that describe an event in strings.
module papif_events
  use, intrinsic :: iso_c_binding
  use papi, only: PAPI_2MAX_STR_LEN, PAPI_DERIVED, PAPI_EBUF, PAPI_HUGE_STR_LEN, &
                  PAPI_MAX_COMP_QUALS, PAPI_MAX_INFO_TERMS, PAPI_MIN_STR_LEN, PAPI_OK
  use papif_refusal, only: refuse
  use papif_strings, only: c_length, from_c, passed_length
  implicit none
  private
  public :: papif_event_code_to_name, papif_get_event_info

  ! PAPI_event_info_t
  type, bind(C) :: event_info
    integer(c_int) :: event_code
    character(kind=c_char) :: symbol(PAPI_HUGE_STR_LEN)
    character(kind=c_char) :: short_descr(PAPI_MIN_STR_LEN)
    character(kind=c_char) :: long_descr(PAPI_HUGE_STR_LEN)
    integer(c_int) :: component_index
    character(kind=c_char) :: units(PAPI_MIN_STR_LEN)
    integer(c_int) :: location, data_type, value_type, timescope, update_type, update_freq
    integer(c_int) :: count, event_type
    character(kind=c_char) :: derived(PAPI_MIN_STR_LEN)
    character(kind=c_char) :: postfix(PAPI_2MAX_STR_LEN)
    integer(c_int) :: code(PAPI_MAX_INFO_TERMS)
    character(kind=c_char) :: name(PAPI_2MAX_STR_LEN, PAPI_MAX_INFO_TERMS)
    character(kind=c_char) :: note(PAPI_HUGE_STR_LEN)
    integer(c_int) :: num_quals
    character(kind=c_char) :: quals(PAPI_HUGE_STR_LEN, PAPI_MAX_COMP_QUALS)
    character(kind=c_char) :: quals_descrs(PAPI_HUGE_STR_LEN, PAPI_MAX_COMP_QUALS)
  end type

  interface
    function PAPI_get_event_info(code, info) bind(C, name='PAPI_get_event_info')
      import
      implicit none
      integer(c_int), value, intent(in) :: code
      type(event_info), intent(out) :: info
      integer(c_int) :: PAPI_get_event_info
    end function
  end interface

contains

  !> Asks for the event's information, which holds even a name too long for the C call.
  subroutine papif_event_code_to_name(code, name, status, name_length) &
    bind(C, name='papif_event_code_to_name_')
    integer(c_int), intent(in) :: code
    character(kind=c_char), intent(out) :: name(*)
    integer(c_int), intent(out) :: status
    integer(c_size_t), value, intent(in) :: name_length
    type(event_info) :: info

    status = PAPI_get_event_info(code, info)
    if (status /= PAPI_OK) return
    if (c_length(info%symbol) <= passed_length(name_length)) then
      call from_c(info%symbol, name, name_length)
    else
      call from_c(c_null_char, name, name_length)
      status = refuse(PAPI_EBUF, 'The name of the event does not fit in the string: '// &
                      'one of PAPI_HUGE_STR_LEN characters holds any name.'//c_null_char)
    end if
  end subroutine

  !> Cuts each text to its string, because existing programs pass short ones and expect success.
  subroutine papif_get_event_info(code, symbol, description, summary, count, note, flags, status, &
                                  symbol_length, description_length, summary_length, note_length) &
    bind(C, name='papif_get_event_info_')
    integer(c_int), intent(in) :: code
    character(kind=c_char), intent(out) :: symbol(*), description(*), summary(*), note(*)
    integer(c_int), intent(out) :: count, flags, status
    integer(c_size_t), value, intent(in) :: symbol_length, description_length
    integer(c_size_t), value, intent(in) :: summary_length, note_length
    type(event_info) :: info

    status = PAPI_get_event_info(code, info)
    if (status /= PAPI_OK) return
    call from_c(info%symbol, symbol, symbol_length)
    call from_c(info%long_descr, description, description_length)
    call from_c(info%short_descr, summary, summary_length)
    call from_c(info%note, note, note_length)
    count = info%count
    flags = merge(PAPI_DERIVED, 0_c_int, info%count > 1)
  end subroutine
end module
