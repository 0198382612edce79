# What lets other builds find the libraries: CMake's targets, here and installed, and pkg-config's.

add_library(Papillon::papi ALIAS papi)
add_library(Papillon::static ALIAS papi_static)
add_library(Papillon::pmc ALIAS pmc)
add_executable(Papillon::command ALIAS papi_command)
if(TARGET papi_mpi)
    add_library(Papillon::mpi ALIAS papi_mpi)
endif()
if(PAPILLON_HAVE_FORTRAN)
    add_library(Papillon::papillon_fortran ALIAS papillon_fortran)
    # papi.mod lies among the headers, and is made before the library.
    add_library(papillon_both_modules INTERFACE)
    target_link_libraries(papillon_both_modules INTERFACE papillon_fortran papi)
    add_library(Papillon::fortran ALIAS papillon_both_modules)
endif()

cmake_path(GET PFM_LIBRARY PARENT_PATH pfm_folder)
# A linker with a sysroot, such as conda's, looks only there for what libpapi needs.
if(NOT CMAKE_CROSSCOMPILING)
    set(find_pfm "-Wl,-rpath-link,${pfm_folder}")
endif()

include(CMakePackageConfigHelpers)
configure_file(PapillonConfig.cmake.in PapillonConfig.cmake @ONLY)
write_basic_package_version_file(PapillonConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES
    "${CMAKE_CURRENT_BINARY_DIR}/PapillonConfig.cmake"
    "${CMAKE_CURRENT_BINARY_DIR}/PapillonConfigVersion.cmake"
    DESTINATION lib/cmake/Papillon)

# Once a static program has some of these, libgfortran calls all, but it does not pull them in.
set(keep_pthread mutex_init mutex_trylock mutex_destroy cond_init cond_wait cond_broadcast
    cond_destroy create join key_delete)
list(TRANSFORM keep_pthread PREPEND ",-u,pthread_")
string(JOIN "" keep_pthread -Wl ${keep_pthread})

set(packages papi)
if(TARGET papi_mpi)
    list(APPEND packages papi-mpi)
endif()
if(PAPILLON_HAVE_FORTRAN)
    list(APPEND packages papillon-fortran)
endif()
foreach(package IN LISTS packages)
    configure_file(${package}.pc.in ${package}.pc @ONLY)
    install(FILES "${CMAKE_CURRENT_BINARY_DIR}/${package}.pc" DESTINATION lib/pkgconfig)
endforeach()
# PAPI's other two names for it.
foreach(version ${PAPILLON_INTERFACE_VERSION} ${PAPILLON_INTERFACE_VERSION}.0.0)
    install(FILES "${CMAKE_CURRENT_BINARY_DIR}/papi.pc" DESTINATION lib/pkgconfig
        RENAME papi-${version}.pc)
endforeach()

install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" "${PROJECT_SOURCE_DIR}/README.md"
    DESTINATION share/doc/papillon)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/docs" DESTINATION share/doc/papillon)

if(PAPILLON_IS_TOP_LEVEL)
    include(debian.cmake)
endif()
