/*
 * The one door to /proc and /sys. PAPILLON_SYSROOT moves their root, so that a recorded machine
 * can stand in for this one. A path is given as a format and its arguments. A file that a
 * shortage keeps from being read seems to be missing, so see error_unless_shortage.
 */
#ifndef SYSTEM_FILES_H
#define SYSTEM_FILES_H

#include <stdbool.h>
#include <stddef.h>

#include "system/fd.h"
#include "system/text.h"

/* Whether a recorded machine stands in, so that this CPU must not be asked about itself. */
bool files_are_recorded(void);

bool file_exists(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* For a file that is read again and again. On failure, errno tells why. */
bool file_keep_open(struct kept_fd *kept, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Reads the start of a file, without trailing white space. On failure the text is "". */
bool file_read(char *text, size_t size, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Records that no descriptor is left to open an event's file with. The error is an errno. */
int file_refuse_no_descriptor(const char *event, int error);

/* Gives a setting of the kernel's a new text. On failure, errno tells why. */
bool file_write(const char *text, const char *format, ...) __attribute__((format(printf, 2, 3)));

int file_read_integer(int fallback, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Reads the value of the first line "key: value", as in /proc/cpuinfo. */
bool file_read_field(char *value, size_t size, const char *path, const char *key);

/* Whether the words stand near the start of the file. */
bool file_mentions(const char *path, const char *words);

struct directory {
    struct dirent **entries;
    size_t count;
};

/* Lists in sorted order, without hidden names. A missing directory is empty, and no failure. */
int directory_list(struct directory *directory, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
const char *directory_entry(const struct directory *directory, size_t index);
/* Returns the entry with this name, in any letter case, or NULL. */
const char *directory_find(const struct directory *directory, struct span name);
void directory_free(struct directory *directory);

#endif
