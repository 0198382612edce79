#include "compat/links.h"

#include <string.h>
#include <strings.h>

#include "system/imports.h"

#define RELEASE(major, minor, soname) extern struct facade private_facade_##major##_##minor;
#include "generated/releases.inc"
#undef RELEASE

static const struct release {
    const char *soname;
    const struct facade *facade;
} releases[] = {
#define RELEASE(major, minor, soname) {soname, &private_facade_##major##_##minor},
#include "generated/releases.inc"
};

enum { RELEASE_COUNT = sizeof releases / sizeof *releases };

static const char *const call_names[CALL_COUNT] = {
#define C_CALL(type, name, parameters, arguments) #name,
#define FORTRAN_CALL(name, capitals, parameters, arguments) #name,
#include "compat/calls.inc"
};

extern struct facade exported_facade;
static const struct facade *exported_facades = &exported_facade;

static const struct facade *private_facade_of(int release)
{
    for (size_t i = 0; i < RELEASE_COUNT; i++)
        if (releases[i].facade->release == release)
            return releases[i].facade;
    return NULL;
}

bool links_serve(int release)
{
    return private_facade_of(release) != NULL;
}

void links_add_facade(struct facade *exported)
{
    exported->next = exported_facades;
    exported_facades = exported;
}

int links_release(const struct dl_phdr_info *object)
{
    const ElfW(Phdr) *segment = object_segment(object, PT_DYNAMIC);
    const char *names = object_table(object, DT_STRTAB);
    if (!segment || !names)
        return 0;
    const ElfW(Dyn) *entry = pointer_to(object->dlpi_addr + segment->p_vaddr);
    for (; entry->d_tag != DT_NULL; entry++)
        for (size_t i = 0; entry->d_tag == DT_NEEDED && i < RELEASE_COUNT; i++)
            if (strcmp(names + entry->d_un.d_val, releases[i].soname) == 0)
                return releases[i].facade->release;
    return 0;
}

/* Fortran's spellings differ in their case, and in up to two underscores. Else it is CALL_COUNT. */
static enum call_id call_named(const char *name)
{
    if (strncasecmp(name, "papi", 4) != 0)
        return CALL_COUNT;
    enum call_id id = 0;
    for (; id < CALL_COUNT; id++) {
        const size_t length = strlen(call_names[id]);
        if (strncasecmp(name, call_names[id], length) == 0 &&
            !name[length + strspn(name + length, "_")])
            break;
    }
    return id;
}

static bool is_entry_point(enum call_id id, uintptr_t address)
{
    for (const struct facade *facade = exported_facades; facade; facade = facade->next)
        if ((uintptr_t)facade->entries[id] == address)
            return true;
    for (size_t i = 0; i < RELEASE_COUNT; i++)
        if ((uintptr_t)releases[i].facade->entries[id] == address)
            return true;
    return false;
}

struct search {
    const struct call *call;
    bool is_found;
};

static void look_for_call(const struct import *import, void *context)
{
    struct search *search = context;
    if (*import->slot == (uintptr_t)search->call->facade->entries[search->call->id])
        search->is_found = true;
}

bool links_lead_to(const struct dl_phdr_info *object, const struct call *call)
{
    struct search search = {.call = call};
    imports_visit(object, look_for_call, &search);
    return search.is_found;
}

struct rebinding {
    const struct facade *facade;
    bool uses_this_copy;
};

static void look_for_this_copy(const struct import *import, void *context)
{
    struct rebinding *rebinding = context;
    const enum call_id id = call_named(import->name);
    if (id != CALL_COUNT && is_entry_point(id, *import->slot))
        rebinding->uses_this_copy = true;
}

/* An import that leads elsewhere belongs to another copy, or to a tool that wraps the call. */
static void rebind(const struct import *import, void *context)
{
    const struct rebinding *rebinding = context;
    const enum call_id id = call_named(import->name);
    if (id == CALL_COUNT)
        return;
    /* While it is unbound, it shows that a call was not this object's. */
    const bool may_bind = id != ID_PAPI_library_init && id != ID_papif_library_init;
    const uintptr_t content = *import->slot;
    const uintptr_t wanted = (uintptr_t)rebinding->facade->entries[id];
    if (content != wanted &&
        (is_entry_point(id, content) || (may_bind && !import_is_bound(import))))
        import_rewrite(import, content, wanted);
}

void links_rebind(const struct dl_phdr_info *object, int release)
{
    struct rebinding rebinding = {.facade = private_facade_of(release)};
    imports_visit(object, look_for_this_copy, &rebinding);
    if (rebinding.uses_this_copy)
        imports_visit(object, rebind, &rebinding);
}
