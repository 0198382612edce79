# Puts the files in assets/ together as one string for page.c.
set(page "${CMAKE_CURRENT_SOURCE_DIR}/assets")
file(GLOB files CONFIGURE_DEPENDS assets/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})

file(READ "${page}/page.css" STYLE)
set(SCRIPT "")
foreach(name elements numbers overview breakdown columns calls tree heat main)
    file(READ "${page}/${name}.js" text)
    string(APPEND SCRIPT "${text}")
endforeach()
file(READ "${page}/page.html" html)
string(REPLACE "@STYLE@" "${STYLE}" html "${html}")
string(REPLACE "@SCRIPT@" "${SCRIPT}" html "${html}")

string(HEX "${html}" bytes)
string(REGEX REPLACE ".." "\\\\x\\0" bytes "${bytes}")
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/core/generated/page.inc"
    CONTENT "\"${bytes}\"\n" @ONLY)
