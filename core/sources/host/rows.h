/* The lines and words of a kernel's file of any length. All of this is safe in a signal handler. */
#ifndef SOURCES_HOST_ROWS_H
#define SOURCES_HOST_ROWS_H

#include <sys/types.h>

#include "system/text.h"

struct rows {
    int fd;
    int failure; /* the errno that ended the rows, or 0 */
    off_t offset;
    bool has_ended;
    struct span rest;
    char buffer[4096];
};

/* Makes the kernel write the file anew. One thread at a time may read a descriptor. */
void rows_begin(struct rows *rows, int fd);
/* Gives the next line without its indent. Of one that exceeds the buffer, it gives only pieces. */
bool rows_next(struct rows *rows, struct span *row);

/*
 * Removes the name if the row begins with it, as a whole word or up to its colon. An underscore in
 * the name also stands for a space, since Lustre has had both.
 */
bool row_skip_name(struct span *row, const char *name);
/* Counts from 0. The word is empty if the row is too short. */
struct span row_word(struct span row, uint32_t index);

#endif
