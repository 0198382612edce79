#include "cli/profiling/symbols/debug_info.h"

#include <dwarf.h>
#include <elfutils/libdwelf.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "cli/profiling/symbols/debug_files.h"
#include "cli/support/basics.h"

/* Gives what follows ".debug_", or NULL. GNU's older way of compressing renames the section. */
static const char *debug_suffix(const struct elf_section *section)
{
    struct span name = span_of(section->name);
    return section->header.sh_type != SHT_NOBITS &&
                   (span_skip(&name, ".debug_") || span_skip(&name, ".zdebug_"))
               ? name.start
               : NULL;
}

static bool find_debug_section(const struct elf_file *file, const char *wanted,
                               struct elf_section *section)
{
    for (section->handle = NULL; elf_next_section(file, section);) {
        const char *suffix = debug_suffix(section);
        if (suffix && strcmp(suffix, wanted) == 0)
            return true;
    }
    return false;
}

bool has_debug_info(const struct elf_file *file)
{
    struct elf_section section;
    return find_debug_section(file, "info", &section);
}

bool debug_info_is_slow_to_open(const struct elf_file *file)
{
    enum { BYTES_UNPACKED_IN_A_MILLISECOND = 128 << 10 };
    struct elf_section section;
    return find_debug_section(file, "info", &section) &&
           (section.header.sh_flags & SHF_COMPRESSED) &&
           section.header.sh_size > BYTES_UNPACKED_IN_A_MILLISECOND;
}

/* libdw unpacks every section that it knows, unless the private copy of its header hides it. */
static void hide_needless_sections(const struct elf_file *file)
{
    for (struct elf_section section = {0}; elf_next_section(file, &section);) {
        const char *suffix = debug_suffix(&section);
        if (suffix && span_is_one_of(span_of(suffix), "loc loclists aranges frame macro macinfo "
                                                      "pubnames")) {
            section.header.sh_type = SHT_NOBITS;
            gelf_update_shdr(section.handle, &section.header);
        }
    }
}

static struct span bytes_of(const struct elf_file *file, const char *suffix)
{
    struct elf_section section;
    return find_debug_section(file, suffix, &section) && !(section.header.sh_flags & SHF_COMPRESSED)
               ? elf_section_bytes(&section)
               : span_of("");
}

static Dwarf *open_dwarf(const struct elf_file *file, struct line_sections *sections)
{
    hide_needless_sections(file);
    Dwarf *dwarf = dwarf_begin_elf(file->elf, DWARF_C_READ, NULL);
    *sections = (struct line_sections){bytes_of(file, "line"), bytes_of(file, "line_str"),
                                       bytes_of(file, "str")};
    return dwarf;
}

static const char *missing_file(struct debug_info *info, const char *name)
{
    return pool_format(
        info->texts, "its debug information needs %s, which is missing or of another build", name);
}

/* Left to itself, libdw would take any file of that name. */
static const char *open_common_file(struct debug_info *info)
{
    const char *link;
    const void *id;
    const ssize_t size = dwelf_dwarf_gnu_debugaltlink(info->dwarf, &link, &id);
    if (size <= 0)
        return NULL;
    if (debug_file_open_common(&info->common_file, info->file, link,
                               (struct span){id, (size_t)size}))
        info->common_dwarf = open_dwarf(&info->common_file, &info->common_sections);
    if (!info->common_dwarf)
        return missing_file(info, link);
    dwarf_setalt(info->dwarf, info->common_dwarf);
    return NULL;
}

void debug_info_open(struct debug_info *info, const struct elf_file *file, struct text_pool *texts)
{
    *info = (struct debug_info){.file = file, .texts = texts};
    info->dwarf = open_dwarf(file, &info->sections);
    Dwarf_CU *first;
    if (!info->dwarf || dwarf_get_units(info->dwarf, NULL, &first, NULL, NULL, NULL, NULL) != 0)
        info->problem = "its debug information is corrupt, or in a format that this libdw lacks";
    else
        info->problem = open_common_file(info);
    if (info->problem) {
        dwarf_end(info->dwarf);
        info->dwarf = NULL;
    }
}

void debug_info_close(struct debug_info *info)
{
    for (size_t i = 0; i < info->unit_count; i++) {
        line_table_free(&info->units[i]->lines);
        free(info->units[i]->entries);
        free(info->units[i]);
    }
    free(info->units);
    map_free(&info->index_of_unit);
    dwarf_end(info->dwarf);
    dwarf_end(info->common_dwarf);
    elf_file_close(&info->common_file);
    *info = (struct debug_info){0};
}

static bool is_special_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode);
}

