# The library and the command, as they work under the simulator.

include_directories("${PROJECT_SOURCE_DIR}/core")

foreach(name names program_calls old_protocol)
    add_test_program(sim_${name} ${name}.c)
    papillon_add_test(sim.${name} bin/papi sim -- tests/sim_${name})
endforeach()

add_test_program(sim_initialiser initialiser.c)
foreach(script initialisation traffic shared_cache)
    papillon_add_test(sim.${script} "CC=${CMAKE_C_COMPILER}"
        "${CMAKE_CURRENT_SOURCE_DIR}/${script}.sh")
endforeach()
