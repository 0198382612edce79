# The papi command. It links the archive, so that no other libpapi.so can stand in for ours.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(papi_command ${sources})
set_target_properties(papi_command PROPERTIES OUTPUT_NAME papi INSTALL_RPATH "")
target_link_libraries(papi_command PRIVATE papi_static papillon_strict)
install(TARGETS papi_command RUNTIME DESTINATION bin)
