! The calls that describe the machine, its devices and the program, and counting others.
program machine
  use, intrinsic :: iso_c_binding, only: c_char, c_int, c_intptr_t, c_loc, c_null_char
  use, intrinsic :: iso_fortran_env, only: int64
  use checks
  use fixtures
  use omp_lib, only: omp_get_num_procs
  use papi
  use workloads, only: touch_pages
  implicit none
  integer :: status

  interface
    function getpagesize() bind(C)
      import
      implicit none
      integer(c_int) :: getpagesize
    end function

    function setenv(name, text, overwrites) bind(C)
      import
      implicit none
      character(kind=c_char), intent(in) :: name(*), text(*)
      integer(c_int), value, intent(in) :: overwrites
      integer(c_int) :: setenv
    end function

    function fork() bind(C)
      import
      implicit none
      integer(c_int) :: fork
    end function

    subroutine wait_for_child(status) bind(C, name='wait')
      import
      implicit none
      integer(c_int), intent(out) :: status
    end subroutine

    subroutine exit_at_once(status) bind(C, name='_exit')
      import
      implicit none
      integer(c_int), value, intent(in) :: status
    end subroutine
  end interface

  call initialise()
  call describe_hardware()
  call describe_program()
  call describe_memory()
  call inherit()
  call count_whole_process()

