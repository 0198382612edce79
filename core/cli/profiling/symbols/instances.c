#include "cli/profiling/symbols/instances.h"

#include <dwarf.h>
#include <stdlib.h>
#include <string.h>

#include "cli/profiling/symbols/parallel_bodies.h"
#include "cli/profiling/symbols/scopes.h"
#include "cli/profiling/symbols/symbol_functions.h"
#include "cli/support/basics.h"

struct search {
    struct named_code *code;
    const struct symbol_table *table;
    struct debug_info *info;
    struct symbol_functions symbols;
    struct scopes scopes;
    struct index_map inlined_functions; /* by the declaration and the file of the definition */
    uint64_t *starts_of_bodies;         /* or NULL if they are not needed */
};

/* Only a recursive task leads further than this, and in a circle. */
enum { MAX_NESTED_BODIES = 64 };

static uint64_t start_of_body(const struct search *search, const struct symbol *body)
{
    return body && search->starts_of_bodies ? search->starts_of_bodies[body - search->table->items]
                                            : 0;
}

/* Adds points for where each OpenMP body with a cost begins, and for the code that leads to it. */
static bool add_points_of_bodies(struct search *search)
{
    struct points *points = &search->code->points;
    const struct symbol_table *table = search->table;
    const size_t site_count = points->count;
    for (size_t i = 0; i < table->count; i++) {
        const struct symbol *symbol = &table->items[i];
        const struct points sites = {points->items, site_count, site_count};
        if (!symbol->is_local || !symbol_is_parallel_body(symbol) ||
            points_from(&sites, symbol->address) ==
                points_from(&sites, symbol->address + symbol->size))
            continue;
        if (!points_add(points, symbol->address, NO_INDEX))
            return false;
        if (!search->starts_of_bodies &&
            (search->info->dwarf || !symbol_parts_of(symbol->name).stem.length)) {
            search->starts_of_bodies = find_starts_of_bodies(table, search->symbols.file);
            if (!search->starts_of_bodies)
                return false;
        }
        uint64_t start = start_of_body(search, symbol);
        for (int depth = 0; start && depth < MAX_NESTED_BODIES; depth++) {
            if (!points_add(points, start, NO_INDEX))
                return false;
            start = start_of_body(search, symbol_at(table, start));
        }
    }
    return points_sort(points);
}

static const struct point *point_at(const struct search *search, uint64_t address)
{
    const struct points *points = &search->code->points;
    const size_t index = points_from(points, address);
    return index < points->count && points->items[index].address == address ? &points->items[index]
                                                                            : NULL;
}

static struct scope *owner_of(const struct search *search, const struct point *point)
{
    struct scope *scopes = search->scopes.items;
    return scopes && point && point->scope != NO_INDEX ? &scopes[scopes[point->scope].owner] : NULL;
}

/* Whether the symbol of a function that was not inlined names it better than DWARF does. */
static bool prefers_symbol(const struct symbol *symbol, struct function_name name)
{
    if (symbol_is_parallel_body(symbol))
        return false;
    /* Among a template's arguments, DWARF does not number the lambdas. */
    if (begins_with(symbol->name, "_Z"))
        return strstr(name.plain, "<lambda");
    /* As malloc is for __libc_malloc. */
    const size_t underscores = strspn(name.plain, "_");
    return underscores && (!symbol->is_local || strspn(symbol->name, "_") < underscores);
}

/* DWARF may still know a line of it. */
static uint32_t function_by_symbol(struct search *search, struct code_piece piece, const char *file,
                                   uint32_t line)
{
    const uint32_t index = function_of_piece(&search->symbols, piece);
    if (index != NO_INDEX && file && !search->code->functions[index].line) {
        search->code->functions[index].file = file;
        search->code->functions[index].line = line;
    }
    return index;
}

/*
 * A function from a header is one function, however many units have a copy, if DWARF tells enough
 * to be sure. An external one of C++ is also one with its copies that have only a symbol, as
 * GCC's thunks do.
 */
