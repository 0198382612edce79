set(optional_files "")
if(PAPILLON_HAVE_FORTRAN)
    list(APPEND optional_files
        include/papi.mod include/papi.f90 include/fpapi.h include/f77papi.h include/f90papi.h)
endif()
if(PAPILLON_HAVE_JAVA)
    list(APPEND optional_files share/java/papi.jar)
endif()
if(PAPILLON_HAVE_SIMULATOR)
    list(APPEND optional_files libexec/papillon/COPYING libexec/papillon/NOTICE)
endif()
papillon_add_test(install.everything
    "${CMAKE_CURRENT_SOURCE_DIR}/installed.sh" "${PROJECT_BINARY_DIR}" ${optional_files})
papillon_add_test(install.without_optional_tools
    "${CMAKE_CURRENT_SOURCE_DIR}/without_optional_tools.sh")
