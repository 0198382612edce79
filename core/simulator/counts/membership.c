#include "simulator/counts/membership.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "simulator/common/features.h"
#include "simulator/counts/profile.h"
#include "simulator/support/host.h"

_Static_assert((int)COUNTER_PAGE_BYTES == PAGE_BYTES, "a thread maps its page of the ledger");

enum { NO_OWNER = 0 };

static struct ledger *ledger;
static char ledger_path[PATH_MAX];
static uint32_t own_group;
static uint32_t group_of_programs; /* that it executes */
static uint32_t inherited_page;

/* Returns 0 or an error's number. */
static int open_ledger(const char *path, bool is_new)
{
    const uint64_t thread_pointer = host_enter();
    struct ledger *opened =
        ledger_open(path, is_new, ledger ? ledger : memory_insist(sizeof *ledger));
    const int error = opened ? 0 : errno;
    host_leave(thread_pointer);
    if (opened) {
        ledger = opened;
        host_format(ledger_path, sizeof ledger_path, "%s", path);
    }
    return error;
}

static unsigned join_profile(const struct group *group, const char *program,
                             char *const *environment)
{
    char path[64];
    host_format(path, sizeof path, "/proc/%d/fd/%d", group->profile.pid, group->profile.descriptor);
    const int error = profile_begin(path, program, environment);
    if (error && !ledger->is_over)
        refuse("cannot profile %.600s, since it cannot open %s: %s. papi must still be running, as "
               "the program's user and within its sandbox.",
               program, path, strerror(error));
    /* Of two watchers, one reads the totals. */
    return error ? 0 : FEATURE_PROFILE | (group->parent == NO_GROUP ? 0 : FEATURE_TOTALS);
}

unsigned membership_begin(const struct membership *membership, const char *program,
                          char *const *environment)
{
    if (membership->group == NO_GROUP)
        return 0;
    const int error = open_ledger(membership->path, false);
    /* The file was there before the exec, so its watcher has just ended. */
    if (error == ENOENT)
        return 0;
    if (error)
        refuse("cannot count a program in %.600s: %s.", membership->path, strerror(error));
    own_group = group_of_programs = membership->group;
    inherited_page = membership->page;
    const struct group *group = &ledger->groups[own_group];
    return group->features |
           (program && group->profile.pid ? join_profile(group, program, environment) : 0);
}

bool membership_hand_on(uint32_t page, struct membership *membership)
{
    const bool is_in_reach = !ledger || KERNEL(access, ledger_path, R_OK | W_OK) == 0;
    membership->group = ledger && !ledger->is_over ? group_of_programs : NO_GROUP;
    membership->page = membership->group == own_group ? page : NO_PAGE;
    memcpy(membership->path, ledger_path, strlen(ledger_path) + 1);
    if (is_in_reach || membership->group == NO_GROUP)
        return true;
    complain("a program would run uncounted, since it cannot write to %.600s. Run papi as the "
             "program's user, with a TMPDIR that the program neither hides nor empties.",
             ledger_path);
    return false;
}

/* A thread that was killed never gave its page back. */
static uint32_t reuse_page(int32_t owner, bool takes_from_dead)
{
    for (uint32_t page = 1, end = ledger_end(ledger); page < end; page++) {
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
    const uint32_t page = ledger_end(ledger) < LEDGER_PAGES ? ++ledger->last_page : LEDGER_PAGES;
    if (page >= LEDGER_PAGES)
        return reuse_page(owner, true);
    ledger->claims[page].owner = owner;
    ledger->claims[page].group = own_group;
    return page;
}

bool membership_take_page(uint32_t *page)
{
    *page = inherited_page;
    inherited_page = NO_PAGE;
    if (own_group == NO_GROUP || *page != NO_PAGE)
        return true;
    const int32_t owner = (int32_t)KERNEL(gettid, 0);
    *page = reuse_page(owner, false);
    if (*page == NO_PAGE)
        *page = add_page(owner);
    if (*page == NO_PAGE)
        complain("papi cannot follow more than %d threads at once.", LEDGER_PAGES - 1);
    return *page != NO_PAGE;
}

void membership_use_page(uint32_t page, struct context *context)
{
    if (page == NO_PAGE)
        return;
    ledger->claims[page].owner = (int32_t)KERNEL(gettid, 0);
    /* With an old size of 0, this maps the same page again, and needs no descriptor. */
    if (is_error(KERNEL(mremap, ledger->pages[page], 0, PAGE_BYTES, MREMAP_MAYMOVE | MREMAP_FIXED,
                        context->counters)))
        refuse("a thread would run uncounted, since it cannot map a page of %.600s.", ledger_path);
}

void membership_give_page(uint32_t page)
{
    if (page != NO_PAGE)
        ledger->claims[page].owner = NO_OWNER;
}

uint32_t membership_watch(const char *path, unsigned features)
{
    if (own_group == NO_GROUP && open_ledger(path, true) != 0)
        return NO_GROUP;
    const uint32_t group = ledger_add_group(
        ledger, own_group, features & ~(unsigned)(FEATURE_PROFILE | FEATURE_TOTALS));
    if (group != NO_GROUP)
        group_of_programs = group;
    return group;
}

bool membership_profile(struct profile_place place, unsigned features)
{
    return ledger && ledger_add_profile(ledger, group_of_programs, place, features);
}

void membership_end_watch(void)
{
    if (ledger && own_group == NO_GROUP)
        ledger->is_over = true;
}

uint64_t membership_sum(uint32_t group, const struct sim_sum *sum)
{
    return ledger_sum(ledger, group, sum);
}
