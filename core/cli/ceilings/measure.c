/*
 * Each figure is that of the best of many short trials. Rounds go through all kernels, so that
 * neither a disturbance nor a clock that is still rising can spoil all the trials of one.
 */
#include "cli/ceilings/measure.h"

#include <math.h>
#include <string.h>

#include "cli/ceilings/flop_kernels.h"
#include "cli/ceilings/hierarchy.h"
#include "cli/ceilings/load.h"
#include "cli/ceilings/mixes.h"
#include "cli/memory/team.h"
#include "cli/support/basics.h"
#include "system/clock.h"

enum {
    /* A trial is short beside a time slice, and a piece long beside a reading of the clock. */
    TRIAL_NANOSECONDS = 500000,
    PIECE_TURNS = 1 << 13,
    PIECE_BYTES = 8 << 20,
    TRIALS_IN_CORE = 4,
    TRIALS_IN_MEMORY = 1,
    /* For the next mixes in turn, and as long again for the best one so far. */
    MEMORY_NANOSECONDS_IN_ROUND = 100000000,
};

static const double ALLOWED_SECONDS = 4.5;
static const double LEAST_CPU_SHARE = 0.9;

/* Either flops or a mix. */
struct trial {
    const struct flop_kernel *flops;
    const struct mix *mix;
    size_t size, passes;
    int64_t deadline;
};

/* All threads work until the same moment, so that a slower core holds up no faster one. */
static void trial_job(struct mem_workspace *workspace, const void *argument)
{
    const struct trial *trial = argument;
    uint64_t pieces = 0;
    do {
        if (trial->flops)
            trial->flops->run(PIECE_TURNS);
        else
            mix_run(trial->mix, workspace->memory, trial->size, trial->passes);
        pieces++;
    } while (clock_real_nanoseconds() < trial->deadline);
    workspace->repeats = pieces;
}

/* One more comes first, which wakes the vector units and leaves the caches as the others will. */
static double best_pieces_per_second(struct mem_team *team, struct trial trial, int trials)
{
    double best = 0;
    for (int made = 0; made <= trials; made++) {
        trial.deadline = clock_real_nanoseconds() + TRIAL_NANOSECONDS;
        const double seconds = mem_seconds(mem_team_run(team, trial_job, &trial));
        if (made > 0 && seconds > 0)
            best = fmax(best, (double)mem_team_repeats(team) / seconds);
    }
    return best;
}

static struct flop_ceiling *ceiling_of_width(struct ceilings *ceilings, uint32_t bits)
{
    for (size_t i = 0; i < ceilings->flop_count; i++)
        if (ceilings->flops[i].bits == bits)
            return &ceilings->flops[i];
    ceilings->flops[ceilings->flop_count].bits = bits;
    return &ceilings->flops[ceilings->flop_count++];
}

static void time_flops(struct mem_team *team, struct ceilings *ceilings)
{
    struct flop_kernel kernels[MAX_FLOP_KERNELS];
    const size_t count = list_flop_kernels(true, kernels);
    for (const struct flop_kernel *kernel = kernels; kernel < kernels + count; kernel++) {
        const double rate =
            (double)(flops_of_turn(kernel) * PIECE_TURNS) *
            best_pieces_per_second(team, (struct trial){.flops = kernel}, TRIALS_IN_CORE);
        struct flop_ceiling *ceiling = ceiling_of_width(ceilings, kernel->bits);
        double *peak = kernel->is_double ? &ceiling->in_double : &ceiling->in_single;
        double *fma_peak = kernel->is_double ? &ceiling->fma_in_double : &ceiling->fma_in_single;
        *peak = fmax(*peak, rate);
        /* A CPU without FMA makes a matrix product with its multiplier and its adder. */
        if (!kernel->fmas || !kernel->others)
            *fma_peak = fmax(*fma_peak, rate);
    }
}

/* Some CPUs slow their clock for the widest vectors, so every third lap takes the next ones. */
static struct mix mix_of_step(size_t step)
{
    const struct mem_architecture own = mem_architecture();
    const bool is_narrower = own.vector_count > 1 && step / MIX_COUNT % 3 == 1;
    struct mix mixes[MIX_COUNT];
    list_mixes(&own.vectors[own.vector_count - 1 - is_narrower], mixes);
    return mixes[step % MIX_COUNT];
}

