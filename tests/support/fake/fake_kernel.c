/* Takes the place of the core's kernel.c. Descriptors are indices into a table. */
#include "support/fake/fake_kernel.h"

#include <errno.h>
#include <stddef.h>

#include "sources/perf/counter_register.h"
#include "sources/perf/kernel.h"

enum { MAX_EVENTS = 128 };

/* By default, a hypervisor's PMU that opens every event and never counts. */
struct fake_kernel fake = {.counters = 6, .register_width = 48};

static struct event {
    struct perf_event_attr attr;
    struct perf_event_mmap_page page;
    uint64_t count;
    uint64_t time_enabled;
    uint64_t time_running;
    int cpu;
    int leader;
    bool is_open;
    bool is_running; /* of a leader */
    bool has_failed;
} events[MAX_EVENTS];

static bool needs_counter(const struct perf_event_attr *attr)
{
    return attr->type != PERF_TYPE_SOFTWARE;
}

static bool is_generic(const struct perf_event_attr *attr)
{
    return attr->type == PERF_TYPE_HARDWARE || attr->type == PERF_TYPE_HW_CACHE;
}

/* A generic event names its core PMU in the upper half of its config, or else means the first. */
static uint32_t pmu_of(const struct perf_event_attr *attr)
{
    if (!is_generic(attr))
        return attr->type;
    return attr->config >> 32 ? (uint32_t)(attr->config >> 32) : PERF_TYPE_RAW;
}

static uint32_t core_pmu_at(int cpu)
{
    return fake.first_atom_cpu && cpu >= fake.first_atom_cpu ? FAKE_ATOM_TYPE : PERF_TYPE_RAW;
}

static bool is_for_other_cores(const struct perf_event_attr *attr, int cpu)
{
    const uint32_t pmu = pmu_of(attr);
    return fake.first_atom_cpu && (pmu == PERF_TYPE_RAW || pmu == FAKE_ATOM_TYPE) &&
           pmu != core_pmu_at(cpu);
}

static bool is_member(int fd, int leader)
{
    return events[fd].is_open && events[fd].leader == leader;
}

static bool is_enabled(int fd)
{
    return events[fd].is_open && events[events[fd].leader].is_running;
}

/* Even a pinned counter is simply off while its thread is on the other kind of core. */
static bool is_counting(int fd)
{
    return is_enabled(fd) && !is_for_other_cores(&events[fd].attr, fake.cpu);
}

/* Of one group, or with -1, of all the pinned ones that are enabled on the PMU. */
static int counters_needed(int leader, uint32_t pmu)
{
    int needed = 0;
    for (int fd = 0; fd < MAX_EVENTS; fd++) {
        const bool is_held = is_enabled(fd) && events[events[fd].leader].attr.pinned;
        needed += (leader < 0 ? is_held : is_member(fd, leader)) &&
                  needs_counter(&events[fd].attr) && pmu_of(&events[fd].attr) == pmu;
    }
    return needed;
}

static int counters_of(uint32_t pmu)
{
    return pmu == FAKE_ATOM_TYPE && fake.atom_counters ? fake.atom_counters : fake.counters;
}

/* The kernel starts a register half its range below the overflow, and hides that in the offset. */
static void reload_register(int fd)
{
    struct event *event = &events[fd];
    event->page.lock += 2;
    event->page.offset = (int64_t)(event->count + (UINT64_C(1) << (fake.register_width - 1)) - 1);
    event->page.pmc_width = fake.register_width;
    event->page.cap_user_rdpmc = fake.grants_user_reads;
    event->page.index = is_counting(fd) && !fake.hides_index ? (uint32_t)fd + 1 : 0;
}

static void reload_all(void)
{
    for (int fd = 0; fd < MAX_EVENTS; fd++)
        reload_register(fd);
}

void fake_move_to(int cpu)
{
    fake.cpu = cpu;
    reload_all();
}

void fake_pass_time(uint64_t time, uint64_t time_with_turn)
{
    for (int fd = 0; fd < MAX_EVENTS; fd++) {
        events[fd].time_enabled += is_enabled(fd) ? time : 0;
        events[fd].time_running += is_counting(fd) ? time_with_turn : 0;
    }
}

void fake_count(uint32_t type, uint64_t config, uint64_t amount)
{
    for (int fd = 0; fd < MAX_EVENTS; fd++) {
        struct event *event = &events[fd];
        if (!is_counting(fd) || event->attr.type != type || event->attr.config != config ||
            (event->cpu >= 0 && event->cpu != fake.cpu))
            continue;
        event->count += amount;
        const int64_t value = (int64_t)(event->count - (uint64_t)event->page.offset);
        if (fake.hides_index || value >= INT64_C(1) << (fake.register_width - 1))
            reload_register(fd);
    }
}

bool counter_register_read(uint32_t index, uint64_t *value)
{
    if (index == 0)
        return false;
    struct event *event = &events[index - 1];
    *value = (event->count - (uint64_t)event->page.offset) & ~(UINT64_MAX << fake.register_width);
    if (fake.switch_during_read) {
        event->count += fake.switch_during_read;
        fake.switch_during_read = 0;
        reload_all();
    }
    return true;
}

