# papillon_compat: the calls that depend on the caller's release, which go into libpapi.
# papi_MAJOR_MINOR: the thin library with the SONAME of each older release.

add_library(papillon_compat_settings INTERFACE)
target_compile_options(papillon_compat_settings INTERFACE -fvisibility=hidden)
target_compile_definitions(papillon_compat_settings INTERFACE
    HAS_FORTRAN=$<BOOL:${PAPILLON_HAVE_FORTRAN}>)
target_link_libraries(papillon_compat_settings INTERFACE papillon_core_settings papillon_strict)

add_library(papillon_compat OBJECT
    adapters.c call_site.c callers.c components.c facade.c links.c)
target_link_libraries(papillon_compat PRIVATE papillon_compat_settings)
add_dependencies(papillon_merged papillon_compat)

add_custom_target(papillon_older_releases)
set(current_soname libpapi.so.${PAPILLON_INTERFACE_VERSION})
papillon_read_table("${CMAKE_CURRENT_SOURCE_DIR}/releases.txt" rows)
set(releases "")
foreach(row IN LISTS rows ITEMS "${PAPILLON_INTERFACE_VERSION} | ${current_soname}")
    papillon_split_row("${row}" version soname)
    string(REPLACE . _ tag ${version})
    string(REPLACE . , numbers ${version})
    string(APPEND releases "RELEASE(${numbers}, \"${soname}\")\n")
    string(REGEX REPLACE "(.+)\\.(.+)" "\\1 << 24 | \\2 << 16" code ${version})
    math(EXPR code "${code}" OUTPUT_FORMAT HEXADECIMAL)

    set(private "${CMAKE_CURRENT_BINARY_DIR}/private_facade_${tag}.c")
    file(CONFIGURE OUTPUT "${private}" CONTENT "#define PRIVATE_FACADE private_facade_${tag}
#define RELEASE ${code}
#include \"compat/facade.c\"\n")
    target_sources(papillon_compat PRIVATE "${private}")
    if(NOT soname OR soname STREQUAL current_soname)
        continue()
    endif()

    # A module has no link for -lpapi to find. libpapi keeps a pointer into it, so it stays loaded.
    add_library(papi_${tag} MODULE facade.c)
    target_compile_definitions(papi_${tag} PRIVATE RELEASE=${code})
    target_link_libraries(papi_${tag} PRIVATE papillon_compat_settings papi)
    target_link_options(papi_${tag} PRIVATE "LINKER:-soname,${soname},-z,defs,-z,nodelete,-z,now")
    set_target_properties(papi_${tag} PROPERTIES
        PREFIX "" OUTPUT_NAME ${soname} SUFFIX ""
        INSTALL_RPATH "$ORIGIN" LIBRARY_OUTPUT_DIRECTORY "${PAPILLON_STAGE}/lib")
    add_dependencies(papillon_older_releases papi_${tag})
    install(TARGETS papi_${tag} LIBRARY DESTINATION lib)
endforeach()
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/core/generated/releases.inc" CONTENT "${releases}")

# The functions that the facade replaces, in every spelling.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS calls.inc)
file(STRINGS calls.inc calls REGEX "^(C|FORTRAN)_CALL")
set(renamings "")
foreach(call IN LISTS calls)
    if(call MATCHES "^FORTRAN_CALL\\(([a-z_]+), ([A-Z_]+),")
        set(names ${CMAKE_MATCH_1} ${CMAKE_MATCH_1}_ ${CMAKE_MATCH_1}__ ${CMAKE_MATCH_2})
    elseif(call MATCHES "^C_CALL\\([^,]+, ([A-Za-z_]+),")
        set(names ${CMAKE_MATCH_1})
    else()
        message(FATAL_ERROR "calls.inc: a call's names must stand on its first line: ${call}")
    endif()
    foreach(name IN LISTS names)
        string(APPEND renamings "${name} current_${name}\n")
    endforeach()
endforeach()
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/adapted_calls.txt" CONTENT "${renamings}")