static struct map_key identity_of(struct text_pool *texts, struct scope *scope,
                                  const Dwarf_Die *declaration, struct function_name name)
{
    const char *mangled = entry_linkage_name(&scope->entry);
    if (mangled && is_external_cxx(mangled) && entry_flag(&scope->entry, DW_AT_external))
        return MAP_KEY(name.signature, 0);
    if (!scope->line || strstr(name.signature, "<lambda"))
        return MAP_KEY(name.signature, declaration->addr);
    return MAP_KEY(
        pool_format(texts, "%s %s", name.signature, scope->file.path ? scope->file.path : ""),
        scope->line);
}

static uint32_t add_function(struct search *search, struct scope *scope, Dwarf_Die *declaration)
{
    struct text_pool *texts = &search->code->texts;
    struct function_name name =
        entry_name(search->info, &scope->entry, entry_language(declaration, scope->language));
    const struct symbol *symbol =
        scope->caller == NO_INDEX ? symbol_at(search->table, scope->address) : NULL;
    /* Under -gline-tables-only, DWARF has neither a function's class nor its line. */
    if (!name.plain || (symbol && !scope->line && !symbol_is_parallel_body(symbol)))
        return function_by_symbol(search, find_piece(&search->symbols, scope->address),
                                  scope->file.path, 0);
    const uint32_t index =
        named_code_function(search->code, identity_of(texts, scope, declaration, name),
                            (struct code_function){.has_symbol = true});
    if (index == NO_INDEX)
        return NO_INDEX;
    struct code_function *function = &search->code->functions[index];
    if (scope->file.path || !function->file) {
        function->file = scope->file.path;
        function->line = scope->line;
    }
    if (symbol && prefers_symbol(symbol, name))
        name = name_of_stem(texts, symbol_parts_of(symbol->name).stem, false);
    else if (function->name)
        return index;
    function->name = name.plain;
    function->signature = name.signature;
    return index;
}

static uint32_t function_of_scope(struct search *search, struct scope *scope)
{
    Dwarf_Die declaration = entry_declaration(scope->entry);
    if (scope->caller == NO_INDEX)
        return add_function(search, scope, &declaration);
    const struct map_key key = MAP_KEY(declaration.addr, scope->file.path);
    uint32_t function = map_get(&search->inlined_functions, key);
    if (function != NO_INDEX)
        return function;
    function = add_function(search, scope, &declaration);
    return map_put(&search->inlined_functions, key, function) ? function : NO_INDEX;
}

/* GCC may load a body's address far from its parent's code. Fortran's symbols differ by design. */
static bool contradicts_name(struct search *search, struct scope *parent, const struct symbol *body)
{
    if (!strstr(body->name, "._omp_") || parent->language == LANGUAGE_FORTRAN)
        return false;
    return name_of_stem(&search->code->texts, symbol_parts_of(body->name).stem, false).plain !=
           entry_name(search->info, &parent->entry, parent->language).plain;
}

/* Goes from a body to what starts it, and so on through the bodies around it. */
static uint32_t parent_of_body(struct search *search, uint64_t address)
{
    struct code_piece piece = find_piece(&search->symbols, address);
    for (int depth = 0; depth < MAX_NESTED_BODIES; depth++) {
        const uint64_t start = start_of_body(search, piece.symbol);
        struct scope *scope = start ? owner_of(search, point_at(search, start)) : NULL;
        if (scope && (!scope->is_parallel_body || scope->has_parent_entry)) {
            if (contradicts_name(search, scope, piece.symbol))
                break;
            return function_of_scope(search, scope);
        }
        if (!start || (!scope && symbol_parts_of(piece.symbol->name).stem.length))
            break;
        piece = find_piece(&search->symbols, start);
    }
    return function_of_piece(&search->symbols, piece);
}

