#include "cli/profiling/symbols/unwind_ranges.h"

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <stdlib.h>

#include "cli/profiling/symbols/bytes.h"
#include "cli/profiling/symbols/points.h"
#include "cli/support/basics.h"

enum { FORMAT_BITS = 0x0f, BASE_BITS = 0x70 };

static uint64_t take_encoded(struct span *bytes, const struct elf_file *file, unsigned encoding)
{
    const bool is_signed = encoding & DW_EH_PE_signed;
    const unsigned format = encoding & FORMAT_BITS & ~(unsigned)DW_EH_PE_signed;
    if (format == DW_EH_PE_uleb128)
        return take_leb128(bytes, is_signed);
    const unsigned pointer_size = file->header.e_ident[EI_CLASS] == ELFCLASS64 ? 8 : 4;
    const unsigned size = format == DW_EH_PE_udata2   ? 2
                          : format == DW_EH_PE_udata4 ? 4
                          : format == DW_EH_PE_udata8 ? 8
                                                      : pointer_size;
    const uint64_t number = take_number(bytes, size);
    return is_signed ? sign_extended(number, 8 * size) : number;
}

static unsigned address_encoding(const Dwarf_CIE *common, const struct elf_file *file)
{
    if (common->augmentation[0] != 'z' || !common->augmentation_data)
        return DW_EH_PE_absptr;
    struct span data = {(const char *)common->augmentation_data, common->augmentation_data_size};
    for (const char *letter = common->augmentation + 1; *letter; letter++) {
        if (*letter == 'R')
            return (unsigned)take_number(&data, 1);
        if (*letter == 'L')
            take_number(&data, 1);
        else if (*letter == 'P')
            take_encoded(&data, file, (unsigned)take_number(&data, 1));
    }
    return DW_EH_PE_absptr;
}

static int compare_ranges(const void *left, const void *right)
{
    const struct address_range *one = left, *other = right;
    return one->start != other->start ? COMPARE(one->start, other->start)
                                      : COMPARE(one->end, other->end);
}

bool unwind_ranges_read(struct unwind_ranges *ranges, const struct elf_file *file)
{
    struct elf_section section;
    if (!elf_find_section(file, ".eh_frame", &section))
        return true;
    Elf_Data *data = elf_getdata(section.handle, NULL);
    if (!data || !data->d_buf)
        return true;
    const unsigned char *identity = file->header.e_ident;
    Dwarf_CFI_Entry entry, common;
    Dwarf_Off common_offset = (Dwarf_Off)-1, unused;
    unsigned encoding = DW_EH_PE_absptr;
    for (Dwarf_Off at = 0, next; dwarf_next_cfi(identity, data, true, at, &next, &entry) == 0;
         at = next) {
        if (dwarf_cfi_cie_p(&entry))
            continue;
        if (entry.fde.CIE_pointer != common_offset) {
            if (entry.fde.CIE_pointer >= data->d_size ||
                dwarf_next_cfi(identity, data, true, entry.fde.CIE_pointer, &unused, &common) ||
                !dwarf_cfi_cie_p(&common))
                continue;
            common_offset = entry.fde.CIE_pointer;
            encoding = address_encoding(&common.cie, file);
        }
        struct span bytes = {(const char *)entry.fde.start,
                             (size_t)(entry.fde.end - entry.fde.start)};
        const uint64_t here =
            section.header.sh_addr + (uint64_t)(bytes.start - (const char *)data->d_buf);
        const uint64_t start = take_encoded(&bytes, file, encoding) +
                               ((encoding & BASE_BITS) == DW_EH_PE_pcrel ? here : 0);
        const uint64_t end = start + take_encoded(&bytes, file, encoding);
        if (!RESERVE(ranges->items, ranges->capacity, ranges->count + 1))
            return false;
        if (start && end > start)
            ranges->items[ranges->count++] = (struct address_range){start, end};
    }
    if (ranges->count)
        qsort(ranges->items, ranges->count, sizeof *ranges->items, compare_ranges);
    return true;
}