contains

  subroutine describe_hardware()
    integer :: node_cpus, nodes, cpus, vendor, model, handle, number
    character(PAPI_MAX_STR_LEN) :: vendor_name, model_name, string
    character(3) :: short
    real :: revision, mhz

    call PAPIf_get_hardware_info(node_cpus, nodes, cpus, vendor, vendor_name, model, model_name, &
                                 revision, mhz)
    call expect('CPUs', cpus >= omp_get_num_procs() .and. node_cpus >= 1 .and. node_cpus <= cpus)
    call expect('vendor', vendor /= PAPI_VENDOR_UNKNOWN .and. index(vendor_name, achar(0)) == 0)
    call expect_between('MHz', nint(mhz), 200, 10000)
    call PAPIf_get_clockrate(number)
    call expect_equal('clock rate', number, nint(mhz))

    call PAPIf_enum_dev_type(PAPI_DEV_TYPE_ENUM__ALL, handle, status)
    call expect_ok('first type of device', status)
    call PAPIf_get_dev_type_attr(handle, PAPI_DEV_TYPE_ATTR__INT_VENDOR_ID, number, string, status)
    call expect_equal('vendor of the type', number, vendor)
    call PAPIf_get_dev_type_attr(handle, PAPI_DEV_TYPE_ATTR__CHAR_NAME, number, string, status)
    call expect_text('name of the type', string, vendor_name)
    call PAPIf_get_dev_attr(handle, 0, PAPI_DEV_ATTR__CPU_CHAR_NAME, number, short, status)
    call expect_text('cut name of the CPU', short, model_name(1:3))
    call PAPIf_get_dev_attr(handle, 0, PAPI_DEV_ATTR__CPU_UINT_MODEL, number, string, status)
    call expect_equal('model', number, model)
    call PAPIf_get_dev_attr(handle, 0, PAPI_DEV_ATTR__CPU_UINT_NUMA_COUNT, number, string, status)
    call expect_equal('nodes', number, nodes)

    call PAPIf_get_dev_attr(handle, 0, PAPI_DEV_ATTR__CUDA_CHAR_DEVICE_NAME, number, string, status)
    call expect_refusal('attribute of a GPU', status, PAPI_ENOSUPP, 'GPU')
    call PAPIf_get_dev_attr(handle + 1, 0, PAPI_DEV_ATTR__CPU_UINT_MODEL, number, string, status)
    call expect_refusal('handle that was not given', status, PAPI_EINVAL, 'handle')
    call PAPIf_get_dev_type_attr(-7, PAPI_DEV_TYPE_ATTR__INT_COUNT, number, string, status)
    call expect_refusal('negative handle', status, PAPI_EINVAL, 'handle')
    call PAPIf_enum_dev_type(PAPI_DEV_TYPE_ENUM__ALL, handle, status)
    call expect_ok('second type of device', status)
    status = setenv('PAPI_NVML_MAIN'//c_null_char, &
                    'tests/stand_in/libnvidia-ml.so.1'//c_null_char, 1_c_int)
    call PAPIf_get_dev_attr(handle, 1, PAPI_DEV_ATTR__CUDA_CHAR_DEVICE_NAME, number, string, status)
    call expect_text('name of the stand-in for a GPU', string, 'Tesla Old')
    call PAPIf_get_dev_attr(handle, 1, PAPI_DEV_ATTR__CUDA_ULONG_UID, number, string, status)
    call expect_equal('low bits of the hash of "GPU-b"', number, 221321728)
    call PAPIf_enum_dev_type(PAPI_DEV_TYPE_ENUM__ALL, handle, status)
    call expect_equal('end of the types', status, PAPI_EINVAL)
  end subroutine

  subroutine describe_program()
    character(PAPI_HUGE_STR_LEN) :: path, name, command
    integer(int64) :: text(2), data(2), bss(2)
    integer(c_int), target, save :: in_data = 1, in_bss = 0

    call PAPIf_get_exe_info(path, name, text(1), text(2), data(1), data(2), bss(1), bss(2), status)
    call expect_ok('executable', status)
    call get_command_argument(0, command)
    call expect_text('name', name, command(index(command, '/', back=.true.) + 1:))
    call expect('path', path(1:1) == '/' .and. index(path, trim(name)) > 1)
    call expect('text', 0 < text(1) .and. text(1) < text(2) .and. text(2) <= data(1))
    call expect_between('data', transfer(c_loc(in_data), 0_c_intptr_t), data(1), data(2) - 1)
    call expect_between('bss', transfer(c_loc(in_bss), 0_c_intptr_t), bss(1), bss(2) - 1)
    call PAPIf_get_preload(name, status)
    call expect_text('variable that preloads', name, 'LD_PRELOAD')
  end subroutine

  subroutine describe_memory()
    integer, parameter :: kib = 64 * 1024
    integer(int64) :: before(PAPIF_DMEM_MAXVAL), after(PAPIF_DMEM_MAXVAL)
    character(1024), allocatable, volatile :: block(:)

    call PAPIf_get_dmem_info(before, status)
    allocate (block(kib))
    call PAPIf_get_dmem_info(after, status)
    call expect_ok('memory', status)
    after = after - before
    call expect_between('size', after(PAPIF_DMEM_VMSIZE), kib, kib + 1024)
    call expect_between('heap', after(PAPIF_DMEM_HEAP), kib, kib + 1024)
    call expect_equal('page size', before(PAPIF_DMEM_PAGESIZE), getpagesize())
  end subroutine

  integer(int64) function faults_with_child(pages) result(faults)
    integer, intent(in) :: pages
    integer(int64) :: values(1)
    integer(c_int) :: ending
    integer :: set

    set = set_of('page-faults')
    call start(set)
    if (fork() == 0) then
      call touch_pages(pages)
      call exit_at_once(0_c_int)
    end if
    call wait_for_child(ending)
    call counts_at_stop(set, values)
    call discard(set)
    faults = values(1)
  end function

  !> The threads are older than the set, and the child must stay out of it.
  subroutine count_whole_process()
    integer, parameter :: threads = 3, pages = 2000, slack = 200
    integer(int64) :: values(1)
    integer :: set

    !$omp parallel num_threads(threads)
    call touch_pages(1)
    !$omp end parallel
    call PAPIf_set_granularity(PAPI_GRN_PROC, status)
    call expect_ok('set_granularity', status)
    set = set_of('page-faults')
    call start(set)
    !$omp parallel num_threads(threads)
    call touch_pages(pages)
    !$omp end parallel
    call counts_at_stop(set, values)
    call discard(set)
    call expect_between('faults of all threads', values(1), threads*pages, threads*pages + slack)
    call expect_between('faults without the child', faults_with_child(pages), 0, slack)
    call PAPIf_set_granularity(PAPI_GRN_THR, status)
  end subroutine

  !> Forking costs each side some faults of its own.
  subroutine inherit()
    integer, parameter :: pages = 2000, slack = 200

    call PAPIf_set_inherit(PAPI_INHERIT_ALL, status)
    call expect_ok('set_inherit', status)
    call expect_between('faults with the child', faults_with_child(pages), pages, pages + slack)
    call PAPIf_set_inherit(PAPI_INHERIT_NONE, status)
    call expect_between('faults without it', faults_with_child(pages), 0, slack)
  end subroutine
end program
