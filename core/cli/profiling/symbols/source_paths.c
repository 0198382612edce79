#include "cli/profiling/symbols/source_paths.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/support/basics.h"

/* The C library's and the compilers' headers, also in a sysroot or a compiler's own prefix. */
static bool is_system_header(const char *path)
{
    static const char *const folders[] = {"/usr/include/", "/include/c++/",      "/lib/gcc/",
                                          "/lib64/gcc/",   "/lib/gcc-cross/",    "/lib/clang/",
                                          "/lib64/clang/", "-linux-gnu/include/"};
    for (size_t i = 0; i < sizeof folders / sizeof *folders; i++)
        if (strstr(path, folders[i]))
            return true;
    return begins_with(path, "/usr/local/include/");
}

static void remove_dots(char *clean, const char *path)
{
    char *const root = path[0] == '/' ? stpcpy(clean, "/") : clean;
    char *out = root;
    size_t depth = 0;
    for (struct span rest = span_of(path); rest.start;) {
        const struct span part = span_cut(&rest, '/');
        if (!part.length || span_is(part, "."))
            continue;
        if (span_is(part, "..") && depth) {
            char *slash = memrchr(root, '/', (size_t)(out - root));
            out = slash ? slash : root;
            depth--;
            continue;
        }
        depth += !span_is(part, "..");
        out = mempcpy(out > root ? stpcpy(out, "/") : out, part.start, part.length);
    }
    *out = '\0';
}

struct source_file source_file_of(struct text_pool *pool, const char *base, const char *folder,
                                  const char *name)
{
    if (name[0] == '/')
        folder = "";
    if (name[0] == '/' || folder[0] == '/')
        base = "";
    char joined[PATH_MAX], clean[PATH_MAX];
    const int length = snprintf(joined, sizeof joined, "%s%s%s%s%s", base, *base ? "/" : "", folder,
                                *folder ? "/" : "", name);
    /* Such as <built-in> and <artificial>. */
    if (!name[0] || name[0] == '<' || length < 0 || length >= PATH_MAX)
        return (struct source_file){0};
    /* Only the file system knows where ".." leads from a link. */
    if (joined[0] != '/' || !strstr(joined, "/../") || !realpath(joined, clean))
        remove_dots(clean, joined);
    return (struct source_file){pool_text(pool, clean), is_system_header(clean)};
}
