add_test_program(host_kernel kernel.c loopback.c)
if(PAPILLON_FOR_VM)
    return()
endif()
papillon_add_test(c.host tests/host_kernel)

file(GLOB fake_sources CONFIGURE_DEPENDS fake_*.c)
add_executable(fake_host ${fake_sources} "${FAKE_MACHINE}")
target_link_libraries(fake_host PRIVATE test_support fake_core)
papillon_add_test(c.fake.host tests/fake_host)

add_test_program(host_regions regions.c loopback.c)
papillon_add_test(host.commands "${CMAKE_CURRENT_SOURCE_DIR}/commands.sh")

add_test_program(host_plain_region plain_region.c)
papillon_add_test(host.unused "${CMAKE_CURRENT_SOURCE_DIR}/unused.sh")

add_test_program(host_all_together all_together.c loopback.c)
target_link_libraries(test_host_all_together PRIVATE sde)
papillon_add_test(host.all_together "${CMAKE_CURRENT_SOURCE_DIR}/all_together.sh")
if(PAPILLON_HAVE_SIMULATOR)
    papillon_add_test(sim.all_together "${CMAKE_CURRENT_SOURCE_DIR}/all_together.sh" simulated)
endif()
