# One folder for each of core/.

foreach(folder entry compat api sets events sources regions mpi machine system pmc cli)
    add_subdirectory(${folder})
endforeach()
if(PAPILLON_HAVE_SIMULATOR)
    add_subdirectory(simulator)
endif()

if(PAPILLON_FOR_VM)
    # A boot takes seconds, so each runs the programs of several folders.
    foreach(access 0 1)
        papillon_add_test(c.user_access_${access}
            "tests/hardware exact && tests/emulated_pmu ${access} && tests/stress emulated &&"
            "tests/contract instructions && tests/contract instructions+faults"
            VM --user-access ${access})
    endforeach()
    papillon_add_test(c.interface "tests/errors && tests/names && tests/sets && tests/options &&"
        "tests/signals && tests/handlers && tests/exec && tests/profile PAPI_TOT_CYC 200000 &&"
        "tests/guard PAPI_TOT_INS && OMP_WAIT_POLICY=passive tests/openmp_pool instructions")
    papillon_add_test(c.locked_down
        "tests/locked_down && PAPILLON_USER_READS=0 tests/locked_down && tests/privileged"
        VM --root --paranoid 3 --user-access 1 --cpu cortex-a76)
endif()
