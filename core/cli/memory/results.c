#include "cli/memory/results.h"

#include <math.h>

enum { LEAST_SIZES_FOR_STEPS = 6, USUAL_MEMORY_NS = 100 };

static double in_units(const struct mem_results *results, size_t test, double cycles_per_word)
{
    const struct mem_options *options = &results->plan.options;
    const enum mem_operation operation = options->tests[test].operation;
    const double ns = cycles_per_word > 0 ? cycles_per_word * 1000 / results->clock_mhz : NAN;
    if (operation == MEM_LATENCY)
        return ns;
    /* A copy moves each word twice: it reads it, and writes it. */
    return (double)options->threads * MEM_WORD * (operation == MEM_COPY ? 2 : 1) / ns;
}

struct mem_figures mem_figures(const struct mem_results *results, size_t size, size_t test)
{
    const struct mem_cell *cell = &results->cells[size][test];
    const double words = (double)cell->words;
    struct mem_figures figures = {.min = (double)cell->cycles.min.cycles / words,
                                  .mean = cell->cycles.mean.cycles / words,
                                  .max = (double)cell->cycles.max.cycles / words};
    figures.best = in_units(results, test, figures.min);
    figures.typical = in_units(results, test, figures.mean);
    return figures;
}

double mem_best(const struct mem_results *results, size_t size, enum mem_operation operation)
{
    const struct mem_options *options = &results->plan.options;
    double best = NAN;
    for (size_t test = 0; test < options->test_count; test++)
        if (options->tests[test].operation == operation)
            best = fmax(best, mem_figures(results, size, test).best);
    return best;
}

void mem_find_result_levels(struct mem_results *results)
{
    const struct mem_plan *plan = &results->plan;
    double latencies[MEM_MAX_SIZES];
    const struct mem_curve curve = {plan->options.sizes, latencies, plan->options.size_count,
                                    isnan(results->flushed_ns) ? USUAL_MEMORY_NS
                                                               : results->flushed_ns};
    if (plan->options.flush || curve.count < LEAST_SIZES_FOR_STEPS)
        return;
    for (size_t i = 0; i < curve.count; i++)
        if (isnan(latencies[i] = mem_best(results, i, MEM_LATENCY)))
            return;
    results->level_count = mem_find_levels(curve, &plan->caches, results->levels);
}
