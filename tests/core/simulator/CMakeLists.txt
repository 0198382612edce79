# Each test runs its programs through the staged `papi sim`.

include_directories(. "${PROJECT_SOURCE_DIR}/core")
set(sim bin/papi sim --)

# Page faults make no meter here, since the simulator's own are among them.
foreach(meter instructions+branches breakpoints+instructions)
    papillon_add_test(sim.contract.${meter} ${sim} tests/contract ${meter})
endforeach()

papillon_add_test(sim.openmp_pool ${sim} tests/openmp_pool simulator)
papillon_add_test(sim.profile ${sim} tests/profile PAPI_TOT_INS 1000)
papillon_add_test(sim.guard ${sim} tests/guard PAPI_TOT_INS)

file(GLOB answer_sources CONFIGURE_DEPENDS answers/*.c)
add_test_program(sim_answers ${answer_sources})
papillon_add_test(sim.answers bin/papi sim --cache L1D=4K,4,64 --cache L1I=2K,2,64
    --cache L2=24K,4,64 --cache L3=128K,8,64 tests/sim_answers)

foreach(library papi papi_static)
    add_executable(sim_source_${library} source.c)
    target_link_libraries(sim_source_${library} PRIVATE test_support ${library} m)
    papillon_add_test(sim.source.${library} ${sim} tests/sim_source_${library})
endforeach()

add_executable(sim_stack_offset stack_offset.c)
add_executable(sim_unusual unusual.c)
add_library(sim_whole_program MODULE whole_program.c)
target_link_libraries(sim_whole_program PRIVATE papi)
set_target_properties(sim_whole_program PROPERTIES
    PREFIX "" LIBRARY_OUTPUT_DIRECTORY "${PAPILLON_STAGE}/tests")

find_path(MPICH_INCLUDE_DIR mpi.h PATH_SUFFIXES mpich)
find_library(MPICH_LIBRARY mpich)
if(MPICH_INCLUDE_DIR AND MPICH_LIBRARY)
    add_executable(sim_ranks ranks.c)
    target_include_directories(sim_ranks SYSTEM PRIVATE "${MPICH_INCLUDE_DIR}")
    target_link_libraries(sim_ranks PRIVATE papi "${MPICH_LIBRARY}")
endif()

foreach(script launch programs mpi cachegrind clang)
    papillon_add_test(sim.${script} "CC=${CMAKE_C_COMPILER}"
        "${CMAKE_CURRENT_SOURCE_DIR}/${script}.sh")
endforeach()

foreach(folder decoding models library differential)
    add_subdirectory(${folder})
endforeach()
