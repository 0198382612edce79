#include "simulator/counts/parts.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>

#include "simulator/support/host.h"
#include "simulator/support/kernel.h"

static struct directory *directory;

/* A mapping of the first page of a part. Parts are taken in order, so it only moves forwards. */
static void *anchor;
static uint32_t anchored_part;

static bool map_file(void *place, size_t size, int64_t file, uint32_t part)
{
    /* A core would fill the holes. Copies of a mapping keep this advice. */
    return !is_error(KERNEL(mmap, place, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED, file,
                            (uint64_t)part * PART_BYTES)) &&
           KERNEL(madvise, place, size, MADV_DONTDUMP) == 0;
}

int parts_open(const char *path)
{
    /* If the watcher was killed, another process may have its number, and any file open there. */
    char target[64] = "";
    const int64_t length = KERNEL(readlink, path, target, sizeof target - 1);
    if (is_error(length))
        return (int)-length;
    if (!strstr(target, "memfd:" PROFILE_FILE_NAME))
        return ESRCH;
    const int64_t file = KERNEL(open, path, O_RDWR | O_CLOEXEC);
    if (is_error(file))
        return (int)-file;
    directory = memory_insist(sizeof *directory);
    anchor = memory_insist(PAGE_BYTES);
    if (!map_file(directory, sizeof *directory, file, 0) ||
        !map_file(anchor, PAGE_BYTES, file, anchored_part = directory->last_part))
        refuse("the kernel does not let the simulator map the profile's file.");
    KERNEL(close, file);
    return 0;
}

/* With an old size of 0, this maps the file again from that page on, to any length. */
static bool map_again(const void *page, size_t size, void *place)
{
    return !is_error(KERNEL(mremap, page, 0, size, MREMAP_MAYMOVE | MREMAP_FIXED, place));
}

static bool move_anchor_to(uint32_t part)
{
    const size_t size = PART_BYTES + PAGE_BYTES;
    char *span = memory_reserve(size);
    while (span && anchored_part < part && map_again(anchor, size, span) &&
           map_again(span + PART_BYTES, PAGE_BYTES, anchor))
        anchored_part++;
    memory_release(span, size);
    return anchored_part == part;
}

uint32_t parts_take(void *place)
{
    const uint32_t count = directory->part_count;
    const uint32_t part = directory->last_part < count ? ++directory->last_part : count;
    if (part >= count) {
        complain("the profile has no room for another process or thread.%s",
                 count < MAX_PARTS ? " Raise `ulimit -f`." : "");
        return NO_PART;
    }
    if (move_anchor_to(part) && map_again(anchor, PART_BYTES, place))
        return part;
    complain_of_memory();
    return NO_PART;
}

void parts_publish_log(uint32_t part)
{
    directory->is_log[part] = true;
}
