#include "simulator/models/request.h"

/* The counts add up in one word, as misses of each kind and then write-backs. */
enum { FIELD_BITS = 16, WRITE_BACKS = SIM_ACCESS_KINDS };
#define ONE(field) (UINT64_C(1) << FIELD_BITS * (field))

static const uint64_t tallies[REQUEST_KINDS] = {
    [RECORD_READ] = ONE(SIM_READ),
    [RECORD_WRITE] = ONE(SIM_WRITE) + ONE(WRITE_BACKS),
    [RECORD_UPDATE] = ONE(SIM_READ) + ONE(WRITE_BACKS),
    [RECORD_FETCH] = ONE(SIM_FETCH),
    [REQUEST_ALLOCATE] = ONE(SIM_WRITE),
    [REQUEST_MARK] = ONE(WRITE_BACKS),
};

/* Without a branch on the kind, since that is hard to predict. Some cells merely gain 0. */
static void charge(struct requests requests, uint32_t level)
{
    static const struct {
        int64_t cell;
        uint64_t amount, write_backs;
    } charges[REQUEST_KINDS] = {
        [RECORD_READ] = {CELL_READ_MISSES, 1, 0},       [RECORD_WRITE] = {CELL_WRITE_MISSES, 1, 1},
        [RECORD_UPDATE] = {CELL_READ_MISSES, 1, 1},     [RECORD_FETCH] = {CELL_FETCH_MISSES, 1, 0},
        [REQUEST_ALLOCATE] = {CELL_WRITE_MISSES, 1, 0}, [REQUEST_MARK] = {CELL_READ_MISSES, 0, 1},
    };
    uint64_t *const cells = requests.charges.cells + level - 1;
    for (const uint64_t *site = requests.charges.sites; requests.next < requests.end; site++) {
        const uint32_t kind = request_kind(*requests.next++);
        uint64_t *own = cells + *site;
        own[charges[kind].cell] += charges[kind].amount;
        own[CELL_WRITE_BACKS] += charges[kind].write_backs;
    }
}

void requests_count(struct requests requests, uint32_t level, uint64_t counters[SIM_COUNTERS])
{
    if (requests.charges.sites)
        charge(requests, level);
    uint64_t tally = 0;
#pragma GCC unroll 4
    for (; requests.next < requests.end; requests.next++)
        tally += tallies[request_kind(*requests.next)];
    for (uint32_t access = 0; access < SIM_ACCESS_KINDS; access++, tally >>= FIELD_BITS)
        counters[SIM_MISSES(level, access)] += (uint16_t)tally;
    counters[SIM_WRITE_BACKS(level)] += tally;
}
