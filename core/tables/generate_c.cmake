# Writes the C forms of the tables: the public headers, and rows that the core includes.

function(papillon_write_c_file path text)
    file(CONFIGURE OUTPUT "${path}" CONTENT "/* Generated from core/tables. */\n${text}" @ONLY)
endfunction()

function(papillon_write_c_header path guard text)
    papillon_write_c_file("${path}" "#ifndef ${guard}\n#define ${guard}\n${text}\n#endif\n")
endfunction()

# Sets <text> to the definitions that open the group of constants with this heading.
function(papillon_open_c_group heading text)
    set(lines "\n/* ${heading} */\n")
    if(heading STREQUAL "Interface version")
        string(APPEND lines "#define PAPI_VERSION_NUMBER(major, minor, revision, increment) \\\n"
            "    (((major) << 24) | ((minor) << 16) | ((revision) << 8) | (increment))\n")
    elseif(heading STREQUAL "Return codes")
        foreach(name IN LISTS PAPILLON_ERRORS)
            string(APPEND lines
                "#define ${name} ${PAPILLON_VALUE_${name}} /* ${PAPILLON_TEXT_${name}} */\n")
        endforeach()
    endif()
    set(${text} "${lines}" PARENT_SCOPE)
endfunction()

function(papillon_generate_constants_header path)
    string(REPLACE . , numbers ${PAPILLON_INTERFACE_VERSION}.0.0)
    set(spelling_PAPI_VERSION "PAPI_VERSION_NUMBER(${numbers})")
    set(spelling_PAPI_VER_CURRENT "(PAPI_VERSION & ~0xffff)")

    set(text "\n/* NOLINTBEGIN(bugprone-macro-parentheses): generators take only bare numbers. */\n")
    set(enum_end "")
    papillon_read_table("${PAPILLON_TABLES}/constants.txt" rows)
    foreach(row IN LISTS rows)
        papillon_split_row("${row}" name value type meaning)
        if(DEFINED spelling_${name})
            set(value "${spelling_${name}}")
        elseif(type)
            set(value "((${type})${value})")
        endif()
        if(meaning)
            string(APPEND value " /* ${meaning} */")
        endif()

        if(row MATCHES "^\\[enum (.*)\\]$")
            string(APPEND text "${enum_end}\ntypedef enum {\n")
            set(enum_end "} ${CMAKE_MATCH_1};\n")
        elseif(row MATCHES "^\\[(.*)\\]$")
            papillon_open_c_group("${CMAKE_MATCH_1}" opening)
            string(APPEND text "${enum_end}${opening}")
            set(enum_end "")
        elseif(enum_end)
            string(APPEND text "    ${name} = ${value},\n")
        else()
            string(APPEND text "#define ${name} ${value}\n")
        endif()
    endforeach()
    string(APPEND text "${enum_end}\n/* NOLINTEND(bugprone-macro-parentheses) */\n")
    papillon_write_c_header("${path}" PAPILLON_CONSTANTS_H "${text}")
endfunction()

# Writes papi.h from its <source>, with the text of the two headers in papillon/ for their #include.
function(papillon_generate_main_header source folder)
    file(READ "${source}" text)
    foreach(part constants types)
        file(READ "${folder}/papillon/${part}.h" content)
        string(REPLACE "#include \"constants.h\"\n\n" "" content "${content}")
        string(REPLACE "#include \"papillon/${part}.h\"\n" "\n${content}" text "${text}")
    endforeach()
    file(CONFIGURE OUTPUT "${folder}/papi.h" CONTENT "@text@" @ONLY)
endfunction()

function(papillon_generate_presets_header path)
    set(indices "")
    set(codes "")
    foreach(name IN LISTS PAPILLON_PRESETS)
        string(APPEND indices "    ${name}_idx,\n")
        string(APPEND codes
            "#define ${name} (${name}_idx | PAPI_PRESET_MASK) /* ${PAPILLON_TEXT_${name}} */\n")
    endforeach()
    string(CONCAT text "\n#ifndef PAPILLON_CONSTANTS_H\n#include \"papillon/constants.h\"\n"
        "#endif\n\n"
        "enum {\n${indices}    PAPI_END_idx\n};\n\n"
        "${codes}#define PAPI_END (PAPI_END_idx | PAPI_PRESET_MASK)\n")
    papillon_write_c_header("${path}" PAPILLON_PRESETS_H "${text}")
endfunction()

function(papillon_generate_error_rows path)
    set(text "")
    foreach(name IN LISTS PAPILLON_ERRORS)
        string(APPEND text "[-${name}] = \"${PAPILLON_TEXT_${name}}\",\n")
    endforeach()
    papillon_write_c_file("${path}" "${text}")
endfunction()

function(papillon_generate_preset_rows path)
    set(text "")
    foreach(name IN LISTS PAPILLON_PRESETS)
        string(REPLACE " " " | PAPI_PRESET_BIT_" classes "${PAPILLON_CLASSES_${name}}")
        string(APPEND text
            "{\"${name}\", \"${PAPILLON_TEXT_${name}}\", PAPI_PRESET_BIT_${classes}},\n")
    endforeach()
    papillon_write_c_file("${path}" "${text}")
endfunction()
