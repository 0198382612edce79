# The name by which scripts know papi_hl_output_writer. It is no link, as they may give it to Python.
set(script papi_hl_output_writer.py)
configure_file(${script} "${PAPILLON_STAGE}/bin/${script}" COPYONLY)
install(PROGRAMS ${script} DESTINATION bin)
set(PAPILLON_UTILITY_ALIASES ${script} PARENT_SCOPE)
