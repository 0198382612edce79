/* The headers of a program or of its dynamic linker. */
#ifndef SIMULATOR_PROCESS_ELF_FILE_H
#define SIMULATOR_PROCESS_ELF_FILE_H

#include <elf.h>
#include <limits.h>
#include <stdint.h>

enum { MAX_SEGMENTS = 128 };

struct elf_file {
    Elf64_Ehdr header;
    Elf64_Phdr segments[MAX_SEGMENTS];
    char linker[PATH_MAX]; /* empty if it names none */
};

enum elf_verdict { ELF_RUNS, ELF_INVALID, ELF_32_BIT };

enum elf_verdict elf_file_read(int file, struct elf_file *elf);
/* The first segment of the type, or NULL. */
const Elf64_Phdr *elf_file_find(const struct elf_file *elf, uint32_t type);

#endif
