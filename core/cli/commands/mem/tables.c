/* The results as tables for a terminal. */
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "cli/commands/mem/output.h"
#include "cli/ui/size.h"
#include "cli/ui/table.h"

enum {
    LABEL_WIDTH = 6,
    TEST_WIDTH = 17,
    FIGURE_WIDTH = 8,
    BEST_WIDTH = 12,
    SIZES_ABREAST = 4,
    CELL_SIZE = 48
};

/* The width includes one blank before the text. */
static void put_cell(struct row *row, size_t width, const char *text)
{
    row_put(row, (struct column){.gap = 1, .width = width - 1, .alignment = FLUSH_RIGHT}, text);
}

/* To three significant digits, since a cycle of arm64's timer may move hundreds of words. */
static void put_figure(struct row *row, size_t width, double figure)
{
    const int decimals = figure >= 99.95 ? 0 : figure >= 9.995 ? 1 : figure >= 0.9995 ? 2 : 3;
    char text[CELL_SIZE] = "-";
    if (figure > 0 && figure < 0.01)
        snprintf(text, sizeof text, "%.0e", figure);
    else if (!isnan(figure))
        snprintf(text, sizeof text, "%.*f", decimals, figure);
    put_cell(row, width, text);
}

static void print_conditions(const struct mem_results *results)
{
    const struct mem_options *options = &results->plan.options;
    if (options->threads == 1)
        printf("One thread, on CPU %d", results->plan.cpus.numbers[0]);
    else
        printf("%" PRIu64 " threads, a core each", options->threads);
    printf("; %s caches; %s vectors", options->flush ? "flushed" : "warm",
           options->vectors ? options->vectors->name : "no");
    if (!isnan(results->huge_share))
        printf("; %.0f%% in huge pages", results->huge_share * 100);
    printf(".\nCycles are those of the %s, %.4g MHz. The core ran at up to %.0f MHz.\n",
           mem_architecture().clock, results->clock_mhz, results->core_mhz);
    if (options->threads > 1)
        puts("Sizes and cycles are per thread, and GB/s are for all threads together.");
    if (results->huge_share < 0.9)
        puts("With small pages, the larger sizes also measure TLB misses.");
    if (results->cpu_share < 0.9)
        printf("Other work had the CPU for %.0f%% of the time, which slows the longer trials.\n",
               100 - results->cpu_share * 100);
}

static size_t width_of(const struct mem_test *test)
{
    const size_t width = 1 + strlen(test->method);
    return width > FIGURE_WIDTH ? width : FIGURE_WIDTH;
}

static void print_best(const struct mem_results *results)
{
    static const struct column label = {.width = LABEL_WIDTH, .alignment = FLUSH_RIGHT};
    const struct mem_options *options = &results->plan.options;
    const struct mem_test *tests = options->tests;
    puts("\nThe best trial: GB/s, or ns for latency. A copy counts bytes read and written.");
    struct row row = {.stream = stdout};
    row_put(&row, label, "");
    for (size_t test = 0; test < options->test_count; test++)
        put_cell(&row, width_of(&tests[test]), mem_operation_names[tests[test].operation]);
    row_end(&row);
    row_put(&row, label, "Size");
    for (size_t test = 0; test < options->test_count; test++)
        put_cell(&row, width_of(&tests[test]), tests[test].method);
    row_end(&row);
    for (size_t size = 0; size < options->size_count; size++) {
        row_put(&row, label, size_name(options->sizes[size]).text);
        for (size_t test = 0; test < options->test_count; test++)
            put_figure(&row, width_of(&tests[test]), mem_figures(results, size, test).best);
        row_end(&row);
    }
}

static void print_cycles_at(const struct mem_results *results, const size_t *sizes, size_t count)
{
    enum { LEAST_WIDTH = 8, MEAN_WIDTH = 6, MOST_WIDTH = 6 };
    const struct mem_options *options = &results->plan.options;
    struct row row = {.stream = stdout};
    row_skip(&row, TEST_WIDTH);
    for (size_t i = 0; i < count; i++)
        put_cell(&row, LEAST_WIDTH + MEAN_WIDTH + MOST_WIDTH,
                 size_name(options->sizes[sizes[i]]).text);
    row_end(&row);
    row_skip(&row, TEST_WIDTH);
    for (size_t i = 0; i < count; i++) {
        put_cell(&row, LEAST_WIDTH, "min");
        put_cell(&row, MEAN_WIDTH, "mean");
        put_cell(&row, MOST_WIDTH, "max");
    }
    row_end(&row);
    for (size_t test = 0; test < options->test_count; test++) {
        char name[CELL_SIZE];
        snprintf(name, sizeof name, "%s.%s", mem_operation_names[options->tests[test].operation],
                 options->tests[test].method);
        row_put(&row, (struct column){.width = TEST_WIDTH}, name);
        for (size_t i = 0; i < count; i++) {
            const struct mem_figures figures = mem_figures(results, sizes[i], test);
            put_figure(&row, LEAST_WIDTH, figures.min);
            put_figure(&row, MEAN_WIDTH, figures.mean);
            put_figure(&row, MOST_WIDTH, figures.max);
        }
        row_end(&row);
    }
}

