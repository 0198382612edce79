/*
 * GCC gives no mangled name to a function that other units cannot see, and Fortran's lack their
 * hosts. Such names are put together from the entries around the function.
 */
#include "cli/profiling/symbols/entry_names.h"

#include <dwarf.h>
#include <string.h>

#include "cli/profiling/symbols/points.h"
#include "cli/support/basics.h"

/* Only corrupt DWARF has longer chains of references. */
enum { MAX_STEPS = 32 };

struct nested_entry {
    uint64_t position; /* in memory, as count_up_to wants it */
    void *bytes;
    uint32_t parent; /* or NO_INDEX */
};

enum language entry_language(Dwarf_Die *entry, enum language otherwise)
{
    enum { CXX_17 = 0x2a, CXX_20 = 0x2b, FORTRAN_18 = 0x2d };
    Dwarf_Die root;
    switch (dwarf_diecu(entry, &root, NULL, NULL) ? dwarf_srclang(&root) : -1) {
    case -1:
        return otherwise;
    case DW_LANG_C_plus_plus:
    case DW_LANG_C_plus_plus_03:
    case DW_LANG_C_plus_plus_11:
    case DW_LANG_C_plus_plus_14:
    case CXX_17:
    case CXX_20:
        return LANGUAGE_CXX;
    case DW_LANG_Fortran77:
    case DW_LANG_Fortran90:
    case DW_LANG_Fortran95:
    case DW_LANG_Fortran03:
    case DW_LANG_Fortran08:
    case FORTRAN_18:
        return LANGUAGE_FORTRAN;
    default:
        return LANGUAGE_OTHER;
    }
}

static bool follow(Dwarf_Die *entry, unsigned attribute)
{
    Dwarf_Attribute found;
    Dwarf_Die target;
    if (!dwarf_formref_die(dwarf_attr(entry, attribute, &found), &target))
        return false;
    *entry = target;
    return true;
}

Dwarf_Die entry_declaration(Dwarf_Die entry)
{
    for (int step = 0; step < MAX_STEPS; step++)
        if (!follow(&entry, DW_AT_abstract_origin) && !follow(&entry, DW_AT_specification))
            break;
    return entry;
}

const char *entry_linkage_name(Dwarf_Die *entry)
{
    const char *name = entry_text(entry, DW_AT_linkage_name);
    return name ? name : entry_text(entry, DW_AT_MIPS_linkage_name);
}

static bool is_class(int tag)
{
    return tag == DW_TAG_class_type || tag == DW_TAG_structure_type || tag == DW_TAG_union_type;
}

static bool list_entries(struct debug_unit *unit)
{
    struct entry_walk walk;
    uint32_t around[MAX_ENTRY_DEPTH] = {NO_INDEX};
    walk.path[0] = unit->root;
    walk.depth = 0;
    for (bool enters = unit->root.addr; walk_on(&walk, enters);) {
        Dwarf_Die *entry = &walk.path[walk.depth];
        const int tag = dwarf_tag(entry);
        const bool is_listed = is_class(tag) || tag == DW_TAG_namespace || tag == DW_TAG_module ||
                               tag == DW_TAG_subprogram;
        enters = is_listed || tag == DW_TAG_lexical_block;
        around[walk.depth] = is_listed ? (uint32_t)unit->entry_count : around[walk.depth - 1];
        if (!is_listed)
            continue;
        if (!RESERVE(unit->entries, unit->entry_capacity, unit->entry_count + 1))
            return false;
        unit->entries[unit->entry_count++] =
            (struct nested_entry){(uintptr_t)entry->addr, entry->addr, around[walk.depth - 1]};
    }
    return true;
}

/* Gives the entry's index in its unit's list, or NO_INDEX. */
static uint32_t find_entry(struct debug_info *info, Dwarf_Die *entry, struct debug_unit **found)
{
    struct debug_unit *unit = *found = debug_info_unit(info, entry->cu);
    if (!unit)
        return NO_INDEX;
    if (!unit->has_entries)
        info->texts->has_failed |= !list_entries(unit);
    unit->has_entries = true;
    const size_t count = count_up_to(unit->entries, unit->entry_count, sizeof *unit->entries,
                                     (uintptr_t)entry->addr);
    return count && unit->entries[count - 1].bytes == entry->addr ? (uint32_t)count - 1 : NO_INDEX;
}

static Dwarf_Die listed_entry(const struct debug_unit *unit, uint32_t index)
{
    return (Dwarf_Die){.addr = unit->entries[index].bytes, .cu = unit->root.cu};
}

bool entry_parent(struct debug_info *info, Dwarf_Die *entry, Dwarf_Die *parent)
{
    struct debug_unit *unit;
    const uint32_t index = find_entry(info, entry, &unit);
    if (index == NO_INDEX || unit->entries[index].parent == NO_INDEX)
        return false;
    *parent = listed_entry(unit, unit->entries[index].parent);
    return true;
}

bool is_call_operator(Dwarf_Die *entry)
{
    const char *name = dwarf_diename(entry);
    return name && begins_with(name, "operator()");
}

static bool is_lambda(Dwarf_Die *type)
{
    if (!is_class(dwarf_tag(type)) || dwarf_diename(type))
        return false;
    Dwarf_Die member;
    for (int end = dwarf_child(type, &member); !end; end = dwarf_siblingof(&member, &member))
        if (is_call_operator(&member))
            return true;
    return false;
}

static uint64_t position_of(Dwarf_Die *entry)
{
    return (uint64_t)entry_number(entry, DW_AT_decl_line) << 32 |
           entry_number(entry, DW_AT_decl_column);
}

