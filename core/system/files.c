#include "system/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "system/error.h"
#include "system/own_io.h"

enum { PATH_SIZE = 1024, FIELDS_SIZE = 4096 };

static const char *root_folder(void)
{
    const char *root = secure_getenv("PAPILLON_SYSROOT");
    return root ? root : "";
}

bool files_are_recorded(void)
{
    return root_folder()[0] != '\0';
}

/* A path that does not fit becomes "", which no call opens. */
__attribute__((format(printf, 2, 0))) static void make_path(char path[PATH_SIZE],
                                                            const char *format, va_list arguments)
{
    const size_t used = (size_t)snprintf(path, PATH_SIZE, "%s", root_folder());
    if (used >= PATH_SIZE ||
        (size_t)vsnprintf(path + used, PATH_SIZE - used, format, arguments) >= PATH_SIZE - used)
        path[0] = '\0';
}

#define DECLARE_PATH(path, format)                                                                 \
    char path[PATH_SIZE];                                                                          \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    make_path(path, format, arguments);                                                            \
    va_end(arguments)

static bool read_path(char *text, size_t size, const char *path)
{
    text[0] = '\0';
    const int fd = fd_avoid_standard(open(path, O_RDONLY | O_CLOEXEC));
    const ssize_t length = fd < 0 ? -1 : own_io_read(fd, text, size - 1);
    if (length < 0)
        error_note_shortage(errno);
    if (fd >= 0)
        close(fd);
    if (length < 0)
        return false;
    const struct span trimmed = span_trim((struct span){text, (size_t)length});
    text[(size_t)(trimmed.start - text) + trimmed.length] = '\0';
    return true;
}

bool file_exists(const char *format, ...)
{
    DECLARE_PATH(path, format);
    const bool exists = access(path, F_OK) == 0;
    if (!exists)
        error_note_shortage(errno);
    return exists;
}

bool file_keep_open(struct kept_fd *kept, const char *format, ...)
{
    DECLARE_PATH(path, format);
    const bool is_open = fd_keep_file(open(path, O_RDONLY | O_CLOEXEC), kept);
    if (!is_open)
        error_note_shortage(errno);
    return is_open;
}

bool file_read(char *text, size_t size, const char *format, ...)
{
    DECLARE_PATH(path, format);
    return read_path(text, size, path);
}

int file_refuse_no_descriptor(const char *event, int error)
{
    errno = error; /* PAPI_ESYS promises it */
    return FAIL(PAPI_ESYS,
                "%.200s cannot be counted: no file descriptor is left. Close some files, or raise "
                "the limit with `ulimit -n`.",
                event);
}

bool file_write(const char *text, const char *format, ...)
{
    DECLARE_PATH(path, format);
    const int fd = fd_avoid_standard(open(path, O_WRONLY | O_TRUNC | O_CLOEXEC));
    const bool is_written = fd >= 0 && own_io_write(fd, text, strlen(text)) >= 0;
    const int error = errno;
    if (fd >= 0)
        close(fd);
    errno = error;
    return is_written;
}

int file_read_integer(int fallback, const char *format, ...)
{
    DECLARE_PATH(path, format);
    char text[32];
    read_path(text, sizeof text, path);
    char *end;
    const long value = strtol(text, &end, 10);
    return end == text || *end || value < INT_MIN || value > INT_MAX ? fallback : (int)value;
}

/* From malloc, since a thread's stack may be small. NULL if it cannot be read. */
static char *read_start(const char *path)
{
    char *text = malloc(FIELDS_SIZE);
    if (!text)
        error_note_shortage(ENOMEM);
    if (text && file_read(text, FIELDS_SIZE, "%s", path))
        return text;
    free(text);
    return NULL;
}

bool file_read_field(char *value, size_t size, const char *path, const char *key)
{
    char *text = read_start(path);
    struct span found = span_of("");
    const bool has_field = text && span_find_field(span_of(text), key, &found);
    snprintf(value, size, "%.*s", SPAN_ARGUMENTS(found));
    free(text);
    return has_field;
}

bool file_mentions(const char *path, const char *words)
{
    char *text = read_start(path);
    const bool is_there = text && strstr(text, words);
    free(text);
    return is_there;
}

static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

int directory_list(struct directory *directory, const char *format, ...)
{
    DECLARE_PATH(path, format);
    *directory = (struct directory){NULL, 0};
    const unsigned mark = error_shortage_mark();
    const int count = scandir(path, &directory->entries, is_visible, versionsort);
    if (count >= 0)
        directory->count = (size_t)count;
    else
        error_note_shortage(errno);
    return error_unless_shortage(mark, PAPI_OK);
}

const char *directory_entry(const struct directory *directory, size_t index)
{
    return directory->entries[index]->d_name;
}

const char *directory_find(const struct directory *directory, struct span name)
{
    for (size_t i = 0; i < directory->count; i++)
        if (span_is(name, directory_entry(directory, i)))
            return directory_entry(directory, i);
    return NULL;
}

void directory_free(struct directory *directory)
{
    for (size_t i = 0; i < directory->count; i++)
        free(directory->entries[i]);
    free(directory->entries);
}
