#include "cli/memory/placement.h"

#include <sched.h>
#include <stdlib.h>

#include "cli/memory/kernels.h"
#include "cli/support/basics.h"
#include "system/files.h"
#include "system/ranges.h"

#define SYSFS_CPU "/sys/devices/system/cpu/cpu%d"

/* A group of CPUs, such as a core, goes by a number below MEM_MAX_CPUS. */
typedef int find_group(int cpu);

static int valid_or(int group, int fallback)
{
    return group >= 0 && group < MEM_MAX_CPUS ? group : fallback;
}

static void read_siblings(int cpu, char list[RANGES_TEXT_SIZE])
{
    file_read(list, RANGES_TEXT_SIZE, SYSFS_CPU "/topology/thread_siblings_list", cpu);
}

/* The hardware threads of a core have the same list, which begins with the lowest of them. */
static int core_of(int cpu)
{
    char list[RANGES_TEXT_SIZE];
    read_siblings(cpu, list);
    return valid_or(ranges_at(list, 0), cpu);
}

static int package_of(int cpu)
{
    return valid_or(file_read_integer(0, SYSFS_CPU "/topology/physical_package_id", cpu), 0);
}

static int node_of(int cpu)
{
    struct directory entries;
    uint64_t node = 0;
    if (directory_list(&entries, SYSFS_CPU, cpu) != PAPI_OK)
        return 0;
    for (size_t i = 0; i < entries.count; i++) {
        struct span name = span_of(directory_entry(&entries, i));
        if (span_skip(&name, "node"))
            span_to_number(name, 10, &node);
    }
    directory_free(&entries);
    return node < MEM_MAX_CPUS ? (int)node : 0;
}

/* Some hypervisors give each core an L3 of its own, where in truth all may have the same. */
static int instance_of(int cpu, int level)
{
    char sharers[RANGES_TEXT_SIZE], siblings[RANGES_TEXT_SIZE];
    host_cache_sharers(cpu, level, sharers, sizeof sharers);
    read_siblings(cpu, siblings);
    const int count = ranges_count(sharers);
    if (count > 1 && count > ranges_count(siblings))
        return valid_or(ranges_at(sharers, 0), cpu);
    return level >= MEM_FIRST_SHARED_LEVEL ? 0 : core_of(cpu);
}

static int last_cache_of(int cpu)
{
    struct host_cache caches[MAX_HOST_CACHES];
    const size_t count = host_caches(cpu, caches);
    return count ? instance_of(cpu, caches[count - 1].level) : 0;
}

/* A CPU's turn among those of its core, its core's in its cache, and its cache's in its package. */
struct turn {
    int in_core, in_cache, in_package, cpu;
};

static int compare_turns(const void *left, const void *right)
{
    const struct turn *a = left, *b = right;
    return a->in_core != b->in_core         ? a->in_core - b->in_core
           : a->in_cache != b->in_cache     ? a->in_cache - b->in_cache
           : a->in_package != b->in_package ? a->in_package - b->in_package
                                            : a->cpu - b->cpu;
}

struct seating {
    struct turn turns[MEM_MAX_CPUS];
    int cpus_of_core[MEM_MAX_CPUS], cores_of_cache[MEM_MAX_CPUS], caches_of_package[MEM_MAX_CPUS];
    int turn_of_core[MEM_MAX_CPUS], turn_of_cache[MEM_MAX_CPUS];
};

static struct turn seat(struct seating *seating, int cpu, enum mem_order order)
{
    const int core = core_of(cpu);
    const int in_core = seating->cpus_of_core[core]++;
    if (order == MEM_PACKED)
        return (struct turn){.in_core = in_core, .cpu = cpu};
    const int cache = last_cache_of(cpu);
    if (seating->cores_of_cache[cache] == 0)
        seating->turn_of_cache[cache] = seating->caches_of_package[package_of(cpu)]++;
    if (in_core == 0)
        seating->turn_of_core[core] = seating->cores_of_cache[cache]++;
    return (struct turn){in_core, seating->turn_of_core[core], seating->turn_of_cache[cache], cpu};
}

