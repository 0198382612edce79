#include "simulator/process/elf_file.h"

#include <string.h>

#include "simulator/support/kernel.h"

static bool read_at(int file, void *to, uint64_t size, uint64_t offset)
{
    return KERNEL(pread64, file, to, size, offset) == (int64_t)size;
}

const Elf64_Phdr *elf_file_find(const struct elf_file *elf, uint32_t type)
{
    for (size_t i = 0; i < elf->header.e_phnum; i++)
        if (elf->segments[i].p_type == type)
            return &elf->segments[i];
    return NULL;
}

enum elf_verdict elf_file_read(int file, struct elf_file *elf)
{
    const Elf64_Ehdr *header = &elf->header;
    memset(&elf->header, 0, sizeof *header);
    KERNEL(pread64, file, header, sizeof *header, 0);
    if (memcmp(header->e_ident, ELFMAG, SELFMAG) != 0 ||
        (header->e_type != ET_EXEC && header->e_type != ET_DYN))
        return ELF_INVALID;
    if (header->e_machine == EM_386 ||
        (header->e_machine == EM_X86_64 && header->e_ident[EI_CLASS] == ELFCLASS32))
        return ELF_32_BIT;
    if (header->e_machine != EM_X86_64 || header->e_phentsize != sizeof *elf->segments ||
        header->e_phnum > MAX_SEGMENTS ||
        !read_at(file, elf->segments, header->e_phnum * sizeof *elf->segments, header->e_phoff) ||
        !elf_file_find(elf, PT_LOAD))
        return ELF_INVALID;

    const Elf64_Phdr *linker = elf_file_find(elf, PT_INTERP);
    elf->linker[0] = '\0';
    if (linker && (linker->p_filesz < 2 || linker->p_filesz > sizeof elf->linker ||
                   !read_at(file, elf->linker, linker->p_filesz, linker->p_offset) ||
                   elf->linker[linker->p_filesz - 1]))
        return ELF_INVALID;
    return ELF_RUNS;
}
