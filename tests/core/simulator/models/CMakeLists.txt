# The models alone, without the engine. The test stands in for host.c, to try both of their paths.

set(simulator "${PROJECT_SOURCE_DIR}/core/simulator")
file(GLOB model_sources CONFIGURE_DEPENDS "${simulator}/models/*.c")
list(FILTER model_sources EXCLUDE REGEX "/host\\.c$")
file(GLOB test_sources CONFIGURE_DEPENDS *.c)

add_test_program(sim_models ${test_sources} ${model_sources} "${simulator}/support/kernel.c")
target_include_directories(test_sim_models PRIVATE .. "${PROJECT_SOURCE_DIR}/core")
papillon_add_test(sim.models tests/sim_models)
