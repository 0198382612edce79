#include "sources/host/walk.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sources/host/rows.h"
#include "system/error.h"
#include "system/files.h"

__attribute__((format(printf, 3, 0))) static void print(char *text, size_t size, const char *format,
                                                        va_list arguments)
{
    if ((size_t)vsnprintf(text, size, format, arguments) >= size)
        text[0] = '\0';
}

void host_print(char *text, size_t size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print(text, size, format, arguments);
    va_end(arguments);
}

bool host_wants(const struct host_walk *walk, const char *format, ...)
{
    if (!walk->wanted)
        return true;
    char name[PAPI_MAX_STR_LEN];
    va_list arguments;
    va_start(arguments, format);
    print(name, sizeof name, format, arguments);
    va_end(arguments);
    return text_compare(name, walk->wanted) == 0;
}

bool host_wants_some(const struct host_walk *walk, const char *prefix)
{
    struct span wanted = span_of(walk->wanted ? walk->wanted : prefix);
    return span_skip(&wanted, prefix);
}

int host_offer(struct host_walk *walk, const struct host_event *event)
{
    return event->name[0] && event->counter.value.path[0] ? walk->take(walk, event) : PAPI_OK;
}

int host_describe(struct host_event *event, const char *format, ...)
{
    static struct description {
        struct description *next;
        char text[PAPI_2MAX_STR_LEN];
    } * descriptions;
    struct description wanted = {.next = descriptions};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(wanted.text, sizeof wanted.text, format, arguments);
    va_end(arguments);

    struct description *found = descriptions;
    while (found && strcmp(found->text, wanted.text) != 0)
        found = found->next;
    if (!found) {
        if (!(found = malloc(sizeof *found)))
            return FAIL_NO_MEMORY();
        *found = wanted;
        descriptions = found;
    }
    event->description = found->text;
    return PAPI_OK;
}

bool host_skip_number(struct span *text, uint64_t *number)
{
    struct span digits = {text->start, 0};
    while (digits.length < text->length && text->start[digits.length] >= '0' &&
           text->start[digits.length] <= '9')
        digits.length++;
    if (!span_to_number(digits, 10, number))
        return false;
    *text = (struct span){text->start + digits.length, text->length - digits.length};
    return true;
}

int host_walk_folder(struct host_walk *walk, const char *path, host_step *step, void *context)
{
    struct directory folder;
    int result = directory_list(&folder, "%s", path);
    for (size_t i = 0; i < folder.count && result == PAPI_OK; i++)
        result = step(walk, span_of(directory_entry(&folder, i)), context);
    directory_free(&folder);
    return result;
}

int host_walk_rows(struct host_walk *walk, const char *path, host_step *step, void *context)
{
    struct kept_fd file;
    if (!file_keep_open(&file, "%s", path))
        return PAPI_OK;
    struct rows rows;
    rows_begin(&rows, file.number);
    int result = PAPI_OK;
    for (struct span row; result == PAPI_OK && rows_next(&rows, &row);)
        result = step(walk, row, context);
    error_note_shortage(rows.failure);
    fd_close_file(&file);
    return result;
}
