# The programs of tests/bench/run. No test runs them.

add_executable(bench_calls calls.c)
target_link_libraries(bench_calls PRIVATE papi)

add_executable(bench_mixed mixed.c)
target_link_libraries(bench_mixed PRIVATE papi)

add_executable(bench_regions regions.c)
target_compile_options(bench_regions PRIVATE -fopenmp)
target_link_options(bench_regions PRIVATE -fopenmp)
target_link_libraries(bench_regions PRIVATE papi Threads::Threads)

add_executable(bench_contention contention.c)
target_compile_definitions(bench_contention PRIVATE _GNU_SOURCE)
target_link_libraries(bench_contention PRIVATE papi Threads::Threads)

add_executable(bench_sde sde.c)
target_link_libraries(bench_sde PRIVATE sde papi Threads::Threads)

add_executable(bench_floor floor.c)
target_link_libraries(bench_floor PRIVATE papillon_core_settings)

if(PAPILLON_HAVE_FORTRAN)
    add_executable(bench_fortran calls.f90)
    target_link_libraries(bench_fortran
        PRIVATE papillon_fortran papi papillon_fortran_module papillon_fortran_warnings)
endif()

if(TARGET papi_mpi)
    add_executable(bench_mpi mpi.c)
    target_link_libraries(bench_mpi PRIVATE papi papi_mpi mpi_stand_in)
    set_property(TARGET bench_mpi APPEND PROPERTY INSTALL_RPATH "$ORIGIN")
endif()

add_executable(bench_ceilings ceilings.c)
target_link_libraries(bench_ceilings PRIVATE papi_command_code papi_command_core)
