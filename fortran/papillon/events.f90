! Which events there are, and what they mean.
module papillon_events
  use, intrinsic :: iso_c_binding, only: c_int, c_null_char, c_size_t, c_sizeof
  use papillon_constants, only: PAPI_HUGE_STR_LEN, PAPI_OK, PAPILLON_KIND_MODELLED, &
                                PAPILLON_KIND_SIMULATED
  use papillon_errors, only: report_or_stop
  use papillon_library
  implicit none
  private
  public :: can_count, describe_event, describe_named, list_events

  type, public :: event_info
    character(:), allocatable :: name, description, component
    !> Such as 'ns' or 'bytes'. It is empty for a plain count.
    character(:), allocatable :: unit
    !> Under papi sim it is 'simulated' or 'modelled'. It is blank for an event that is measured.
    character(16) :: label = ''
    !> Whether the event tells how much there is now, rather than a running total.
    logical :: is_level = .false.
    !> Whether its element in an array of counts holds the bits of a real(real64).
    logical :: is_real = .false.
  end type

contains

  !> Whether the event exists, and this machine gives it a counter.
  logical function can_count(name)
    character(*), intent(in) :: name
    integer(c_int) :: code

    can_count = find_event(name, code) == PAPI_OK
    if (can_count) can_count = PAPI_query_event(code) == PAPI_OK
  end function

  !> The event need not be one that this machine can count.
  subroutine describe_event(name, event, stat, errmsg)
    character(*), intent(in) :: name
    type(event_info), intent(out) :: event
    class(*), intent(inout), optional :: stat
    character(*), intent(inout), optional :: errmsg

    call report_or_stop(describe_named(name, event), stat, errmsg)
  end subroutine

  !> Gives every event that can be counted here. It tries each, so it may take a second.
  subroutine list_events(events, stat, errmsg)
    type(event_info), allocatable, intent(out) :: events(:)
    class(*), intent(inout), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int), allocatable :: codes(:)
    integer(c_int) :: status, i

    status = find_available(codes)
    allocate (events(size(codes)))
    do i = 1, size(codes, kind=c_int)
      if (status == PAPI_OK) status = describe_code(codes(i), events(i))
    end do
    call report_or_stop(status, stat, errmsg)
  end subroutine

  !> On failure there are no codes.
  integer(c_int) function find_available(codes) result(status)
    integer(c_int), allocatable, intent(out) :: codes(:)
    integer(c_int), allocatable :: room(:)
    integer(c_int) :: found

    allocate (codes(0))
    status = initialise()
    if (status /= PAPI_OK) return
    found = 4096
    do
      allocate (room(found))
      found = papillon_available_events(room, size(room, kind=c_int))
      if (found <= size(room)) exit
      deallocate (room)
    end do
    status = min(found, PAPI_OK)
    codes = room(:found)
  end function

  !> The name stays as the program spelt it.
  integer(c_int) function describe_named(name, event) result(status)
    character(*), intent(in) :: name
    type(event_info), intent(out) :: event
    integer(c_int) :: code

    status = find_event(name, code)
    if (status == PAPI_OK) status = describe_code(code, event)
    event%name = trim(adjustl(name))
  end function

  integer(c_int) function describe_code(code, event) result(status)
    integer(c_int), intent(in) :: code
    type(event_info), intent(out) :: event
    integer(c_size_t), parameter :: length = PAPI_HUGE_STR_LEN
    character(length) :: name, description, summary, note
    integer(c_int) :: count, flags
    type(c_event) :: meaning

    call papif_get_event_info(code, name, description, summary, count, note, flags, status, &
                              length, length, length, length)
    if (status /= PAPI_OK) return
    status = papillon_describe_event(trim(name)//c_null_char, meaning, c_sizeof(meaning))
    if (status /= PAPI_OK) return
    event%name = trim(name)
    event%description = trim(description)
    call copy_text(meaning%component, event%component)
    call copy_text(meaning%unit, event%unit)
    event%is_level = meaning%is_level /= 0
    event%is_real = meaning%is_real /= 0
    select case (papillon_event_kind(code))
    case (PAPILLON_KIND_SIMULATED)
      event%label = 'simulated'
    case (PAPILLON_KIND_MODELLED)
      event%label = 'modelled'
    end select
  end function
end module
