# The naming of addresses, on programs that the tests compile.

add_executable(name_addresses name_addresses.c)
target_link_libraries(name_addresses PRIVATE papi_command_code papi_command_core)