static uint32_t add_body(struct search *search, struct scope *scope, uint64_t address)
{
    const uint32_t index = named_code_instance(search->code, scope && scope->has_parent_entry
                                                                 ? function_of_scope(search, scope)
                                                                 : parent_of_body(search, address));
    if (index == NO_INDEX)
        return NO_INDEX;
    struct code_instance *instance = &search->code->instances[index];
    const struct symbol *symbol = symbol_at(search->table, address);
    const struct point *first = symbol ? point_at(search, symbol->address) : NULL;
    instance->is_parallel_body = true;
    if (scope && !scope->has_parent_entry && scope->file.path && scope->line) {
        instance->call_file = scope->file.path;
        instance->call_line = scope->line;
    } else if (first) {
        /* If it begins with inlined code, the line is that of the outermost call. */
        instance->call_file = first->file;
        instance->call_line = first->line;
        for (const struct scope *inner = owner_of(search, first);
             inner && inner->caller != NO_INDEX; inner = &search->scopes.items[inner->caller]) {
            instance->call_file = inner->call_file;
            instance->call_line = inner->call_line;
        }
    }
    return index;
}

/* The scope's caller has its instance. */
static uint32_t add_instance(struct search *search, struct scope *scope)
{
    if (scope->is_parallel_body)
        return add_body(search, scope, scope->address);
    const uint32_t index = named_code_instance(search->code, function_of_scope(search, scope));
    if (index != NO_INDEX && scope->caller != NO_INDEX) {
        struct code_instance *instance = &search->code->instances[index];
        instance->caller = search->scopes.items[scope->caller].instance;
        instance->call_file = scope->call_file;
        instance->call_line = scope->call_line;
    }
    return index;
}

static uint32_t instance_of_scope(struct search *search, struct scope *scope)
{
    struct scope *scopes = search->scopes.items;
    while (scope->instance == NO_INDEX) {
        struct scope *outermost = scope;
        while (outermost->caller != NO_INDEX && scopes[outermost->caller].instance == NO_INDEX)
            outermost = &scopes[outermost->caller];
        outermost->instance = add_instance(search, outermost);
        if (outermost->instance == NO_INDEX)
            break;
    }
    return scope->instance;
}

static uint32_t instance_of_piece(struct search *search, struct code_piece piece,
                                  const struct point *first)
{
    if (piece.symbol && symbol_is_parallel_body(piece.symbol))
        return add_body(search, NULL, piece.start);
    return named_code_instance(search->code,
                               function_by_symbol(search, piece, first->file, first->line));
}

static bool give_instances(struct search *search)
{
    struct points *points = &search->code->points;
    uint64_t piece_end = 0;
    uint32_t piece_instance = NO_INDEX;
    for (size_t i = 0; i < points->count; i++) {
        struct point *point = &points->items[i];
        if (point->site == NO_INDEX)
            continue;
        struct scope *scope = owner_of(search, point);
        if (!scope && point->address >= piece_end) {
            const struct code_piece piece = find_piece(&search->symbols, point->address);
            piece_instance = instance_of_piece(search, piece, point);
            piece_end = piece.end;
        }
        point->instance = scope ? instance_of_scope(search, scope) : piece_instance;
        if (point->instance == NO_INDEX)
            return false;
        search->code->object.has_lines |= point->file != NULL;
    }
    return true;
}

static void keep_only_sites(struct points *points)
{
    size_t kept = 0;
    for (size_t i = 0; i < points->count; i++)
        if (points->items[i].site != NO_INDEX)
            points->items[kept++] = points->items[i];
    points->count = kept;
}

static uint64_t start_of_code(const struct elf_file *file)
{
    uint64_t start = UINT64_MAX;
    for (struct elf_section section = {0}; elf_next_section(file, &section);)
        if (elf_section_is_code(&section) && section.header.sh_addr < start)
            start = section.header.sh_addr;
    return start;
}

bool find_instances(struct named_code *code, const struct elf_file *file,
                    const struct symbol_table *table, struct debug_info *info)
{
    struct search search = {.code = code,
                            .table = table,
                            .info = info,
                            .symbols = {.code = code, .table = table, .file = file}};
    const bool ok =
        add_points_of_bodies(&search) &&
        (!info->dwarf || scopes_sweep(&search.scopes, info, &code->points, start_of_code(file))) &&
        give_instances(&search);
    keep_only_sites(&code->points);
    free(search.starts_of_bodies);
    free(search.scopes.items);
    map_free(&search.inlined_functions);
    symbol_functions_free(&search.symbols);
    return ok;
}
