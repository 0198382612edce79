#include "sources/perf/group.h"

#include <errno.h>
#include <stdlib.h>

#include "sources/perf/names/sysfs.h"
#include "sources/perf/page.h"
#include "sources/perf/settings.h"
#include "system/error.h"

/* Far above what passes between two reads, and far below an error in the width of 32 bits. */
static const uint64_t max_drift_between_reads = UINT64_C(1) << 30;

static bool refuse(struct refusal *refusal, struct refusal reason)
{
    error_note_shortage(reason.cause == REFUSED_MEMORY ? ENOMEM : reason.error);
    *refusal = reason;
    return false;
}

struct group *group_create(const struct spec *specs, uint32_t count, struct refusal *refusal)
{
    struct group *group = calloc(1, sizeof *group + count * sizeof *group->members);
    if (!group) {
        refuse(refusal, (struct refusal){.cause = REFUSED_MEMORY});
        return NULL;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!spec_same_group(&specs[0], &specs[i]) || group_find(group, &specs[i]) >= 0)
            continue;
        if (group->count == GROUP_MAX_MEMBERS) {
            refuse(refusal, (struct refusal){.cause = REFUSED_ROOM, .spec = specs[i]});
            free(group);
            return NULL;
        }
        group->members[group->count++] = (struct member){.spec = specs[i], .fd.number = -1};
    }
    /* The kernel reads a lone counter faster than a group of one. */
    group->header_words = group_is_multiplexed(group) ? 3 : group->count > 1 ? 1 : 0;
    group->sentinel.number = -1;
    return group;
}

struct group *group_create_copies(struct spec event, uint32_t copies, struct refusal *refusal)
{
    struct spec *specs = malloc(copies * sizeof *specs);
    if (!specs) {
        refuse(refusal, (struct refusal){.cause = REFUSED_MEMORY});
        return NULL;
    }
    for (uint32_t i = 0; i < copies; i++) {
        specs[i] = event;
        /* Bits that the kernel never sees keep the copies distinct. */
        specs[i].levels = PAPI_DOM_USER | i << 8;
    }
    struct group *group = group_create(specs, copies, refusal);
    free(specs);
    return group;
}

void group_destroy(struct group *group)
{
    group_close(group);
    free(group);
}

/*
 * Only the kernel makes counts of the top-down register. And a thread that moves to another kind of
 * core, between taking a register's number and reading it, faults if that kind lacks the register.
 */
static bool can_read_in_user_space(const struct spec *spec)
{
    return HAS_COUNTER_REGISTERS && settings.user_reads && spec->family == FAMILY_CORE &&
           !spec->multiplex_id && !spec->private_id && !spec->system_wide && spec->cpu == ANY_CPU &&
           spec->core_type == 0;
}

static int open_member(const struct group *group, const struct spec *spec, enum group_use use,
                       const struct kept_fd *leader, struct kept_fd *counter)
{
    const bool leads = !leader;
    /* Arm checks that a group fits only if its leader is enabled, or will be on exec. */
    const bool needs_check_on_arm =
        spec->family == FAMILY_CORE && (use == GROUP_FOR_TRIAL || !spec->private_id);
    struct perf_event_attr attr = spec_attributes(spec);
    attr.config1 |= can_read_in_user_space(spec) ? USER_READ_REQUEST : 0;
    attr.read_format =
        (group->header_words ? PERF_FORMAT_GROUP : 0U) |
        (spec->multiplex_id ? PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING : 0U);
    attr.sample_period = spec->period;
    attr.disabled = leads;
    attr.inherit = spec->inherits != INHERITED_BY_NONE;
    attr.enable_on_exec = leads && (spec->waits_for_exec || needs_check_on_arm);
    /* A pinned group that loses its counters fails loudly; any other just falls behind. */
    attr.pinned = leads && (!spec->multiplex_id || use == GROUP_FOR_TRIAL);
    if (spec->inherits == INHERITED_BY_THREADS)
        attr_inherit_only_threads(&attr);
    return kernel_open(&attr, spec->system_wide ? -1 : spec->thread, spec->cpu, leader,
                       use == GROUP_FOR_COUNTING, counter);
}

/* A member too many and a bad event both give EINVAL. Only the former opens by itself. */
static struct refusal diagnose(const struct group *group, uint32_t position, int error)
{
    const struct spec *spec = &group->members[position].spec;
    /* x86 validates an event on one of its PMU's CPUs, and takes having none for a lack of memory.
     */
    if (error == ENOMEM && spec->core_type && sysfs_cores_are_offline(spec->core_type))
        error = CORES_OFFLINE;
    if (error == EINVAL && position > 0) {
        struct kept_fd alone;
        const int result = open_member(group, spec, GROUP_FOR_TRIAL, NULL, &alone);
        kernel_close(&alone);
        error = result == 0 ? ENOSPC : -result;
    }
    return (struct refusal){error == ENOSPC ? REFUSED_ROOM : REFUSED_EVENT, error, *spec};
}

static void unmap_pages(struct group *group)
{
    for (uint32_t i = 0; i < group->count; i++) {
        if (group->members[i].page)
            kernel_unmap(group->members[i].page);
        group->members[i].page = NULL;
    }
}

static void map_pages(struct group *group)
{
    for (uint32_t i = 0; i < group->count; i++) {
        group->members[i].page = kernel_map(&group->members[i].fd);
        if (!group->members[i].page) {
            unmap_pages(group);
            return;
        }
    }
}

static int open_sentinel(struct group *group)
{
    struct spec spec = *group_spec(group);
    spec_silence(&spec);
    spec.period = 0;
    return open_member(group, &spec, GROUP_FOR_COUNTING, group_leader(group), &group->sentinel);
}

