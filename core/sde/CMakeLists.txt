# libsde.so (target sde) and libsde.a (sde_static), with which a library defines events of its own.
# As in libpapi, the objects are merged and all other symbols made local.

set(headers ../include/sde_lib.h ../include/sde_lib.hpp)
if(PAPILLON_HAVE_FORTRAN)
    list(APPEND headers ../../fortran/sde_F.F90)
endif()
foreach(header IN LISTS headers)
    configure_file(${header} "${PAPILLON_STAGE}/include/" COPYONLY)
endforeach()
install(FILES ${headers} DESTINATION include)

file(GLOB sources CONFIGURE_DEPENDS *.c)
foreach(name objects pinning text)
    list(APPEND sources ../system/${name}.c)
endforeach()
add_library(sde_objects OBJECT ${sources})
set_target_properties(sde_objects PROPERTIES C_VISIBILITY_PRESET hidden)
target_link_libraries(sde_objects PRIVATE papillon_core_settings papillon_strict)

separate_arguments(link_flags UNIX_COMMAND "${CMAKE_C_FLAGS}")
set(merged "${CMAKE_CURRENT_BINARY_DIR}/sde.o")
add_custom_command(OUTPUT "${merged}"
    COMMAND "${CMAKE_C_COMPILER}" ${link_flags} -r -nostdlib -o "${merged}"
        "$<TARGET_OBJECTS:sde_objects>"
    COMMAND "${CMAKE_OBJCOPY}" --wildcard "--keep-global-symbol=papi_sde_*"
        "--keep-global-symbol=_sde_*" "${merged}"
    DEPENDS "$<TARGET_OBJECTS:sde_objects>"
    COMMAND_EXPAND_LISTS VERBATIM)
add_custom_target(sde_merged DEPENDS "${merged}")
add_dependencies(sde_merged sde_objects)

add_library(sde SHARED "${merged}")
add_library(sde_static STATIC "${merged}")
set_target_properties(sde sde_static PROPERTIES
    OUTPUT_NAME sde
    LINKER_LANGUAGE C
    LIBRARY_OUTPUT_DIRECTORY "${PAPILLON_STAGE}/lib"
    ARCHIVE_OUTPUT_DIRECTORY "${PAPILLON_STAGE}/lib")
foreach(library sde sde_static)
    add_dependencies(${library} sde_merged)
    target_link_libraries(${library} PUBLIC papillon_headers PRIVATE Threads::Threads)
endforeach()

# Debian's programs ask for libsde.so.1, and those of PAPI's own build for the link libsde.so.
# nodelete: libpapi points into it. now: lazy binding would run inside the program's counts.
set(sde_version 1.0)
set_target_properties(sde PROPERTIES VERSION ${sde_version} SOVERSION 1 INSTALL_RPATH "")
target_link_options(sde PRIVATE "LINKER:-z,defs,-z,nodelete,-z,now")
install(TARGETS sde sde_static LIBRARY DESTINATION lib ARCHIVE DESTINATION lib)

configure_file(sde.pc.in sde.pc @ONLY)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/sde.pc" DESTINATION lib/pkgconfig)
