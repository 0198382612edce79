#include "cli/commands/classic/sde_hooks.h"

#include <dlfcn.h>
#include <libgen.h>
#include <limits.h>
#include <link.h>
#include <papi.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "cli/ui/command.h"

#define LIBSDE "libsde.so.1"
#define HOOK "papi_sde_hook_list_events"

/* The members of papi_sde_fptr_struct_t, in their order. */
static const char *const functions[] = {"init",
                                        "shutdown",
                                        "register_counter",
                                        "register_counter_cb",
                                        "unregister_counter",
                                        "describe_counter",
                                        "add_counter_to_group",
                                        "create_counter",
                                        "inc_counter",
                                        "create_recorder",
                                        "create_counting_set",
                                        "counting_set_insert",
                                        "counting_set_remove",
                                        "record",
                                        "reset_recorder",
                                        "reset_counter",
                                        "get_counter_handle"};

enum { FUNCTION_COUNT = sizeof functions / sizeof *functions };

/* Ours comes first, so that the library finds it loaded wherever the two were installed. */
static void *load_libsde(void)
{
    char command[PATH_MAX] = "", path[PATH_MAX + sizeof "/lib/" LIBSDE];
    void *libsde = NULL;
    if (readlink("/proc/self/exe", command, sizeof command - 1) > 0) {
        snprintf(path, sizeof path, "%s/lib/" LIBSDE, dirname(dirname(command)));
        libsde = dlopen(path, RTLD_NOW | RTLD_GLOBAL);
    }
    return libsde ? libsde : dlopen(LIBSDE, RTLD_NOW | RTLD_GLOBAL);
}

static bool fill_table(void *table[FUNCTION_COUNT])
{
    void *libsde = load_libsde();
    if (!libsde)
        return complain("-sde needs libsde, which is missing from this installation: %s",
                        dlerror());
    for (size_t i = 0; i < FUNCTION_COUNT; i++) {
        char symbol[PAPI_MIN_STR_LEN];
        snprintf(symbol, sizeof symbol, "papi_sde_%s", functions[i]);
        if (!(table[i] = dlsym(libsde, symbol)))
            return complain("this libsde is too old for -sde: %s", dlerror());
    }
    return true;
}

/* Lazily, since its other functions may need symbols that only its programs have. */
static void *load_library(const char *library)
{
    char path[PATH_MAX];
    const bool is_here = !strchr(library, '/') && access(library, F_OK) == 0;
    snprintf(path, sizeof path, "%s%s", is_here ? "./" : "", library);
    return dlopen(path, RTLD_LAZY | RTLD_LOCAL);
}

/* dlsym also looks in what the object needs, and each hook must run only once. */
static void *own_hook_of(const struct link_map *object)
{
    void *handle = dlopen(object->l_name, RTLD_LAZY | RTLD_NOLOAD);
    void *hook = handle ? dlsym(handle, HOOK) : NULL;
    Dl_info place;
    void *owner;
    return hook && dladdr1(hook, &place, &owner, RTLD_DL_LINKMAP) && owner == object ? hook : NULL;
}

bool sde_hooks_run(const char *library)
{
    /* A library may keep the pointer. */
    static void *table[FUNCTION_COUNT];
    if (!*library)
        command_refuse_usage("-sde needs the path of a shared library");
    if (!fill_table(table))
        return false;
    void *handle = load_library(library);
    struct link_map *object;
    if (!handle || dlinfo(handle, RTLD_DI_LINKMAP, &object) != 0)
        return complain("-sde needs a shared library that loads: %s", dlerror());

    /* What it needs was loaded after it. */
    bool has_hook = false;
    for (; object; object = object->l_next) {
        void *address = own_hook_of(object);
        void *(*hook)(void *table);
        memcpy(&hook, &address, sizeof hook);
        if (hook)
            hook(table);
        has_hook = has_hook || hook;
    }
    if (!has_hook)
        complain("%s has no " HOOK ", so only the events that it registers while it loads are "
                 "listed",
                 library);
    return true;
}
