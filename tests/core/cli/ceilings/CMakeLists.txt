# The ceilings of papi roofline.

foreach(part counts hierarchy measure record store)
    add_executable(ceilings_${part} ${part}.c)
    target_link_libraries(ceilings_${part} PRIVATE test_support papi_command_code papi_command_core)
endforeach()

if(PAPILLON_FOR_VM)
    papillon_add_test(ceilings.counts tests/ceilings_counts VM --cpu a64fx)
else()
    foreach(part hierarchy measure record store)
        papillon_add_test(ceilings.${part} tests/ceilings_${part})
    endforeach()
    if(PAPILLON_HAVE_SIMULATOR)
        papillon_add_test(sim.ceilings bin/papi sim --cache L1D=32K,8,64 -- tests/ceilings_counts)
    endif()
endif()
