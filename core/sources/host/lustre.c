/* What the host has read from and written to each Lustre mount, as MOUNT_llread and so on. */
#include <string.h>

#include "sources/host/host_sources.h"
#include "system/error.h"
#include "system/files.h"

/* Lustre has moved its statistics over the years. Only root can look into the last of these. */
static const char *const roots[] = {"/sys/fs/lustre/llite", "/proc/fs/lustre/llite",
                                    "/sys/kernel/debug/lustre/llite"};

enum { ROOT_COUNT = sizeof roots / sizeof *roots };

/* A row is "NAME COUNT samples [UNIT]", and then perhaps "LEAST MOST SUM". */
enum { COUNT_COLUMN = 0, SUM_COLUMN = 5 };

static const struct statistic {
    const char *suffix;
    const char *file;
    const char *row;
    uint32_t column;
    const char *units;
    const char *description;
} statistics[] = {
    {"_llread", "stats", "read_bytes", SUM_COLUMN, "bytes",
     "Bytes that this host's programs read from the Lustre mount"},
    {"_llwrite", "stats", "write_bytes", SUM_COLUMN, "bytes",
     "Bytes that this host's programs wrote to the Lustre mount"},
    {"_wrong_readahead", "read_ahead_stats", "read_but_discarded", COUNT_COLUMN, "pages",
     "Pages that Lustre read ahead, and discarded unused"},
};

enum { STATISTIC_COUNT = sizeof statistics / sizeof *statistics };

static bool has_shape(struct span name)
{
    for (size_t i = 0; i < STATISTIC_COUNT; i++) {
        const size_t length = strlen(statistics[i].suffix);
        if (name.length > length &&
            span_is((struct span){name.start + name.length - length, length}, statistics[i].suffix))
            return true;
    }
    return false;
}

/* A mount is named FILESYSTEM-INSTANCE, and the instance is another at each mount. */
static struct span file_system_of(const char *mount)
{
    const char *dash = strrchr(mount, '-');
    return dash ? (struct span){mount, (size_t)(dash - mount)} : span_of(mount);
}

static bool is_mounted_once(const struct directory *mounts, struct span file_system)
{
    size_t count = 0;
    for (size_t i = 0; i < mounts->count; i++) {
        const struct span other = file_system_of(directory_entry(mounts, i));
        count += other.length == file_system.length &&
                 memcmp(other.start, file_system.start, other.length) == 0;
    }
    return count == 1;
}

/* Lustre leaves out a row that is 0. Its newer releases tell when the rows were last cleared. */
static void locate(const char *mount, const struct statistic *statistic,
                   struct host_counter *counter)
{
    size_t root = 0;
    while (root < ROOT_COUNT - 1 && !file_exists("%s/%s/%s", roots[root], mount, statistic->file))
        root++;
    *counter = (struct host_counter){.value.column = statistic->column,
                                     .identity.row = "start_time",
                                     .behaviour = HOST_RISES,
                                     .omits_zero = true};
    counter->how_to_get_access =
        "Lustre keeps its statistics in debugfs, which must be mounted and "
        "is root's alone. Ask the administrator to open it to your group, or use the io::: events.";
    HOST_PRINT(counter->value.path, "%s/%s/%s", roots[root], mount, statistic->file);
    HOST_PRINT(counter->value.row, "%s", statistic->row);
    HOST_PRINT(counter->identity.path, "%s", counter->value.path);
}

static int offer_mount(struct host_walk *walk, const struct directory *mounts, const char *mount)
{
    const struct span file_system = file_system_of(mount);
    for (size_t i = 0; i < STATISTIC_COUNT; i++) {
        const struct statistic *statistic = &statistics[i];
        char short_name[PAPI_MAX_STR_LEN];
        HOST_PRINT(short_name, "%.*s%s", SPAN_ARGUMENTS(file_system), statistic->suffix);
        struct host_event event = {.short_name =
                                       is_mounted_once(mounts, file_system) ? short_name : NULL,
                                   .description = statistic->description,
                                   .units = statistic->units};
        HOST_PRINT(event.name, "%s%s", mount, statistic->suffix);
        /* PAPI's names have a stray "/stats". */
        if (host_wants(walk, "%s", event.name) ||
            host_wants(walk, "%s/stats%s", mount, statistic->suffix) ||
            (event.short_name && host_wants(walk, "%s", short_name))) {
            locate(mount, statistic, &event.counter);
            TRY(host_offer(walk, &event));
        }
    }
    return PAPI_OK;
}

static int walk_mounts(struct host_walk *walk)
{
    struct directory mounts = {NULL, 0};
    int result = PAPI_OK;
    for (size_t i = 0; i < ROOT_COUNT && result == PAPI_OK && mounts.count == 0; i++) {
        directory_free(&mounts);
        result = directory_list(&mounts, "%s", roots[i]);
    }
    for (size_t i = 0; i < mounts.count && result == PAPI_OK; i++)
        result = offer_mount(walk, &mounts, directory_entry(&mounts, i));
    directory_free(&mounts);
    return result;
}

const struct host_source lustre_source = {
    .base = {HOST_SOURCE("lustre")},
    .description = "Reads and writes of the host on Lustre file systems, from Lustre's statistics",
    .has_shape = has_shape,
    .walk = walk_mounts,
    .if_no_events = "No Lustre file system is mounted: neither /sys/fs/lustre/llite nor "
                    "/proc/fs/lustre/llite names one. Run on a host that mounts one."};
