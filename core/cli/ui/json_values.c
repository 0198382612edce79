#include "cli/ui/json_values.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>

#include "cli/support/basics.h"
#include "cli/ui/display.h"

static int write_inert(const char *text, size_t length, void *stream)
{
    for (const char *letter = text; letter < text + length; letter++) {
        if (*letter == '<' || *letter == '\x7f')
            fprintf(stream, "\\u%04X", (unsigned)*letter);
        else
            putc_unlocked(*letter, stream);
    }
    return 0;
}

bool dump_json(FILE *stream, json_t *document, size_t flags)
{
    const bool is_dumped = document && json_dump_callback(document, write_inert, stream,
                                                          flags | JSON_ENSURE_ASCII) == 0;
    json_decref(document);
    return is_dumped || REFUSE_NO_MEMORY();
}

bool print_json(FILE *stream, json_t *document, size_t flags)
{
    const bool is_printed = dump_json(stream, document, flags);
    fputc('\n', stream);
    return is_printed;
}

static void discard(json_t **container)
{
    json_decref(*container);
    *container = NULL;
}

void put(json_t **object, const char *key, json_t *value)
{
    if (json_object_set_new(*object, key, value) != 0)
        discard(object);
}

void put_numbered(json_t **object, size_t number, json_t *value)
{
    char key[sizeof "18446744073709551615"];
    snprintf(key, sizeof key, "%zu", number);
    put(object, key, value);
}

void append(json_t **array, json_t *value)
{
    if (json_array_append_new(*array, value) != 0)
        discard(array);
}

json_t *count_as_json(long double count)
{
    return fabsl(count) <= INT64_MAX ? json_integer(llrintl(count)) : real_as_json(count);
}

json_t *real_as_json(long double number)
{
    return isfinite((double)number) ? json_real((double)number) : json_null();
}

json_t *text_as_json(const char *text)
{
    json_t *string = text ? json_string(text) : json_null();
    if (string)
        return string;
    char *escaped = display_escaped(text);
    string = json_string(escaped);
    free(escaped);
    return string;
}

json_t *optional_text_as_json(const char *text)
{
    return text_as_json(*text ? text : NULL);
}
