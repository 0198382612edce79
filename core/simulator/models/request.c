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

void requests_count(struct requests requests, uint32_t level, uint64_t counters[SIM_COUNTERS])
{
    uint64_t tally = 0;
#pragma GCC unroll 4
    for (; requests.next < requests.end; requests.next++)
        tally += tallies[request_kind(*requests.next)];
    for (uint32_t access = 0; access < SIM_ACCESS_KINDS; access++, tally >>= FIELD_BITS)
        counters[SIM_MISSES(level, access)] += (uint16_t)tally;
    counters[SIM_WRITE_BACKS(level)] += tally;
}
