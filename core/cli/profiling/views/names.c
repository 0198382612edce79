#include "cli/profiling/views/names.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "system/text.h"

enum { LONG_NAME = 60 };

const char *file_name_of(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash && slash[1] ? slash + 1 : path;
}

const char *format_line(char text[PLACE_TEXT_SIZE], const struct code_line *line)
{
    if (line->file)
        snprintf(text, PLACE_TEXT_SIZE, "%.100s:%" PRIu32, file_name_of(line->file), line->number);
    else
        snprintf(text, PLACE_TEXT_SIZE, "0x%" PRIx64, line->address);
    return text;
}

/* The length of the signs that name an operator, if the text before them ends in that word. */
static size_t operator_length(const char *name, const char *next)
{
    const size_t word = strlen("operator");
    if ((size_t)(next - name) < word || strncmp(next - word, "operator", word) != 0)
        return 0;
    return strncmp(next, "()", 2) == 0 ? 2 : strspn(next, "<>=-");
}

const char *format_brief_name(char text[BRIEF_NAME_SIZE], const char *name)
{
    enum { ROOM = BRIEF_NAME_SIZE - 2 * sizeof "(...)" };
    if (strlen(name) <= LONG_NAME)
        return memcpy(text, name, strlen(name) + 1);
    char *end = text;
    const char *next = name;
    for (size_t depth = 0, signs = 0; *next && end < text + ROOM; next++) {
        signs = signs > 1 ? signs - 1 : operator_length(name, next);
        const bool opens = !signs && (*next == '<' || *next == '(');
        const bool closes = !signs && depth && (*next == '>' || *next == ')');
        depth -= closes;
        if (depth == 0)
            *end++ = *next;
        if (depth == 0 && opens && next[1] != ')')
            end = stpcpy(end, "...");
        depth += opens;
    }
    /* So that no character is cut in two. */
    while (*next && end > text && (end[-1] & 0x80))
        end--;
    stpcpy(end, *next ? "..." : "");
    return text;
}

bool has_source_lines(const struct code_function *function)
{
    for (size_t i = 0; i < function->line_count; i++)
        if (function->lines[i].file)
            return true;
    return false;
}

bool name_begins_with_one_of(const char *name, const char *beginnings)
{
    for (struct span rest = span_of(beginnings); rest.start;) {
        const struct span beginning = span_cut(&rest, ' ');
        if (strncmp(name, beginning.start, beginning.length) == 0)
            return true;
    }
    return false;
}
