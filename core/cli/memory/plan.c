#include "cli/memory/plan.h"

#include <inttypes.h>

#include "cli/support/basics.h"
#include "cli/ui/size.h"

/* A thread's stack, and what aligning its memory to huge pages can add. */
#define THREAD_OVERHEAD (5 * MIB)
#define ASSUMED_LAST_CACHE (64 * MIB)
/* A guest's threads may lie on several of the host's caches, which it sees as one. */
#define HIDDEN_CACHE (32 * MIB)

static uint64_t lesser(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static uint64_t greater(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

/* One thread to a core, since two would share its L1 and L2. */
static bool choose_cpus(struct mem_plan *plan)
{
    if (!mem_list_cpus(MEM_PACKED, &plan->cpus))
        return false;
    if (plan->options.threads == MEM_ALL_THREADS)
        plan->options.threads = plan->cpus.core_count;
    return plan->options.threads <= plan->cpus.core_count ||
           REFUSE("each thread needs a core, and the affinity mask allows %zu. Give --threads all",
                  plan->cpus.core_count);
}

/* The ladder has two rungs to an octave: 1K, 1.5K, 2K, 3K, 4K, 6K, ... */
static uint64_t rung_above(uint64_t size)
{
    const uint64_t octave = UINT64_C(1) << (63 - __builtin_clzll(size));
    return size < octave / 2 * 3 ? octave / 2 * 3 : octave * 2;
}

static uint64_t rung_at_most(uint64_t size)
{
    uint64_t rung = KIB;
    while (rung_above(rung) <= size)
        rung = rung_above(rung);
    return rung;
}

static uint64_t largest_share(const struct mem_caches *caches)
{
    uint64_t largest = caches->count ? 0 : ASSUMED_LAST_CACHE;
    for (size_t i = 0; i < caches->count; i++)
        largest = greater(largest, caches->levels[i].share);
    return largest;
}

uint64_t mem_beyond_caches(const struct mem_caches *caches)
{
    const uint64_t last = caches->count ? caches->levels[caches->count - 1].size : 0;
    return 2 * greater(largest_share(caches), lesser(last, HIDDEN_CACHE));
}

/* Four times a thread's share of the caches, or twice where that would take too long. */
uint64_t mem_default_max(const struct mem_caches *caches, uint64_t threads)
{
    const uint64_t ample = lesser(4 * largest_share(caches), GIB / threads);
    const uint64_t least = greater(256 * MIB / threads, 2 * HIDDEN_CACHE);
    return rung_above(greater(greater(ample, least), mem_beyond_caches(caches)) - 1);
}

uint64_t mem_size_that_fits(struct mem_room room, uint64_t threads)
{
    const uint64_t share = room.bytes / threads;
    return share > THREAD_OVERHEAD ? share - THREAD_OVERHEAD : 0;
}

static void climb_ladder(struct mem_options *options)
{
    for (uint64_t size = options->min; size < options->max; size = rung_above(size))
        options->sizes[options->size_count++] = size;
    options->sizes[options->size_count++] = options->max;
}

static bool choose_sizes(struct mem_plan *plan)
{
    struct mem_options *options = &plan->options;
    const struct mem_room room = mem_room();
    const uint64_t fits = mem_size_that_fits(room, options->threads);
    plan->limit = room.limit;
    if (options->size_count == 0) {
        options->min = greater(options->min, KIB);
        if (!options->max) {
            plan->default_max = mem_default_max(&plan->caches, options->threads);
            /* Unasked, it leaves half for others. */
            options->max = greater(options->min, rung_at_most(lesser(plan->default_max, fits / 2)));
        }
        climb_ladder(options);
    }
    return mem_largest_size(plan) <= fits ||
           REFUSE("a working set of %s does not fit: %s leaves %" PRIu64
                  "M for each thread. Ask for less, or raise the limit",
                  size_name(mem_largest_size(plan)).text, room.limit, fits / MIB);
}

bool mem_make_plan(struct mem_plan *plan)
{
    if (!choose_cpus(plan))
        return false;
    plan->caches = mem_read_caches(plan->cpus.numbers, plan->options.threads);
    return choose_sizes(plan);
}
