# Writes the constants as include files that suit fixed and free source form alike: comments
# start with "!", and statements fit in columns 7 to 72, since the forms continue lines differently.

# Sets <text> to the value of constant <name>. It is a bare literal, as DATA statements require,
# except for -2**31: its magnitude does not fit in an integer.
function(papillon_spell_constant name text)
    string(REGEX REPLACE "^-2147483648$" "(-2147483647-1)" value "${PAPILLON_VALUE_${name}}")
    set(${text} "${value}" PARENT_SCOPE)
endfunction()

function(papillon_generate_fortran_headers folder)
    set(macros "")
    set(parameters "")
    foreach(name IN LISTS PAPILLON_CONSTANTS)
        papillon_spell_constant(${name} value)
        string(APPEND macros "#define ${name} ${value}\n")
        string(APPEND parameters "      INTEGER ${name}\n      PARAMETER (${name} = ${value})\n")
    endforeach()
    # Programs include fpapi.h outside any program unit, so it can declare nothing.
    papillon_write_fortran_file("${folder}/fpapi.h" "${macros}")
    papillon_write_fortran_file("${folder}/f77papi.h" "${parameters}")
    papillon_write_fortran_file("${folder}/f90papi.h" "${parameters}")
endfunction()
