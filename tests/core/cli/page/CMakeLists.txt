# Profiles and the roofline on the HTML page, in a browser.

if(PAPILLON_FOR_VM)
    return()
endif()
foreach(name profile roofline commands)
    papillon_add_test(page.${name} "${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh")
endforeach()
