#include "cli/profiling/symbols/elf_file.h"

#include <elfutils/libdwelf.h>
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

#include "cli/support/regular_file.h"

void elf_start_library(void)
{
    elf_version(EV_CURRENT);
}

static int adopt(struct elf_file *file, Elf *elf)
{
    if (elf && gelf_getehdr(elf, &file->header)) {
        file->elf = elf;
        return 0;
    }
    elf_end(elf);
    if (file->image)
        free(file->image);
    else
        close(file->descriptor);
    *file = (struct elf_file){0};
    return ENOEXEC;
}

int elf_file_open(struct elf_file *file, const char *path)
{
    *file = (struct elf_file){0};
    file->descriptor = open_regular_file(path, 0, &file->status);
    if (file->descriptor < 0)
        return errno;
    return adopt(file, elf_begin(file->descriptor, ELF_C_READ_MMAP_PRIVATE, NULL));
}

int elf_file_open_vdso(struct elf_file *file)
{
    *file = (struct elf_file){0};
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    const ElfW(Ehdr) *header = (const void *)getauxval(AT_SYSINFO_EHDR);
    if (!header || !header->e_shoff)
        return ENOENT;
    const size_t size = header->e_shoff + (size_t)header->e_shnum * header->e_shentsize;
    file->image = malloc(size);
    if (!file->image)
        return ENOMEM;
    return adopt(file, elf_memory(memcpy(file->image, header, size), size));
}

void elf_file_close(struct elf_file *file)
{
    elf_end(file->elf);
    if (file->elf && !file->image)
        close(file->descriptor);
    free(file->image);
    *file = (struct elf_file){0};
}

bool elf_next_section(const struct elf_file *file, struct elf_section *section)
{
    size_t names;
    if (!file->elf || elf_getshdrstrndx(file->elf, &names) != 0)
        return false;
    while ((section->handle = elf_nextscn(file->elf, section->handle)))
        if (gelf_getshdr(section->handle, &section->header) &&
            (section->name = elf_strptr(file->elf, names, section->header.sh_name)))
            return true;
    return false;
}

bool elf_find_section(const struct elf_file *file, const char *name, struct elf_section *section)
{
    for (section->handle = NULL; elf_next_section(file, section);)
        if (section->header.sh_type != SHT_NOBITS && strcmp(section->name, name) == 0)
            return true;
    return false;
}

struct span elf_section_bytes(const struct elf_section *section)
{
    const Elf_Data *data = elf_getdata(section->handle, NULL);
    return data && data->d_buf ? (struct span){data->d_buf, data->d_size} : span_of("");
}

bool elf_section_is_code(const struct elf_section *section)
{
    return (section->header.sh_flags & SHF_EXECINSTR) && (section->header.sh_flags & SHF_ALLOC);
}

bool elf_find_code_section(const struct elf_file *file, uint64_t address,
                           struct elf_section *section)
{
    for (section->handle = NULL; elf_next_section(file, section);)
        if (elf_section_is_code(section) &&
            address - section->header.sh_addr < section->header.sh_size)
            return true;
    return false;
}

struct span elf_build_id(const struct elf_file *file)
{
    const void *id;
    const ssize_t size = dwelf_elf_gnu_build_id(file->elf, &id);
    return size > 0 ? (struct span){id, (size_t)size} : span_of("");
}

bool elf_has_build_id(const struct elf_file *file, struct span id)
{
    const struct span own = elf_build_id(file);
    return own.length == id.length && memcmp(own.start, id.start, id.length) == 0;
}

bool elf_find_segment(const struct elf_file *file, uint64_t offset, GElf_Phdr *segment)
{
    bool is_found = false;
    GElf_Phdr next;
    for (int i = 0; gelf_getphdr(file->elf, i, &next); i++) {
        if (next.p_type != PT_LOAD || offset < next.p_offset)
            continue;
        *segment = next;
        is_found = true;
        if (offset - next.p_offset < next.p_filesz)
            break;
    }
    return is_found;
}
