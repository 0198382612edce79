/* A list of texts that grows. */
#ifndef CLI_SUPPORT_TEXTS_H
#define CLI_SUPPORT_TEXTS_H

#include <stdbool.h>
#include <stddef.h>

/* It begins zeroed. */
struct texts {
    char **list;
    size_t count, capacity;
};

/* These fail only for lack of memory. The second adds nothing if the list has that text. */
bool texts_add(struct texts *texts, const char *format, ...) __attribute__((format(printf, 2, 3)));
bool texts_add_once(struct texts *texts, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
void texts_free(struct texts *texts);

#endif
