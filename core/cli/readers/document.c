#include "cli/readers/document.h"

#include <stdlib.h>
#include <string.h>

#include "cli/readers/functions.h"
#include "cli/readers/mending.h"
#include "cli/readers/papi6.h"
#include "cli/support/basics.h"

static bool refuse_syntax(const json_error_t *error, struct span text)
{
    const size_t position = (size_t)error->position;
    if (text.length == 0)
        return REFUSE("it is empty");
    if (json_error_code(error) == json_error_premature_end_of_input ||
        (position > 1 && position == text.length))
        return REFUSE("it is cut short at line %d", error->line);
    if (json_error_code(error) == json_error_end_of_input_expected && position > 0 &&
        text.start[position - 1] == '{')
        return REFUSE("a second document begins at line %d, as when PAPI gives two processes one "
                      "rank. Split the file there, but note that a forked child repeats its "
                      "parent's earlier regions",
                      error->line);
    return REFUSE("it is not valid JSON: line %d: %s", error->line, error->text);
}

static bool parse(struct document *document, struct span text)
{
    json_error_t error;
    document->root = arena_parse(&document->arena, text.start, text.length, &error);
    return document->root ||
           (document->arena.is_exhausted ? REFUSE_NO_MEMORY() : refuse_syntax(&error, text));
}

static bool parse_mended(struct document *document, struct span text,
                         const struct upstream_layout *layout)
{
    arena_free(&document->arena);
    size_t length;
    char *mended = mend_upstream_text(text, layout, &length);
    const bool is_parsed = mended && parse(document, (struct span){mended, length});
    free(mended);
    return is_parsed;
}

static bool check_format(const json_t *additions)
{
    const json_int_t format = json_integer_value(json_object_get(additions, "format"));
    if (format > NEWEST_FORMAT)
        return REFUSE("it is in format %lld, and this papi reads up to format %d; use a later "
                      "version of Papillon",
                      format, NEWEST_FORMAT);
    return format > 0 || REFUSE("it is damaged: \"papillon\" has no valid \"format\"");
}

static bool check_layout(const json_t *file)
{
    const json_t *additions = json_object_get(file, "papillon");
    if (additions && !check_format(additions))
        return false;
    return (json_is_object(json_object_get(file, "event_definitions")) &&
            json_is_object(json_object_get(file, "threads"))) ||
           REFUSE("it is not a region file: it lacks \"event_definitions\" or \"threads\"");
}

bool document_parse(struct document *document, const char *text, size_t length)
{
    struct span json = {text, length};
    span_skip(&json, "\xef\xbb\xbf");
    bool is_parsed = parse(document, json);
    const struct upstream_layout *layout = upstream_layout_of(json);
    /* PAPI escapes nothing, so a backslash that happens to parse has changed a name. */
    if (layout && (!is_parsed || memchr(json.start, '\\', json.length)))
        is_parsed = parse_mended(document, json, layout);
    if (!is_parsed)
        return false;
    if (document->may_list_functions && is_list_of_functions(document->root))
        return true;
    if (!is_papi6_layout(document->root))
        return check_layout(document->root);
    document->root = document->from_papi6 = papi6_convert(document->root);
    arena_free(&document->arena);
    return document->root;
}

void document_free(struct document *document)
{
    json_decref(document->from_papi6);
    arena_free(&document->arena);
    *document = (struct document){0};
}
