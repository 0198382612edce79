# papillon_headers: the public headers. papillon_core: the objects behind them.

find_path(PFM_INCLUDE_DIR perfmon/pfmlib.h)
find_library(PFM_LIBRARY pfm)
if(NOT PFM_INCLUDE_DIR OR NOT PFM_LIBRARY)
    message(FATAL_ERROR "libpfm4 is missing: install libpfm4-dev (Debian) or libpfm-devel (RPM)")
endif()
# Every release of libpfm4 calls itself 4.0, so a PMU that came with 4.11 tells its age.
file(STRINGS "${PFM_INCLUDE_DIR}/perfmon/pfmlib.h" is_recent REGEX "PFM_PMU_INTEL_ICL,")
if(NOT is_recent)
    message(FATAL_ERROR "The libpfm4 in ${PFM_INCLUDE_DIR} is older than 4.11. Install a later "
        "one, and name its prefix in CMAKE_PREFIX_PATH in a fresh build folder.")
endif()

include(tables/generate_c.cmake)
papillon_generate_constants_header("${PAPILLON_STAGE}/include/papillon/constants.h")
papillon_generate_presets_header("${PAPILLON_STAGE}/include/papiStdEventDefs.h")
papillon_generate_error_rows("${CMAKE_CURRENT_BINARY_DIR}/generated/errors.inc")
papillon_generate_preset_rows("${CMAKE_CURRENT_BINARY_DIR}/generated/presets.inc")
include(tables/generate_cpus.cmake)
foreach(header papillon.h papillon/types.h papi_components_config_event_defs.h)
    configure_file(include/${header} "${PAPILLON_STAGE}/include/${header}" COPYONLY)
endforeach()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS include/papi.h)
papillon_generate_main_header(include/papi.h "${PAPILLON_STAGE}/include")
set(headers papi.h papillon.h papiStdEventDefs.h papi_components_config_event_defs.h)
list(TRANSFORM headers PREPEND "${PAPILLON_STAGE}/include/")
install(FILES ${headers} DESTINATION include)
install(DIRECTORY "${PAPILLON_STAGE}/include/papillon" DESTINATION include)

add_library(papillon_headers INTERFACE)
target_include_directories(papillon_headers INTERFACE "${PAPILLON_STAGE}/include")

# The warnings that the product's own C must pass, beyond those that its tests do.
add_library(papillon_strict INTERFACE)
target_compile_options(papillon_strict INTERFACE
    -Wconversion -Wmissing-prototypes -Wformat=2 -Wwrite-strings -Wundef -Wvla)
target_compile_definitions(papillon_strict INTERFACE _GNU_SOURCE)

# What it takes to compile the core's sources; the tests build them again on a fake kernel.
add_library(papillon_core_settings INTERFACE)
target_include_directories(papillon_core_settings INTERFACE
    "${CMAKE_CURRENT_SOURCE_DIR}" "${CMAKE_CURRENT_BINARY_DIR}" "${PFM_INCLUDE_DIR}")
target_compile_definitions(papillon_core_settings INTERFACE
    _GNU_SOURCE PAPILLON_VERSION="${PROJECT_VERSION}")
target_link_libraries(papillon_core_settings INTERFACE papillon_headers)
if(PAPILLON_HAVE_SIMULATOR)
    add_subdirectory(simulator)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS api/*.c regions/*.c machine/*.c sets/*.c events/*.c sources/*.c system/*.c)
list(FILTER sources EXCLUDE REGEX "/sources/sim/launch/[^/]*$")
add_subdirectory(sources/sim/launch)
add_library(papillon_core OBJECT ${sources})
# Saves a jump in each of the four calls to the C library that a region makes.
set_source_files_properties(regions/calls.c PROPERTIES COMPILE_OPTIONS -fno-plt)
set_target_properties(papillon_core PROPERTIES C_VISIBILITY_PRESET hidden)
target_link_libraries(papillon_core
    PUBLIC papillon_headers "${PFM_LIBRARY}" Threads::Threads
    PRIVATE papillon_core_settings papillon_strict)

add_subdirectory(entry)
