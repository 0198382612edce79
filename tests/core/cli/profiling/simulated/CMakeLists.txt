if(NOT PAPILLON_HAVE_SIMULATOR)
    return()
endif()

# It finds the engine as the command does, beside its own folder.
add_executable(list_sites list_sites.c)
target_link_libraries(list_sites PRIVATE papi_command_code papi_command_core papillon_json)
