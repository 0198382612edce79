# papi mem. On the emulated machine, it shares a boot with the PMC interface.

foreach(part kernels placement steps)
    add_executable(mem_${part} mem_${part}.c)
    target_link_libraries(mem_${part} PRIVATE test_support papi_command_code papi_command_core)
endforeach()
configure_file(mem_smoke.sh "${PAPILLON_STAGE}/tests/" COPYONLY)

if(NOT PAPILLON_FOR_VM)
    papillon_add_test(mem.kernels tests/mem_kernels)
    papillon_add_test(mem.placement tests/mem_placement)
    papillon_add_test(mem.steps tests/mem_steps)
    papillon_add_test(mem.smoke tests/mem_smoke.sh)
    papillon_add_test(mem.command "${CMAKE_CURRENT_SOURCE_DIR}/mem_command.sh")
endif()
