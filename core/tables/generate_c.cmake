# Writes the C forms of the tables: two public headers, and rows that the core includes.

function(papillon_write_c_file path text)
    file(CONFIGURE OUTPUT "${path}" CONTENT "/* Generated from core/tables. */\n${text}" @ONLY)
endfunction()

function(papillon_write_c_header path guard text)
    papillon_write_c_file("${path}" "#ifndef ${guard}\n#define ${guard}\n${text}\n#endif\n")
endfunction()

function(papillon_generate_constants_header path)
    set(text "\n/* Return codes */\n")
    foreach(name IN LISTS PAPILLON_ERRORS)
        string(APPEND text
            "#define ${name} (${PAPILLON_VALUE_${name}}) /* ${PAPILLON_TEXT_${name}} */\n")
    endforeach()

    set(enum_end "")
    papillon_read_table("${PAPILLON_TABLES}/constants.txt" rows)
    foreach(row IN LISTS rows)
        papillon_split_row("${row}" name value type)
        if(row MATCHES "^\\[enum (.*)\\]$")
            string(APPEND text "${enum_end}\ntypedef enum {\n")
            set(enum_end "} ${CMAKE_MATCH_1};\n")
        elseif(row MATCHES "^\\[(.*)\\]$")
            string(APPEND text "${enum_end}\n/* ${CMAKE_MATCH_1} */\n")
            set(enum_end "")
        elseif(enum_end)
            string(APPEND text "    ${name} = ${value},\n")
        elseif(type)
            string(APPEND text "#define ${name} ((${type})${value})\n")
        else()
            string(APPEND text "#define ${name} (${value})\n")
        endif()
    endforeach()
    papillon_write_c_header("${path}" PAPILLON_CONSTANTS_H "${text}${enum_end}")
endfunction()

function(papillon_generate_presets_header path)
    set(indices "")
    set(codes "")
    foreach(name IN LISTS PAPILLON_PRESETS)
        string(APPEND indices "    ${name}_idx,\n")
        string(APPEND codes
            "#define ${name} (${name}_idx | PAPI_PRESET_MASK) /* ${PAPILLON_TEXT_${name}} */\n")
    endforeach()
    string(CONCAT text "\n#include \"papillon/constants.h\"\n\n"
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
