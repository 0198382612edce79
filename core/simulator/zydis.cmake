# Finds the decoder that the simulator is built on, and sets PAPILLON_HAVE_SIMULATOR.

set(PAPILLON_HAVE_SIMULATOR OFF)
if(NOT PAPILLON_SIMULATOR)
    return()
endif()
if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$" OR NOT CMAKE_SIZEOF_VOID_P EQUAL 8)
    message(STATUS "The target is not x86-64: building without `papi sim`")
    return()
endif()

# Zydis 3 lacks this header. Zydis 5 decodes APX, whose instructions the translator does not know.
find_path(ZYDIS_INCLUDE_DIR Zydis/Disassembler.h)
find_library(ZYDIS_LIBRARY Zydis)
set(is_version_4 "")
if(ZYDIS_INCLUDE_DIR)
    file(STRINGS "${ZYDIS_INCLUDE_DIR}/Zydis/Zydis.h" is_version_4 REGEX "ZYDIS_VERSION .*0x0004")
endif()
if(NOT is_version_4 OR NOT ZYDIS_LIBRARY)
    message(STATUS "No Zydis 4: building without `papi sim`")
    return()
endif()

set(PAPILLON_HAVE_SIMULATOR ON)
enable_language(ASM)
add_library(papillon_zydis UNKNOWN IMPORTED)
set_target_properties(papillon_zydis PROPERTIES
    IMPORTED_LOCATION "${ZYDIS_LIBRARY}"
    INTERFACE_INCLUDE_DIRECTORIES "${ZYDIS_INCLUDE_DIR}")
