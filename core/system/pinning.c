#include "system/pinning.h"

#include <dlfcn.h>
#include <stddef.h>

#include "system/objects.h"

/* A static program does without it, and before glibc 2.34 so does any that loads no plugin. */
#pragma weak dlsym

struct search {
    uintptr_t address;
    const char *name;
};

/* The program has no name here. */
static int name_if_unloadable(struct dl_phdr_info *object, size_t size, void *context)
{
    (void)size;
    struct search *search = context;
    if (!object_holds(object, search->address))
        return 0;
    if (*object->dlpi_name && !(object_tag(object, DT_FLAGS_1) & DF_1_NODELETE))
        search->name = object->dlpi_name;
    return 1;
}

void pin_object_at(uintptr_t address)
{
    struct search search = {address, NULL};
    dl_iterate_phdr(name_if_unloadable, &search);
    /* By name, or the linker would warn of it in every static program. */
    void *(*open_object)(const char *, int) =
        search.name && dlsym ? dlsym(RTLD_DEFAULT, "dlopen") : NULL;
    if (open_object)
        open_object(search.name, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
}
