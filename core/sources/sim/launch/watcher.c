#include "sources/sim/launch/watcher.h"

#include <string.h>

#include "simulator/common/features.h"
#include "simulator/common/ledger.h"
#include "sources/sim/requests.h"

static struct sim_shapes shapes;
static unsigned features;
static struct ledger *ledger;
static struct watch watch = {NO_GROUP, ""};

static void *pointer_in(uint64_t word)
{
    return (void *)(uintptr_t)word; /* NOLINT(performance-no-int-to-ptr): requests hold words */
}

static bool end_watch(void)
{
    if (ledger)
        ledger->is_over = true;
    watch = (struct watch){NO_GROUP, ""};
    return true;
}

static uint64_t answer(enum sim_request request, const uint64_t arguments[4])
{
    const struct sim_sum *sums = pointer_in(arguments[request == SIM_REQUEST_READ]);
    uint64_t *totals = pointer_in(arguments[3]);
    switch (request) {
    case SIM_REQUEST_GREET:
        return SIM_PROTOCOL_VERSION;
    case SIM_REQUEST_HOLD:
        for (size_t i = 0; i < arguments[1]; i++)
            features |= features_of(&sums[i]);
        return 1;
    case SIM_REQUEST_READ:
        for (size_t i = 0; i < arguments[2]; i++)
            totals[i] = ledger ? ledger_sum(ledger, watch.group, &sums[i]) : 0;
        return 0;
    case SIM_REQUEST_SHAPES:
        memcpy(pointer_in(arguments[0]), &shapes, sizeof shapes);
        return 1;
    case SIM_REQUEST_WATCH_PROGRAMS:
        if (!arguments[0])
            return end_watch();
        ledger = ledger_open(pointer_in(arguments[0]), true, NULL);
        if (ledger)
            watch = (struct watch){ledger_add_group(ledger, NO_GROUP, features),
                                   pointer_in(arguments[0])};
        return ledger != NULL;
    case SIM_REQUEST_PROFILE_PROGRAMS:
        return ledger_add_profile(
            ledger, watch.group,
            (struct profile_place){(int32_t)arguments[0], (int32_t)arguments[1]},
            features_of(pointer_in(arguments[2])));
    default:
        return 0;
    }
}

void watcher_begin(const struct geometry caches[SIM_CACHES])
{
    memcpy(shapes.caches, caches, sizeof shapes.caches);
    shapes.tlb = SIM_TLB_GEOMETRY;
    requests_stand_in = answer;
}

struct watch watcher_watch(void)
{
    return watch;
}
