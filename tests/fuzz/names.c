/* Fuzzes event names, alone and as the lists of PAPI_EVENTS and of papi stat's -e. */
#include <getopt.h>

#include "cli/commands/stat/options.h"
#include "cli/metrics/descriptor.h"
#include "events/natives.h"
#include "fuzzing.h"
#include "regions/selection.h"
#include "support/fake/fake_kernel.h"
#include "system/event_list.h"

#define VARIABLE "PAPI_EVENTS"

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    (void)argc, (void)argv;
    /* Regions warn of each event that they drop. */
    stderr = fopen("/dev/null", "we");
    REQUIRE(stderr && PAPI_library_init(PAPI_VER_CURRENT) == PAPI_VER_CURRENT);
    return 0;
}

static void check_name(const char *name)
{
    papillon_event_t descriptor;
    descriptor_look_up(&descriptor, name);
    REQUIRE(*descriptor.name || !*name);
    int code, again;
    if (!SUCCEEDS(PAPI_OK, PAPI_event_name_to_code(name, &code)))
        return;
    PAPI_event_info_t info;
    REQUIRE(PAPI_get_event_info(code, &info) == PAPI_OK);
    REQUIRE(PAPI_event_name_to_code(info.symbol, &again) == PAPI_OK && again == code);
    (void)SUCCEEDS(PAPI_OK, PAPI_query_event(code));
}

/* Only separators and wrapping are left out between the names. */
static void check_splitting(const char *list)
{
    static const char left_out[] = ",\r\n \t\v\f\"'\xef\xbb\xbf" NO_BREAK_SPACE;
    struct span rest = span_of(list);
    for (struct span name; event_list_next(&rest, &name); list = name.start + name.length)
        REQUIRE(name.length > 0 && list <= name.start &&
                name.start <= list + strspn(list, left_out));
    REQUIRE(list[strspn(list, left_out)] == '\0');
}

static void check_stat(char *list)
{
    char *arguments[] = {"stat", "-e", list, "true", NULL};
    struct stat_options options;
    optind = 0;
    if (SUCCEEDS(true, stat_options_read(&options, 4, arguments)))
        REQUIRE(options.events.count > 0 && options.command == arguments + 3);
    for (size_t i = 0; i < options.events.count; i++)
        REQUIRE(*options.events.names[i]);
    typed_events_free(&options.events);
}

/* The library makes one selection in its life, and so never frees it. It reuses the set. */
static void free_selection(void)
{
    for (size_t i = 0; i < selection.event_count; i++)
        free(selection.events[i].key);
    for (size_t i = 0; i < selection.dropped_count; i++) {
        free(selection.dropped[i].name);
        free(selection.dropped[i].cause);
    }
    free(selection.events);
    free(selection.dropped);
    free(selection.instant_totals);
    set_clear((void *)((char *)selection.request - offsetof(struct event_set, request)));
    selection = (struct selection){0};
}

static void check_regions(const char *list)
{
    /* setenv would keep every value. */
    char *setting;
    REQUIRE(asprintf(&setting, VARIABLE "=%s", list) > 0 && putenv(setting) == 0);
    REQUIRE(selection_make() == PAPI_OK);
    REQUIRE(selection.event_count + selection.dropped_count > 0);
    for (size_t i = 0; i < selection.dropped_count; i++)
        REQUIRE(strlen(selection.dropped[i].cause) > 0);
    for (size_t i = 0; i < selection.event_count; i++)
        for (size_t j = 0; j < i; j++)
            REQUIRE(strcmp(selection.events[i].key, selection.events[j].key) != 0);
    free_selection();
    unsetenv(VARIABLE);
    free(setting);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    check_name(text);
    check_splitting(text);
    check_stat(text);
    check_regions(text);
    REQUIRE(fake_open_count() == 0);
    natives_clear();
    free(text);
    return 0;
}