/* AMD's flop event, of which the kernel lets three into a group. */
static bool has_pair_for(const struct perf_event_attr *attr, int leader)
{
    enum { PAIRS = 3 };
    int pairs = 0;
    for (int fd = 0; fd < MAX_EVENTS; fd++)
        pairs += is_member(fd, leader) && events[fd].attr.config == attr->config;
    return fake.predates_pairing || attr->type != PERF_TYPE_RAW || (attr->config & 0xff) != 3 ||
           pairs < PAIRS;
}

static bool can_join(const struct perf_event_attr *attr, int leader)
{
    const bool is_top_down_metric =
        !fake.is_arm && attr->type == PERF_TYPE_RAW && (attr->config & 0xf8ff) == 0x8000;
    if (leader < 0)
        return !is_top_down_metric;
    if ((is_top_down_metric && events[leader].attr.config != FAKE_SLOTS) ||
        !has_pair_for(attr, leader))
        return false;
    const uint32_t pmu = pmu_of(attr);
    return !needs_counter(attr) ||
           (pmu == pmu_of(&events[leader].attr) && counters_needed(leader, pmu) < counters_of(pmu));
}

int kernel_open(const struct perf_event_attr *attr, pid_t pid, int cpu,
                const struct kept_fd *leader, bool is_kept, struct kept_fd *counter)
{
    (void)is_kept;
    const int group = leader ? leader->number : -1;
    counter->number = -1;
    fake.latest_attr = *attr;
    fake.latest_pid = pid;
    fake.latest_cpu = cpu;
    if (needs_counter(attr) && fake.counters == 0)
        return -ENOENT;
    if (cpu >= 0 && is_for_other_cores(attr, cpu))
        return -ENOENT;
    if (fake.predates_extended_types && is_generic(attr) && attr->config >> 32)
        return -ENOENT;
    if (fake.atoms_are_offline && pmu_of(attr) == FAKE_ATOM_TYPE)
        return -ENOMEM;
    if (!can_join(attr, group) || (fake.predates_inherit_thread && attr->inherit_thread))
        return -EINVAL;
    for (int fd = 0; fd < MAX_EVENTS; fd++) {
        if (!events[fd].is_open) {
            events[fd] = (struct event){
                .attr = *attr, .cpu = cpu, .leader = group < 0 ? fd : group, .is_open = true};
            counter->number = fd;
            return 0;
        }
    }
    return -EMFILE;
}

bool kernel_is_open(const struct kept_fd *counter)
{
    return counter->number >= 0 && events[counter->number].is_open;
}

bool kernel_seems_open(const struct kept_fd *counter)
{
    return kernel_is_open(counter);
}

void kernel_close(struct kept_fd *counter)
{
    if (counter->number >= 0)
        events[counter->number].is_open = false;
    counter->number = -1;
}

int kernel_set_enabled(const struct kept_fd *counter, bool enabled)
{
    const int fd = counter->number;
    events[fd].is_running = enabled;
    const uint32_t pmu = pmu_of(&events[fd].attr);
    if (enabled)
        events[fd].has_failed = counters_needed(-1, pmu) + fake.taken > counters_of(pmu);
    events[fd].is_running = enabled && !events[fd].has_failed;
    reload_all();
    return 0;
}

ssize_t kernel_read(const struct kept_fd *counter, void *buffer, size_t size)
{
    const int fd = counter->number;
    fake.system_call_reads++;
    if (!kernel_is_open(counter))
        return -EBADF;
    if (events[fd].has_failed)
        return 0;
    uint64_t *words = buffer;
    size_t header = events[fd].attr.read_format & PERF_FORMAT_GROUP ? 1 : 0;
    if (events[fd].attr.read_format & PERF_FORMAT_TOTAL_TIME_ENABLED) {
        words[header++] = events[fd].time_enabled;
        words[header++] = events[fd].time_running;
    }
    size_t used = header;
    for (int member = fd; member < MAX_EVENTS && used < size / sizeof *words; member++)
        if (is_member(member, fd))
            words[used++] = events[member].count;
    if (header)
        words[0] = used - header;
    return (ssize_t)(used * sizeof *words);
}

ssize_t kernel_read_unchecked(const struct kept_fd *counter, void *buffer, size_t size)
{
    return kernel_read(counter, buffer, size);
}

int kernel_signal_caller(const struct kept_fd *counter, uint64_t period)
{
    (void)counter, (void)period;
    return -EOPNOTSUPP;
}

counter_page *kernel_map(const struct kept_fd *counter)
{
    return fake.fails_to_map ? NULL : &events[counter->number].page;
}

void kernel_unmap(counter_page *page)
{
    (void)page;
}

int fake_open_count(void)
{
    int count = 0;
    for (int fd = 0; fd < MAX_EVENTS; fd++)
        count += events[fd].is_open;
    return count;
}
