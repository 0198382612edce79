/* What the subcommands build on: failing with a sentence, and arrays that grow. */
#ifndef CLI_SUPPORT_BASICS_H
#define CLI_SUPPORT_BASICS_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

#include "system/error.h"

/* Both yield false, and leave the cause in error_sentence, for the command to complain of. */
#define REFUSE(...) (error_record(PAPI_EINVAL, __VA_ARGS__), false)
#define REFUSE_NO_MEMORY() REFUSE("there is not enough memory")

/* Makes room for this many elements, the new ones zeroed. On failure the array is as it was. */
#define RESERVE(array, capacity, needed)                                                           \
    ((needed) <= (capacity) ||                                                                     \
     ((array) = array_grown((array), &(capacity), (needed), sizeof *(array)),                      \
      (needed) <= (capacity)) ||                                                                   \
     REFUSE_NO_MEMORY())

void *array_grown(void *array, size_t *capacity, size_t needed, size_t element_size);

/* Sets the copy to a new string, or refuses. */
bool copy_text(char **copy, const char *text);

static inline bool begins_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

#endif
