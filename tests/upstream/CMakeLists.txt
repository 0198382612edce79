# The quick checks of compatibility with PAPI. Its own tests take too long: see ./run.
foreach(name abi styles)
    papillon_add_test(upstream.${name} "${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh")
endforeach()
foreach(packaged "6.0;bullseye;libpapi6.0" "7.0;bookworm;libpapi7.0;libsde1"
    "7.1;trixie;libpapi7.1t64;libsde1t64")
    list(GET packaged 0 release)
    papillon_add_test(upstream.papi_${release} "${CMAKE_CURRENT_SOURCE_DIR}/older.sh"
        $<BOOL:${PAPILLON_HAVE_FORTRAN}> ${packaged})
endforeach()
