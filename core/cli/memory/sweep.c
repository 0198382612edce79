#include "cli/memory/sweep.h"

#include <math.h>

#include "cli/memory/free_memory.h"
#include "cli/memory/team.h"
#include "cli/support/basics.h"
#include "cli/support/chain.h"
#include "cli/ui/size.h"
#include "pmc/flush.h"
#include "system/clock.h"

enum {
    /* A warm trial is long beside the clock's step, and short beside a time slice. */
    TRIAL_BYTES = 16 << 20,
    NEAR_BYTES = 1 << 20,
    NEAR_LOADS = 1 << 14,
    FAR_LOADS = 1 << 12,
    MAX_WARMING_LOADS = 1 << 20,
    /* A cache that the system does not report, or reports too small, may hold up to this. */
    ALWAYS_WARMED_BYTES = 128 << 20,
    /* Few enough pages for the TLB, and so many lines that the chase seldom meets a neighbour. */
    FLUSHED_BYTES = 2 << 20,
    FLUSHED_LOADS = 1 << 9,
    FLUSHED_TRIALS = 3,
    /* A visit to a cell makes trials for this long, within these bounds. */
    VISIT_MICROSECONDS = 1500,
    MIN_TRIALS = 2,
    MAX_TRIALS = 16,
    MAX_ROUNDS = 20,
    OVERHEAD_TRIALS = 100,
    ADDING_TURNS = 1024,
};

struct trial {
    const struct mem_test *test;
    size_t size;
    size_t stride;  /* of the chain */
    size_t repeats; /* passes, or loads */
};

static void flush_job(struct mem_workspace *workspace, const void *argument)
{
    const struct trial *trial = argument;
    flush_range(workspace->memory, trial->size);
}

static void link_job(struct mem_workspace *workspace, const void *argument)
{
    const struct trial *trial = argument;
    chain_link(workspace->memory, trial->size / trial->stride, trial->stride);
    workspace->node = workspace->memory;
}

/* Far faster than a chase, which would lose its first lines to other users of a shared cache. */
static void fetch_job(struct mem_workspace *workspace, const void *argument)
{
    const struct trial *trial = argument;
    const volatile char *memory = workspace->memory;
    for (int pass = 0; pass < 2; pass++)
        for (size_t offset = 0; offset < trial->size; offset += trial->stride)
            (void)memory[offset];
}

static void test_job(struct mem_workspace *workspace, const void *argument)
{
    const struct trial *trial = argument;
    const enum mem_operation operation = trial->test->operation;
    const size_t offset = operation == MEM_COPY ? trial->size / 2 : 0;
    if (operation == MEM_LATENCY)
        workspace->node = mem_chase(workspace->node, trial->repeats);
    else
        trial->test->kernel(workspace->memory + offset, workspace->memory, trial->size - offset,
                            trial->repeats);
    if (operation == MEM_WRITE || operation == MEM_COPY)
        mem_finish_stores();
}

static void adding_job(struct mem_workspace *workspace, const void *argument)
{
    (void)workspace;
    (void)argument;
    clock_chain_additions(ADDING_TURNS);
}

static struct trial plan_trial(const struct mem_plan *plan, size_t size, size_t test)
{
    const bool cold = plan->options.flush;
    /* A miss may fetch the line's neighbour too, which a cold chase would then hit. */
    struct trial trial = {&plan->options.tests[test], plan->options.sizes[size],
                          cold ? 2 * plan->caches.line : plan->caches.line, 1};
    const size_t nodes = trial.size / trial.stride;
    const size_t loads = trial.size <= NEAR_BYTES ? NEAR_LOADS : FAR_LOADS;
    if (trial.test->operation == MEM_LATENCY)
        trial.repeats = cold && nodes < loads ? nodes : loads;
    else if (!cold)
        trial.repeats = (TRIAL_BYTES + trial.size - 1) / trial.size;
    return trial;
}

static uint64_t words_of(const struct trial *trial)
{
    const enum mem_operation operation = trial->test->operation;
    if (operation == MEM_LATENCY)
        return trial->repeats;
    return trial->repeats * trial->size / MEM_WORD / (operation == MEM_COPY ? 2 : 1);
}

/* Leaves the caches as the test itself would, had it run for long. */
static void prepare(struct mem_team *team, const struct mem_plan *plan, struct trial trial)
{
    const bool is_chase = trial.test->operation == MEM_LATENCY;
    if (is_chase)
        mem_team_run(team, link_job, &trial);
    if (plan->options.flush)
        return;
    if (trial.size <= ALWAYS_WARMED_BYTES || trial.size <= mem_beyond_caches(&plan->caches)) {
        if (is_chase)
            mem_team_run(team, fetch_job, &trial);
        trial.repeats = is_chase ? trial.size / trial.stride : 2 * trial.repeats;
        if (trial.repeats > MAX_WARMING_LOADS)
            trial.repeats = MAX_WARMING_LOADS;
        mem_team_run(team, test_job, &trial);
    } else if (is_chase) {
        /* A lap would take seconds, and leave none of the coming nodes in a cache. */
        mem_team_run(team, flush_job, &trial);
    }
}

