# The perf_event source's domains, modifiers and names.

foreach(name domains modifiers)
    add_test_program(perf_${name} ${name}.c)
    papillon_add_test(c.perf.${name} tests/perf_${name})
endforeach()
if(PAPILLON_FOR_VM)
    return()
endif()

set(programs big_little)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    # libpfm4 has only the tables of the architecture that it was built for.
    list(APPEND programs intel_names intel_hybrid)

    add_executable(fake_encode encode.c libpfm_sysfs.c "${FAKE_MACHINE}")
    target_link_libraries(fake_encode PRIVATE test_support fake_core)
    papillon_add_test(perf.intel_codes "${CMAKE_CURRENT_SOURCE_DIR}/intel_codes.sh")
    papillon_add_test(perf.foreign_pmu "${CMAKE_CURRENT_SOURCE_DIR}/foreign_pmu.sh")
endif()
foreach(name IN LISTS programs)
    add_executable(fake_${name} ${name}.c libpfm_sysfs.c "${FAKE_MACHINE}")
    target_link_libraries(fake_${name} PRIVATE test_support fake_core papillon_core_settings)
    papillon_add_test(c.fake.${name} tests/fake_${name})
endforeach()

add_library(sde_hook_inner SHARED sde_hook.c)
target_compile_definitions(sde_hook_inner PRIVATE LIBRARY="Inner")
add_library(sde_hook_outer SHARED sde_hook.c)
target_compile_definitions(sde_hook_outer PRIVATE LIBRARY="Outer")
target_link_libraries(sde_hook_outer PRIVATE sde_hook_inner)
target_link_options(sde_hook_outer PRIVATE LINKER:--no-as-needed)
set_target_properties(sde_hook_inner sde_hook_outer PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY "${PAPILLON_STAGE}/tests" INSTALL_RPATH "$ORIGIN")
papillon_add_test(perf.native_avail "${CMAKE_CURRENT_SOURCE_DIR}/native_avail.sh")
papillon_add_test(perf.sde_option "${CMAKE_CURRENT_SOURCE_DIR}/sde_option.sh")
