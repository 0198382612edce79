#include "cli/profiling/symbols/scopes.h"

#include <dwarf.h>

#include "cli/support/basics.h"

struct sweep {
    struct scopes *scopes;
    struct debug_info *info;
    struct points *points;
    uint64_t code_start;
    enum language language; /* of the unit */
    size_t first_scope;     /* of the unit */
};

/*
 * Gives the first of an entry's points that are still in the outer scope, or NULL, and moves them
 * all to the inner one. So of several units that describe one function, the first keeps it.
 */
static const struct point *claim_points(const struct sweep *sweep, Dwarf_Die *entry, uint32_t outer,
                                        uint32_t inner)
{
    const struct points *points = sweep->points;
    const struct point *first = NULL;
    Dwarf_Addr base, start, end;
    for (ptrdiff_t at = 0; (at = dwarf_ranges(entry, at, &base, &start, &end)) > 0;) {
        if (start < sweep->code_start)
            continue;
        for (size_t i = points_from(points, start);
             i < points->count && points->items[i].address < end; i++) {
            if (points->items[i].scope != outer)
                continue;
            points->items[i].scope = inner;
            first = first ? first : &points->items[i];
            if (inner == outer)
                return first;
        }
    }
    return first;
}

static bool is_parallel_body(Dwarf_Die *entry)
{
    const char *name = dwarf_diename(entry);
    if (!name)
        name = entry_linkage_name(entry);
    return name && symbol_parts_of(name).is_parallel_body;
}

/* GCC puts the entry of a body inside that of its parent. */
static bool find_parent_entry(struct debug_info *info, Dwarf_Die *body)
{
    Dwarf_Die entry = *body;
    for (int depth = 0; depth < MAX_ENTRY_DEPTH; depth++) {
        entry = entry_declaration(entry);
        if (!entry_parent(info, &entry, &entry) || dwarf_tag(&entry) != DW_TAG_subprogram)
            break;
        if (!is_parallel_body(&entry)) {
            *body = entry;
            return true;
        }
    }
    return false;
}

static bool is_written_by_user(struct scope *scope)
{
    if (scope->file.is_system_header ||
        !(dwarf_diename(&scope->entry) || entry_linkage_name(&scope->entry)))
        return false;
    /* GCC calls a lambda's body artificial. */
    return !entry_flag(&scope->entry, DW_AT_artificial) || is_call_operator(&scope->entry);
}

/* GCC tells where a lambda is only for its class. */
static void find_definition(struct debug_info *info, struct scope *scope)
{
    Dwarf_Die entry = scope->entry;
    if (!dwarf_hasattr_integrate(&entry, DW_AT_decl_file) && is_call_operator(&entry)) {
        entry = entry_declaration(entry);
        entry_parent(info, &entry, &entry);
    }
    scope->file = entry_file(info, &entry, DW_AT_decl_file);
    scope->line = entry_number(&entry, DW_AT_decl_line);
}

static bool add_scope(struct sweep *sweep, Dwarf_Die *entry, uint32_t outer, uint64_t address)
{
    struct scopes *scopes = sweep->scopes;
    if (!RESERVE(scopes->items, scopes->capacity, scopes->count + 1))
        return false;
    struct scope *scope = &scopes->items[scopes->count];
    *scope = (struct scope){.entry = *entry,
                            .language = sweep->language,
                            .address = address,
                            .owner = (uint32_t)scopes->count++,
                            .caller = outer,
                            .is_parallel_body = outer == NO_INDEX && is_parallel_body(entry),
                            .instance = NO_INDEX};
    scope->has_parent_entry =
        scope->is_parallel_body && find_parent_entry(sweep->info, &scope->entry);
    find_definition(sweep->info, scope);
    if (outer == NO_INDEX)
        return true;
    const struct source_file call_file = entry_file(sweep->info, entry, DW_AT_call_file);
    scope->call_file = call_file.path;
    scope->call_line = entry_number(entry, DW_AT_call_line);
    if (!scopes->items[outer].file.path)
        scopes->items[outer].file = call_file;
    return true;
}

/* Until now, a scope's caller is the one directly around it. */
static void find_owners(const struct sweep *sweep)
{
    struct scope *scopes = sweep->scopes->items;
    for (size_t i = sweep->first_scope; i < sweep->scopes->count; i++) {
        struct scope *scope = &scopes[i];
        if (scope->caller == NO_INDEX)
            continue;
        const struct scope *around = &scopes[scope->caller];
        if (around->owner != scope->caller) {
            scope->call_file = around->call_file;
            scope->call_line = around->call_line;
        }
        scope->caller = around->owner;
        if (!is_written_by_user(scope))
            scope->owner = around->owner;
    }
}

/* The code of a class's functions is described outside it, unless it is local or a lambda's. */
static bool may_hold_code(Dwarf_Die *entry, int tag, bool is_in_function)
{
    if (tag == DW_TAG_class_type || tag == DW_TAG_structure_type || tag == DW_TAG_union_type)
        return is_in_function || !dwarf_hasattr(entry, DW_AT_name);
    return tag == DW_TAG_subprogram || tag == DW_TAG_lexical_block || tag == DW_TAG_namespace ||
           tag == DW_TAG_module || tag == DW_TAG_try_block || tag == DW_TAG_catch_block;
}

