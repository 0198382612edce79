/* An open ELF file. */
#ifndef CLI_PROFILING_SYMBOLS_ELF_FILE_H
#define CLI_PROFILING_SYMBOLS_ELF_FILE_H

#include <gelf.h>
#include <sys/stat.h>

#include "system/text.h"

/* Zeroed, it is closed. Only the header is valid then, and the file has no sections. */
struct elf_file {
    Elf *elf;
    GElf_Ehdr header;
    int descriptor;
    struct stat status;
    void *image; /* in place of a descriptor */
};

struct elf_section {
    Elf_Scn *handle;
    GElf_Shdr header;
    const char *name;
};

/* Comes before all the others, and before there are threads. */
void elf_start_library(void);

/* Returns 0 or an errno, which is ENOEXEC for another format and ENODEV for no regular file. */
int elf_file_open(struct elf_file *file, const char *path);
/* Opens the vDSO of this process, which is that of every process of its architecture. */
int elf_file_open_vdso(struct elf_file *file);
void elf_file_close(struct elf_file *file);

/* Goes through the sections, beginning with a zeroed one. */
bool elf_next_section(const struct elf_file *file, struct elf_section *section);
/* Finds one that has contents in the file. */
bool elf_find_section(const struct elf_file *file, const char *name, struct elf_section *section);
/* Empty if they cannot be read. */
struct span elf_section_bytes(const struct elf_section *section);
bool elf_section_is_code(const struct elf_section *section);
bool elf_find_code_section(const struct elf_file *file, uint64_t address,
                           struct elf_section *section);

/* Empty if it has none. */
struct span elf_build_id(const struct elf_file *file);
bool elf_has_build_id(const struct elf_file *file, struct span id);
/* Finds the loaded segment that holds an offset of the file, or else the last before it. */
bool elf_find_segment(const struct elf_file *file, uint64_t offset, GElf_Phdr *segment);

#endif
