/*
 * Links neither libpapi nor libsde, and takes its arguments as steps:
 *   papi=PATH, load=PATH    load libpapi or a plugin, with RTLD_LOCAL
 *   unload, work, undo      close the latest plugin, or call it
 *   add=EVENT, start, read  use a set; a read prints its values
 *   begin=NAME, end=NAME    mark a region
 */
#include <dlfcn.h>
#include <papillon.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_EVENTS = 8 };

static void *papi, *plugin;
static int set = PAPI_NULL;

#define CALL(name, ...) ((__typeof__(name) *)dlsym(papi, #name))(__VA_ARGS__)

static void check(int result)
{
    if (result >= PAPI_OK)
        return;
    fprintf(stderr, "%s\n", CALL(papillon_last_error));
    exit(1);
}

static void *load(const char *path)
{
    void *object = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!object) {
        fprintf(stderr, "%s\n", dlerror());
        exit(1);
    }
    return object;
}

static void print_values(void)
{
    long long values[MOST_EVENTS];
    check(CALL(PAPI_read, set, values));
    for (int i = 0; i < CALL(PAPI_num_events, set); i++)
        printf("%lld ", values[i]);
    puts("read");
}

static void take_step(const char *step, const char *argument)
{
    if (strcmp(step, "papi") == 0) {
        papi = load(argument);
        check(CALL(PAPI_library_init, PAPI_VER_CURRENT));
        check(CALL(PAPI_create_eventset, &set));
    } else if (strcmp(step, "load") == 0) {
        plugin = load(argument);
    } else if (strcmp(step, "unload") == 0) {
        dlclose(plugin);
    } else if (strcmp(step, "work") == 0) {
        ((void (*)(void))dlsym(plugin, "plugin_work"))();
    } else if (strcmp(step, "undo") == 0) {
        ((void (*)(void))dlsym(plugin, "plugin_undo"))();
    } else if (strcmp(step, "add") == 0) {
        check(CALL(PAPI_add_named_event, set, argument));
    } else if (strcmp(step, "start") == 0) {
        check(CALL(PAPI_start, set));
    } else if (strcmp(step, "read") == 0) {
        print_values();
    } else if (strcmp(step, "begin") == 0) {
        check(CALL(PAPI_hl_region_begin, argument));
    } else if (strcmp(step, "end") == 0) {
        check(CALL(PAPI_hl_region_end, argument));
    } else {
        abort();
    }
}

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        char *argument = argv[i];
        const char *step = strsep(&argument, "=");
        take_step(step, argument);
    }
    return 0;
}
