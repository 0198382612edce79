# Finds what the simulator is built from, and sets PAPILLON_HAVE_SIMULATOR.

set(PAPILLON_HAVE_SIMULATOR OFF)
if(NOT PAPILLON_SIMULATOR)
    return()
endif()
if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$" OR NOT CMAKE_SIZEOF_VOID_P EQUAL 8)
    message(STATUS "The target is not x86-64: building without `papi sim`")
    return()
endif()

# Debian's `valgrind` is a script that changes the program's environment.
find_program(VALGRIND_LAUNCHER NAMES valgrind.bin valgrind)
get_filename_component(prefix "${VALGRIND_LAUNCHER}/../.." ABSOLUTE)
find_path(VALGRIND_INCLUDE_DIR pub_tool_tooliface.h
    HINTS "${prefix}/include" PATH_SUFFIXES valgrind)
foreach(part coregrind vex gcc-sup)
    find_library(VALGRIND_${part} lib${part}-amd64-linux.a
        HINTS "${prefix}/lib" PATH_SUFFIXES valgrind)
endforeach()
find_file(VALGRIND_PRELOAD vgpreload_core-amd64-linux.so
    HINTS "${prefix}" PATH_SUFFIXES libexec/valgrind lib/valgrind lib64/valgrind)

if(VALGRIND_LAUNCHER AND VALGRIND_INCLUDE_DIR AND VALGRIND_coregrind AND VALGRIND_vex
        AND VALGRIND_PRELOAD)
    set(PAPILLON_HAVE_SIMULATOR ON)
else()
    message(STATUS "No Valgrind with its tool libraries: building without `papi sim`")
endif()
