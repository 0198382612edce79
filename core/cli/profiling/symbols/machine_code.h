/* The few instructions of x86-64 and arm64 that tell what a piece of code belongs to. */
#ifndef CLI_PROFILING_SYMBOLS_MACHINE_CODE_H
#define CLI_PROFILING_SYMBOLS_MACHINE_CODE_H

#include "cli/profiling/symbols/elf_file.h"

struct machine_code {
    const GElf_Ehdr *file;
    uint64_t address;
    struct span bytes;
    unsigned alignment; /* of instructions */
};

struct machine_code machine_code_of(const struct elf_file *file, const struct elf_section *section);

/* Each looks at an offset in the code, and gives 0 if there is no such thing. */

/* The slot of the GOT through which a stub of the PLT that begins here jumps. */
uint64_t code_stub_slot(const struct machine_code *code, size_t offset);
/* Where a function that begins here jumps at once. */
uint64_t code_jump_target(const struct machine_code *code, size_t offset);

/*
 * Moves on to the first instruction from the offset on that loads, calls or jumps to an address,
 * and gives that, or 0 at the end. On x86-64 it may take other bytes for such an opcode.
 */
uint64_t code_next_reference(const struct machine_code *code, size_t *offset);

#endif
