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
