# The command and a program with a region, on a fake kernel that counts what the script tells it.
add_executable(scripted_papi "${PROJECT_SOURCE_DIR}/core/cli/main.c" scripted_counts.c)
target_link_libraries(scripted_papi PRIVATE papi_command_code)
target_link_options(scripted_papi PRIVATE "LINKER:--wrap=PAPI_stop")
add_executable(scripted_region scripted_region.c scripted_counts.c)
target_link_options(scripted_region PRIVATE "LINKER:--wrap=PAPI_stop")
foreach(program scripted_papi scripted_region)
    target_include_directories(${program} PRIVATE "${PROJECT_SOURCE_DIR}/tests")
    target_link_libraries(${program} PRIVATE fake_core papillon_core_settings)
endforeach()

papillon_add_test(groups.cpus "${CMAKE_CURRENT_SOURCE_DIR}/cpus.sh")
