/* Ceilings as a JSON file, whose format docs/mem.md gives. */
#ifndef CLI_CEILINGS_RECORD_H
#define CLI_CEILINGS_RECORD_H

#include <stdio.h>

#include "cli/ceilings/figures.h"

struct ceilings_record {
    struct ceilings ceilings;
    uint32_t disturbed_attempts; /* in a row */
};

/*
 * Takes the entry with the fewest threads that are at least so many, or else the one with most.
 * Unless the machine is NULL, the file must be for it. After a failure, see error_sentence.
 */
bool ceilings_record_read(const char *path, const char *machine, uint32_t threads,
                          struct ceilings_record *record);

/* Fails only for lack of memory, and leaves write errors in the stream. */
bool ceilings_record_write(FILE *stream, const char *machine, const struct ceilings_record *record);

#endif