/* Counts through the lambdas of its function, since a line's number would change with any edit. */
static unsigned lambda_number(struct debug_info *info, Dwarf_Die *lambda)
{
    struct debug_unit *unit;
    const uint32_t index = find_entry(info, lambda, &unit);
    if (index == NO_INDEX)
        return 1;
    const uint32_t parent = unit->entries[index].parent;
    unsigned number = 1;
    for (uint32_t i = parent + 1; i < unit->entry_count; i++) {
        const uint32_t around = unit->entries[i].parent;
        if (parent != NO_INDEX && (around == NO_INDEX || around < parent))
            break;
        Dwarf_Die other = listed_entry(unit, i);
        if (around == parent && is_lambda(&other))
            number += position_of(&other) < position_of(lambda) ||
                      (position_of(&other) == position_of(lambda) && i < index);
    }
    return number;
}

/* In the demangler's order, as in "char const*". */
static const char *type_name(struct text_pool *texts, Dwarf_Die type)
{
    const char *suffix = "";
    for (int step = 0; step < MAX_STEPS; step++) {
        if (!follow(&type, DW_AT_type))
            return pool_format(texts, "void%s", suffix);
        const int tag = dwarf_tag(&type);
        const char *name = dwarf_diename(&type);
        if (name || is_class(tag) || tag == DW_TAG_enumeration_type)
            return pool_format(texts, "%s%s", name ? name : "{unnamed}", suffix);
        const char *mark = tag == DW_TAG_pointer_type            ? "*"
                           : tag == DW_TAG_reference_type        ? "&"
                           : tag == DW_TAG_rvalue_reference_type ? "&&"
                           : tag == DW_TAG_array_type            ? "[]"
                           : tag == DW_TAG_subroutine_type       ? "()"
                           : tag == DW_TAG_const_type && *suffix ? " const"
                                                                 : "";
        suffix = pool_format(texts, "%s%s", mark, suffix);
    }
    return suffix;
}

static const char *parameter_list(struct text_pool *texts, Dwarf_Die *function)
{
    const char *list = "", *qualifier = "";
    Dwarf_Die child;
    for (int end = dwarf_child(function, &child); !end; end = dwarf_siblingof(&child, &child)) {
        if (dwarf_tag(&child) != DW_TAG_formal_parameter)
            continue;
        const char *type = type_name(texts, child);
        if (!entry_flag(&child, DW_AT_artificial))
            list = pool_format(texts, "%s%s%s", list, *list ? ", " : "", type);
        else if (strstr(type, " const*"))
            qualifier = " const";
    }
    return pool_format(texts, "(%s)%s", list, qualifier);
}

static const char *joined(struct text_pool *texts, const char *outer, const char *inner)
{
    return pool_format(texts, "%s%s%s", outer, *outer && *inner && *inner != '<' ? "::" : "",
                       inner);
}

/* The part of a qualified name that one entry gives, which may be empty. */
static struct function_name own_part(struct debug_info *info, Dwarf_Die *entry,
                                     enum language language)
{
    struct text_pool *texts = info->texts;
    const char *name = dwarf_diename(entry);
    if (!name) {
        name =
            is_lambda(entry) ? pool_format(texts, "{lambda#%u}", lambda_number(info, entry)) : "";
        return (struct function_name){name, name};
    }
    if (language == LANGUAGE_FORTRAN) {
        /* gfortran calls a submodule "module.submodule". */
        if (dwarf_tag(entry) == DW_TAG_module)
            name = pool_span(texts, (struct span){name, strcspn(name, ".")});
        fortran_name(texts, name, false, &name);
        return (struct function_name){name, name};
    }
    if (strcmp(name, "__cxx11") == 0 || symbol_parts_of(name).is_parallel_body)
        return (struct function_name){"", ""};
    Dwarf_Die parent;
    const bool is_function = dwarf_tag(entry) == DW_TAG_subprogram;
    if (is_function && is_call_operator(entry) && entry_parent(info, entry, &parent) &&
        is_lambda(&parent))
        name += strlen("operator()");
    /* An external function without a mangled name is main, or one with C's linkage. */
    const bool has_list =
        is_function && (!entry_flag(entry, DW_AT_external) || entry_parent(info, entry, &parent));
    return (struct function_name){
        name, has_list ? pool_format(texts, "%s%s", name, parameter_list(texts, entry)) : name};
}

struct function_name entry_name(struct debug_info *info, Dwarf_Die *function,
                                enum language language)
{
    struct text_pool *texts = info->texts;
    struct function_name name = {"", ""}, part;
    Dwarf_Die entry = *function;
    for (int step = 0; step < MAX_STEPS; step++) {
        const char *mangled =
            dwarf_tag(&entry) == DW_TAG_subprogram || !step ? entry_linkage_name(&entry) : NULL;
        const bool is_whole =
            mangled && cxx_name(texts, pool_span(texts, symbol_parts_of(mangled).stem), &part);
        if (is_whole && !step)
            return part;
        entry = entry_declaration(entry);
        const char *own = dwarf_diename(&entry);
        if (!step && (!own || language == LANGUAGE_OTHER)) {
            own = own ? pool_text(texts, own) : NULL;
            return (struct function_name){own, own};
        }
        if (!is_whole)
            part = own_part(info, &entry, language);
        name.plain = joined(texts, part.plain, name.plain);
        name.signature = joined(texts, part.signature, name.signature);
        if (is_whole || !entry_parent(info, &entry, &entry))
            break;
    }
    if (!name.plain[0])
        return (struct function_name){0};
    return (struct function_name){cxx_tidied(texts, name.plain), cxx_tidied(texts, name.signature)};
}
