#include "cli/ceilings/store.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/ceilings/flop_kernels.h"
#include "cli/memory/free_memory.h"
#include "cli/memory/placement.h"
#include "cli/support/basics.h"
#include "cli/ui/size.h"
#include "system/environment.h"
#include "system/files.h"
#include "system/host.h"

enum { NAME_SIZE = 128 };

__attribute__((format(printf, 2, 3))) static void describe(char *machine, const char *format, ...)
{
    const size_t used = strlen(machine);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(machine + used, MACHINE_TEXT_SIZE - used, format, arguments);
    va_end(arguments);
}

/* A hypervisor may give several generations of a CPU one name, and hide the widest vectors. */
static void describe_cpu(char *machine)
{
    static const char *const fields[] = {"cpu family", "model"};
    char name[NAME_SIZE];
    host_cpu(name, sizeof name);
    describe(machine, "%s", name);
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
        if (file_read_field(name, sizeof name, "/proc/cpuinfo", fields[i]))
            describe(machine, ", %s %s", fields[i], name);
    struct flop_kernel kernels[MAX_FLOP_KERNELS];
    const size_t count = list_flop_kernels(true, kernels);
    describe(machine, ", %" PRIu32 "-bit vectors", count ? kernels[count - 1].bits : 0);
    host_hypervisor(name, sizeof name);
    if (name[0])
        describe(machine, ", guest of %s", name);
}

/* Not which CPUs they are, so that the ranks of a job share a file. */
static void describe_machine(const int *cpus, uint32_t threads, char *machine)
{
    machine[0] = '\0';
    describe_cpu(machine);
    /* Identical nodes differ by what their kernels reserve. */
    const uint64_t memory = mem_kernel_figure("/proc/meminfo", "MemTotal", 0);
    describe(machine, "; %d CPUs, about %.0fG", host_cpu_count(_SC_NPROCESSORS_ONLN),
             exp2(round(2 * log2((double)(memory + GIB) / GIB)) / 2));
    const struct mem_caches caches = mem_read_caches(cpus, threads);
    for (const struct mem_cache *cache = caches.levels; cache < caches.levels + caches.count;
         cache++)
        describe(machine, "; L%d %s, share %s", cache->level, size_name(cache->size).text,
                 size_name(cache->share).text);
    const struct mem_spread spread = mem_count_spread(cpus, threads);
    describe(machine, "; threads %" PRIu32 ", cores %zu, last caches %zu, nodes %zu, packages %zu",
             threads, spread.cores, spread.last_caches, spread.nodes, spread.packages);
    for (char *letter = machine; *letter; letter++)
        if (*letter < ' ' || *letter > '~')
            *letter = '?';
}

/* FNV-1a. The file itself holds the whole text. */
static uint64_t hash_of(const char *text)
{
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    for (; *text; text++)
        hash = (hash ^ (unsigned char)*text) * UINT64_C(0x100000001b3);
    return hash;
}

static const char *absolute_path_in(const char *variable)
{
    const char *path = environment_text(variable);
    return path && path[0] == '/' ? path : NULL;
}

void ceilings_store_locate(const int *cpus, uint32_t threads, struct ceilings_store *store)
{
    store->threads = threads;
    describe_machine(cpus, threads, store->machine);
    const char *cache = absolute_path_in("XDG_CACHE_HOME"), *home = absolute_path_in("HOME");
    if ((!cache && !home) ||
        snprintf(store->path, sizeof store->path, "%s%s/papillon/ceilings-%016" PRIx64 ".json",
                 cache ? cache : home, cache ? "" : "/.cache", hash_of(store->machine)) >= PATH_MAX)
        store->path[0] = '\0';
}

bool ceilings_store_read(const struct ceilings_store *store, struct ceilings_record *record)
{
    struct stat status;
    return stat(store->path, &status) == 0 && S_ISREG(status.st_mode) &&
           ceilings_record_read(store->path, store->machine, store->threads, record) &&
           record->ceilings.threads == store->threads;
}

/* A failure shows when the file is created. */
static void make_folders_for(char *path)
{
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, S_IRWXU);
        *slash = '/';
    }
}

static bool write_and_close(int fd, const char *machine, const struct ceilings_record *record)
{
    FILE *file = fdopen(fd, "w");
    if (!file) {
        close(fd);
        return false;
    }
    const bool written = ceilings_record_write(file, machine, record) && !ferror(file);
    return fclose(file) == 0 && written;
}

bool ceilings_store_write(const struct ceilings_store *store, const struct ceilings_record *record)
{
    if (!store->path[0])
        return REFUSE("neither XDG_CACHE_HOME nor HOME names a folder");
    char draft[sizeof store->path + sizeof ".XXXXXX"];
    snprintf(draft, sizeof draft, "%s.XXXXXX", store->path);
    make_folders_for(draft);
    const int fd = mkostemp(draft, O_CLOEXEC);
    if (fd >= 0 && write_and_close(fd, store->machine, record) && rename(draft, store->path) == 0)
        return true;
    const int error = errno;
    if (fd >= 0)
        unlink(draft);
    return REFUSE("cannot write %s: %s", store->path, strerror(error));
}
