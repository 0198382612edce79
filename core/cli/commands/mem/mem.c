/* papi mem: measures the bandwidth and the latency of the caches and of memory. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/commands/mem/options.h"
#include "cli/commands/mem/output.h"
#include "cli/memory/sweep.h"
#include "cli/ui/command.h"
#include "cli/ui/size.h"
#include "system/error.h"

static bool cannot_write(const char *path)
{
    return complain("cannot write %s: %s", path, strerror(errno));
}

/* Appending, it finds a bad path before the measurement and leaves an earlier plot as it is. */
static bool can_write(const char *path)
{
    FILE *file = fopen(path, "ae");
    return (file && fclose(file) == 0) || cannot_write(path);
}

static bool write_svg(const struct mem_results *results, const char *path)
{
    FILE *file = fopen(path, "we");
    if (!file)
        return cannot_write(path);
    mem_write_svg(results, file);
    const bool failed = ferror(file);
    return (fclose(file) == 0 && !failed) || cannot_write(path);
}

static bool make_plan(struct mem_plan *plan)
{
    if (!mem_make_plan(plan))
        return complain("%s", error_sentence());
    if (mem_largest_size(plan) < plan->default_max)
        complain("stopping at %s, not %s, because of %s", size_name(mem_largest_size(plan)).text,
                 size_name(plan->default_max).text, plan->limit);
    return true;
}

static bool measure(struct mem_results *results)
{
    struct progress progress = progress_begin(0);
    const bool measured = mem_sweep(results, isatty(STDERR_FILENO) ? &progress : NULL);
    progress_end(&progress);
    return measured || complain("%s", error_sentence());
}

static int run(int argc, char **argv)
{
    static struct mem_results results;
    struct mem_display display;
    if (!mem_parse_options(argc, argv, &results.plan.options, &display))
        return EXIT_USAGE;
    if (!make_plan(&results.plan) || (display.svg_path && !can_write(display.svg_path)) ||
        !measure(&results))
        return EXIT_FAILURE;
    mem_find_result_levels(&results);

    if (display.format == MEM_TABLE) {
        mem_print_tables(&results, display.full);
    } else if (display.format == MEM_CSV) {
        mem_print_csv(&results);
    } else if (!mem_print_json(&results)) {
        complain("there is no memory for the JSON. Try --format csv");
        return EXIT_FAILURE;
    }
    return !display.svg_path || write_svg(&results, display.svg_path) ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct command mem_command = {
    .name = "mem",
    .summary = "measure the bandwidth and latency of the caches and of memory",
    .help = "Usage: papi mem [OPTION...]\n"
            "\n"
            "Times reads, writes, copies and dependent loads on working sets from 1K to well past\n"
            "the last cache, and finds the caches' sizes. It needs no counters.\n"
            "  --min SIZE, --max SIZE  the range of working sets, per thread; as in 48K, 2M or 1G\n"
            "  --sizes SIZE,...        just these working sets\n"
            "  --tests NAME,...        read, write, copy or latency; a method (unrolled, vector,\n"
            "                          nontemporal, string, memcpy); or both, as in copy.string\n"
            "  --vectors NAME          sse2, avx2, avx512 or neon (default: the CPU's widest)\n"
            "  --threads N|all         pinned to the first cores of the affinity mask (default 1)\n"
            "  --flush                 flush the working set from the caches before each trial\n"
            "  --small-pages           use no huge pages, so that TLB misses show\n"
            "  --seconds N             sweep up to 20 times, while that fits in N s (default 15)\n"
            "  --full                  show the minimum, mean and maximum at every size\n"
            "  --format FORMAT         table, csv or json\n"
            "  --svg FILE              also draw the plots in this file\n"
            "\n"
            "Examples:\n"
            "  papi mem --svg memory.svg\n"
            "  papi mem --threads all --tests copy --sizes 256M\n"
            "  taskset -c 3 papi mem --tests latency --format csv\n",
    .run = run,
};
