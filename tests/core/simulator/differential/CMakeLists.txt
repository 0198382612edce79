# Each test compares the simulator with something that owes nothing to it: the plain run,
# single-stepping or arithmetic.

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PAPILLON_STAGE}/tests/differential")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
set(CMAKE_SHARED_MODULE_PREFIX "")
set(CMAKE_INSTALL_RPATH "")
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH OFF)
# The programs are the engine's input. Sanitizers would take over their faults and their memory.
set(CMAKE_C_FLAGS "")
set(CMAKE_EXE_LINKER_FLAGS "")
add_compile_definitions(_GNU_SOURCE)
add_compile_options(-O1 -Wno-unused-parameter)

add_custom_target(differential)

# add_program(<name> [MODULE] SOURCES <file>... [OPTIONS <option>...] [LINK <library or option>...])
function(add_program name)
    cmake_parse_arguments(PARSE_ARGV 1 program MODULE "" "SOURCES;OPTIONS;LINK")
    if(program_MODULE)
        add_library(differential_${name} MODULE ${program_SOURCES})
    else()
        add_executable(differential_${name} ${program_SOURCES})
    endif()
    set_target_properties(differential_${name} PROPERTIES OUTPUT_NAME ${name})
    target_compile_options(differential_${name} PRIVATE ${program_OPTIONS})
    target_link_libraries(differential_${name} PRIVATE ${program_LINK})
    add_dependencies(differential differential_${name})
endfunction()

function(add_script_test name script)
    papillon_add_test(sim.differential.${name} "CC=${CMAKE_C_COMPILER}"
        "${CMAKE_CURRENT_SOURCE_DIR}/${script}.sh" ${ARGN})
endfunction()

add_program(overflowing MODULE SOURCES overflowing.c LINK papi)
set_target_properties(differential_overflowing PROPERTIES
    INSTALL_RPATH "$ORIGIN/../../lib" INSTALL_RPATH_USE_LINK_PATH ON)

add_library(differential_cases STATIC behaviour/cases.c)
target_link_libraries(differential_cases PUBLIC Threads::Threads ${CMAKE_DL_LIBS} m)

foreach(subject floating_point faults signals)
    add_program(${subject} SOURCES behaviour/${subject}.c LINK differential_cases)
    add_script_test(${subject} behaviour ${subject})
endforeach()
target_compile_options(differential_floating_point PRIVATE -frounding-math)
