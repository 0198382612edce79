# The naming of addresses, on programs that the tests compile.

add_executable(name_addresses name_addresses.c)
target_link_libraries(name_addresses PRIVATE papi_command_code papi_command_core)
add_executable(corrupt_file corrupt_file.c)

if(NOT PAPILLON_FOR_VM)
    foreach(part layouts cxx fortran openmp stripped troubles differential)
        papillon_add_test(symbols.${part} "${CMAKE_CURRENT_SOURCE_DIR}/${part}.sh")
    endforeach()
endif()
