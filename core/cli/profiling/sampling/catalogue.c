#include "cli/profiling/sampling/catalogue.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "cli/support/basics.h"
#include "system/text.h"

/* Shared memory and huge pages have files too, which nobody can open. */
static bool is_memory(const char *name)
{
    static const char *const prefixes[] = {"//anon",  "[",     "/dev/zero",  "/anon_hugepage",
                                           "/memfd:", "/SYSV", "anon_inode:"};
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++)
        if (begins_with(name, prefixes[i]))
            return true;
    return !*name;
}

static enum object_kind kind_of(const char *name, bool has_build_id, uint64_t address)
{
    /* That of a 32-bit program is not the one whose symbols this process could read. */
    if (strcmp(name, "[vdso]") == 0)
        return address > UINT32_MAX ? OBJECT_VDSO : OBJECT_UNKNOWN;
    if (strcmp(name, "//toolong") == 0 || strcmp(name, "//enomem") == 0)
        return OBJECT_UNKNOWN;
    return is_memory(name) && !has_build_id ? OBJECT_GENERATED : OBJECT_FILE;
}

static void strip_deleted(char *path)
{
    static const char mark[] = " (deleted)";
    const size_t length = strlen(path);
    if (length > strlen(mark) && strcmp(path + length - strlen(mark), mark) == 0)
        path[length - strlen(mark)] = '\0';
}

bool catalogue_add(struct catalogue *catalogue, const char *name, struct code_object identity,
                   struct mapping *mapping)
{
    char path[PATH_MAX] = "";
    const enum object_kind kind = kind_of(name, identity.build_id_size, mapping->start);
    if (kind == OBJECT_FILE) {
        text_copy(path, sizeof path, name);
        strip_deleted(path);
    } else {
        identity = (struct code_object){0};
        mapping->offset = kind == OBJECT_VDSO ? 0 : mapping->start;
    }
    identity.kind = kind;
    identity.path = path;
    return address_counts_find_object(&catalogue->mapped, &identity, &mapping->object) &&
           RESERVE(catalogue->published, catalogue->capacity, catalogue->mapped.object_count);
}

bool catalogue_locate(struct catalogue *catalogue, struct address_counts *counts, int32_t pid,
                      const struct mapping *mapping, uint64_t address, struct site *site)
{
    *site = (struct site){.offset = mapping ? address - mapping->start + mapping->offset : address};
    struct code_object object = {.kind = OBJECT_UNKNOWN, .path = ""};
    if (mapping)
        object = catalogue->mapped.objects[mapping->object];
    if (object.kind == OBJECT_GENERATED)
        object.pid = pid;
    if (!mapping || object.kind == OBJECT_GENERATED)
        return address_counts_find_object(counts, &object, &site->object);

    uint32_t *published = &catalogue->published[mapping->object];
    if (!*published) {
        if (!address_counts_find_object(counts, &object, &site->object))
            return false;
        *published = site->object + 1;
    }
    site->object = *published - 1;
    return true;
}

void catalogue_free(struct catalogue *catalogue)
{
    address_counts_free(&catalogue->mapped);
    free(catalogue->published);
}
