# Assembles libpapi.so (target papi) and libpapi.a (papi_static) from the core and from
#   PAPILLON_FORTRAN_OBJECTS   object files or linker scripts that add the Fortran entry points
#   PAPILLON_FORTRAN_TARGETS   the targets that make them
# The core's public functions are renamed, and those of entry/ take their place. A few of these are
# renamed in turn for those of compat/. All is then merged into one object whose other symbols are
# made local, so that not even the archive can clash with a name in the program.

set(exported "PAPI_*" "PAPIF_*" "papif_*" "papillon_*")
list(TRANSFORM exported PREPEND --keep-global-symbol= OUTPUT_VARIABLE keep_exported)
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/libpapi.map"
    CONTENT "{ global: ${exported}; local: *; };\n")

separate_arguments(link_flags UNIX_COMMAND "${CMAKE_C_FLAGS}")
set(combine "${CMAKE_C_COMPILER}" ${link_flags} -r -nostdlib -o)
set(core "${PROJECT_BINARY_DIR}/papi_core.o")
set(current "${PROJECT_BINARY_DIR}/papi_current.o")
set(merged "${PROJECT_BINARY_DIR}/papi.o")
set(renamings "${PROJECT_BINARY_DIR}/renamings.txt")
set(adapted_calls "${PROJECT_BINARY_DIR}/adapted_calls.txt")
add_custom_command(OUTPUT "${merged}"
    COMMAND ${combine} "${core}" "$<TARGET_OBJECTS:papillon_core>"
    COMMAND "${CMAKE_OBJCOPY}" "--redefine-syms=${renamings}" "${core}"
    COMMAND ${combine} "${current}"
        "$<TARGET_OBJECTS:papillon_entry>" "${core}" ${PAPILLON_FORTRAN_OBJECTS}
    COMMAND "${CMAKE_OBJCOPY}" "--redefine-syms=${adapted_calls}" "${current}"
    COMMAND ${combine} "${merged}" -T "${CMAKE_CURRENT_LIST_DIR}/merge.ld"
        "${current}" "$<TARGET_OBJECTS:papillon_compat>"
    COMMAND "${CMAKE_OBJCOPY}" --wildcard ${keep_exported} "${merged}"
    DEPENDS "$<TARGET_OBJECTS:papillon_core>" "$<TARGET_OBJECTS:papillon_entry>"
        "$<TARGET_OBJECTS:papillon_compat>" "${renamings}" "${adapted_calls}"
        ${PAPILLON_FORTRAN_OBJECTS}
    COMMAND_EXPAND_LISTS VERBATIM)
add_custom_target(papillon_merged DEPENDS "${merged}")
add_dependencies(papillon_merged papillon_core papillon_entry ${PAPILLON_FORTRAN_TARGETS})

# papi_objects is the archive without libpfm4, for the jar.
add_library(papi SHARED "${merged}")
add_library(papi_objects STATIC EXCLUDE_FROM_ALL "${merged}")
foreach(library papi papi_objects)
    set_target_properties(${library} PROPERTIES LINKER_LANGUAGE C)
    add_dependencies(${library} papillon_merged)
    target_link_libraries(${library}
        PUBLIC papillon_headers PRIVATE "${PFM_LIBRARY}" Threads::Threads)
endforeach()

# nodelete: threads run our clean-up when they exit, which may be after a dlclose.
# now: lazy binding would run inside the program's counts.
# The longer name is PAPI's, which some makefiles spell out.
set_target_properties(papi PROPERTIES
    VERSION ${PAPILLON_INTERFACE_VERSION}.0.0 SOVERSION ${PAPILLON_INTERFACE_VERSION}
    INSTALL_RPATH "" LIBRARY_OUTPUT_DIRECTORY "${PAPILLON_STAGE}/lib")
target_link_options(papi PRIVATE "LINKER:-z,defs,-z,nodelete,-z,now,-Bsymbolic-functions"
    "LINKER:--version-script=${PROJECT_BINARY_DIR}/libpapi.map")

# papillon_add_archive(<target> [<libpfm.a>]) makes an archive that needs no -lpfm. It holds a
# private copy of that libpfm4, or else loads the shared one.
function(papillon_add_archive target)
    set(object "${CMAKE_CURRENT_BINARY_DIR}/${target}.o")
    set(libpfm "")
    set(prepare "")
    set(helper papillon_libpfm_loader)
    if(ARGN)
        set(libpfm "${CMAKE_CURRENT_BINARY_DIR}/${target}_libpfm.a")
        set(prepare COMMAND ${redirect_streams} "${ARGN}" "${libpfm}")
        set(helper papillon_libpfm_streams)
    endif()
    add_custom_command(OUTPUT "${object}" ${prepare}
        COMMAND ${combine} "${object}" "$<TARGET_OBJECTS:${helper}>" "${merged}" ${libpfm}
        COMMAND "${CMAKE_OBJCOPY}" --wildcard ${keep_exported} "${object}"
        DEPENDS "${merged}" "$<TARGET_OBJECTS:${helper}>" ${ARGN}
        COMMAND_EXPAND_LISTS VERBATIM)
    add_library(${target} STATIC "${object}")
    set_target_properties(${target} PROPERTIES LINKER_LANGUAGE C)
    add_dependencies(${target} papillon_merged ${helper})
    target_link_libraries(${target}
        PUBLIC papillon_headers PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
endfunction()

include("${CMAKE_CURRENT_LIST_DIR}/compat/libpfm/libpfm.cmake")
papillon_add_archive(papi_static ${PAPILLON_LIBPFM_INSIDE})
set_target_properties(papi_static PROPERTIES
    OUTPUT_NAME papi ARCHIVE_OUTPUT_DIRECTORY "${PAPILLON_STAGE}/lib")
install(TARGETS papi papi_static LIBRARY DESTINATION lib ARCHIVE DESTINATION lib)
