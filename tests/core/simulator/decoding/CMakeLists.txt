# The classification of instructions, which is tested without the engine.

set(decoding "${PROJECT_SOURCE_DIR}/core/simulator/decoding")
file(GLOB decoding_tests CONFIGURE_DEPENDS *.c)
add_test_program(sim_decoding_internals ${decoding_tests}
    "${decoding}/accesses.c" "${decoding}/arithmetic.c")
target_include_directories(test_sim_decoding_internals PRIVATE .. "${PROJECT_SOURCE_DIR}/core")
target_link_libraries(test_sim_decoding_internals PRIVATE papillon_zydis)
papillon_add_test(sim.decoding tests/sim_decoding_internals)
