#include "cli/profiling/symbols/symbol_table.h"

#include <stdlib.h>
#include <string.h>

#include "cli/profiling/symbols/points.h"
#include "cli/profiling/symbols/text_pool.h"
#include "cli/support/basics.h"

bool symbol_table_add(struct symbol_table *table, struct symbol symbol)
{
    if (!RESERVE(table->items, table->capacity, table->count + 1))
        return false;
    table->items[table->count++] = symbol;
    return true;
}

bool is_fortran_source(const char *name)
{
    const char *dot = strrchr(name, '.');
    /* flang gives all its units one name. */
    return dot ? span_is_one_of(span_of(dot + 1), "f for ftn fpp f77 f90 f95 f03 f08 f18")
               : strcmp(name, "FIRModule") == 0;
}

static bool find_by_type(const struct elf_file *file, unsigned type, struct elf_section *section)
{
    for (section->handle = NULL; elf_next_section(file, section);)
        if (section->header.sh_type == type)
            return true;
    return false;
}

static bool is_code(const struct elf_file *file, const GElf_Sym *entry, const char *name)
{
    const unsigned type = GELF_ST_TYPE(entry->st_info);
    if (entry->st_shndx == SHN_UNDEF || !name[0])
        return false;
    if (type == STT_FUNC || type == STT_GNU_IFUNC)
        return true;
    /* Assembly often has only labels. Those with a dollar tell Arm's code from its data. */
    struct elf_section section = {0};
    return type == STT_NOTYPE && name[0] != '$' && !begins_with(name, ".L") &&
           !begins_with(name, ".annobin") && !begins_with(name, "__start_") &&
           gelf_getshdr(elf_getscn(file->elf, entry->st_shndx), &section.header) &&
           elf_section_is_code(&section) &&
           entry->st_value - section.header.sh_addr < section.header.sh_size;
}

static bool read_section(struct symbol_table *table, const struct elf_file *file,
                         const struct elf_section *section)
{
    enum { HIDDEN_VERSION = 0x8000 };
    Elf_Data *entries = elf_getdata(section->handle, NULL), *versions = NULL;
    struct elf_section version_section;
    if (!table->is_complete && find_by_type(file, SHT_GNU_versym, &version_section))
        versions = elf_getdata(version_section.handle, NULL);
    const char *source = NULL;
    uint32_t unit = 0;
    GElf_Sym entry;
    for (int i = 1; entries && gelf_getsym(entries, i, &entry); i++) {
        const char *name = elf_strptr(file->elf, section->header.sh_link, entry.st_name);
        if (!name)
            continue;
        if (GELF_ST_TYPE(entry.st_info) == STT_FILE) {
            source = name[0] ? name : NULL;
            unit = source ? (uint32_t)i : 0;
            table->has_fortran |= is_fortran_source(name);
            continue;
        }
        table->has_fortran |= begins_with(name, "_gfortran_") || begins_with(name, "_FortranA");
        if (!is_code(file, &entry, name))
            continue;
        const bool is_local = GELF_ST_BIND(entry.st_info) == STB_LOCAL;
        const bool is_static = is_local && GELF_ST_VISIBILITY(entry.st_other) == STV_DEFAULT;
        const char *at = strchr(name, '@');
        GElf_Versym version = 0;
        if (versions)
            gelf_getversym(versions, i, &version);
        const struct symbol symbol = {
            .address = entry.st_value,
            .size = entry.st_size,
            .name = name,
            .source = is_static ? source : NULL,
            .unit = is_static ? unit : 0,
            .is_local = is_local,
            .is_old_version = (at && at[1] != '@') || (version & HIDDEN_VERSION),
            .is_indirect = GELF_ST_TYPE(entry.st_info) == STT_GNU_IFUNC,
        };
        if (!symbol_table_add(table, symbol))
            return false;
    }
    return true;
}

bool symbol_table_read(struct symbol_table *table, const struct elf_file *file,
                       const struct elf_file *debug)
{
    struct elf_section section;
    const struct elf_file *holder = find_by_type(debug, SHT_SYMTAB, &section) ? debug : file;
    table->is_complete = holder == debug || find_by_type(file, SHT_SYMTAB, &section);
    if (!table->is_complete && !find_by_type(file, SHT_DYNSYM, &section))
        return true;
    if (!read_section(table, holder, &section))
        return false;
    symbol_table_sort(table);
    return true;
}

/* Of aliases, the first is the one that a program would call. */
static int compare_symbols(const void *left, const void *right)
{
    const struct symbol *one = left, *other = right;
    if (one->address != other->address)
        return COMPARE(one->address, other->address);
    const int orders[] = {
        COMPARE(!one->size, !other->size),
        COMPARE(one->is_local, other->is_local),
        COMPARE(one->is_old_version, other->is_old_version),
        COMPARE(strspn(one->name, "_"), strspn(other->name, "_")),
        COMPARE(strcspn(one->name, "@"), strcspn(other->name, "@")),
    };
    for (size_t i = 0; i < sizeof orders / sizeof *orders; i++)
        if (orders[i])
            return orders[i];
    return strcmp(one->name, other->name);
}

void symbol_table_sort(struct symbol_table *table)
{
    if (!table->count)
        return;
    qsort(table->items, table->count, sizeof *table->items, compare_symbols);
    size_t kept = 1;
    uint64_t covered = table->items[0].address + table->items[0].size;
    for (size_t i = 1; i < table->count; i++) {
        const struct symbol symbol = table->items[i];
        const bool is_inner_label = !symbol.size && symbol.address < covered;
        if (symbol.address == table->items[kept - 1].address || is_inner_label)
            continue;
        table->items[kept++] = symbol;
        if (symbol.address + symbol.size > covered)
            covered = symbol.address + symbol.size;
    }
    table->count = kept;
}

const struct symbol *symbol_at(const struct symbol_table *table, uint64_t address)
{
    /* In assembly, one function may hold a few others. */
    enum { MAX_NESTED = 8 };
    const size_t count = count_up_to(table->items, table->count, sizeof *table->items, address);
    for (size_t back = 1; back <= count && back <= MAX_NESTED; back++) {
        const struct symbol *symbol = &table->items[count - back];
        if (address - symbol->address < symbol->size)
            return symbol;
    }
    return NULL;
}

void symbol_table_free(struct symbol_table *table)
{
    free(table->items);
    *table = (struct symbol_table){0};
}
