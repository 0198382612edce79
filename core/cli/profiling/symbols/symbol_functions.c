#include "cli/profiling/symbols/symbol_functions.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* Gives the function of .eh_frame that holds the address, or else the gap between two. */
static struct code_piece unwind_piece(struct symbol_functions *functions, uint64_t address,
                                      bool *is_gap)
{
    struct unwind_ranges *ranges = &functions->ranges;
    if (!functions->has_ranges)
        functions->code->texts.has_failed |= !unwind_ranges_read(ranges, functions->file);
    functions->has_ranges = true;
    const size_t count = count_up_to(ranges->items, ranges->count, sizeof *ranges->items, address);
    const struct address_range last = count ? ranges->items[count - 1] : (struct address_range){0};
    const uint64_t next = count < ranges->count ? ranges->items[count].start : UINT64_MAX;
    *is_gap = address >= last.end;
    if (!*is_gap)
        return (struct code_piece){last.start, MIN(last.end, next), NULL};
    struct code_piece gap = {last.end, next, NULL};
    struct elf_section section;
    if (elf_find_code_section(functions->file, address, &section)) {
        gap.start = MAX(gap.start, section.header.sh_addr);
        gap.end = MIN(gap.end, section.header.sh_addr + section.header.sh_size);
    }
    return gap;
}

struct code_piece find_piece(struct symbol_functions *functions, uint64_t address)
{
    const struct symbol_table *table = functions->table;
    const size_t count = count_up_to(table->items, table->count, sizeof *table->items, address);
    const uint64_t next = count < table->count ? table->items[count].address : UINT64_MAX;
    const struct symbol *symbol = symbol_at(table, address);
    if (symbol)
        return (struct code_piece){symbol->address, MIN(symbol->address + symbol->size, next),
                                   symbol};
    bool is_gap;
    struct code_piece piece = unwind_piece(functions, address, &is_gap);
    piece.end = MIN(piece.end, next);
    const struct symbol *last = count ? &table->items[count - 1] : NULL;
    if (!last || last->address + last->size < piece.start)
        return piece;
    piece.start = last->address + last->size;
    /* After an exported symbol without a size, any number of static functions may follow. */
    if (!last->size && (table->is_complete || !is_gap))
        piece.symbol = last;
    return piece;
}

static void list_originals(struct symbol_functions *functions)
{
    struct text_pool *texts = &functions->code->texts;
    for (uint32_t i = 0; i < functions->table->count; i++) {
        const struct symbol *symbol = &functions->table->items[i];
        const struct symbol_parts parts = symbol_parts_of(symbol->name);
        if (!parts.is_clone && !parts.is_parallel_body && !symbol->is_stub)
            texts->has_failed |= !map_put(&functions->originals,
                                          MAP_KEY(pool_span(texts, parts.stem), symbol->unit), i);
    }
    functions->has_originals = true;
}

/* A clone is always static, even if its function is not. */
static uint32_t unit_of_original(struct symbol_functions *functions, const struct symbol *clone,
                                 struct span stem)
{
    if (!functions->has_originals)
        list_originals(functions);
    const char *name = pool_span(&functions->code->texts, stem);
    if (map_get(&functions->originals, MAP_KEY(name, clone->unit)) != NO_INDEX)
        return clone->unit;
    return is_external_cxx(name) || map_get(&functions->originals, MAP_KEY(name, 0)) != NO_INDEX
               ? 0
               : clone->unit;
}

uint32_t function_of_piece(struct symbol_functions *functions, struct code_piece piece)
{
    struct named_code *code = functions->code;
    struct text_pool *texts = &code->texts;
    const struct symbol *symbol = piece.symbol;
    if (!symbol)
        return named_code_plain_function(
            code, pool_format(texts, "%s+0x%" PRIx64, code->object.name, piece.start), false);
    struct symbol_parts parts = symbol_parts_of(symbol->name);
    if (!parts.stem.length)
        parts.stem = span_of(symbol->name);
    const uint32_t unit = symbol->unit && (parts.is_clone || parts.is_parallel_body)
                              ? unit_of_original(functions, symbol, parts.stem)
                              : symbol->unit;
    const bool may_be_fortran =
        unit ? is_fortran_source(symbol->source) : functions->table->has_fortran;
    struct function_name name = name_of_stem(texts, parts.stem, may_be_fortran);
    if (symbol->is_stub) {
        name.plain = pool_format(texts, "%s@plt", name.plain);
        name.signature = pool_format(texts, "%s@plt", name.signature);
    }
    /* Fortran's foo_ may stand beside a foo of C. */
    const bool is_cxx = name.plain != name.signature || symbol->is_stub;
    const char *identity = is_cxx ? name.signature : pool_span(texts, parts.stem);
    if (parts.serial.length)
        identity = pool_format(texts, "%s %.*s", identity, SPAN_ARGUMENTS(parts.serial));
    const struct code_function function = {
        .name = name.plain,
        .signature = name.signature,
        .has_symbol = true,
        .file = unit && strchr(symbol->source, '.') ? pool_text(texts, symbol->source) : NULL};
    return named_code_function(code, MAP_KEY(identity, unit), function);
}

void symbol_functions_free(struct symbol_functions *functions)
{
    free(functions->ranges.items);
    map_free(&functions->originals);
}
