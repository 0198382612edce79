find_library(CMOCKA_LIBRARY cmocka REQUIRED)

# The tests of all three languages share these two, which link neither the product nor cmocka.
add_library(test_probe STATIC probe.c)
target_compile_definitions(test_probe PRIVATE
    BUILD_HAS_SIMULATOR=$<BOOL:${PAPILLON_HAVE_SIMULATOR}>)
add_library(test_workloads STATIC workloads.c)
foreach(library test_probe test_workloads)
    target_include_directories(${library} PUBLIC ..)
    target_compile_definitions(${library} PRIVATE _GNU_SOURCE)
endforeach()

# Scripts link it into programs that they build.
set_target_properties(test_workloads PROPERTIES ARCHIVE_OUTPUT_DIRECTORY "${PAPILLON_STAGE}/tests")

add_executable(probe probe_main.c)
target_link_libraries(probe PRIVATE test_probe)

add_library(test_support OBJECT seccomp.c testing.c)
target_compile_definitions(test_support PUBLIC _GNU_SOURCE)
target_compile_options(test_support PUBLIC -Wno-unused-parameter)
target_link_libraries(test_support
    PUBLIC test_probe test_workloads papillon_headers "${CMOCKA_LIBRARY}" Threads::Threads)
# Lazy binding would add to the counts.
target_link_options(test_support PUBLIC LINKER:-z,now)

# add_test_program(<name> <source>...) builds tests/<name> in the stage folder.
function(add_test_program name)
    add_executable(test_${name} ${ARGN})
    set_target_properties(test_${name} PROPERTIES OUTPUT_NAME ${name})
    target_link_libraries(test_${name} PRIVATE test_support papi)
endfunction()

configure_file(checks.sh "${PAPILLON_STAGE}/tests/" COPYONLY)

set(FAKE_MACHINE "${CMAKE_CURRENT_SOURCE_DIR}/fake/fake_machine.c" PARENT_SCOPE)
if(NOT PAPILLON_FOR_VM)
    add_subdirectory(fake)
    papillon_add_test(support "${CMAKE_CURRENT_SOURCE_DIR}/self_check.sh")
endif()
