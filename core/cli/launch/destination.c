#include "cli/launch/destination.h"

#include <errno.h>
#include <limits.h>
#include <string.h>

#include "cli/support/basics.h"

static bool name_file(char path[PATH_MAX], const char *pattern, const struct launch *launch)
{
    size_t length = 0;
    for (; *pattern && length < PATH_MAX; pattern++) {
        if (launch->rank != NO_RANK && strncmp(pattern, "%r", 2) == 0) {
            length += (size_t)snprintf(path + length, PATH_MAX - length, "%d", launch->rank);
            pattern++;
        } else {
            path[length++] = *pattern;
        }
    }
    if (length >= PATH_MAX)
        return false;
    path[length] = '\0';
    return true;
}

static FILE *refuse_path(const char *path, int cause)
{
    error_record(PAPI_EINVAL, "cannot write to %.300s: %s.", path, strerror(cause));
    return NULL;
}

FILE *destination_open(const char *pattern, const struct launch *launch)
{
    if (!pattern || strcmp(pattern, "-") == 0)
        return pattern ? stdout : stderr;
    char path[PATH_MAX];
    if (!name_file(path, pattern, launch))
        return refuse_path(pattern, ENAMETOOLONG);
    FILE *stream = fopen(path, "we");
    return stream ? stream : refuse_path(path, errno);
}

void destination_gather(FILE *stream, const struct launch *launch)
{
    static char buffer[1 << 16];
    if (launch->size > 1 || stream == stderr)
        setvbuf(stream, buffer, _IOFBF, sizeof buffer);
}

static bool is_file(const FILE *stream)
{
    return stream && stream != stdout && stream != stderr;
}

/* A network file system may tell of a full disk only at the close. */
bool destination_finish(FILE **stream, const char *noun)
{
    bool is_written = fflush(*stream) == 0 && !ferror(*stream);
    clearerr(*stream);
    /* Later messages must come out even if this process then dies of the command's signal. */
    if (*stream == stderr)
        setvbuf(stderr, NULL, _IONBF, 0);
    if (is_file(*stream) && fclose(*stream) != 0)
        is_written = false;
    *stream = NULL;
    return is_written || REFUSE("cannot write the %s: %s.", noun, strerror(errno));
}

void destination_abandon(FILE *stream)
{
    if (is_file(stream))
        fclose(stream);
}
