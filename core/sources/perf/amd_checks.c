#include "sources/perf/amd_checks.h"

#include <linux/perf_event.h>

#include "sources/perf/cpus/identity.h"
#include "sources/perf/cpus/signature.h"
#include "sources/perf/group.h"
#include "sources/perf/names/sysfs.h"
#include "system/error.h"
#include "system/files.h"

enum { FLOP_EVENT = 0x003, ZEN_FAMILY = 0x17, ZEN_3_FAMILY = 0x19, PAIRS = 3 };

#define EVENT_BITS UINT64_C(0xf000000ff)

/* The flop event can gain more in a cycle than one counter takes. */
static bool needs_pair(const struct spec *spec)
{
    if (spec->type != PERF_TYPE_RAW || (spec->config & EVENT_BITS) != FLOP_EVENT)
        return false;
    const struct cpu_signature cpu = cpu_signature_read();
    return cpu.vendor == VENDOR_AMD && cpu.family >= ZEN_FAMILY;
}

/*
 * Distributions have backported the pairing, so the kernel is tried and its version is not read. It
 * judges a group at its opening as if the PMU were empty.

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

/* Codes 0x80, 0x81 and 0x87 have been gone since Zen 4. Later kernels no longer use the last. */
static bool has_dropped_code(const struct spec *spec)
{
    const bool is_fetch =
        spec->type == PERF_TYPE_HW_CACHE && (spec->config & 0xffff) == PERF_COUNT_HW_CACHE_L1I;
    const char *stall = spec->type != PERF_TYPE_HARDWARE                        ? NULL
                        : spec->config == PERF_COUNT_HW_STALLED_CYCLES_FRONTEND ? SYSFS_PMUS
                            "/cpu/events/stalled-cycles-frontend"
                        : spec->config == PERF_COUNT_HW_STALLED_CYCLES_BACKEND ? SYSFS_PMUS
                            "/cpu/events/stalled-cycles-backend"
                                                                               : NULL;
    if (!is_fetch && !stall)
        return false;
    const struct cpu_signature cpu = cpu_signature_read();
    return cpu.vendor == VENDOR_AMD && cpu.family >= ZEN_3_FAMILY &&
           !span_is(span_of(cpu_identity_table()), "amd64_fam19h_zen3") &&
           (is_fetch || file_mentions(stall, "event=0x87"));
}

int amd_check(const struct spec *spec, const char *label)
{
    const unsigned mark = error_shortage_mark();
    if (needs_pair(spec) && opens_without_pairs(spec->config))
        return FAIL(PAPI_ENOSUPP,
                    "%.200s cannot be counted: AMD's flop event needs a pair of counters, and "
                    "this kernel gives it one, which counts too little. Use Linux 5.6 or later, "
                    "or `papi sim`.",
                    label);
    if (has_dropped_code(spec))
        return FAIL(
            PAPI_ENOEVNT,
            "%.200s cannot be counted: the kernel gives it a code that AMD dropped with Zen 4. "
            "Use a preset, such as PAPI_L1_ICM or PAPI_RES_STL.",
            label);
    return error_unless_shortage(mark, PAPI_OK);
}
