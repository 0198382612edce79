#include "cli/profiling/symbols/file_code.h"

#include <errno.h>
#include <string.h>

#include "cli/profiling/symbols/debug_files.h"
#include "cli/profiling/symbols/instances.h"
#include "cli/profiling/symbols/overloads.h"
#include "cli/profiling/symbols/stubs.h"

static const char *explain(struct text_pool *texts, int failure)
{
    char buffer[128];
    switch (failure) {
    case ENOENT:
        return "the file no longer exists";
    case ENOEXEC:
        return "it is not an ELF file";
    case ENODEV:
        return "it is not a regular file";
    default:
        return pool_format(texts, "it cannot be opened (%s)",
                           strerror_r(failure, buffer, sizeof buffer));
    }
}

/* A copy with the same build id has the same code. The kernel keeps only the start of a long id. */
static bool is_what_ran(const struct elf_file *file, const struct code_object *object)
{
    const struct span id = elf_build_id(file);
    if (object->build_id_size)
        return id.length >= object->build_id_size &&
               memcmp(id.start, object->build_id, object->build_id_size) == 0;
    return !object->inode || object->inode == file->status.st_ino;
}

/* Gives the problem, or NULL. */
static const char *open_object(struct elf_file *file, const struct code_object *object,
                               struct text_pool *texts)
{
    if (object->kind == OBJECT_VDSO)
        return elf_file_open_vdso(file) ? "this process has no vDSO to read" : NULL;
    const int failure = elf_file_open(file, object->path);
    if (failure)
        return explain(texts, failure);
    if (file->header.e_type != ET_EXEC && file->header.e_type != ET_DYN)
        return "it is neither a program nor a shared library";
    return is_what_ran(file, object) ? NULL : "the file has been replaced since it ran";
}

static void turn_offsets_into_addresses(struct points *points, const struct elf_file *file)
{
    GElf_Phdr segment = {0};
    for (size_t i = 0; i < points->count; i++) {
        uint64_t *address = &points->items[i].address;
        if (*address - segment.p_offset < segment.p_filesz ||
            elf_find_segment(file, *address, &segment))
            *address += segment.p_vaddr - segment.p_offset;
    }
}

static bool name_points(struct named_code *code, const struct elf_file *file, bool is_minor)
{
    struct elf_file debug = {0};
    struct symbol_table table = {0};
    struct debug_info info = {0};
    const bool is_vdso = file->image;
    turn_offsets_into_addresses(&code->points, file);
    if (!has_debug_info(file))
        debug_file_open(&debug, file);
    const struct elf_file *holder = debug.elf ? &debug : file;
    code->object.has_unread_lines = is_minor && debug_info_is_slow_to_open(&debug);
    if (has_debug_info(holder) && !code->object.has_unread_lines)
        debug_info_open(&info, holder, &code->texts);
    const bool ok =
        points_sort(&code->points) && symbol_table_read(&table, file, &debug) &&
        (is_vdso ? add_jump_targets(&table, file) : add_plt_stubs(&table, file, &code->points)) &&
        find_instances(code, file, &table, &info) && tell_overloads_apart(code, &table);
    code->object.has_symbols = table.is_complete || is_vdso;
    code->object.problem = info.problem;
    debug_info_close(&info);
    symbol_table_free(&table);
    elf_file_close(&debug);
    return ok;
}

bool file_code_name_points(struct named_code *code, const struct code_object *object, bool is_minor)
{
    struct elf_file file;
    code->object.problem = open_object(&file, object, &code->texts);
    const bool ok = code->object.problem || name_points(code, &file, is_minor);
    elf_file_close(&file);
    return ok;
}
