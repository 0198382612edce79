#include "cli/commands/roofline/timeline.h"

#include <stdlib.h>
#include <string.h>

#include "cli/support/basics.h"

enum { WINDOW_SAMPLES = 100, WINDOW_THREADS = THREAD_SLOTS / 2 };

static uint16_t slot_of(const struct timeline *timeline, int32_t thread)
{
    uint32_t slot = (uint32_t)thread % THREAD_SLOTS;
    while (timeline->threads[slot].samples && timeline->threads[slot].id != thread)
        slot = (slot + 1) % THREAD_SLOTS;
    return (uint16_t)slot;
}

static void thin_out(struct timeline *timeline)
{
    size_t kept = 0;
    bool keeps = false;
    for (size_t i = 0; i < timeline->count; i++) {
        keeps ^= timeline->samples[i].begins_window;
        if (keeps)
            timeline->samples[kept++] = timeline->samples[i];
    }
    timeline->count = kept;
    timeline->thinnings++;
}

static void end_window(struct timeline *timeline)
{
    memset(timeline->threads, 0, sizeof timeline->threads);
    timeline->thread_count = 0;
    timeline->window++;
    if (timeline->count > MAX_KEPT_SAMPLES - WINDOW_SAMPLES * WINDOW_THREADS)
        thin_out(timeline);
}

bool timeline_observe(void *context, const struct sample *sample)
{
    struct timeline *timeline = context;
    const uint16_t slot = slot_of(timeline, sample->thread);
    if (timeline->window % (UINT64_C(1) << timeline->thinnings) == 0) {
        if (!RESERVE(timeline->samples, timeline->capacity, timeline->count + 1))
            return false;
        timeline->samples[timeline->count++] =
            (struct kept_sample){sample->site, slot, timeline->thread_count == 0};
    }
    timeline->threads[slot].id = sample->thread;
    timeline->thread_count += timeline->threads[slot].samples++ == 0;
    if (timeline->threads[slot].samples == WINDOW_SAMPLES ||
        timeline->thread_count == WINDOW_THREADS)
        end_window(timeline);
    return true;
}

/* So many of a kernel's samples belong to this number, which is a thread or a count of threads. */
struct tally {
    uint32_t kernel, number, samples;
};

struct tallies {
    struct tally *each;
    size_t count, capacity;
};

static bool add_tally(struct tallies *tallies, struct tally tally)
{
    if (!RESERVE(tallies->each, tallies->capacity, tallies->count + 1))
        return false;
    tallies->each[tallies->count++] = tally;
    return true;
}

static int compare_numbers(const void *left, const void *right)
{
    const uint32_t one = *(const uint32_t *)left, other = *(const uint32_t *)right;
    return (one > other) - (one < other);
}

static int compare_tallies(const void *left, const void *right)
{
    const struct tally *one = left, *other = right;
    return one->kernel != other->kernel ? compare_numbers(&one->kernel, &other->kernel)
                                        : compare_numbers(&one->number, &other->number);
}

static void sort_tallies(struct tallies *tallies)
{
    if (tallies->count)
        qsort(tallies->each, tallies->count, sizeof *tallies->each, compare_tallies);
}

static size_t end_of_kernel(const struct tallies *tallies, size_t first)
{
    size_t end = first;
    while (end < tallies->count && tallies->each[end].kernel == tallies->each[first].kernel)
        end++;
    return end;
}

/* The positions of a thread's first and last sample in a window, in any code. */
struct stay {
    uint32_t first, last;
};

/* Threads that follow each other, as the programs of a script do, are never there together. */
static uint32_t most_at_once(const struct tally *visits, size_t count, const struct stay *stays)
{
    uint32_t changes[2 * WINDOW_THREADS]; /* the lowest bit tells a leaving */
    size_t change_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && visits[i].number == visits[i - 1].number)
            continue;
        changes[change_count++] = 2 * stays[visits[i].number].first;
        changes[change_count++] = 2 * stays[visits[i].number].last + 1;
    }
    qsort(changes, change_count, sizeof *changes, compare_numbers);
    uint32_t present = 0, most = 0;
    for (size_t i = 0; i < change_count; i++) {
        present = changes[i] & 1 ? present - 1 : present + 1;
        most = present > most ? present : most;
    }
    return most;
}

static bool add_window(struct tallies *teams, const struct kept_sample *samples, uint32_t count,
                       const uint32_t *kernel_of_site)
{
    struct stay stays[THREAD_SLOTS];
    struct tallies visits = {0};
    bool is_added = true;
    for (uint32_t i = count; i-- > 0;)
        stays[samples[i].thread].first = i;
    for (uint32_t i = 0; is_added && i < count; i++) {
        stays[samples[i].thread].last = i;
        is_added = add_tally(&visits,
                             (struct tally){kernel_of_site[samples[i].site], samples[i].thread, 1});
    }
    sort_tallies(&visits);
    for (size_t first = 0, end; is_added && first < visits.count; first = end) {
        end = end_of_kernel(&visits, first);
        is_added =
            add_tally(teams, (struct tally){visits.each[first].kernel,
                                            most_at_once(visits.each + first, end - first, stays),
                                            (uint32_t)(end - first)});
    }
    free(visits.each);
    return is_added;
}

static uint32_t median_of(const struct tally *sorted, size_t count)
{
    uint64_t total = 0, below = 0;
    for (size_t i = 0; i < count; i++)
        total += sorted[i].samples;
    while (2 * (below += sorted->samples) <= total)
        sorted++;
    return sorted->number;
}

bool timeline_count_threads(const struct timeline *timeline, const uint32_t *kernel_of_site,
                            uint32_t *threads)
{
    struct tallies teams = {0};
    bool is_counted = true;
    for (size_t first = 0, end; is_counted && first < timeline->count; first = end) {
        for (end = first + 1; end < timeline->count && !timeline->samples[end].begins_window;)
            end++;
        is_counted =
            add_window(&teams, timeline->samples + first, (uint32_t)(end - first), kernel_of_site);
    }
    sort_tallies(&teams);
    for (size_t first = 0, end; is_counted && first < teams.count; first = end) {
        end = end_of_kernel(&teams, first);
        threads[teams.each[first].kernel] = median_of(teams.each + first, end - first);
    }
    free(teams.each);
    return is_counted;
}

void timeline_free(struct timeline *timeline)
{
    free(timeline->samples);
}
