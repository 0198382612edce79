# The man page and the bash completion. Both take the commands and options from `papi --help`.
# PAPILLON_UTILITIES is set in ../commands/classic, and their aliases in ../commands/output_writer.

set(share "${PAPILLON_STAGE}/share")
set(completions "${share}/bash-completion/completions")
configure_file(completion.bash "${completions}/papi" COPYONLY)
install(FILES "${completions}/papi" DESTINATION share/bash-completion/completions)
foreach(utility IN LISTS PAPILLON_UTILITIES PAPILLON_UTILITY_ALIASES)
    file(CREATE_LINK papi "${completions}/${utility}" SYMBOLIC)
    install(FILES "${completions}/${utility}" DESTINATION share/bash-completion/completions)
endforeach()

if(CMAKE_CROSSCOMPILING)
    message(STATUS "The new `papi` cannot run here: building without its man page")
    return()
endif()
set(folder "${share}/man/man1")
file(MAKE_DIRECTORY "${folder}")
add_custom_command(OUTPUT "${folder}/papi.1"
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/write_page.sh" "$<TARGET_FILE:papi_command>"
        "${folder}/papi.1" ${PAPILLON_UTILITIES}
    DEPENDS papi_command write_page.sh help_to_roff.awk papi.1.in
    VERBATIM)
add_custom_target(papillon_man_page ALL DEPENDS "${folder}/papi.1")
install(FILES "${folder}/papi.1" DESTINATION share/man/man1)
foreach(utility IN LISTS PAPILLON_UTILITIES PAPILLON_UTILITY_ALIASES)
    file(WRITE "${folder}/${utility}.1" ".so man1/papi.1\n")
    install(FILES "${folder}/${utility}.1" DESTINATION share/man/man1)
endforeach()
