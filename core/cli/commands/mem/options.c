#include "cli/commands/mem/options.h"

#include <stdio.h>
#include <string.h>

#include "cli/ui/command.h"
#include "cli/ui/size.h"

#define MAX_SIZE (1024 * GIB)

enum { DEFAULT_SECONDS = 15, MAX_SECONDS = 3600, SIZE_STEP = 2 * MEM_BLOCK };

static bool refuse(const char *option, struct span value, const char *remedy)
{
    return complain("--%s cannot be \"%.*s\": %s", option, SPAN_ARGUMENTS(value), remedy);
}

static bool parse_size(const char *option, struct span text, uint64_t *size)
{
    return (size_parse(span_trim(text), MAX_SIZE, size) && *size >= KIB &&
            *size % SIZE_STEP == 0) ||
           refuse(option, text, "give a multiple of 512 bytes from 1K to 1024G, as in 48K or 2M");
}

static bool add_sizes(struct mem_options *options, const char *list)
{
    for (struct span rest = span_of(list); rest.start;) {
        uint64_t size;
        if (!parse_size("sizes", span_cut(&rest, ','), &size))
            return false;
        uint64_t *place = options->sizes, *end = place + options->size_count;
        while (place < end && *place < size)
            place++;
        if (place < end && *place == size)
            continue;
        if (options->size_count++ == MEM_MAX_SIZES)
            return refuse("sizes", span_of(list), "give at most 64");
        memmove(place + 1, place, (size_t)(end - place) * sizeof *place);
        *place = size;
    }
    return true;
}

static bool choose_vectors(struct mem_options *options, struct span name)
{
    const struct mem_architecture own = mem_architecture();
    char remedy[64] = "this CPU offers";
    for (size_t i = 0; i < own.vector_count; i++) {
        if (span_is(name, own.vectors[i].name)) {
            options->vectors = &own.vectors[i];
            return true;
        }
        const size_t used = strlen(remedy);
        snprintf(remedy + used, sizeof remedy - used, "%s %s", i ? "," : "", own.vectors[i].name);
    }
    return refuse("vectors", name, own.vector_count ? remedy : "this CPU offers none");
}

/* A pattern is OPERATION, METHOD or OPERATION.METHOD. */
static bool matches(struct span pattern, const struct mem_test *test)
{
    if (span_is(pattern, test->method))
        return true;
    return span_is(span_cut(&pattern, '.'), mem_operation_names[test->operation]) &&
           (!pattern.start || span_is(pattern, test->method));
}

static bool keep_tests(struct mem_options *options, const char *patterns)
{
    bool wanted[MEM_MAX_TESTS] = {false};
    for (struct span rest = span_of(patterns); rest.start;) {
        const struct span pattern = span_trim(span_cut(&rest, ','));
        bool known = false;
        for (size_t i = 0; i < options->test_count; i++)
            if (matches(pattern, &options->tests[i]))
                known = wanted[i] = true;
        if (known)
            continue;
        refuse("tests", pattern, "name one of these, or either half of it");
        for (size_t i = 0; i < options->test_count; i++)
            fprintf(stderr, "  %s.%s\n", mem_operation_names[options->tests[i].operation],
                    options->tests[i].method);
        return false;
    }
    size_t kept = 0;
    for (size_t i = 0; i < options->test_count; i++)
        if (wanted[i])
            options->tests[kept++] = options->tests[i];
    options->test_count = kept;
    return true;
}

enum {
    SIZES = FIRST_LONG_OPTION,
    MIN,
    MAX,
    TESTS,
    VECTORS,
    THREADS,
    SECONDS,
    FLUSH,
    SMALL,
    FULL,
    FORMAT,
    SVG
};

static bool apply(struct mem_options *options, struct mem_display *display, int option,
                  const char *text)
{
    const struct span value = span_of(text ? text : "");
    switch (option) {
    case SIZES:
        return add_sizes(options, value.start);
    case MIN:
        return parse_size("min", value, &options->min);
    case MAX:
        return parse_size("max", value, &options->max);
    case VECTORS:
        return choose_vectors(options, value);
    case THREADS:
        options->threads = MEM_ALL_THREADS;
        return span_is(value, "all") ||
               (span_to_number(value, 10, &options->threads) && options->threads > 0) ||
               refuse("threads", value, "give a positive number, or all");
    case SECONDS:
        return (span_to_number(value, 10, &options->seconds) && options->seconds <= MAX_SECONDS) ||
               refuse("seconds", value, "give a whole number from 0 to 3600");
    case FORMAT:
        display->format = (enum mem_format)command_format(value.start, "table csv json");
        return true;
    case SVG:
        display->svg_path = text;
        return true;
    default:
        options->flush |= option == FLUSH;
        options->small_pages |= option == SMALL;
        display->full |= option == FULL;
        return true;
    }
}

static bool sizes_agree(const struct mem_options *options)
{
    if (options->size_count && (options->min || options->max))
        return complain("give --sizes, or else --min and --max");
    return !options->max || options->min <= options->max || complain("--min is above --max");
}

bool mem_parse_options(int argc, char **argv, struct mem_options *options,
                       struct mem_display *display)
{
    static const struct option known[] = {
        {"sizes", required_argument, NULL, SIZES},
        {"min", required_argument, NULL, MIN},
        {"max", required_argument, NULL, MAX},
        {"tests", required_argument, NULL, TESTS},
        {"vectors", required_argument, NULL, VECTORS},
        {"threads", required_argument, NULL, THREADS},
        {"seconds", required_argument, NULL, SECONDS},
        {"flush", no_argument, NULL, FLUSH},
        {"small-pages", no_argument, NULL, SMALL},
        {"full", no_argument, NULL, FULL},
        {"format", required_argument, NULL, FORMAT},
        {"svg", required_argument, NULL, SVG},
        HELP_OPTION,
        {0},
    };
    const struct mem_architecture own = mem_architecture();
    *options = (struct mem_options){
        .vectors = own.vector_count ? &own.vectors[own.vector_count - 1] : NULL,
        .threads = 1,
        .seconds = DEFAULT_SECONDS,
    };
    *display = (struct mem_display){.format = MEM_TABLE};
    const char *patterns = NULL;
    for (int option; (option = command_option(argc, argv, "", known)) != -1;) {
        if (option == TESTS)
            patterns = optarg;
        else if (!apply(options, display, option, optarg))
            return false;
    }
    command_refuse_operands(argc, argv);
    options->test_count = mem_list_tests(options->vectors, options->tests);
    return sizes_agree(options) && (!patterns || keep_tests(options, patterns));
}
