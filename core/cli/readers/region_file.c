#include "cli/readers/region_file.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/readers/profile_parser.h"
#include "cli/support/basics.h"
#include "system/text.h"

static bool examine(struct region_file *file)
{
    struct stat status;
    if (fstat(file->descriptor, &status) != 0)
        return REFUSE("%m");
    if (!S_ISREG(status.st_mode))
        return REFUSE("it is not a regular file");
    if (status.st_size > (off_t)MAX_FILE_MEBIBYTES << 20)
        return REFUSE("it is larger than %d MiB, which is the limit", MAX_FILE_MEBIBYTES);
    file->size = (size_t)status.st_size;
    file->device = status.st_dev;
    file->inode = status.st_ino;
    return true;
}

bool region_file_open(struct region_file *file, const char *path)
{
    /* Without O_NONBLOCK, a named pipe would wait for a writer. */
    file->descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (file->descriptor < 0)
        return REFUSE("%m");
    if (examine(file))
        return true;
    close(file->descriptor);
    return false;
}

static bool read_all(const struct region_file *file, char *text, size_t *length)
{
    for (*length = 0; *length < file->size;) {
        const ssize_t count = read(file->descriptor, text + *length, file->size - *length);
        if (count == 0)
            break;
        if (count < 0 && errno != EINTR)
            return REFUSE("%m");
        *length += count < 0 ? 0 : (size_t)count;
    }
    return true;
}

/* The caller frees the text, even after a failure. */
static bool read_and_close(const struct region_file *file, char **text, size_t *length)
{
    *text = malloc(file->size + 1);
    const bool is_read = *text ? read_all(file, *text, length) : REFUSE_NO_MEMORY();
    close(file->descriptor);
    return is_read;
}

/* What follows "rank_" in the file's name, up to its extension. Without that beginning, nothing. */
static struct span rank_in_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    struct span name = span_of(slash ? slash + 1 : path);
    return span_skip(&name, "rank_") ? span_cut(&name, '.') : span_of("");
}

bool region_file_has_random_name(const char *path)
{
    const struct span rank = rank_in_name(path);
    return rank.length == strlen("XXXXXX") && !rank.start[rank.length] &&
           strspn(rank.start, "0123456789") < rank.length;
}

static bool take_origin_from_path(struct origin *origin, const char *path)
{
    uint64_t rank;
    if (span_to_number(rank_in_name(path), 10, &rank) && rank <= INT32_MAX)
        origin->rank = (int64_t)rank;

    char *copy;
    if (!copy_text(&copy, path))
        return false;
    origin->job_id = realpath(dirname(copy), NULL);
    const bool is_resolved = origin->job_id || REFUSE("%m");
    free(copy);
    return is_resolved;
}

bool region_file_load(const struct region_file *file, const char *path, struct profile *profile)
{
    char *text;
    size_t length;
    const bool is_parsed =
        read_and_close(file, &text, &length) && profile_parse(profile, text, length);
    free(text);
    if (is_parsed && profile->has_functions && profile->origin.rank < 0)
        return copy_text(&profile->origin.job_id, path);
    return is_parsed && (profile->origin.job_id || take_origin_from_path(&profile->origin, path));
}

bool region_file_load_document(const struct region_file *file, struct document *document)
{
    char *text;
    size_t length;
    const bool is_parsed =
        read_and_close(file, &text, &length) && document_parse(document, text, length);
    free(text);
    return is_parsed;
}
