#include "simulator/counts/ledger.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include "simulator/counts/counters.h"
#include "simulator/support/host.h"

enum { GROUPS = 4096, PAGES = 16384, NO_OWNER = 0 };

/* Groups and pages count from 1. */
struct ledger {
    _Atomic uint32_t last_group;
    _Atomic uint32_t last_page;
    struct {
        uint32_t parent;
        unsigned features;
    } groups[GROUPS];
    struct claim {
        _Atomic uint32_t group; /* for good */
        _Atomic int32_t owner;  /* a thread's id */
    } claims[PAGES];
    _Alignas(PAGE_BYTES) uint64_t pages[PAGES][PAGE_BYTES / sizeof(uint64_t)];
};

static struct ledger *ledger;
static char ledger_path[PATH_MAX];
static uint32_t own_group;
static uint32_t heirs_group;
static uint32_t inherited_page;

static int64_t open_ledger(const char *path, bool is_new)
{
    const int64_t file = KERNEL(open, path, O_RDWR | O_CLOEXEC);
    if (is_error(file))
        return file;
    int64_t result = is_new ? KERNEL(ftruncate, file, sizeof *ledger) : 0;
    /* The place is reserved first, to keep it out of the program's way. */
    if (!is_error(result))
        result = KERNEL(mmap, memory_insist(sizeof *ledger), sizeof *ledger, PROT_READ | PROT_WRITE,
                        MAP_SHARED | MAP_FIXED, file, 0);
    KERNEL(close, file);
    if (is_error(result))
        return result;
    /* Reading ahead would fill the file's holes. */
    KERNEL(madvise, result, sizeof *ledger, MADV_RANDOM);
    memory_release(ledger, sizeof *ledger);
    ledger = pointer_to((uint64_t)result);
    host_format(ledger_path, sizeof ledger_path, "%s", path);
    return 0;
}

unsigned ledger_join(const struct membership *membership)
{
    if (membership->group == NO_GROUP)
        return 0;
    const int64_t result = open_ledger(membership->path, false);
    if (result == -ENOENT)
        return 0;
    if (is_error(result))
        refuse("a program would run uncounted, since it cannot write to %.600s. Run `papi stat` as "
               "the user that the program runs as.",
               membership->path);
    own_group = heirs_group = membership->group;
    inherited_page = membership->page;
    return ledger->groups[own_group].features;
}

void ledger_bequeath(uint32_t page, struct membership *membership)
{
    membership->group = heirs_group;
    membership->page = heirs_group == own_group ? page : NO_PAGE;
    memcpy(membership->path, ledger_path, strlen(ledger_path) + 1);
}

static uint32_t pages_in_use(void)
{
    const uint32_t last = ledger->last_page;
    return last < PAGES ? last + 1 : PAGES;
}

/* A thread that was killed never gave its page back. */
static uint32_t reuse_page(int32_t owner, bool takes_from_dead)
{
    for (uint32_t page = 1, end = pages_in_use(); page < end; page++) {
        struct claim *claim = &ledger->claims[page];
        if (claim->group != own_group)
            continue;
        int32_t former = claim->owner;
        if ((former == NO_OWNER || (takes_from_dead && KERNEL(kill, former, 0) == -ESRCH)) &&
            atomic_compare_exchange_strong(&claim->owner, &former, owner))
            return page;
    }
    return NO_PAGE;
}

static uint32_t add_page(int32_t owner)
{
    const uint32_t page = pages_in_use() < PAGES ? ++ledger->last_page : PAGES;
    if (page >= PAGES)
        return reuse_page(owner, true);
    ledger->claims[page].owner = owner;
    ledger->claims[page].group = own_group;
    return page;
}

bool ledger_take_page(uint32_t *page)
{
    *page = inherited_page;
    inherited_page = NO_PAGE;
    if (own_group == NO_GROUP || *page != NO_PAGE)
        return true;
    const int32_t owner = (int32_t)KERNEL(gettid, 0);
    if ((*page = reuse_page(owner, false)) != NO_PAGE || (*page = add_page(owner)) != NO_PAGE)
        return true;
    complain("`papi stat --sim` cannot count more than %d threads at once.", PAGES - 1);
    return false;
}

void ledger_use_page(uint32_t page, struct context *context)
{
    if (page == NO_PAGE)
        return;
    ledger->claims[page].owner = (int32_t)KERNEL(gettid, 0);
    /* With an old size of 0, this maps the same page again, and needs no descriptor. */
    if (is_error(KERNEL(mremap, ledger->pages[page], 0, PAGE_BYTES, MREMAP_MAYMOVE | MREMAP_FIXED,
                        context->counters)))
        refuse("a thread would run uncounted, since it cannot map a page of %.600s.", ledger_path);
}

void ledger_give_page(uint32_t page)
{
    if (page != NO_PAGE)
        ledger->claims[page].owner = NO_OWNER;
}

uint32_t ledger_watch(const char *path, unsigned features)
{
    struct rlimit limit = {0, 0};
    KERNEL(getrlimit, RLIMIT_FSIZE, &limit);
    if (own_group == NO_GROUP &&
        (limit.rlim_cur < sizeof *ledger || is_error(open_ledger(path, true))))
        return NO_GROUP;
    const uint32_t group = ++ledger->last_group;
    if (group >= GROUPS)
        return NO_GROUP;
    ledger->groups[group].parent = own_group;
    ledger->groups[group].features = features;
    return heirs_group = group;
}

uint64_t ledger_sum(uint32_t group, const struct sim_sum *sum)
{
    uint64_t total = 0;
    for (uint32_t page = 1, end = pages_in_use(); page < end; page++) {
        uint32_t ancestor = ledger->claims[page].group;
        while (ancestor > group)
            ancestor = ledger->groups[ancestor].parent;
        if (ancestor == group)
            total += counters_sum(ledger->pages[page], sum);
    }
    return total;
}
