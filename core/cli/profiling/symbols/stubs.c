#include "cli/profiling/symbols/stubs.h"

#include <stdlib.h>

#include "cli/profiling/symbols/machine_code.h"
#include "cli/profiling/symbols/text_pool.h"
#include "cli/support/basics.h"

static bool has_point(const struct points *points, uint64_t start, uint64_t size)
{
    const size_t first = points_from(points, start);
    return first < points->count && points->items[first].address - start < size;
}

/* The stubs are named after their section until a relocation of their slot tells better. */
static bool find_stubs(struct symbol_table *stubs, struct index_map *stub_of_slot,
                       const struct elf_file *file, const struct elf_section *section,
                       const struct points *points)
{
    const struct machine_code code = machine_code_of(file, section);
    const size_t step = code.alignment > 1 ? code.alignment : 8;
    size_t start = 0;
    uint64_t slot = code_stub_slot(&code, 0);
    for (size_t offset = step; start < code.bytes.length; offset += step) {
        const uint64_t next_slot = code_stub_slot(&code, offset);
        if (offset < code.bytes.length && (!next_slot || next_slot == slot))
            continue;
        const struct symbol stub = {
            .address = code.address + start, .size = offset - start, .name = section->name};
        if (has_point(points, stub.address, stub.size) &&
            !((!slot || map_put(stub_of_slot, MAP_KEY(slot, 0), (uint32_t)stubs->count)) &&
              symbol_table_add(stubs, stub)))
            return false;
        start = offset;
        slot = next_slot;
    }
    return true;
}

static const char *target_name(const struct symbol_table *table, const struct elf_file *file,
                               const struct elf_section *relocations, const GElf_Rela *relocation)
{
    const int index = (int)GELF_R_SYM(relocation->r_info);
    if (!index) {
        const struct symbol *resolver = symbol_at(table, (uint64_t)relocation->r_addend);
        return resolver && resolver->is_indirect ? resolver->name : NULL;
    }
    Elf_Scn *symbols = elf_getscn(file->elf, relocations->header.sh_link);
    GElf_Shdr header;
    GElf_Sym entry;
    return gelf_getshdr(symbols, &header) && gelf_getsym(elf_getdata(symbols, NULL), index, &entry)
               ? elf_strptr(file->elf, header.sh_link, entry.st_name)
               : NULL;
}

static void name_stubs(struct symbol_table *stubs, const struct index_map *stub_of_slot,
                       const struct symbol_table *table, const struct elf_file *file)
{
    for (struct elf_section section = {0}; elf_next_section(file, &section);) {
        if (section.header.sh_type != SHT_RELA || !(section.header.sh_flags & SHF_ALLOC))
            continue;
        Elf_Data *data = elf_getdata(section.handle, NULL);
        GElf_Rela relocation;
        for (int i = 0; data && gelf_getrela(data, i, &relocation); i++) {
            const uint32_t stub = map_get(stub_of_slot, MAP_KEY(relocation.r_offset, 0));
            const char *name =
                stub == NO_INDEX ? NULL : target_name(table, file, &section, &relocation);
            if (name && name[0]) {
                stubs->items[stub].name = name;
                stubs->items[stub].is_stub = true;
            }
        }
    }
}

/* Takes over the additions. */
static bool merge(struct symbol_table *table, struct symbol_table *additions, bool ok)
{
    for (size_t i = 0; ok && i < additions->count; i++)
        ok = symbol_table_add(table, additions->items[i]);
    if (additions->count)
        symbol_table_sort(table);
    symbol_table_free(additions);
    return ok;
}

bool add_plt_stubs(struct symbol_table *table, const struct elf_file *file,
                   const struct points *points)
{
    struct symbol_table stubs = {0};
    struct index_map stub_of_slot = {0};
    bool ok = true;
    for (struct elf_section section = {0}; ok && elf_next_section(file, &section);)
        if ((begins_with(section.name, ".plt") || begins_with(section.name, ".iplt")) &&
            has_point(points, section.header.sh_addr, section.header.sh_size))
            ok = find_stubs(&stubs, &stub_of_slot, file, &section, points);
    if (ok && stubs.count)
        name_stubs(&stubs, &stub_of_slot, table, file);
    map_free(&stub_of_slot);
    return merge(table, &stubs, ok);
}

bool add_jump_targets(struct symbol_table *table, const struct elf_file *file)
{
    struct symbol_table targets = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < table->count; i++) {
        const struct symbol *symbol = &table->items[i];
        struct elf_section section;
        if (!elf_find_code_section(file, symbol->address, &section))
            continue;
        const struct machine_code code = machine_code_of(file, &section);
        const uint64_t target = code_jump_target(&code, symbol->address - code.address);
        if (target && !symbol_at(table, target))
            ok = symbol_table_add(&targets,
                                  (struct symbol){.address = target, .name = symbol->name});
    }
    return merge(table, &targets, ok);
}
