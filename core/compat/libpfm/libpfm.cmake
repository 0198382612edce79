# Sets PAPILLON_LIBPFM_INSIDE to the libpfm.a that goes into libpapi.a, if there is one that suits,
# and defines the objects that go with either choice.

cmake_path(GET PFM_LIBRARY PARENT_PATH pfm_folder)
cmake_path(GET PFM_INCLUDE_DIR PARENT_PATH pfm_prefix)
find_file(PFM_ARCHIVE libpfm.a PATHS "${pfm_folder}" NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
# Its licence asks that its notice go with every copy.
file(GLOB notices "${pfm_prefix}/share/doc/libpfm*/copyright"
    "${pfm_prefix}/share/doc/libpfm*/COPYING" "${pfm_prefix}/share/licenses/libpfm*/COPYING")
list(POP_FRONT notices notice)
set(PFM_LICENSE "${notice}" CACHE FILEPATH "libpfm4's licence, which its copy in libpapi.a needs")

# Followed by an archive and its copy, this makes libpfm4 use the variables of streams.c.
set(redirect_streams "${CMAKE_OBJCOPY}"
    --redefine-sym stdout=libpfm_stdout --redefine-sym stderr=libpfm_stderr)

# Bindings put libpapi.a into shared objects, so libpfm4's code must suit those too.
function(papillon_try_libpfm_archive suits)
    set(probe "${CMAKE_CURRENT_BINARY_DIR}/libpfm_probe")
    execute_process(COMMAND ${redirect_streams} "${PFM_ARCHIVE}" "${probe}.a" ERROR_QUIET)
    file(WRITE "${probe}.map" "{ local: *; };\n")
    set(sysroot "")
    if(CMAKE_SYSROOT)
        set(sysroot "--sysroot=${CMAKE_SYSROOT}")
    endif()
    execute_process(COMMAND "${CMAKE_C_COMPILER}" ${link_flags} ${sysroot} -shared -fPIC
        -o "${probe}.so" "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/streams.c" -u pfm_initialize
        "${probe}.a" "-Wl,-z,text,--version-script=${probe}.map"
        RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
    file(REMOVE "${probe}.a" "${probe}.map" "${probe}.so")
    string(COMPARE EQUAL "${status}" 0 result)
    set(${suits} ${result} PARENT_SCOPE)
endfunction()

set(PAPILLON_LIBPFM_INSIDE "")
set(instead "libpapi.a will load the shared libpfm4, and so cannot be linked with -static")
if(NOT PFM_ARCHIVE)
    message(STATUS "No libpfm.a: ${instead}")
elseif(NOT EXISTS "${PFM_LICENSE}")
    message(STATUS "No licence of libpfm4 in PFM_LICENSE: ${instead}")
else()
    papillon_try_libpfm_archive(suits)
    if(suits)
        set(PAPILLON_LIBPFM_INSIDE "${PFM_ARCHIVE}")
        install(FILES "${PFM_LICENSE}" DESTINATION share/doc/papillon RENAME LICENSE.libpfm4)
    else()
        message(STATUS "${PFM_ARCHIVE} is not position-independent: ${instead}")
    endif()
endif()

foreach(helper loader streams)
    add_library(papillon_libpfm_${helper} OBJECT "${CMAKE_CURRENT_LIST_DIR}/${helper}.c")
    target_compile_options(papillon_libpfm_${helper} PRIVATE -fvisibility=hidden)
    target_link_libraries(papillon_libpfm_${helper} PRIVATE papillon_core_settings papillon_strict)
endforeach()
target_compile_definitions(papillon_libpfm_loader PRIVATE LIBPFM_FOLDER="${pfm_folder}")