/* libdw opens these places by itself, and would wait for ever at a FIFO. */
static bool is_safe_to_look_for(struct debug_info *info, Dwarf_Die *skeleton, const char *name)
{
    char folder[PATH_MAX];
    const char *base = entry_text(skeleton, DW_AT_comp_dir);
    if (name[0] == '/')
        return !is_special_file(name);
    return debug_file_folder(info->file, folder) &&
           !is_special_file(pool_format(info->texts, "%s/%s", folder, name)) &&
           !(base && is_special_file(pool_format(info->texts, "%s/%s/%s",
                                                 base[0] == '/' ? "" : folder, base, name)));
}

static bool read_lines(struct debug_info *info, struct line_table *lines, Dwarf_Die *root)
{
    Dwarf_Attribute attribute;
    Dwarf_Word offset;
    if (dwarf_formudata(dwarf_attr(root, DW_AT_stmt_list, &attribute), &offset) != 0)
        return true;
    const char *folder = entry_text(root, DW_AT_comp_dir);
    const bool is_common = dwarf_cu_getdwarf(root->cu) == info->common_dwarf;
    return line_table_read(lines, is_common ? &info->common_sections : &info->sections, offset,
                           folder ? folder : "");
}

/* The line table of a split unit is that of its skeleton, which is otherwise NULL. */
static struct debug_unit *find_unit(struct debug_info *info, Dwarf_CU *handle, Dwarf_Die *skeleton)
{
    const uint32_t index = map_get(&info->index_of_unit, MAP_KEY(handle, 0));
    if (index != NO_INDEX)
        return info->units[index];
    struct debug_unit *unit = calloc(1, sizeof *unit);
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the elements are pointers.
    if (!unit || !RESERVE(info->units, info->unit_capacity, info->unit_count + 1) ||
        !map_put(&info->index_of_unit, MAP_KEY(handle, 0), (uint32_t)info->unit_count)) {
        free(unit);
        info->texts->has_failed = true;
        return NULL;
    }
    info->units[info->unit_count++] = unit;
    if (dwarf_cu_info(handle, NULL, NULL, &unit->root, NULL, NULL, NULL, NULL) == 0)
        info->texts->has_failed |=
            !read_lines(info, &unit->lines, skeleton ? skeleton : &unit->root);
    return unit;
}

struct debug_unit *debug_info_unit(struct debug_info *info, Dwarf_CU *handle)
{
    return find_unit(info, handle, NULL);
}

struct debug_unit *debug_info_whole_unit(struct debug_info *info, Dwarf_Die *root)
{
    const char *name = entry_text(root, DW_AT_dwo_name);
    if (!name)
        name = entry_text(root, DW_AT_GNU_dwo_name);
    Dwarf_Die split;
    if (name && is_safe_to_look_for(info, root, name) &&
        dwarf_cu_info(root->cu, NULL, NULL, NULL, &split, NULL, NULL, NULL) == 0 && split.addr)
        return find_unit(info, split.cu, root);
    if (name && !info->problem)
        info->problem = missing_file(info, name);
    return find_unit(info, root->cu, NULL);
}

struct source_file entry_file(struct debug_info *info, Dwarf_Die *entry, unsigned attribute)
{
    Dwarf_Attribute found;
    Dwarf_Word index;
    struct debug_unit *unit = NULL;
    if (dwarf_formudata(dwarf_attr_integrate(entry, attribute, &found), &index) == 0)
        unit = debug_info_unit(info, found.cu);
    return unit ? line_table_file(&unit->lines, info->texts, index) : (struct source_file){0};
}

uint32_t entry_number(Dwarf_Die *entry, unsigned attribute)
{
    Dwarf_Attribute found;
    Dwarf_Word number;
    return dwarf_formudata(dwarf_attr_integrate(entry, attribute, &found), &number) == 0
               ? (uint32_t)number
               : 0;
}

bool entry_flag(Dwarf_Die *entry, unsigned attribute)
{
    Dwarf_Attribute found;
    bool flag;
    return dwarf_formflag(dwarf_attr_integrate(entry, attribute, &found), &flag) == 0 && flag;
}

const char *entry_text(Dwarf_Die *entry, unsigned attribute)
{
    Dwarf_Attribute found;
    return dwarf_formstring(dwarf_attr_integrate(entry, attribute, &found));
}

bool walk_on(struct entry_walk *walk, bool into_children)
{
    Dwarf_Die *path = walk->path;
    if (into_children && walk->depth + 1 < MAX_ENTRY_DEPTH &&
        dwarf_child(&path[walk->depth], &path[walk->depth + 1]) == 0) {
        walk->depth++;
        return true;
    }
    for (; walk->depth; walk->depth--) {
        const char *before = path[walk->depth].addr;
        if (dwarf_siblingof(&path[walk->depth], &path[walk->depth]) == 0)
            return (const char *)path[walk->depth].addr > before;
    }
    return false;
}
