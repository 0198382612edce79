#include "simulator/process/actions.h"

#include <errno.h>
#include <signal.h>

#include "simulator/process/gate.h"
#include "simulator/support/guest.h"

enum { HAS_RESTORER = 0x04000000, EXPOSES_TAG_BITS = 0x800 };
#define FLAGS_FOR_KERNEL ((uint64_t)(SA_RESTART | SA_NOCLDSTOP | SA_NOCLDWAIT))
#define KNOWN_FLAGS                                                                                \
    (FLAGS_FOR_KERNEL | SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESETHAND | HAS_RESTORER |       \
     EXPOSES_TAG_BITS)

struct lock actions_lock;

uint64_t block_all_signals(void)
{
    const uint64_t all = UINT64_MAX;
    uint64_t before = 0;
    KERNEL(rt_sigprocmask, SIG_SETMASK, &all, &before, sizeof all);
    return before;
}

void set_signal_mask(uint64_t mask)
{
    KERNEL(rt_sigprocmask, SIG_SETMASK, &mask, 0, sizeof mask);
}

static struct action engines_action(uint64_t flags)
{
    return (struct action){.handler = (uint64_t)gate_handler,
                           .flags =
                               (flags & FLAGS_FOR_KERNEL) | SA_SIGINFO | SA_ONSTACK | HAS_RESTORER,
                           .restorer = (uint64_t)gate_return_from_handler,
                           .mask = UINT64_MAX};
}

void actions_keep_trap(void)
{
    const struct action action = engines_action(SA_RESTART);
    KERNEL(rt_sigaction, SIGTRAP, &action, 0, sizeof action.mask);
}

/* Either of the actions may be NULL. */
static int64_t exchange(struct actions *actions, int signal, const struct action *wanted,
                        struct action *before)
{
    struct action installed = {0};
    if (wanted && wanted->handler > ACTION_IGNORE)
        installed = engines_action(wanted->flags);
    else if (wanted)
        installed = signal == SIGTRAP ? engines_action(SA_RESTART) : *wanted;
    const int64_t result =
        KERNEL(rt_sigaction, signal, wanted ? &installed : NULL, before, sizeof installed.mask);
    if (is_error(result))
        return result;
    if (before && before->handler == (uint64_t)gate_handler)
        *before = actions->of[signal];
    if (wanted)
        actions->of[signal] = *wanted;
    return 0;
}

int64_t actions_change(struct actions *actions, const uint64_t arguments[6])
{
    struct action wanted = {0};
    struct action before = {0};
    if (arguments[3] != sizeof wanted.mask)
        return -EINVAL;
    if (arguments[1] && !guest_read(&wanted, arguments[1], sizeof wanted))
        return -EFAULT;
    wanted.flags &= KNOWN_FLAGS;
    wanted.mask &= ~(signal_bit(SIGKILL) | signal_bit(SIGSTOP));
    lock_take(&actions_lock);
    const int64_t result =
        exchange(actions, (int)arguments[0], arguments[1] ? &wanted : NULL, &before);
    lock_give(&actions_lock);
    if (result == 0 && arguments[2] && !guest_write(arguments[2], &before, sizeof before))
        return -EFAULT;
    return result;
}

struct action actions_take(struct actions *actions, int signal)
{
    lock_take(&actions_lock);
    const struct action action = actions->of[signal];
    if (action.handler > ACTION_IGNORE && (action.flags & SA_RESETHAND)) {
        struct action reset = action;
        reset.handler = ACTION_DEFAULT;
        exchange(actions, signal, &reset, NULL);
    }
    lock_give(&actions_lock);
    return action;
}

void die_of(int signal)
{
    for (;;) {
        const struct action action = {.handler = ACTION_DEFAULT};
        KERNEL(rt_sigaction, signal, &action, 0, sizeof action.mask);
        KERNEL(tgkill, KERNEL(getpid, 0), KERNEL(gettid, 0), signal);
        set_signal_mask(~signal_bit(signal));
        /* The first process of a container is immune to its own signals, but not to a fault. */
        if (KERNEL(getpid, 0) == 1)
            __builtin_trap();
    }
}
