#include "system/caches.h"

#include "system/files.h"

#define SYSFS_CACHE "/sys/devices/system/cpu/cpu%d/cache/index%d/%s"

static uint32_t read_number(int cpu, int entry, const char *name)
{
    const int number = file_read_integer(0, SYSFS_CACHE, cpu, entry, name);
    return number > 0 ? (uint32_t)number : 0;
}

/* The kernel always writes it in KiB, as "32K". */
static uint64_t read_size(int cpu, int entry)
{
    char text[32];
    file_read(text, sizeof text, SYSFS_CACHE, cpu, entry, "size");
    struct span rest = span_of(text);
    uint64_t kib;
    const bool is_number = span_to_number(span_cut(&rest, 'K'), 10, &kib);
    return is_number && rest.start && kib <= UINT32_MAX ? kib << 10 : 0;
}

size_t host_caches(int cpu, struct host_cache caches[MAX_HOST_CACHES])
{
    size_t count = 0;
    for (int entry = 0; entry < MAX_HOST_CACHES; entry++) {
        char type[32];
        if (!file_read(type, sizeof type, SYSFS_CACHE, cpu, entry, "type"))
            break;
        const struct host_cache cache = {.level = (int)read_number(cpu, entry, "level"),
                                         .kind = text_compare(type, "Data") == 0 ? CACHE_DATA
                                                 : text_compare(type, "Instruction") == 0
                                                     ? CACHE_INSTRUCTION
                                                     : CACHE_UNIFIED,
                                         .size = read_size(cpu, entry),
                                         .ways = read_number(cpu, entry, "ways_of_associativity"),
                                         .line = read_number(cpu, entry, "coherency_line_size")};
        if (cache.level > 0)
            caches[count++] = cache;
    }
    return count;
}

void host_cache_sharers(int cpu, int level, char *list, size_t size)
{
    char type[32];
    list[0] = '\0';
    for (int entry = 0; entry < MAX_HOST_CACHES && !list[0] &&
                        file_read(type, sizeof type, SYSFS_CACHE, cpu, entry, "type");
         entry++)
        if ((int)read_number(cpu, entry, "level") == level &&
            text_compare(type, "Instruction") != 0)
            file_read(list, size, SYSFS_CACHE, cpu, entry, "shared_cpu_list");
}
