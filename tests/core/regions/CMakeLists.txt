# Each script runs a program with regions, and questions its files with jq.

add_test_program(regions_actor actor.c)
target_compile_options(test_regions_actor PRIVATE -fopenmp)
target_link_options(test_regions_actor PRIVATE -fopenmp)

if(PAPILLON_FOR_VM)
    # The guest has no jq, so this script runs here and boots it.
    add_test(NAME vm.regions COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/emulated.sh"
        WORKING_DIRECTORY "${PAPILLON_STAGE}")
    return()
endif()

function(add_region_test name script)
    papillon_add_test(regions.${name} "${CMAKE_CURRENT_SOURCE_DIR}/${script}.sh" ${ARGN})
endfunction()

add_executable(real_numbers real_numbers.c)
target_link_libraries(real_numbers PRIVATE test_support fake_core papillon_core_settings)
papillon_add_test(c.real_numbers tests/real_numbers)

add_test_program(regions_births births.c)
target_link_libraries(test_regions_births PRIVATE ${CMAKE_DL_LIBS})
foreach(script calls budget events processes threads whole_run files checkpoints upstream)
    add_region_test(${script} ${script})
endforeach()
add_test_program(regions_openmp_c openmp.c)
target_compile_options(test_regions_openmp_c PRIVATE -fopenmp)
target_link_options(test_regions_openmp_c PRIVATE -fopenmp)
add_region_test(openmp.c.gnu openmp c gnu)
add_region_test(openmp.c.llvm openmp c llvm)
if(PAPILLON_HAVE_SIMULATOR)
    add_region_test(simulator simulator)
endif()
if(PAPILLON_HAVE_FORTRAN)
    add_executable(regions_fortran regions.f90)
    target_link_libraries(regions_fortran PRIVATE
        papi_static papillon_fortran_module papillon_fortran_warnings test_workloads)
    # Lazy binding would add to the counts.
    target_link_options(regions_fortran PRIVATE LINKER:-z,now)
    add_region_test(fortran fortran)

    add_executable(regions_openmp_fortran openmp.f90)
    target_link_libraries(regions_openmp_fortran PRIVATE
        papi_static papillon_fortran_module papillon_fortran_warnings test_workloads)
    target_compile_options(regions_openmp_fortran PRIVATE -fopenmp)
    target_link_options(regions_openmp_fortran PRIVATE -fopenmp LINKER:-z,now)
    add_region_test(openmp.fortran.gnu openmp fortran gnu)
    add_region_test(openmp.fortran.llvm openmp fortran llvm)
endif()
if(PAPILLON_HAVE_JAVA)
    add_region_test(java java "${Java_JAVA_EXECUTABLE}")
endif()
