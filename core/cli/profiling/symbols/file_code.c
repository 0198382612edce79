#include "cli/profiling/symbols/file_code.h"
#include "cli/profiling/symbols/stubs.h"
bool file_code_name_points(struct named_code *code, const struct code_object *object, bool is_minor)
{
    struct elf_file file, debug = {0};
    struct symbol_table table = {0};
    (void)is_minor;
    if (elf_file_open(&file, object->path))
        return true;
    bool ok = symbol_table_read(&table, &file, &debug);
    code->object.has_symbols = table.is_complete;
    for (size_t i = 0; ok && i < code->points.count; i++) {
        struct point *point = &code->points.items[i];
        GElf_Phdr segment;
        if (elf_find_segment(&file, point->address, &segment))
            point->address += segment.p_vaddr - segment.p_offset;
        const struct symbol *symbol = symbol_at(&table, point->address);
        if (symbol)
            point->instance = named_code_instance(
                code, named_code_plain_function(code,
                                                name_of_stem(&code->texts,
                                                             symbol_parts_of(symbol->name).stem,
                                                             table.has_fortran)
                                                    .plain,
                                                true));
    }
    symbol_table_free(&table);
    elf_file_close(&file);
    return ok;
}