/* One size in each level or, where none were found, a few that span the range. */
static size_t choose_sizes(const struct mem_results *results, bool full,
                           size_t sizes[MEM_MAX_SIZES])
{
    const size_t all = results->plan.options.size_count;
    const bool every = full || all <= SIZES_ABREAST;
    const size_t count = every ? all : results->level_count ? results->level_count : SIZES_ABREAST;
    for (size_t i = 0; i < count; i++)
        sizes[i] = every                  ? i
                   : results->level_count ? results->levels[i].point
                                          : i * (all - 1) / (SIZES_ABREAST - 1);
    return count;
}

static void print_cycles(const struct mem_results *results, bool full)
{
    size_t sizes[MEM_MAX_SIZES];
    const size_t count = choose_sizes(results, full, sizes);
    printf("\nCycles per word of %d bytes, or per load for latency.%s\n", MEM_WORD,
           count < results->plan.options.size_count ? " --full shows every size." : "");
    for (size_t first = 0; first < count; first += SIZES_ABREAST)
        print_cycles_at(results, sizes + first,
                        count - first < SIZES_ABREAST ? count - first : SIZES_ABREAST);
}

static bool was_found(const struct mem_results *results, const struct mem_cache *cache)
{
    for (size_t i = 0; i < results->level_count; i++)
        if (results->levels[i].reported == cache)
            return true;
    return false;
}

static void put_level(struct row *row, const char *name, const char *reported, const char *found,
                      const char *at)
{
    static const struct column columns[] = {{.width = 7},
                                            {.width = 9, .alignment = FLUSH_RIGHT},
                                            {.width = 8, .alignment = FLUSH_RIGHT},
                                            {.width = 8, .alignment = FLUSH_RIGHT}};
    row_put_all(row, columns, (const char *[]){name, reported, found, at},
                sizeof columns / sizeof *columns);
}

static void print_levels(const struct mem_results *results)
{
    static const char *const headings[MEM_OPERATIONS] = {"Read GB/s", "Write GB/s", "Copy GB/s",
                                                         "Latency ns"};
    const struct mem_plan *plan = &results->plan;
    const struct mem_level *last = &results->levels[results->level_count - 1];
    puts("\nSteps in the latency, and the best figures within each level.");
    struct row row = {.stream = stdout};
    put_level(&row, "Level", "Reported", "Found", "At");
    for (enum mem_operation operation = 0; operation < MEM_OPERATIONS; operation++)
        put_cell(&row, BEST_WIDTH, headings[operation]);
    row_end(&row);
    for (const struct mem_level *level = results->levels;
         level < results->levels + results->level_count; level++) {
        put_level(&row, level->name, level->reported ? size_name(level->reported->size).text : "-",
                  level->found ? size_name(level->found).text : "-", size_name(level->at).text);
        for (enum mem_operation operation = 0; operation < MEM_OPERATIONS; operation++)
            put_figure(&row, BEST_WIDTH, mem_best(results, level->point, operation));
        row_end(&row);
    }
    for (const struct mem_cache *cache = plan->caches.levels;
         cache < plan->caches.levels + plan->caches.count; cache++)
        if (!was_found(results, cache))
            printf("The system also reports an L%d of %s, %s.\n", cache->level,
                   size_name(cache->size).text,
                   cache->size > plan->options.sizes[0] &&
                           (cache->size < mem_largest_size(plan) || last->is_slow_as_memory)
                       ? "which left no step of its own"
                       : "whose end these sizes do not span");
    if (plan->caches.count == 0)
        puts("The system reports no cache sizes.");
    if (last->is_slow_as_memory && last->at < mem_beyond_caches(&plan->caches))
        printf("The last level is as slow as memory, but a cache may still serve a part of it.\n"
               "Memory's own figures need larger sizes, as with --max %s.\n",
               size_name(mem_default_max(&plan->caches, plan->options.threads)).text);
}

void mem_print_tables(const struct mem_results *results, bool full)
{
    print_conditions(results);
    print_best(results);
    print_cycles(results, full);
    mem_print_plots(results);
    if (results->level_count)
        print_levels(results);
}