static void visit(struct mem_team *team, struct mem_results *results, size_t size, size_t test)
{
    const struct trial trial = plan_trial(&results->plan, size, test);
    struct mem_cell *cell = &results->cells[size][test];
    if (cell->trials == 0) {
        cell->words = words_of(&trial);
        cell->cycles.clean = OVERHEAD_TRIALS;
        cell->cycles.stats = TRUE;
        pmc_select_clock(&cell->cycles);
    }
    prepare(team, &results->plan, trial);

    const uint64_t allowed = (uint64_t)(results->clock_mhz * VISIT_MICROSECONDS);
    pmc_data_t began;
    pmc_read_clock(&began);
    for (int made = 1; made <= MAX_TRIALS; made++) {
        if (results->plan.options.flush)
            mem_team_run(team, flush_job, &trial);
        const struct mem_interval interval = mem_team_run(team, test_job, &trial);
        pmc_accumulate_clock(&cell->cycles, &interval.end, &interval.start);
        cell->trials++;
        if (made >= MIN_TRIALS && interval.end.cycles - began.cycles >= allowed)
            break;
    }
}

/* This tells a plateau of memory from one of a cache, wherever the sizes begin and end. */
static void time_flushed_lines(struct mem_team *team, struct mem_results *results)
{
    static const struct mem_test chase = {.operation = MEM_LATENCY};
    const struct trial trial = {&chase, FLUSHED_BYTES, 4 * results->plan.caches.line,
                                FLUSHED_LOADS};
    if (!flush_range(NULL, 0))
        return;
    mem_team_run(team, link_job, &trial);
    for (int made = 0; made < FLUSHED_TRIALS; made++) {
        mem_team_run(team, flush_job, &trial);
        const double seconds = mem_seconds(mem_team_run(team, test_job, &trial));
        results->flushed_ns = fmin(results->flushed_ns, seconds * 1e9 / FLUSHED_LOADS);
    }
}

static void run_round(struct mem_team *team, struct mem_results *results, int round,
                      struct progress *progress)
{
    const struct mem_options *options = &results->plan.options;
    for (size_t size = 0; size < options->size_count; size++) {
        if (progress)
            progress_say(progress, "Timing the caches, round %d: %s", round,
                         size_name(options->sizes[size]).text);
        for (size_t test = 0; test < options->test_count; test++)
            visit(team, results, size, test);
        const struct mem_interval adding = mem_team_run(team, adding_job, NULL);
        results->core_mhz =
            fmax(results->core_mhz, results->clock_mhz * ADDING_TURNS * CLOCK_ADDITIONS_PER_TURN /
                                        (double)(adding.end.cycles - adding.start.cycles + 1));
    }
    time_flushed_lines(team, results);
}

static double huge_share(const struct mem_plan *plan)
{
    const uint64_t huge = mem_kernel_figure("/proc/self/smaps_rollup", "AnonHugePages", UINT64_MAX);
    const uint64_t total = mem_largest_size(plan) * plan->options.threads;
    return huge == UINT64_MAX ? NAN : fmin(1, (double)huge / (double)total);
}

/* Each round visits every cell, so that a disturbance cannot spoil all the trials of one. */
bool mem_sweep(struct mem_results *results, struct progress *progress)
{
    const struct mem_plan *plan = &results->plan;
    if (plan->options.flush && !flush_range(NULL, 0))
        return REFUSE("--flush works on x86-64 and arm64 only");
    pmc_data_t began, round_began, now;
    pmc_read_clock(&began);
    const uint64_t largest = mem_largest_size(plan);
    struct mem_team *team = mem_team_start(plan->cpus.numbers, plan->options.threads,
                                           largest > FLUSHED_BYTES ? largest : FLUSHED_BYTES,
                                           !plan->options.small_pages);
    if (!team)
        return false;
    /* Not pmc_guess_mhz, which would round a timer of 19.2 MHz. */
    results->clock_mhz = clock_cycles_per_nanosecond() * 1000;
    results->huge_share = huge_share(plan);
    results->flushed_ns = NAN;

    const uint64_t deadline =
        began.cycles + plan->options.seconds * (uint64_t)(results->clock_mhz * 1e6);
    int round = 0;
    do {
        pmc_read_clock(&round_began);
        run_round(team, results, ++round, progress);
        pmc_read_clock(&now);
    } while (round < MAX_ROUNDS && now.cycles + (now.cycles - round_began.cycles) < deadline);
    results->cpu_share = mem_team_cpu_share(team);
    mem_team_stop(team);
    return true;
}
