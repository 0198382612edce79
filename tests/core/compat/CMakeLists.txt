# link_as(<target> <release> <library>) builds the target's client.c for a release, given as its
# hexadecimal PAPI_VER_CURRENT or as "current", and links it with that library's target, if any.
function(link_as target release)
    if(NOT release STREQUAL "current")
        target_compile_definitions(${target} PRIVATE RELEASE=0x${release}0000)
    endif()
    # Even a build for debugging must make tail calls.
    target_compile_options(${target} PRIVATE -O2)
    target_link_libraries(${target} PRIVATE papillon_headers)
    if(ARGN MATCHES "^papi_[0-9]")
        # Given its path, CMake would turn it into -lpapi.
        target_link_libraries(${target}
            PRIVATE "-L${PAPILLON_STAGE}/lib" -l:$<TARGET_FILE_NAME:${ARGN}>)
        target_link_options(${target} PRIVATE LINKER:--allow-shlib-undefined)
        add_dependencies(${target} ${ARGN})
    else()
        target_link_libraries(${target} PRIVATE ${ARGN})
    endif()
endfunction()

function(add_client name)
    add_library(client_${name} MODULE client.c)
    link_as(client_${name} ${ARGN})
    # Its symbol is "client" in the host too.
    target_link_options(client_${name} PRIVATE LINKER:-z,lazy,-Bsymbolic)
    set_target_properties(client_${name} PROPERTIES
        PREFIX "" LIBRARY_OUTPUT_DIRECTORY "${PAPILLON_STAGE}/tests")
    add_dependencies(releases_host client_${name})
endfunction()

add_library(releases_steps OBJECT checks.c host.c)
target_compile_definitions(releases_steps PRIVATE _GNU_SOURCE)
# Its calls through pointers must have their return addresses in the host.
target_compile_options(releases_steps PRIVATE -fno-optimize-sibling-calls)
target_link_libraries(releases_steps
    PUBLIC papillon_headers test_workloads Threads::Threads ${CMAKE_DL_LIBS})

add_executable(releases_host)
target_link_libraries(releases_host PRIVATE releases_steps)
foreach(host "new;current;papi" "old;0600;papi_6_0")
    list(POP_FRONT host age)
    add_executable(releases_host_${age} client.c)
    link_as(releases_host_${age} ${host})
    target_link_libraries(releases_host_${age} PRIVATE releases_steps)
    target_link_options(releases_host_${age} PRIVATE LINKER:-z,now)
    add_dependencies(releases_host releases_host_${age})
endforeach()

# Each is named for its release and, unless that is its own, for what it is linked with.
add_client(5.5_on_5 0505 papi_5_6)
add_client(5.6 0506 papi_5_6)
add_client(5.7_on_5 0507 papi_5_6)
add_client(5.7 0507 papi_5_7)
add_client(6.0 0600 papi_6_0)
add_client(7.0 0700 papi_7_0)
add_client(7.1 0701 papi_7_1)
add_client(7.2 current papi)
add_client(5.4_on_5 0504 papi_5_6)
add_client(5.5_on_7.2 0505 papi)
add_client(7.0_on_7.2 0700 papi)
add_client(6.0_static 0600 papi_static)
add_client(6.0_alone 0600)
add_client(7.0_alone 0700)
add_client(7.2_alone current)

configure_file(releases.sh "${PAPILLON_STAGE}/tests/" COPYONLY)
if(PAPILLON_FOR_VM)
    papillon_add_test(c.releases "sh tests/releases.sh $<BOOL:${PAPILLON_HAVE_FORTRAN}> emulated")
    return()
endif()
papillon_add_test(c.releases sh tests/releases.sh $<BOOL:${PAPILLON_HAVE_FORTRAN}>)

# The archive as it is built where there is no libpfm.a.
papillon_add_archive(papi_loading)
set_target_properties(papi_loading PROPERTIES ARCHIVE_OUTPUT_DIRECTORY "${PAPILLON_STAGE}/tests")
add_library(archive_user OBJECT archive_user.c)
target_link_libraries(archive_user PRIVATE papillon_core_settings)
papillon_add_test(compat.archive "${CMAKE_CURRENT_SOURCE_DIR}/archive.sh" "${PFM_INCLUDE_DIR}"
    "${PFM_LIBRARY}" ${PAPILLON_LIBPFM_INSIDE})
papillon_add_test(compat.header_text "${CMAKE_CURRENT_SOURCE_DIR}/header_text.sh")