static bool find_scopes(struct sweep *sweep, const Dwarf_Die *root)
{
    struct entry_walk walk;
    struct level {
        uint32_t scope;
        bool is_in_function;
    } levels[MAX_ENTRY_DEPTH] = {{NO_INDEX, false}};
    walk.path[0] = *root;
    walk.depth = 0;
    for (bool enters = true; walk_on(&walk, enters);) {
        Dwarf_Die *entry = &walk.path[walk.depth];
        struct level *level = &levels[walk.depth];
        *level = level[-1];
        const int tag = dwarf_tag(entry);
        enters = may_hold_code(entry, tag, level->is_in_function);
        if (tag == DW_TAG_subprogram)
            *level = (struct level){NO_INDEX, true};
        else if (tag != DW_TAG_inlined_subroutine || level->scope == NO_INDEX)
            continue;
        const uint32_t outer = level->scope, inner = (uint32_t)sweep->scopes->count;
        if (outer != NO_INDEX && !claim_points(sweep, entry, outer, outer))
            continue;
        enters = true;
        /* LLVM inlines a body into a wrapper, which stands for both. */
        if (outer != NO_INDEX && is_parallel_body(entry))
            continue;
        const struct point *first = claim_points(sweep, entry, outer, inner);
        if (first && !add_scope(sweep, entry, outer, first->address))
            return false;
        level->scope = first ? inner : NO_INDEX;
    }
    return true;
}

struct source_line {
    struct source_file file;
    uint32_t number;
};

/* last_of_user is the latest line outside system headers, up to the point's own. It may be none. */
typedef void line_visitor(const struct sweep *sweep, struct point *point, struct source_line line,
                          struct source_line last_of_user);

/*
 * Compilers give some instructions no line, or a line of a system header outside the code that was
 * inlined from it. They get the function's line before them, or else its first.
 */
static void place_point(const struct sweep *sweep, struct point *point, struct source_line line,
                        struct source_line last_of_user)
{
    if (point->scope != NO_INDEX) {
        const struct scope *scope = &sweep->scopes->items[point->scope];
        const struct scope *owner = &sweep->scopes->items[scope->owner];
        if (scope != owner)
            line = (struct source_line){{.path = scope->call_file}, scope->call_line};
        const bool is_astray = !line.number || !line.file.path ||
                               (line.file.is_system_header && !owner->file.is_system_header);
        if (is_astray && owner->file.path)
            line = last_of_user.file.path == owner->file.path && last_of_user.number >= owner->line
                       ? last_of_user
                       : (struct source_line){owner->file, owner->line};
    }
    if (!line.number)
        line = last_of_user;
    point->file = line.number ? line.file.path : NULL;
    point->line = point->file ? line.number : 0;
}

/* Under -gline-tables-only, nothing but its lines tells a function's file. */
static void learn_file(const struct sweep *sweep, struct point *point, struct source_line line,
                       struct source_line last_of_user)
{
    (void)last_of_user;
    if (point->scope != NO_INDEX && line.number && !sweep->scopes->items[point->scope].file.path)
        sweep->scopes->items[point->scope].file = line.file;
}

static bool lacks_files(const struct sweep *sweep)
{
    for (size_t i = sweep->first_scope; i < sweep->scopes->count; i++)
        if (!sweep->scopes->items[i].file.path)
            return true;
    return false;
}

static void visit_lines(const struct sweep *sweep, struct line_table *table, line_visitor *visit)
{
    const struct points *points = sweep->points;
    struct text_pool *texts = sweep->info->texts;
    struct line_reader reader = {.program = table->program};
    struct source_line last_of_user = {0};
    uint64_t reached = 0;
    size_t next = 0;
    for (struct line_row row; line_table_next(table, &reader, &row);) {
        if (row.sequence_start < sweep->code_start)
            continue;
        if (row.start != reached) {
            next = points_from(points, row.start);
            last_of_user = (struct source_line){0};
        }
        reached = row.end;
        const struct source_line line = {line_table_file(table, texts, row.file), row.line};
        if (line.number && line.file.path && !line.file.is_system_header)
            last_of_user = line;
        for (; next < points->count && points->items[next].address < row.end; next++) {
            struct point *point = &points->items[next];
            if (point->scope == NO_INDEX ? !point->file : point->scope >= sweep->first_scope)
                visit(sweep, point, line, last_of_user);
        }
    }
}

bool scopes_sweep(struct scopes *scopes, struct debug_info *info, struct points *points,
                  uint64_t code_start)
{
    struct sweep sweep = {scopes, info, points, code_start, LANGUAGE_OTHER, 0};
    Dwarf_Die root;
    /* The units' own ranges are read, since clang writes no .debug_aranges. */
    for (Dwarf_CU *handle = NULL;
         dwarf_get_units(info->dwarf, handle, &handle, NULL, NULL, &root, NULL) == 0;) {
        if (!root.addr || !claim_points(&sweep, &root, NO_INDEX, NO_INDEX))
            continue;
        struct debug_unit *unit = debug_info_whole_unit(info, &root);
        if (!unit)
            return false;
        sweep.language = entry_language(&unit->root, LANGUAGE_OTHER);
        sweep.first_scope = scopes->count;
        if (!find_scopes(&sweep, &unit->root))
            return false;
        if (lacks_files(&sweep))
            visit_lines(&sweep, &unit->lines, learn_file);
        find_owners(&sweep);
        visit_lines(&sweep, &unit->lines, place_point);
    }
    return true;
}
