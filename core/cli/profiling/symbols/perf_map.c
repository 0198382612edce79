#include "cli/profiling/symbols/perf_map.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "cli/profiling/symbols/elf_file.h"
#include "cli/support/regular_file.h"

/* Anyone may write to /tmp, and an earlier process may have had the same id. */
static const char *reason_to_distrust(const struct stat *status, double seconds)
{
    enum { SECONDS_SINCE_RUN = 300 };
    if (status->st_uid != geteuid() && status->st_uid != 0)
        return "belongs to another user";
    if (difftime(time(NULL), status->st_mtime) > seconds + SECONDS_SINCE_RUN)
        return "is older than the run";
    return NULL;
}

/* A row is "START SIZE NAME". Code may be replaced, so a later row overrides an earlier one. */
static void read_row(struct named_code *code, const char *row, const char **names)
{
    char *rest;
    const uint64_t start = strtoull(row, &rest, 16), size = strtoull(rest, &rest, 16);
    const struct span text = span_trim((struct span){rest, strcspn(rest, "\r\n")});
    const char *name = NULL;
    for (size_t i = points_from(&code->points, start);
         text.length && i < code->points.count && code->points.items[i].address - start < size; i++)
        names[i] = name = name ? name : pool_span(&code->texts, text);
}

static bool read_rows(struct named_code *code, FILE *file)
{
    const char **names = calloc(code->points.count, sizeof *names);
    if (!names)
        return false;
    char *row = NULL;
    for (size_t size = 0; getline(&row, &size, file) > 0;)
        read_row(code, row, names);
    free(row);
    bool ok = true;
    for (size_t i = 0; ok && i < code->points.count; i++) {
        struct point *point = &code->points.items[i];
        if (!names[i])
            continue;
        point->instance =
            i && names[i] == names[i - 1]
                ? point[-1].instance
                : named_code_instance(code, named_code_plain_function(code, names[i], true));
        ok = point->instance != NO_INDEX;
        code->object.has_symbols = true;
    }
    free(names);
    return ok;
}

bool perf_map_name_points(struct named_code *code, int32_t pid, double seconds)
{
    const char *path = pool_format(&code->texts, "/tmp/perf-%d.map", pid);
    struct stat status;
    const int descriptor = open_regular_file(path, O_NOFOLLOW, &status);
    if (descriptor < 0)
        return true;
    const char *reason = reason_to_distrust(&status, seconds);
    FILE *file = reason ? NULL : fdopen(descriptor, "r");
    if (!file) {
        close(descriptor);
        if (reason)
            code->object.problem = pool_format(&code->texts, "%s %s", path, reason);
        return reason;
    }
    const bool ok = read_rows(code, file);
    fclose(file);
    return ok;
}
