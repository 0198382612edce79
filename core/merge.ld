/* Gathers the library's code between two symbols, so that the simulator can leave it uncounted. */
SECTIONS
{
    .text : {
        *(.text.gate_to_program)
        library_code_begin = .;
        *(.text.hot .text.hot.*)
        *(.text .text.*)
        library_code_end = .;
    }
}
