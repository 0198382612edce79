#include "simulator/translation/cache.h"

#include "simulator/counts/profile.h"
#include "simulator/translation/lookup.h"
#include "simulator/translation/plan.h"
#include "simulator/translation/store.h"
#include "simulator/translation/translate.h"

enum { HASH_BITS = 17, PAGE_LISTS = 4096 };

struct lock cache_lock;

static struct trace *by_hash[1 << HASH_BITS];
static struct trace *by_page[PAGE_LISTS];
static struct cache_user *users;
static _Atomic uint64_t generation = 1; /* rises whenever a trace is discarded */
static uint64_t clearings;

void cache_add_user(struct cache_user *user)
{
    lock_take(&cache_lock);
    user->next = users;
    users = user;
    lock_give(&cache_lock);
}

/* Neighbours stay close, so that a short run touches little of the table. */
static struct trace **chain_of(uint64_t pc)
{
    return &by_hash[(pc >> 4 ^ pc >> (4 + HASH_BITS)) % (1 << HASH_BITS)];
}

static struct trace *find(uint64_t pc, enum mode mode, bool needs_landing)
{
    struct trace *trace = *chain_of(pc);
    while (trace && (trace->pc != pc || trace->mode != mode || (needs_landing && !trace->landing)))
        trace = trace->next_with_hash;
    return trace;
}

static void link_exit(struct exit *exit, struct trace *target)
{
    if (exit->is_linked || exit->carries_cursor != (target->link_target != target->start))
        return;
    exit->is_linked = true;
    exit->next_to_same_trace = target->linked_exits;
    target->linked_exits = exit;
    patch_jump(exit->site, target->link_target);
}

static void add(struct trace *trace)
{
    struct trace **chain = chain_of(trace->pc);
    trace->next_with_hash = *chain;
    *chain = trace;
    struct trace **page = &by_page[trace->pc / PAGE_BYTES % PAGE_LISTS];
    trace->next_in_page = *page;
    *page = trace;

    for (struct exit *exit = trace->exits; exit < trace->exits + trace->exit_count; exit++) {
        struct trace *target =
            exit->reason == EXIT_BRANCH ? find(exit->pc, exit->mode, false) : NULL;
        if (target)
            link_exit(exit, target);
    }
    if (trace->landing)
        lookup_add(trace);
}

static void discard(const struct trace *trace)
{
    struct trace **chain = chain_of(trace->pc);
    while (*chain != trace)
        chain = &(*chain)->next_with_hash;
    *chain = trace->next_with_hash;
    if (trace->landing)
        lookup_remove(trace);
    for (struct exit *exit = trace->linked_exits; exit; exit = exit->next_to_same_trace) {
        exit->is_linked = false;
        patch_jump(exit->site, exit->stub);
    }
    generation++;
    profile_note_discard();
}

void cache_discard(struct range range)
{
    const uint64_t first =
        (range.begin < MAX_TRACE_LENGTH ? 0 : range.begin - MAX_TRACE_LENGTH) / PAGE_BYTES;
    for (uint64_t page = first; page <= (range.end - 1) / PAGE_BYTES && page < first + PAGE_LISTS;
         page++) {
        for (struct trace **link = &by_page[page % PAGE_LISTS]; *link;) {
            struct trace *trace = *link;
            if (trace->pc < range.end && trace->pc + trace->length > range.begin) {
                *link = trace->next_in_page;
                discard(trace);
            } else {
                link = &trace->next_in_page;
            }
        }
    }
}

/* With every link undone, each thread soon comes out. */
static void clear(void)
{
    cache_discard(ALL_ADDRESSES);
    for (const struct cache_user *user = users; user; user = user->next)
        while (user->is_inside)
            KERNEL(sched_yield, 0);
    store_clear();
    clearings++;
}

struct exit cache_leave(struct cache_user *user, struct context *context)
{
    user->exit = store_exit_of(context->exit);
    const struct exit exit = {.pc = user->exit->pc,
                              .reason = user->exit->reason,
                              .detail = user->exit->detail,
                              .call_site = user->exit->call_site};
    if (exit.reason != EXIT_NONE) {
        context->mode = user->exit->mode;
        if (exit.reason != EXIT_LOOKUP)
            context->pc = exit.pc;
        user->clearings = clearings;
    }
    if (exit.reason == EXIT_LOOKUP)
        user->branch = store_branch_of(context->branch);
    if (exit.reason != EXIT_BRANCH && exit.reason != EXIT_LOOKUP)
        user->exit = NULL;
    atomic_store_explicit(&user->is_inside, false, memory_order_release);
    return exit;
}

static struct trace *find_or_make(struct cache_user *user, const struct context *context,
                                  uint64_t *fault)
{
    if (!store_has_room_for_trace())
        clear();
    struct exit *exit = user->clearings == clearings ? user->exit : NULL;
    const bool needs_landing = exit && exit->reason == EXIT_LOOKUP;
    struct trace *trace = find(context->pc, context->mode, needs_landing);
    if (!trace) {
        trace = translate(context->pc, context->mode, needs_landing, fault);
        if (!trace)
            return NULL;
        add(trace);
    }
    if (exit && exit->reason == EXIT_BRANCH)
        link_exit(exit, trace);
    return trace;
}

bool cache_enter(struct cache_user *user, struct context *context, uint64_t *fault)
{
    struct recent_trace *recent = &user->recent[context->mode][context->pc % RECENT_TRACES];
    if (!user->exit && recent->pc == context->pc) {
        /* Either a clearing sees this store, or this load sees its discards. */
        user->is_inside = true;
        if (recent->generation == generation) {
            context->resume = recent->start;
            return true;
        }
        user->is_inside = false;
    }

    lock_take(&cache_lock);
    const struct trace *trace = find_or_make(user, context, fault);
    if (trace) {
        context->resume = trace->start;
        *recent = (struct recent_trace){context->pc, generation, trace->start};
        atomic_store_explicit(&user->is_inside, true, memory_order_relaxed);
    }
    lock_give(&cache_lock);
    return trace;
}
