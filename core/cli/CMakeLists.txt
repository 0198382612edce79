# The papi command. It holds the core's own objects, so that no other libpapi.so can stand in for
# ours, and so that it shares the library's record of errors. A folder that needs more than its C
# files has a CMakeLists.txt.

find_path(JANSSON_INCLUDE_DIR jansson.h)
find_library(JANSSON_LIBRARY jansson)
if(NOT JANSSON_INCLUDE_DIR OR NOT JANSSON_LIBRARY)
    message(FATAL_ERROR
        "jansson is missing: install libjansson-dev (Debian) or jansson-devel (RPM)")
endif()
add_library(papillon_json INTERFACE)
target_include_directories(papillon_json SYSTEM INTERFACE "${JANSSON_INCLUDE_DIR}")
target_link_libraries(papillon_json INTERFACE "${JANSSON_LIBRARY}")

find_path(DW_INCLUDE_DIR elfutils/libdwelf.h)
find_library(DW_LIBRARY dw)
find_library(ELF_LIBRARY elf)
find_library(Z_LIBRARY z) # which libdw's package brings
if(NOT DW_INCLUDE_DIR OR NOT DW_LIBRARY OR NOT ELF_LIBRARY OR NOT Z_LIBRARY)
    message(FATAL_ERROR "libdw is missing: install libdw-dev (Debian) or elfutils-devel (RPM)")
endif()
# For its demangler. The name without a version comes only with a C++ compiler.
find_library(CXX_RUNTIME_LIBRARY libstdc++.so.6)
if(NOT CXX_RUNTIME_LIBRARY)
    message(FATAL_ERROR "libstdc++ is missing: install libstdc++6 (Debian) or libstdc++ (RPM)")
endif()
add_library(papillon_symbols INTERFACE)
target_include_directories(papillon_symbols SYSTEM INTERFACE "${DW_INCLUDE_DIR}")
target_link_libraries(papillon_symbols INTERFACE
    "${DW_LIBRARY}" "${ELF_LIBRARY}" "${Z_LIBRARY}" "${CXX_RUNTIME_LIBRARY}")

# papi_command_code: all but main. A program links it with papi_command_core, or with a core that a
# test has built. It has libpmc's own sources, since that library holds a copy of the core's.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c ../pmc/*.c)
list(REMOVE_ITEM sources "${CMAKE_CURRENT_SOURCE_DIR}/main.c")
add_library(papi_command_code STATIC ${sources})
target_link_libraries(papi_command_code
    PUBLIC papillon_core_settings
    PRIVATE papillon_simulation papillon_json papillon_symbols papillon_strict Threads::Threads m)

# papi_command_core: the core, merged as in libpapi so that the simulator knows its code, but with
# its internal symbols left global.
set(merged "${CMAKE_CURRENT_BINARY_DIR}/core.o")
set(script "${CMAKE_CURRENT_SOURCE_DIR}/../merge.ld")
separate_arguments(link_flags UNIX_COMMAND "${CMAKE_C_FLAGS}")
add_custom_command(OUTPUT "${merged}"
    COMMAND "${CMAKE_C_COMPILER}" ${link_flags} -r -nostdlib -o "${merged}" -T "${script}"
        "$<TARGET_OBJECTS:papillon_core>"
    DEPENDS papillon_core "$<TARGET_OBJECTS:papillon_core>" "${script}"
    COMMAND_EXPAND_LISTS VERBATIM)
add_library(papi_command_core STATIC "${merged}")
set_target_properties(papi_command_core PROPERTIES LINKER_LANGUAGE C)
target_link_libraries(papi_command_core
    PUBLIC papillon_core_settings PRIVATE "${PFM_LIBRARY}" Threads::Threads)

add_executable(papi_command main.c)
set_target_properties(papi_command PROPERTIES OUTPUT_NAME papi INSTALL_RPATH "")
target_link_libraries(papi_command PRIVATE papi_command_code papi_command_core papillon_strict)
install(TARGETS papi_command RUNTIME DESTINATION bin)

foreach(folder commands/classic commands/output_writer page metrics manual)
    add_subdirectory(${folder})
endforeach()
