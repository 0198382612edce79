# Count.java needs no build: java runs its source.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PAPILLON_STAGE}/examples")

add_executable(count_c count.c)
target_link_libraries(count_c PRIVATE papi papillon_strict)

add_executable(kernels kernels.c)
target_compile_options(kernels PRIVATE -O3 -g)
target_link_libraries(kernels PRIVATE papillon_strict)

add_executable(solver_events solver_events.c)
target_link_libraries(solver_events PRIVATE sde papi papillon_strict)

if(PAPILLON_HAVE_FORTRAN)
    add_executable(count_fortran count.f90)
    target_link_libraries(count_fortran PRIVATE papillon_fortran papillon_fortran_warnings)
    add_executable(count_classic count_classic.f90)
    target_link_libraries(count_classic
        PRIVATE papi papillon_fortran_module papillon_fortran_warnings)
    target_link_options(count_classic PRIVATE LINKER:-z,now)
endif()

if(PAPILLON_HAVE_FORTRAN AND NOT CMAKE_CROSSCOMPILING)
    find_package(MPI QUIET COMPONENTS Fortran)
    find_package(OpenMP QUIET COMPONENTS Fortran)
endif()
if(MPI_Fortran_HAVE_F08_MODULE AND OpenMP_Fortran_FOUND)
    add_executable(triangle triangle.f90)
    target_link_libraries(triangle PRIVATE papi papillon_fortran_module papillon_fortran_warnings
        MPI::MPI_Fortran OpenMP::OpenMP_Fortran)
endif()
