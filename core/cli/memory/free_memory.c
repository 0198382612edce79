#include "cli/memory/free_memory.h"

#include <sys/resource.h>

#include "cli/ui/size.h"
#include "system/files.h"

enum { FILE_SIZE = 8192 };

struct hierarchy {
    const char *mount;
    const char *limit_files[2];
    const char *held; /* the row of memory.stat for what cannot be reclaimed */
};

static const struct hierarchy version_1 = {
    "/sys/fs/cgroup/memory", {"memory.limit_in_bytes"}, "total_rss "};
static const struct hierarchy version_2 = {
    "/sys/fs/cgroup", {"memory.max", "memory.high"}, "anon "};

uint64_t mem_kernel_figure(const char *path, const char *key, uint64_t fallback)
{
    char value[32];
    file_read_field(value, sizeof value, path, key);
    struct span rest = span_of(value);
    uint64_t kib;
    return span_to_number(span_cut(&rest, ' '), 10, &kib) && kib <= UINT64_MAX / KIB ? kib * KIB
                                                                                     : fallback;
}

static void tighten(struct mem_room *room, uint64_t limit, uint64_t used, const char *name)
{
    const uint64_t left = limit > used ? limit - used : 0;
    if (limit != UINT64_MAX && left < room->bytes)
        *room = (struct mem_room){left, name};
}

static void heed_group(struct mem_room *room, const struct hierarchy *tree, struct span path)
{
    char text[FILE_SIZE];
    uint64_t held = 0, limit;
    file_read(text, sizeof text, "%s%.*s/memory.stat", tree->mount, SPAN_ARGUMENTS(path));
    for (struct span rest = span_of(text); rest.length;) {
        struct span row = span_cut(&rest, '\n');
        if (span_skip(&row, tree->held))
            span_to_number(row, 10, &held);
    }
    for (size_t i = 0; i < 2 && tree->limit_files[i]; i++) {
        file_read(text, sizeof text, "%s%.*s/%s", tree->mount, SPAN_ARGUMENTS(path),
                  tree->limit_files[i]);
        if (span_to_number(span_of(text), 10, &limit))
            tighten(room, limit, held, "the cgroup's memory limit");
    }
}

/* A batch system sets the limit on an ancestor, and a container shows only the root. */
static void heed_groups(struct mem_room *room)
{
    char text[FILE_SIZE];
    file_read(text, sizeof text, "/proc/self/cgroup");
    for (struct span rest = span_of(text); rest.length;) {
        struct span path = span_cut(&rest, '\n');
        span_cut(&path, ':');
        const struct span controller = span_cut(&path, ':');
        if (!path.start || (controller.length && !span_is(controller, "memory")))
            continue;
        for (size_t length = 0; length <= path.length; length++)
            if (length == path.length || path.start[length] == '/')
                heed_group(room, controller.length ? &version_1 : &version_2,
                           (struct span){path.start, length});
    }
}

struct mem_room mem_room(void)
{
    struct mem_room room = {UINT64_MAX, "nothing"};
    tighten(&room, mem_kernel_figure("/proc/meminfo", "MemAvailable", UINT64_MAX), 0,
            "the machine's free memory");
    heed_groups(&room);
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0)
        tighten(&room, limit.rlim_cur, mem_kernel_figure("/proc/self/status", "VmSize", 0),
                "`ulimit -v`");
    if (getrlimit(RLIMIT_DATA, &limit) == 0)
        tighten(&room, limit.rlim_cur, mem_kernel_figure("/proc/self/status", "VmData", 0),
                "`ulimit -d`");
    return room;
}