/* Tells whether it raised the ceiling. */
static bool time_mix(struct mem_team *team, const struct mix *mix, size_t size, int trials,
                     struct bandwidth_ceiling *level)
{
    const struct trial trial = {
        .mix = mix, .size = size, .passes = (size_t)ceil(PIECE_BYTES / (double)size)};
    const uint64_t bytes =
        strcmp(level->name, "L1") == 0 ? mix_accessed_bytes(mix, size) : mix_line_bytes(mix, size);
    const double rate =
        (double)(bytes * trial.passes) * best_pieces_per_second(team, trial, trials);
    const bool is_best = rate > level->bytes_per_second;
    level->bytes_per_second = fmax(level->bytes_per_second, rate);
    return is_best;
}

static void time_caches(struct mem_team *team, const struct hierarchy *hierarchy, size_t round,
                        struct ceilings *ceilings)
{
    for (size_t level = 0; level + 1 < ceilings->level_count; level++)
        for (size_t i = 0; i < MIX_COUNT; i++) {
            const struct mix mix = mix_of_step(round * MIX_COUNT + i);
            if (mix.stores != STREAMS_LAST)
                time_mix(team, &mix, hierarchy->working_sets[level], TRIALS_IN_CORE,
                         &ceilings->levels[level]);
        }
}

struct memory_lap {
    size_t step;
    struct mix best;
    int64_t best_nanoseconds; /* of one of its trials */
};

/*
 * A lap of memory's mixes may take seconds, so it is spread over the rounds. That leaves a mix too
 * few trials to meet a moment at which nobody else uses memory, so the best one gets more.
 */
static void time_memory(struct mem_team *team, size_t size, struct memory_lap *lap,
                        struct bandwidth_ceiling *level)
{
    const int64_t deadline = clock_real_nanoseconds() + MEMORY_NANOSECONDS_IN_ROUND;
    for (int64_t began; (began = clock_real_nanoseconds()) < deadline;) {
        const struct mix mix = mix_of_step(lap->step++);
        if (time_mix(team, &mix, size, TRIALS_IN_MEMORY, level)) {
            lap->best = mix;
            lap->best_nanoseconds = (clock_real_nanoseconds() - began) / (TRIALS_IN_MEMORY + 1);
        }
    }
    const int64_t trials =
        lap->best_nanoseconds ? MEMORY_NANOSECONDS_IN_ROUND / lap->best_nanoseconds - 1 : 0;
    if (trials > 0)
        time_mix(team, &lap->best, size, (int)trials, level);
}

static void run_rounds(struct mem_team *team, const struct hierarchy *hierarchy,
                       struct progress *progress, struct ceilings *ceilings)
{
    const size_t memory = hierarchy->count - 1;
    const int64_t began = clock_real_nanoseconds();
    double done = 0;
    struct memory_lap lap = {0};
    for (size_t round = 0; done < 1; round++) {
        if (progress)
            progress_say(progress, "Measuring the ceilings of %u thread%s: %.0f%%",
                         ceilings->threads, ceilings->threads == 1 ? "" : "s", 100 * done);
        time_memory(team, hierarchy->working_sets[memory], &lap, &ceilings->levels[memory]);
        time_caches(team, hierarchy, round, ceilings);
        time_flops(team, ceilings);
        done = fmin((double)(clock_real_nanoseconds() - began) / 1e9 / ALLOWED_SECONDS,
                    (double)lap.step / MIX_COUNT);
    }
}

bool ceilings_measure(const int *cpus, uint32_t threads, struct progress *progress,
                      struct ceilings *ceilings)
{
    if (mem_architecture().vector_count == 0)
        return REFUSE("the ceilings can be measured on x86-64 and arm64 only. Give this machine's "
                      "in a file that PAPILLON_CEILINGS names");
    struct hierarchy hierarchy;
    if (!hierarchy_find(cpus, threads, progress, &hierarchy))
        return false;
    *ceilings = (struct ceilings){.threads = threads, .level_count = hierarchy.count};
    uint64_t largest = 0;
    for (size_t i = 0; i < hierarchy.count; i++) {
        ceilings->levels[i] = hierarchy.levels[i];
        largest = hierarchy.working_sets[i] > largest ? hierarchy.working_sets[i] : largest;
    }
    struct mem_team *team = mem_team_start(cpus, threads, largest, true);
    if (!team)
        return false;
    const struct load earlier = load_read();
    run_rounds(team, &hierarchy, progress, ceilings);
    ceilings->was_disturbed =
        fmin(hierarchy.cpu_share, mem_team_cpu_share(team)) < LEAST_CPU_SHARE ||
        load_was_high(earlier, threads);
    mem_team_stop(team);
    ceilings->measured = time(NULL);
    return true;
}
