#include "cli/support/texts.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/support/basics.h"

__attribute__((format(printf, 2, 0))) static bool add(struct texts *texts, const char *format,
                                                      va_list arguments)
{
    if (!RESERVE(texts->list, texts->capacity, texts->count + 1))
        return false;
    const bool is_made = vasprintf(&texts->list[texts->count], format, arguments) >= 0;
    texts->count += is_made;
    return is_made || REFUSE_NO_MEMORY();
}

bool texts_add(struct texts *texts, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const bool is_added = add(texts, format, arguments);
    va_end(arguments);
    return is_added;
}

bool texts_add_once(struct texts *texts, const char *format, ...)
{
    const size_t earlier = texts->count;
    va_list arguments;
    va_start(arguments, format);
    const bool is_added = add(texts, format, arguments);
    va_end(arguments);
    for (size_t i = 0; i < earlier && texts->count > earlier; i++)
        if (strcmp(texts->list[i], texts->list[earlier]) == 0)
            free(texts->list[--texts->count]);
    return is_added;
}

void texts_free(struct texts *texts)
{
    for (size_t i = 0; i < texts->count; i++)
        free(texts->list[i]);
    free(texts->list);
}