bool mem_order_cpus(enum mem_order order, struct mem_cpus *cpus)
{
    struct seating *seating = calloc(1, sizeof *seating);
    if (!seating)
        return REFUSE_NO_MEMORY();
    for (size_t i = 0; i < cpus->count; i++)
        seating->turns[i] = seat(seating, cpus->numbers[i], order);
    qsort(seating->turns, cpus->count, sizeof *seating->turns, compare_turns);
    cpus->core_count = 0;
    for (size_t i = 0; i < cpus->count; i++) {
        cpus->numbers[i] = seating->turns[i].cpu;
        cpus->core_count += seating->turns[i].in_core == 0;
    }
    free(seating);
    return true;
}

bool mem_list_cpus(enum mem_order order, struct mem_cpus *cpus)
{
    cpu_set_t allowed[MEM_MAX_CPUS / CPU_SETSIZE];
    if (sched_getaffinity(0, sizeof allowed, allowed) != 0)
        return REFUSE("cannot read the affinity mask: %m");
    cpus->count = 0;
    for (int cpu = 0; cpu < MEM_MAX_CPUS; cpu++)
        if (CPU_ISSET_S((size_t)cpu, sizeof allowed, allowed))
            cpus->numbers[cpus->count++] = cpu;
    return mem_order_cpus(order, cpus);
}

static bool holds_data(const struct host_cache *cache)
{
    return cache->kind != CACHE_INSTRUCTION && cache->size > 0;
}

/* Cores of different kinds have caches of different sizes. */
static uint64_t size_of(int cpu, int level)
{
    struct host_cache caches[MAX_HOST_CACHES];
    const size_t count = host_caches(cpu, caches);
    for (size_t i = 0; i < count; i++)
        if (caches[i].level == level && holds_data(&caches[i]))
            return caches[i].size;
    return 0;
}

static uint64_t largest_share(const int *cpus, size_t threads, int level)
{
    uint16_t sharers[MEM_MAX_CPUS] = {0}, member[MEM_MAX_CPUS];
    for (size_t i = 0; i < threads; i++) {
        const int instance = instance_of(cpus[i], level);
        sharers[instance]++;
        member[instance] = (uint16_t)cpus[i];
    }
    uint64_t largest = 0;
    for (size_t instance = 0; instance < MEM_MAX_CPUS; instance++) {
        const uint64_t share =
            sharers[instance] ? size_of(member[instance], level) / sharers[instance] : 0;
        largest = share > largest ? share : largest;
    }
    return largest;
}

struct mem_caches mem_read_caches(const int *cpus, size_t threads)
{
    struct host_cache all[MAX_HOST_CACHES];
    const size_t count = host_caches(cpus[0], all);
    struct mem_caches caches = {.line = 64};
    for (const struct host_cache *cache = all; cache < all + count; cache++) {
        if (!holds_data(cache))
            continue;
        caches.levels[caches.count++] = (struct mem_cache){
            cache->level, cache->size, largest_share(cpus, threads, cache->level)};
        if ((cache->line == 128 || cache->line == MEM_BLOCK) && cache->line > caches.line)
            caches.line = cache->line;
    }
    return caches;
}

static size_t count_groups(const int *cpus, size_t threads, find_group *group_of)
{
    bool seen[MEM_MAX_CPUS] = {false};
    size_t count = 0;
    for (size_t i = 0; i < threads; i++) {
        const int group = group_of(cpus[i]);
        count += !seen[group];
        seen[group] = true;
    }
    return count;
}

struct mem_spread mem_count_spread(const int *cpus, size_t threads)
{
    return (struct mem_spread){
        count_groups(cpus, threads, core_of), count_groups(cpus, threads, last_cache_of),
        count_groups(cpus, threads, node_of), count_groups(cpus, threads, package_of)};
}
