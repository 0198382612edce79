#include "sources/perf/pairing.h"

#include <linux/perf_event.h>

#include "sources/perf/cpus/signature.h"
#include "sources/perf/group.h"
#include "system/error.h"

enum { FLOP_EVENT = 0x003, ZEN_FAMILY = 0x17, PAIRS = 3 };

#define EVENT_BITS UINT64_C(0xf000000ff)

static bool needs_pair(const struct spec *spec)
{
    if (spec->type != PERF_TYPE_RAW || (spec->config & EVENT_BITS) != FLOP_EVENT)
        return false;
    const struct cpu_signature cpu = cpu_signature_read();
    return cpu.vendor == VENDOR_AMD && cpu.family >= ZEN_FAMILY;
}

/* The kernel judges a group at its opening as if the PMU were empty, so no other counter matters.
 */
static bool opens_without_pairs(uint64_t config)
{
    const struct spec event = {
        .type = PERF_TYPE_RAW, .config = config, .family = FAMILY_CORE, .cpu = ANY_CPU};
    struct refusal refusal;
    struct group *group = group_create_copies(event, PAIRS + 1, &refusal);
    if (!group)
        return false;
    const bool opens = group_open(group, GROUP_FOR_TRIAL, &refusal);
    group_destroy(group);
    return opens;
}

int pairing_require(const struct spec *spec, const char *label)
{
    const unsigned mark = error_shortage_mark();
    if (needs_pair(spec) && opens_without_pairs(spec->config))
        return FAIL(PAPI_ENOSUPP,
                    "%.200s cannot be counted: AMD's flop event needs a pair of counters, and "
                    "this kernel gives it one, which counts too little. Use Linux 5.6 or later, "
                    "or `papi sim`.",
                    label);
    return error_unless_shortage(mark, PAPI_OK);
}
