! The entry points for devices. A handle is the type's PAPI_DEV_TYPE_ID, since C's is a pointer.
module papif_devices
  use, intrinsic :: iso_c_binding
  use papi, only: PAPI_DEV_ATTR__CPU_CHAR_NAME, PAPI_DEV_ATTR__CUDA_CHAR_DEVICE_NAME, &
                  PAPI_DEV_ATTR__CUDA_ULONG_UID, PAPI_DEV_TYPE_ATTR__CHAR_NAME, &
                  PAPI_DEV_TYPE_ATTR__CHAR_STATUS, PAPI_DEV_TYPE_ATTR__INT_PAPI_ID, &
                  PAPI_DEV_TYPE_ID__MAX_NUM, PAPI_OK
  use papif_strings, only: from_c_pointer
  implicit none
  private
  public :: papif_enum_dev_type, papif_get_dev_attr, papif_get_dev_type_attr

  ! A type keeps its C handle for good, so threads only ever store the same value.
  type(c_ptr), volatile :: c_handles(0:PAPI_DEV_TYPE_ID__MAX_NUM - 1) = c_null_ptr

  interface
    function PAPI_enum_dev_type(modifier, handle) bind(C, name='PAPI_enum_dev_type')
      import
      implicit none
      integer(c_int), value, intent(in) :: modifier
      type(c_ptr), intent(out) :: handle
      integer(c_int) :: PAPI_enum_dev_type
    end function

    function PAPI_get_dev_type_attr(handle, attribute, answer) &
      bind(C, name='PAPI_get_dev_type_attr')
      import
      implicit none
      type(c_ptr), value, intent(in) :: handle, answer
      integer(c_int), value, intent(in) :: attribute
      integer(c_int) :: PAPI_get_dev_type_attr
    end function

    function PAPI_get_dev_attr(handle, id, attribute, answer) bind(C, name='PAPI_get_dev_attr')
      import
      implicit none
      type(c_ptr), value, intent(in) :: handle, answer
      integer(c_int), value, intent(in) :: id, attribute
      integer(c_int) :: PAPI_get_dev_attr
    end function
  end interface

contains

  subroutine papif_enum_dev_type(modifier, handle, status) bind(C, name='papif_enum_dev_type_')
    integer(c_int), intent(in) :: modifier
    integer(c_int), intent(out), target :: handle
    integer(c_int), intent(out) :: status
    type(c_ptr) :: found

    status = PAPI_enum_dev_type(modifier, found)
    if (status /= PAPI_OK) return
    status = PAPI_get_dev_type_attr(found, PAPI_DEV_TYPE_ATTR__INT_PAPI_ID, c_loc(handle))
    if (status == PAPI_OK) c_handles(handle) = found
  end subroutine

  !> NULL for a handle that was never given, which C then refuses.
  function c_handle(handle)
    integer(c_int), intent(in) :: handle
    type(c_ptr) :: c_handle

    c_handle = c_null_ptr
    if (handle >= 0 .and. handle < PAPI_DEV_TYPE_ID__MAX_NUM) c_handle = c_handles(handle)
  end function

  !> In these two, a text leaves the number 0, and a number leaves the string alone.
  subroutine papif_get_dev_type_attr(handle, attribute, number, string, status, string_length) &
    bind(C, name='papif_get_dev_type_attr_')
    integer(c_int), intent(in) :: handle, attribute
    integer(c_int), intent(out), target :: number
    character(kind=c_char), intent(inout) :: string(*)
    integer(c_int), intent(out) :: status
    integer(c_size_t), value, intent(in) :: string_length
    type(c_ptr), target :: text

    number = 0
    if (attribute == PAPI_DEV_TYPE_ATTR__CHAR_NAME .or. &
        attribute == PAPI_DEV_TYPE_ATTR__CHAR_STATUS) then
      status = PAPI_get_dev_type_attr(c_handle(handle), attribute, c_loc(text))
      if (status == PAPI_OK) call from_c_pointer(text, string, string_length)
    else
      status = PAPI_get_dev_type_attr(c_handle(handle), attribute, c_loc(number))
    end if
  end subroutine

  subroutine papif_get_dev_attr(handle, id, attribute, number, string, status, string_length) &
    bind(C, name='papif_get_dev_attr_')
    integer(c_int), intent(in) :: handle, id, attribute
    integer(c_int), intent(out), target :: number
    character(kind=c_char), intent(inout) :: string(*)
    integer(c_int), intent(out) :: status
    integer(c_size_t), value, intent(in) :: string_length
    type(c_ptr), target :: text
    integer(c_long), target :: uid

    number = 0
    if (attribute == PAPI_DEV_ATTR__CPU_CHAR_NAME .or. &
        attribute == PAPI_DEV_ATTR__CUDA_CHAR_DEVICE_NAME) then
      status = PAPI_get_dev_attr(c_handle(handle), id, attribute, c_loc(text))
      if (status == PAPI_OK) call from_c_pointer(text, string, string_length)
    else if (attribute == PAPI_DEV_ATTR__CUDA_ULONG_UID) then
      status = PAPI_get_dev_attr(c_handle(handle), id, attribute, c_loc(uid))
      ! Only its low bits fit.
      if (status == PAPI_OK) number = int(ibits(uid, 0, 31), c_int)
    else
      status = PAPI_get_dev_attr(c_handle(handle), id, attribute, c_loc(number))
    end if
  end subroutine
end module
