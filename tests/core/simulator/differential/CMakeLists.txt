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

foreach(subject changing_code faults floating_point full_cache odd_mappings processes
        rare_addressing signals surroundings threads trampolines)
    add_program(${subject} SOURCES behaviour/${subject}.c LINK differential_cases)
    add_script_test(${subject} behaviour ${subject})
endforeach()
target_compile_options(differential_floating_point PRIVATE -frounding-math)
target_link_options(differential_trampolines PRIVATE LINKER:-z,execstack)
target_link_options(differential_surroundings PRIVATE -pie)
add_script_test(unwinding unwinding)

foreach(answer 1 2)
    add_program(answer_${answer} MODULE SOURCES behaviour/answer.c OPTIONS -DANSWER=${answer})
endforeach()
# Two libraries of one name, the second for LD_LIBRARY_PATH to choose.
foreach(answer 3 4)
    add_library(differential_answer_${answer} SHARED behaviour/answer.c)
    target_compile_definitions(differential_answer_${answer} PRIVATE ANSWER=${answer})
    set_target_properties(differential_answer_${answer} PROPERTIES OUTPUT_NAME answer)
    add_dependencies(differential differential_answer_${answer})
endforeach()
set_target_properties(differential_answer_4 PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/other")
add_program(linked SOURCES behaviour/linked.c LINK differential_answer_3 -Wl,--enable-new-dtags)
set_target_properties(differential_linked PROPERTIES INSTALL_RPATH "$ORIGIN")

add_program(large_data SOURCES behaviour/surroundings.c
    OPTIONS -DHAS_LARGE_DATA LINK differential_cases -no-pie)
add_script_test(large_data behaviour large_data)

include(CheckLinkerFlag)
check_linker_flag(C -static-pie PAPILLON_LINKS_STATICALLY)
foreach(linking static static-pie)
    if(PAPILLON_LINKS_STATICALLY)
        add_program(${linking} SOURCES behaviour/surroundings.c behaviour/cases.c
            OPTIONS -DIS_STATIC LINK -${linking} Threads::Threads)
    endif()
    add_script_test(${linking} static ${linking})
endforeach()

add_program(generate SOURCES sequences/generate.c sequences/patterns.c)
add_library(differential_sequences STATIC sequences/run.c sequences/views.c)
add_dependencies(differential differential_sequences)
add_script_test(sequences.quiet sequences quiet 300)
add_script_test(sequences.faults sequences faults 300)
add_script_test(sequences.timer sequences timer 48)

add_program(stepper SOURCES stepping/stepper.c LINK papillon_zydis)
add_library(differential_work OBJECT stepping/work.c)
target_compile_options(differential_work PRIVATE
    -O3 -fno-builtin-memmove -fno-math-errno -fno-stack-protector)
set(freestanding SOURCES stepping/freestanding.c OPTIONS -fno-stack-protector
    LINK differential_work -nostdlib)
add_program(freestanding ${freestanding} -static)
add_program(freestanding_pie ${freestanding} -static-pie)
set(marked SOURCES stepping/marked.c OPTIONS -fno-builtin LINK differential_work m -Wl,-z,now)
add_program(marked ${marked} -no-pie)
add_program(marked_pie ${marked} -pie)
add_script_test(stepping stepping)

add_program(refused SOURCES behaviour/refused.c LINK differential_cases)
add_script_test(refusals refusals)

foreach(application java numpy gcc openblas openmp go)
    add_script_test(${application} applications ${application})
endforeach()
