# Puts the files in assets/ together as one string for page.c.
set(page "${CMAKE_CURRENT_SOURCE_DIR}/assets")
file(GLOB_RECURSE files CONFIGURE_DEPENDS assets/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})

# What the parts share comes first, and main.js, which draws them, last.
file(GLOB shared assets/shared/*)
list(REMOVE_ITEM files ${shared} "${page}/main.js")
set(STYLE "")
set(SCRIPT "")
foreach(file IN LISTS shared files ITEMS "${page}/main.js")
    file(READ "${file}" text)
    if(file MATCHES "\\.css$")
        string(APPEND STYLE "${text}")
    elseif(file MATCHES "\\.js$")
        string(APPEND SCRIPT "${text}")
    endif()
endforeach()
file(READ "${page}/page.html" html)
string(REPLACE "@STYLE@" "${STYLE}" html "${html}")
string(REPLACE "@SCRIPT@" "${SCRIPT}" html "${html}")

string(HEX "${html}" bytes)
string(REGEX REPLACE ".." "\\\\x\\0" bytes "${bytes}")
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/core/generated/page.inc"
    CONTENT "\"${bytes}\"\n" @ONLY)
