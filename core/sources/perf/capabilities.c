#include "sources/perf/capabilities.h"

#include "sources/perf/counter_register.h"
#include "sources/perf/membership.h"
#include "sources/perf/names/core_kinds.h"
#include "sources/perf/settings.h"
#include "system/error.h"
#include "system/files.h"
#include "system/lock.h"

enum { MORE_THAN_ANY_PMU_HAS = 40 };

/* Runs copies of an event with the pool's counters out of the way. */
static bool run_copies(struct spec event, uint32_t copies, enum group_use use, bool *has_pages)
{
    struct refusal refusal;
    struct group *group = group_create_copies(event, copies, &refusal);
    if (!group)
        return false;
    const bool runs = group_open(group, use, &refusal) && group_enable(group, &refusal);
    *has_pages = group->members[0].page != NULL;
    group_destroy(group);
    return runs;
}

static uint32_t count_on(const struct core_pmus *pmus, uint32_t kind, bool *user_reads)
{
    /* Branch misses come first because no CPU has a fixed counter for them. */
    static const uint64_t events[] = {PERF_COUNT_HW_BRANCH_MISSES, PERF_COUNT_HW_INSTRUCTIONS,
                                      PERF_COUNT_HW_CPU_CYCLES};
    uint32_t counters = 0;
    for (size_t i = 0; i < sizeof events / sizeof *events && counters == 0; i++) {
        struct spec event = {
            .type = PERF_TYPE_HARDWARE, .config = events[i], .family = FAMILY_CORE, .cpu = ANY_CPU};
        if (pmus->count > 1)
            core_kinds_aim_generic(pmus, kind, &event);
        if (!run_copies(event, 1, GROUP_FOR_COUNTING, user_reads))
            continue;
        bool unused;
        for (counters = 1; counters < MORE_THAN_ANY_PMU_HAS; counters++)
            if (!run_copies(event, counters + 1, GROUP_FOR_TRIAL, &unused))
                break;
    }
    return counters;
}

static int probe_pmu(bool *user_reads)
{
    *user_reads = false;
    const unsigned mark = error_shortage_mark();
    struct core_pmus pmus;
    library_lock();
    const int result = sysfs_core_pmus(&pmus);
    library_unlock();
    if (result != PAPI_OK)
        return result;
    struct pool *pool;
    TRY(pool_lock_own(&pool));
    membership_park(pool, &(struct spec){.family = FAMILY_CORE});

    uint32_t counters = pmus.count > 1 ? MORE_THAN_ANY_PMU_HAS : count_on(&pmus, 0, user_reads);
    /* A set must fit every kind of core, and none of them is read in user space. */
    for (uint32_t kind = 0; pmus.count > 1 && kind < pmus.count; kind++) {
        bool unused;
        const uint32_t of_kind =
            pmus.each[kind].is_offline ? counters : count_on(&pmus, kind, &unused);
        counters = of_kind < counters ? of_kind : counters;
    }
    membership_unpark(pool);
    pool_unlock(pool);
    return error_unless_shortage(mark, (int)counters);
}

int capabilities_count_counters(void)
{
    bool user_reads;
    return probe_pmu(&user_reads);
}

static const char *why_no_user_reads(const papillon_machine_t *machine)
{
    if (machine->counters <= 0)
        return "They apply to hardware counters only.";
    if (strchr(machine->pmu, ','))
        return "On a hybrid CPU they could fault when the thread moves to another kind of core.";
    if (!settings.user_reads)
        return "PAPILLON_USER_READS switches them off. Unset it.";
    if (!HAS_COUNTER_REGISTERS)
        return "They exist on x86-64 and arm64 only.";
    if (file_read_integer(1, "/proc/sys/kernel/perf_user_access") == 0)
        return "Run `sysctl kernel.perf_user_access=1` as root.";
    if (file_read_integer(1, SYSFS_PMUS "/cpu/rdpmc") == 0)
        return "Run `echo 1 > " SYSFS_PMUS "/cpu/rdpmc` as root.";
    return "The kernel does not grant them. arm64 needs Linux 5.17, and each counter a page "
           "within kernel.perf_event_mlock_kb.";
}

void capabilities_describe(papillon_machine_t *machine)
{
    struct core_pmus pmus;
    library_lock();
    if (sysfs_core_pmus(&pmus) == PAPI_OK)
        text_copy(machine->pmu, sizeof machine->pmu, pmus.names);
    library_unlock();

    bool user_reads;
    machine->counters = probe_pmu(&user_reads);
    machine->user_reads = user_reads;
    if (!user_reads && machine->counters >= 0)
        error_record(PAPI_ENOSUPP, "%s", why_no_user_reads(machine));
}