bool group_open(struct group *group, enum group_use use, struct refusal *refusal)
{
    for (uint32_t i = 0; i < group->count; i++) {
        struct member *member = &group->members[i];
        const int result =
            open_member(group, &member->spec, use, i ? group_leader(group) : NULL, &member->fd);
        if (result < 0) {
            group_close(group);
            return refuse(refusal, diagnose(group, i, -result));
        }
    }
    const bool has_sentinel =
        use == GROUP_FOR_COUNTING && group_spec(group)->inherits && group->count > 1;
    const int result = has_sentinel ? open_sentinel(group) : 0;
    if (result < 0) {
        group_close(group);
        return refuse(refusal, (struct refusal){REFUSED_EVENT, -result, *group_spec(group)});
    }
    group->reading_words = group->header_words + group->count + has_sentinel;
    if (use == GROUP_FOR_COUNTING && can_read_in_user_space(group_spec(group)))
        map_pages(group);
    return true;
}

/* This also faults the pages in, before any set could count that. */
static bool pages_agree(const struct group *group, const uint64_t *counts)
{
    for (uint32_t i = 0; i < group->count; i++) {
        counter_page *page = group->members[i].page;
        uint64_t count;
        if (!page_read(page, page_spare_bits(page), &count) ||
            count - counts[i] > max_drift_between_reads)
            return false;
    }
    return true;
}

bool group_enable(struct group *group, struct refusal *refusal)
{
    const struct spec *last = &group->members[group->count - 1].spec;
    const int result = last->waits_for_exec ? 0 : kernel_set_enabled(group_leader(group), true);
    if (result < 0)
        return refuse(refusal, (struct refusal){REFUSED_EVENT, -result, *last});

    uint64_t reading[READING_SIZE];
    const unsigned mark = error_shortage_mark();
    const uint64_t *counts = group_read_patiently(group, reading);
    if (!counts && mark != error_shortage_mark())
        return refuse(refusal, (struct refusal){.cause = REFUSED_MEMORY});
    if (!counts)
        return refuse(refusal, (struct refusal){.cause = REFUSED_TAKEN, .spec = *last});
    if (group_is_multiplexed(group)) {
        group->enabled_time = reading[READING_TIME_ENABLED];
        group->running_time = reading[READING_TIME_RUNNING];
    }
    if (group->members[0].page && !pages_agree(group, counts))
        unmap_pages(group);
    return true;
}

void group_disable(const struct group *group)
{
    if (group_is_open(group))
        kernel_set_enabled(group_leader(group), false);
}

bool group_prepare_signals(struct group *group, struct refusal *refusal)
{
    group_disable(group);
    for (uint32_t i = 0; i < group->count; i++) {
        const struct member *member = &group->members[i];
        const uint64_t new_period = group->has_begun_periods ? 0 : member->spec.period;
        const int result = member->spec.period ? kernel_signal_caller(&member->fd, new_period) : 0;
        if (result < 0)
            return refuse(refusal, (struct refusal){REFUSED_EVENT, -result, member->spec});
    }
    group->has_begun_periods = true;
    return true;
}

/* The leader goes last: without it, the other members would begin to count on their own. */
static void close_descriptors(struct group *group)
{
    kernel_close(&group->sentinel);
    for (uint32_t i = group->count; i-- > 0;)
        kernel_close(&group->members[i].fd);
}

bool group_was_closed(const struct group *group)
{
    for (uint32_t i = 0; group_is_open(group) && i < group->count; i++)
        if (!kernel_is_open(&group->members[i].fd))
            return true;
    return group->sentinel.number >= 0 && !kernel_is_open(&group->sentinel);
}

void group_close(struct group *group)
{
    /* Disabling frees the hardware even while a child process holds the descriptors. */
    if (group_spec(group)->family != FAMILY_SOFTWARE || group_spec(group)->period)
        group_disable(group);
    unmap_pages(group);
    close_descriptors(group);
}

void group_close_inherited(struct group *group)
{
    for (uint32_t i = 0; i < group->count; i++)
        group->members[i].page = NULL;
    close_descriptors(group);
}

int32_t group_find(const struct group *group, const struct spec *spec)
{
    for (uint32_t i = 0; i < group->count; i++)
        if (spec_equal(&group->members[i].spec, spec))
            return (int32_t)i;
    return -1;
}

bool group_resume(struct group *group, struct refusal *refusal)
{
    uint64_t reading[READING_SIZE];
    return group_is_private(group) ? group_enable(group, refusal)
                                   : group_read(group, reading) != NULL;
}

const uint64_t *group_read_patiently(const struct group *group, uint64_t reading[READING_SIZE])
{
    enum { MAX_ATTEMPTS = 5 * BACK_OFFS_IN_A_SECOND };
    const size_t size = group_reading_size(group);
    ssize_t length = kernel_read(group_leader(group), reading, size);
    for (unsigned attempt = 0; length == -ECHILD && attempt < MAX_ATTEMPTS; attempt++) {
        clock_back_off(attempt);
        length = kernel_read(group_leader(group), reading, size);
    }
    /* The kernel allocates to read a group. */
    if (length < 0)
        error_note_shortage((int)-length);
    return length == (ssize_t)size ? reading + group->header_words : NULL;
}

struct multiplex_times group_times(const struct group *group, const uint64_t reading[READING_SIZE])
{
    return (struct multiplex_times){reading[READING_TIME_ENABLED] - group->enabled_time,
                                    reading[READING_TIME_RUNNING] - group->running_time};
}

uint32_t group_used_members(const struct group *group)
{
    uint32_t used = 0;
    for (uint32_t i = 0; i < group->count; i++)
        used += group->members[i].users > 0;
    return used;
}
