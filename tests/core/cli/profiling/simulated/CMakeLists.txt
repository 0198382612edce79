if(NOT PAPILLON_HAVE_SIMULATOR)
    return()
endif()

# It finds the engine as the command does, beside its own folder.
add_executable(list_sites list_sites.c)
target_link_libraries(list_sites PRIVATE papi_command_code papi_command_core papillon_json)

add_executable(sites_own_counts own_counts.c kernels.S)
target_link_libraries(sites_own_counts PRIVATE papi)

foreach(script exact models processes objects totals events orphans)
    papillon_add_test(sim.sites.${script} "CC=${CMAKE_C_COMPILER}"
        "${CMAKE_CURRENT_SOURCE_DIR}/${script}.sh")
endforeach()
foreach(mpi mpich openmpi)
    papillon_add_test(sim.sites.${mpi} "CC=${CMAKE_C_COMPILER}"
        "${CMAKE_CURRENT_SOURCE_DIR}/ranks.sh" ${mpi})
endforeach()
