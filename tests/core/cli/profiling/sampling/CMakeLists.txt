add_executable(sampling_driver driver.c)
target_link_libraries(sampling_driver PRIVATE papi_command_code papi_command_core papillon_json)
target_link_options(sampling_driver PRIVATE LINKER:--wrap=syscall)
