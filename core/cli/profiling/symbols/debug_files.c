#include "cli/profiling/symbols/debug_files.h"

#include <elfutils/libdwelf.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

#define SYSTEM_ROOT "/usr/lib/debug"

struct wanted_file {
    struct span build_id;
    uint32_t checksum;            /* which decides if there is no build id */
    const struct elf_file *other; /* the file that names it, perhaps by its own name */
};

static uint32_t crc32_of(const struct elf_file *file)
{
    size_t size = 0;
    const Bytef *bytes = (const Bytef *)elf_rawfile(file->elf, &size);
    return (uint32_t)crc32_z(0, bytes, size);
}

static bool is_wanted(const struct elf_file *file, const struct wanted_file *wanted)
{
    if (file->status.st_ino == wanted->other->status.st_ino &&
        file->status.st_dev == wanted->other->status.st_dev)
        return false;
    return wanted->build_id.length ? elf_has_build_id(file, wanted->build_id)
                                   : crc32_of(file) == wanted->checksum;
}

__attribute__((format(printf, 3, 4))) static bool
try_path(struct elf_file *file, const struct wanted_file *wanted, const char *format, ...)
{
    char path[PATH_MAX];
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(path, sizeof path, format, arguments);
    va_end(arguments);
    if (length >= 0 && length < PATH_MAX && elf_file_open(file, path) == 0 &&
        is_wanted(file, wanted))
        return true;
    elf_file_close(file);
    return false;
}

static bool try_build_id(struct elf_file *file, const struct wanted_file *wanted)
{
    enum { MAX_ID_BYTES = 64 };
    const struct span id = wanted->build_id;
    if (id.length < 2 || id.length > MAX_ID_BYTES)
        return false;
    char hex[2 * MAX_ID_BYTES + 1];
    for (size_t i = 0; i < id.length; i++)
        snprintf(hex + 2 * i, 3, "%02x", (uint8_t)id.start[i]);
    return try_path(file, wanted, SYSTEM_ROOT "/.build-id/%.2s/%s.debug", hex, hex + 2);
}

bool debug_file_folder(const struct elf_file *file, char *folder)
{
    char link[sizeof "/proc/self/fd/2147483647"];
    snprintf(link, sizeof link, "/proc/self/fd/%d", file->descriptor);
    const ssize_t length = file->image ? -1 : readlink(link, folder, PATH_MAX);
    char *slash = length > 0 ? memrchr(folder, '/', (size_t)length) : NULL;
    if (slash)
        *slash = '\0';
    return slash;
}

bool debug_file_open(struct elf_file *debug, const struct elf_file *object)
{
    struct wanted_file wanted = {.build_id = elf_build_id(object), .other = object};
    if (try_build_id(debug, &wanted))
        return true;
    char folder[PATH_MAX];
    const char *link = dwelf_elf_gnu_debuglink(object->elf, &wanted.checksum);
    return link && debug_file_folder(object, folder) &&
           (try_path(debug, &wanted, "%s/%s", folder, link) ||
            try_path(debug, &wanted, "%s/.debug/%s", folder, link) ||
            try_path(debug, &wanted, SYSTEM_ROOT "%s/%s", folder, link));
}

bool debug_file_open_common(struct elf_file *common, const struct elf_file *debug, const char *link,
                            struct span id)
{
    const struct wanted_file wanted = {.build_id = id, .other = debug};
    char folder[PATH_MAX];
    if (try_build_id(common, &wanted))
        return true;
    if (link[0] == '/')
        return try_path(common, &wanted, "%s", link);
    return debug_file_folder(debug, folder) && try_path(common, &wanted, "%s/%s", folder, link);
}
