#include "cli/commands/output_writer/python_style.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

#include "cli/support/basics.h"
#include "cli/ui/display.h"

enum { INDENT = 4, LEAST_PLAIN_EXPONENT = -4, GREATEST_PLAIN_EXPONENT = 15 };

/* With the fewest digits that give the number again. */
static void dump_real(FILE *stream, double number)
{
    char text[NUMBER_TEXT_SIZE];
    int decimals = -1;
    do
        snprintf(text, sizeof text, "%.*e", ++decimals, number);
    while (strtod(text, NULL) != number && decimals < DBL_DECIMAL_DIG);
    const int exponent = (int)strtol(strchr(text, 'e') + 1, NULL, 10);
    if (exponent < LEAST_PLAIN_EXPONENT || exponent > GREATEST_PLAIN_EXPONENT)
        fputs(text, stream);
    else
        fprintf(stream, "%.*f", decimals > exponent ? decimals - exponent : 1, number);
}

/* A text that could steer a terminal is written in ASCII, with JSON's escapes. */
static bool dump_text(FILE *stream, const char *text)
{
    char *shown = display_escaped(text);
    json_t *string = json_string(text);
    char *quoted =
        shown ? json_dumps(string, JSON_ENCODE_ANY | (strcmp(shown, text) ? JSON_ENSURE_ASCII : 0))
              : NULL;
    for (const char *letter = quoted; letter && *letter; letter++) {
        if (*letter == '\x7f')
            fputs("\\u007F", stream);
        else
            putc_unlocked(*letter, stream);
    }
    const bool is_dumped = quoted;
    free(quoted);
    json_decref(string);
    free(shown);
    return is_dumped;
}

static void begin_item(FILE *stream, size_t position, int depth)
{
    fprintf(stream, "%s\n%*s", position ? "," : "", INDENT * depth, "");
}

/* NOLINTNEXTLINE(misc-no-recursion): the parser has bounded the depth. */
static bool dump(FILE *stream, json_t *value, int depth)
{
    if (json_is_string(value))
        return dump_text(stream, json_string_value(value));
    if (json_is_real(value)) {
        dump_real(stream, json_real_value(value));
        return true;
    }
    if (json_object_size(value) + json_array_size(value) == 0)
        return json_dumpf(value, stream, JSON_ENCODE_ANY) == 0 || ferror(stream);

    fputc(json_is_object(value) ? '{' : '[', stream);
    size_t position = 0;
    const char *key;
    json_t *item;
    json_object_foreach(value, key, item)
    {
        begin_item(stream, position++, depth + 1);
        if (!dump_text(stream, key))
            return false;
        fputs(": ", stream);
        if (!dump(stream, item, depth + 1))
            return false;
    }
    json_array_foreach(value, position, item)
    {
        begin_item(stream, position, depth + 1);
        if (!dump(stream, item, depth + 1))
            return false;
    }
    begin_item(stream, 0, depth);
    fputc(json_is_object(value) ? '}' : ']', stream);
    return true;
}

bool dump_python_style(FILE *stream, json_t *document)
{
    return (document && dump(stream, document, 0)) || REFUSE_NO_MEMORY();
}
