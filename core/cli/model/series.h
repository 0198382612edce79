/*
 * The exact values of one region and quantity in each process or thread, in a few letters each.
 * The HTML page carries the same text, and page/assets/report/series.js reads it there.
 *
 * A whole number is written five bits to a letter, the lowest first. A letter is '?' plus those
 * bits, and plus 32 if more follow. The text is a sequence of:
 *   NUMBER    the next member's value, as its distance from the last such: 0, -1, 1, -2, 2, ...
 *   (DECIMAL) the next member's value, if it has a fraction or is too large for a double's sums
 *   +NUMBER   this many members have no value
 */
#ifndef CLI_MODEL_SERIES_H
#define CLI_MODEL_SERIES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct series_position {
    size_t offset;
    int64_t last_value;
    uint32_t next_member;
};

/* It begins zeroed. The caller frees the text. */
struct series {
    char *text; /* terminated, or NULL */
    size_t capacity;
    struct series_position end;
};

struct series_entry {
    long double value;
    uint32_t member;
};

/* Members must ascend. A value that is not finite is left out. Fails only for lack of memory. */
bool series_add(struct series *series, struct series_entry entry);
/* Returns false at the end. The position begins zeroed. */
bool series_read(const struct series *series, struct series_position *position,
                 struct series_entry *entry);

#endif
