# Reads the tables in this folder into variables, for the generators of all three languages:
#
#   PAPILLON_ERRORS, PAPILLON_PRESETS   their names, in order
#   PAPILLON_CONSTANTS                  every name, those two lists included
#   PAPILLON_VALUE_<name>               the value, as a signed 32-bit decimal
#   PAPILLON_TEXT_<name>                the meaning of an error or a preset
#   PAPILLON_INTERFACE_VERSION          PAPI_VERSION as MAJOR.MINOR

set(PAPILLON_TABLES "${CMAKE_CURRENT_LIST_DIR}")

# Sets <rows> to the lines of <file> that hold data, and reconfigures when the file changes.
function(papillon_read_table file rows)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
    file(STRINGS "${file}" lines REGEX "^[^#]")
    if(lines MATCHES "[\\\"]")
        message(FATAL_ERROR "${file}: a row may hold no semicolon, backslash or double quote")
    endif()
    set(${rows} "${lines}" PARENT_SCOPE)
endfunction()

# Stores the fields of <row> in the variables named after it; a missing field is empty.
function(papillon_split_row row)
    string(REPLACE "|" ";" fields "${row}")
    foreach(variable IN LISTS ARGN)
        list(POP_FRONT fields field)
        string(STRIP "${field}" field)
        set(${variable} "${field}" PARENT_SCOPE)
    endforeach()
endfunction()

macro(papillon_define_constant name expression)
    list(APPEND PAPILLON_CONSTANTS ${name})
    math(EXPR PAPILLON_VALUE_${name} "((${expression}) << 32) >> 32")
endmacro()

papillon_read_table("${PAPILLON_TABLES}/errors.txt" rows)
foreach(row IN LISTS rows)
    papillon_split_row("${row}" name value text)
    list(APPEND PAPILLON_ERRORS ${name})
    papillon_define_constant(${name} ${value})
    set(PAPILLON_TEXT_${name} "${text}")
endforeach()

papillon_read_table("${PAPILLON_TABLES}/constants.txt" rows)
list(FILTER rows EXCLUDE REGEX "^\\[")
foreach(row IN LISTS rows)
    papillon_split_row("${row}" name value)
    papillon_define_constant(${name} ${value})
endforeach()

papillon_read_table("${PAPILLON_TABLES}/presets.txt" rows)
foreach(row IN LISTS rows)
    papillon_split_row("${row}" name classes text)
    list(LENGTH PAPILLON_PRESETS index)
    list(APPEND PAPILLON_PRESETS ${name})
    papillon_define_constant(${name} "${PAPILLON_VALUE_PAPI_PRESET_MASK} + ${index}")
    set(PAPILLON_CLASSES_${name} "${classes}")
    set(PAPILLON_TEXT_${name} "${text}")
endforeach()

math(EXPR major "${PAPILLON_VALUE_PAPI_VERSION} >> 24")
math(EXPR minor "${PAPILLON_VALUE_PAPI_VERSION} >> 16 & 255")
set(PAPILLON_INTERFACE_VERSION ${major}.${minor})
