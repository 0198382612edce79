#include "cli/commands/roofline/judging.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli/ui/display.h"

/* A team with less than this share of a larger one's threads is not that one, seen in part. */
#define SAME_TEAM 0.7
/* At this share of memory's roof, a third or more of the bytes came from elsewhere. */
#define BEYOND_MEMORY 1.5

static int compare_kernels(const void *left, const void *right)
{
    const struct kernel *one = left, *other = right;
    if (one->seconds != other->seconds)
        return one->seconds < other->seconds ? 1 : -1;
    return strcmp(one->name, other->name);
}

static void sort_kernels(struct roofline *roofline)
{
    if (roofline->kernel_count)
        qsort(roofline->kernels, roofline->kernel_count, sizeof *roofline->kernels,
              compare_kernels);
}

/* The largest number of threads that a kernel has below the limit, or 0. */
static uint32_t largest_team_below(const struct roofline *roofline, double limit)
{
    uint32_t largest = 0;
    for (size_t i = 0; i < roofline->kernel_count; i++) {
        const struct kernel *kernel = &roofline->kernels[i];
        if (!kernel->unjudged_because && kernel->threads < limit && kernel->threads > largest)
            largest = kernel->threads;
    }
    return largest;
}

/* They come in falling order. The last place is kept for a single thread. */
static size_t choose_teams(const struct roofline *roofline, uint32_t teams[MAX_TEAMS])
{
    size_t count = 0;
    for (uint32_t team = largest_team_below(roofline, INFINITY); team > 1 && count < MAX_TEAMS - 1;
         team = largest_team_below(roofline, SAME_TEAM * team))
        teams[count++] = team;
    if (largest_team_below(roofline, 2))
        teams[count++] = 1;
    return count;
}

/* Too many threads give roofs that are too high, but still roofs. */
static const struct ceilings *ceilings_for(const struct roofline *roofline, uint32_t threads)
{
    size_t i = 0;
    while (i + 1 < roofline->ceiling_count && roofline->ceilings[i].threads < threads)
        i++;
    return &roofline->ceilings[i];
}

static void set_threads(const struct roofline *roofline, struct kernel *kernel, uint32_t threads)
{
    /* A function's time is the CPU time of one of its threads. */
    if (!roofline->has_regions)
        kernel->seconds *= (double)kernel->threads / threads;
    kernel->threads = threads;
}

static bool add_ceilings(struct roofline *roofline, uint32_t threads, ceiling_source *source,
                         void *context)
{
    struct ceilings *added = &roofline->ceilings[roofline->ceiling_count];
    if (!source(context, threads, added))
        return false;
    if (roofline->ceiling_count == 0 || added->threads > added[-1].threads)
        roofline->ceiling_count++;
    char team[PHRASE_SIZE];
    format_counted(team, added->threads, "thread", "threads");
    if (added->threads < threads &&
        !texts_add_once(&roofline->warnings,
                        "Some kernels had %" PRIu32 " threads, but the ceilings are those of %s.",
                        threads, team))
        return false;
    return !added->was_disturbed ||
           texts_add_once(&roofline->warnings,
                          "Other programs were running when the ceilings for %s were measured, so "
                          "these may be too low. --measure-again replaces them.",
                          team);
}

/* A ceiling may be too low, so the kernel must also be nearer to L3's roof than to memory's. */
static bool outruns_memory(const struct kernel *kernel)
{
    const size_t memory = kernel->ceilings->level_count - 1;
    if (memory == 0 || strcmp(kernel->ceilings->levels[memory - 1].name, "L3") != 0)
        return false;
    const double of_memory = kernel->bounds.traffic[memory].seconds / kernel->seconds;
    const double of_l3 = kernel->bounds.traffic[memory - 1].seconds / kernel->seconds;
    return of_memory > BEYOND_MEMORY && of_memory * of_l3 > 1;
}

/* A guest's part of L3 changes with its neighbours, and may hold more than when it was found. */
static void find_bounds(const struct roofline *roofline, struct kernel *kernel)
{
    const struct ceilings *ceilings = kernel->ceilings;
    kernel->bounds = bounds_of(&kernel->work, ceilings);
    kernel->outruns_memory = roofline->models_part_of_l3 && outruns_memory(kernel);
    if (kernel->outruns_memory) {
        kernel->work.measures[BYTES_BEYOND_L3] = NAN;
        kernel->bounds = bounds_of(&kernel->work, ceilings);
    }
}

bool judge_kernels(struct roofline *roofline, uint32_t cpus, ceiling_source *source, void *context)
{
    for (size_t i = 0; i < roofline->kernel_count; i++) {
        struct kernel *kernel = &roofline->kernels[i];
        if (kernel->threads > cpus)
            set_threads(roofline, kernel, cpus);
        kernel->idle_share = fmax(0, 1 - kernel->cpu_seconds / (kernel->seconds * kernel->threads));
    }
    uint32_t teams[MAX_TEAMS];
    for (size_t i = choose_teams(roofline, teams); i-- > 0;)
        if (!add_ceilings(roofline, teams[i], source, context))
            return false;
    for (size_t i = 0; i < roofline->kernel_count; i++) {
        struct kernel *kernel = &roofline->kernels[i];
        if (kernel->unjudged_because)
            continue;
        kernel->ceilings = ceilings_for(roofline, kernel->threads);
        set_threads(roofline, kernel, kernel->ceilings->threads);
        find_bounds(roofline, kernel);
    }
    sort_kernels(roofline);
    return roofline->ceiling_count ||
           texts_add_once(
               &roofline->warnings,
               roofline->has_regions
                   ? "No region can be judged. --functions judges the costly functions instead."
                   : "No function can be judged. Give the program more work, or mark regions in "
                     "it.");
}
