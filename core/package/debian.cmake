# Makes `cpack` build one Debian package of all that is installed.

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Papillon authors" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "performance counters through the PAPI interface")
string(JOIN "\n" CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "An independent implementation of PAPI for C, Fortran and Java, with its"
    "headers, its utilities and the papi command.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA "${CMAKE_CURRENT_LIST_DIR}/triggers")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
# Whatever the builder's umask is.
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

# It stands in for these packages of Debian's and Ubuntu's. Each version is above that of every
# patch of the release, so that it meets any package's lower bound.
set(replaced libpapi5=5.6 libpapi5.7=5.7 libpapi6.0=6.0 libpapi7.0=7.0 libpapi7.1=7.1
    libpapi7.1t64=7.1 libpapi7.2=7.2 libpapi-dev=7.2 papi-tools=7.2 libsde1=7.2
    libsde1t64=7.2)
list(TRANSFORM replaced REPLACE "=(.+)" " (= \\1.99)" OUTPUT_VARIABLE provided)
list(TRANSFORM replaced REPLACE "=.+" "")
list(JOIN provided ", " CPACK_DEBIAN_PACKAGE_PROVIDES)
list(JOIN replaced ", " CPACK_DEBIAN_PACKAGE_CONFLICTS)
set(CPACK_DEBIAN_PACKAGE_REPLACES "${CPACK_DEBIAN_PACKAGE_CONFLICTS}")
# For the tools that expect libpfm4's headers and library beside PAPI's.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS libpfm4-dev)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, default-jdk-headless, gfortran")

install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" DESTINATION share/doc/papillon RENAME copyright)

include(CPack)
