/* The results as CSV and JSON. */
#include <inttypes.h>
#include <jansson.h>
#include <math.h>

#include "cli/commands/mem/output.h"
#include "cli/ui/json_values.h"

static const char *unit_of(const struct mem_test *test)
{
    return test->operation == MEM_LATENCY ? "ns" : "GB/s";
}

static void print_field(double figure)
{
    if (!isnan(figure))
        printf("%.6g", figure);
    putchar(',');
}

void mem_print_csv(const struct mem_results *results)
{
    const struct mem_options *options = &results->plan.options;
    puts("bytes,operation,method,trials,min_cycles,mean_cycles,max_cycles,best,mean,unit");
    for (size_t size = 0; size < options->size_count; size++)
        for (size_t i = 0; i < options->test_count; i++) {
            const struct mem_test *test = &options->tests[i];
            const struct mem_figures figures = mem_figures(results, size, i);
            printf("%" PRIu64 ",%s,%s,%" PRIu64 ",", options->sizes[size],
                   mem_operation_names[test->operation], test->method,
                   results->cells[size][i].trials);
            print_field(figures.min);
            print_field(figures.mean);
            print_field(figures.max);
            print_field(figures.best);
            print_field(figures.typical);
            puts(unit_of(test));
        }
}

static json_t *size_or_null(uint64_t size)
{
    return size ? json_integer((json_int_t)size) : json_null();
}

typedef json_t *make_item(const struct mem_results *results, size_t index);

static json_t *array_of(make_item *make, const struct mem_results *results, size_t count)
{
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        append(&array, make(results, i));
    return array;
}

static json_t *make_cpu(const struct mem_results *results, size_t index)
{
    return json_integer(results->plan.cpus.numbers[index]);
}

static json_t *make_cache(const struct mem_results *results, size_t index)
{
    const struct mem_cache *cache = &results->plan.caches.levels[index];
    return json_pack("{si sI}", "level", cache->level, "bytes", (json_int_t)cache->size);
}

static json_t *make_level(const struct mem_results *results, size_t index)
{
    const struct mem_level *level = &results->levels[index];
    return json_pack("{ss so so sI}", "name", level->name, "reported_bytes",
                     size_or_null(level->reported ? level->reported->size : 0), "found_bytes",
                     size_or_null(level->found), "at_bytes", (json_int_t)level->at);
}

static json_t *make_result(const struct mem_results *results, size_t index)
{
    const struct mem_options *options = &results->plan.options;
    const size_t size = index / options->test_count, i = index % options->test_count;
    const struct mem_test *test = &options->tests[i];
    const struct mem_figures figures = mem_figures(results, size, i);
    return json_pack("{sI ss ss sI sf sf sf so so ss}", "bytes", (json_int_t)options->sizes[size],
                     "operation", mem_operation_names[test->operation], "method", test->method,
                     "trials", (json_int_t)results->cells[size][i].trials, "min_cycles",
                     figures.min, "mean_cycles", figures.mean, "max_cycles", figures.max, "best",
                     real_as_json(figures.best), "mean", real_as_json(figures.typical), "unit",
                     unit_of(test));
}

bool mem_print_json(const struct mem_results *results)
{
    const struct mem_options *options = &results->plan.options;
    json_t *root = json_pack(
        "{ss sf si si so sf sb ss? so so so so}", "clock", mem_architecture().clock, "clock_mhz",
        results->clock_mhz, "core_mhz", (int)results->core_mhz, "word_bytes", MEM_WORD, "cpus",
        array_of(make_cpu, results, options->threads), "cpu_share", results->cpu_share, "flushed",
        options->flush, "vectors", options->vectors ? options->vectors->name : NULL,
        "huge_page_share", real_as_json(results->huge_share), "caches",
        array_of(make_cache, results, results->plan.caches.count), "levels",
        array_of(make_level, results, results->level_count), "results",
        array_of(make_result, results, options->size_count * options->test_count));
    return print_json(stdout, root, JSON_INDENT(2) | JSON_REAL_PRECISION(6));
}
