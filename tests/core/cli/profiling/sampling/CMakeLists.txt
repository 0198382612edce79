add_executable(sampling_driver driver.c)
target_link_libraries(sampling_driver PRIVATE papi_command_code papi_command_core papillon_json)
target_link_options(sampling_driver PRIVATE LINKER:--wrap=syscall)

# It is copied to where an ordinary user can run it, so it must not need libpapi.so.
add_executable(sampling_workload workload.c)
target_link_libraries(sampling_workload PRIVATE test_support papi_command_core ${CMAKE_DL_LIBS})

add_library(sampling_plugin MODULE plugin.c)
target_link_libraries(sampling_plugin PRIVATE test_workloads)
target_link_options(sampling_plugin PRIVATE LINKER:--build-id)
set_target_properties(sampling_plugin PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PAPILLON_STAGE}/tests")

if(PAPILLON_FOR_VM)
    foreach(script checks emulated)
        configure_file(${script}.sh "${PAPILLON_STAGE}/tests/sampling_${script}.sh" COPYONLY)
    endforeach()
    papillon_add_test(sampling tests/sampling_emulated.sh)
    return()
endif()

foreach(script addresses events shortfalls process mpi)
    papillon_add_test(sampling.${script} "${CMAKE_CURRENT_SOURCE_DIR}/${script}.sh")
endforeach()

add_executable(sampling_counters counters.c)
target_link_libraries(sampling_counters PRIVATE pretended_cpus test_support)
papillon_add_test(sampling.counters tests/sampling_counters)
