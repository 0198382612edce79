# papi report and papi diff: on files made to order, on real runs, and the page in a browser.

add_executable(report_workload workload.c)
target_link_libraries(report_workload PRIVATE test_support papi)

foreach(name figures text bad_files diff diff_troubles real_runs descriptors spellings
        incomplete threads mpi shares calls flat login_node bad_events upstream_files no_regions
        diff_profiles page_figures page_tree page_heat page_zoom page_keyboard page_names)
    papillon_add_test(report.${name} "${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh")
endforeach()
if(PAPILLON_HAVE_SIMULATOR)
    papillon_add_test(sim.report.gate "${CMAKE_CURRENT_SOURCE_DIR}/gate.sh")
endif()
