# The papi command. It links the archive, so that no other libpapi.so can stand in for ours.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(papi_command ${sources})
set_target_properties(papi_command PROPERTIES OUTPUT_NAME papi INSTALL_RPATH "")
target_link_libraries(papi_command PRIVATE papi_static papillon_strict)
install(TARGETS papi_command RUNTIME DESTINATION bin)

# What `papi sim` needs from inside the core. libpapi.a hides it, so the command has its own copy.
add_library(papi_command_internals STATIC
    ../system/error.c ../system/files.c ../system/lock.c ../system/text.c ../sources/sim/requests.c)
target_link_libraries(papi_command_internals PUBLIC papillon_core_settings)
target_compile_definitions(papi_command_internals INTERFACE
    VALGRIND_LAUNCHER="$<$<BOOL:${PAPILLON_HAVE_SIMULATOR}>:${VALGRIND_LAUNCHER}>")
target_link_libraries(papi_command PRIVATE papi_command_internals)
