#include "cli/profiling/views/source_text.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/support/basics.h"
#include "cli/support/regular_file.h"

enum { LARGEST_SOURCE = 64 << 20, TAB_WIDTH = 8, LONGEST_CHARACTER = 4 };

struct source_file {
    const char *path;
    const struct code_object *object;
    char *bytes; /* or NULL */
    size_t size;
    /* The latest line that was asked for, since the next one mostly follows it. */
    uint32_t number;
    size_t offset;
};

bool source_is_newer(const char *path, const struct code_object *object)
{
    struct stat source, built;
    if (stat(path, &source) != 0 || !S_ISREG(source.st_mode) || stat(object->path, &built) != 0)
        return false;
    return source.st_mtim.tv_sec != built.st_mtim.tv_sec
               ? source.st_mtim.tv_sec > built.st_mtim.tv_sec
               : source.st_mtim.tv_nsec > built.st_mtim.tv_nsec;
}

static void load(struct source_file *file)
{
    struct stat status;
    const int descriptor = open_regular_file(file->path, 0, &status);
    if (descriptor < 0)
        return;
    const size_t size = (size_t)status.st_size;
    if (size > 0 && size <= LARGEST_SOURCE && !source_is_newer(file->path, file->object))
        file->bytes = malloc(size);
    for (ssize_t got; file->bytes && file->size < size &&
                      (got = read(descriptor, file->bytes + file->size, size - file->size)) > 0;)
        file->size += (size_t)got;
    close(descriptor);
}

static struct source_file *find(struct source_files *sources, const struct code_object *object,
                                const char *path)
{
    for (size_t i = sources->count; i-- > 0;)
        if (sources->files[i].object == object && strcmp(sources->files[i].path, path) == 0)
            return &sources->files[i];
    if (!RESERVE(sources->files, sources->capacity, sources->count + 1))
        return NULL;
    struct source_file *file = &sources->files[sources->count++];
    *file = (struct source_file){.path = path, .object = object, .number = 1};
    load(file);
    return file;
}

static bool seek_line(struct source_file *file, uint32_t number)
{
    if (number < file->number) {
        file->number = 1;
        file->offset = 0;
    }
    for (; file->number < number; file->number++) {
        const char *end = memchr(file->bytes + file->offset, '\n', file->size - file->offset);
        if (!end)
            return false;
        file->offset = (size_t)(end + 1 - file->bytes);
    }
    return file->offset < file->size;
}

static bool continues_character(char byte)
{
    return (byte & 0xc0) == 0x80;
}

static void copy_line(char text[SOURCE_LINE_SIZE], const char *next, const char *end)
{
    enum { ROOM = SOURCE_LINE_SIZE - TAB_WIDTH - LONGEST_CHARACTER };
    size_t length = 0;
    for (; next < end && *next && *next != '\n'; next++) {
        if (length >= ROOM + (continues_character(*next) ? LONGEST_CHARACTER : 0))
            break;
        if (*next != '\t')
            text[length++] = *next;
        else
            do
                text[length++] = ' ';
            while (length % TAB_WIDTH);
    }
    while (length && (text[length - 1] == ' ' || text[length - 1] == '\r'))
        length--;
    text[length] = '\0';
}

bool source_line(char text[SOURCE_LINE_SIZE], struct source_files *sources,
                 const struct code_object *object, const char *path, uint32_t number)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    struct source_file *file = path && number ? find(sources, object, path) : NULL;
    if (!file || !file->bytes || !seek_line(file, number))
        return false;
    const size_t mark = strlen(byte_order_mark);
    const bool is_marked =
        number == 1 && file->size >= mark && memcmp(file->bytes, byte_order_mark, mark) == 0;
    copy_line(text, file->bytes + (is_marked ? mark : file->offset), file->bytes + file->size);
    return true;
}

void source_files_free(struct source_files *sources)
{
    for (size_t i = 0; i < sources->count; i++)
        free(sources->files[i].bytes);
    free(sources->files);
}
