#include "simulator/common/ledger.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

/* Growing a file beyond the limit would raise SIGXFSZ. */
static bool grow(int file)
{
    struct rlimit limit;
    errno = EFBIG;
    return getrlimit(RLIMIT_FSIZE, &limit) == 0 && limit.rlim_cur >= sizeof(struct ledger) &&
           ftruncate(file, sizeof(struct ledger)) == 0;
}

struct ledger *ledger_open(const char *path, bool is_new, void *place)
{
    const int file = open(path, O_RDWR | O_CLOEXEC);
    if (file < 0)
        return NULL;
    void *memory = MAP_FAILED;
    if (!is_new || grow(file))
        memory = mmap(place, sizeof(struct ledger), PROT_READ | PROT_WRITE,
                      MAP_SHARED | (place ? MAP_FIXED : 0), file, 0);
    close(file);
    if (memory == MAP_FAILED)
        return NULL;
    /* Reading ahead would fill the file's holes. */
    madvise(memory, sizeof(struct ledger), MADV_RANDOM);
    return memory;
}

uint32_t ledger_add_group(struct ledger *ledger, uint32_t parent, unsigned features)
{
    const uint32_t group = ++ledger->last_group;
    if (group >= LEDGER_GROUPS)
        return NO_GROUP;
    ledger->groups[group] = (struct group){parent, features, ledger->groups[parent].profile};
    return group;
}

bool ledger_add_profile(struct ledger *ledger, uint32_t group, struct profile_place place,
                        unsigned features)
{
    if (group == NO_GROUP || ledger->groups[group].profile.pid)
        return false;
    ledger->groups[group].profile = place;
    ledger->groups[group].features |= features;
    return true;
}

uint64_t ledger_sum(const struct ledger *ledger, uint32_t group, const struct sim_sum *sum)
{
    uint64_t total = 0;
    for (uint32_t page = 1, end = ledger_end(ledger); page < end; page++) {
        uint32_t ancestor = ledger->claims[page].group;
        while (ancestor > group)
            ancestor = ledger->groups[ancestor].parent;
        if (ancestor == group)
            total += counters_sum(ledger->pages[page], sum);
    }
    return total;
}
