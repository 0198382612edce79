/* The charts in characters. */
#include <math.h>
#include <string.h>

#include "cli/commands/mem/chart.h"
#include "cli/commands/mem/output.h"
#include "cli/ui/size.h"

/* The default ladder then has a point in every second column. */
enum { COLUMNS = 73, MAX_ROWS = 17, MARGIN = 8, LEAST_SIZES = 5 };

static int column_of(const struct mem_chart *chart, uint64_t size)
{
    return (int)lround(mem_chart_x(chart, size) * (COLUMNS - 1));
}

static void print_row(const char *label, char edge, const char *row, int length)
{
    while (length > 0 && row[length - 1] == ' ')
        length--;
    printf("%*s %c%.*s\n", MARGIN, label, edge, length, row);
}

static void print_curves(const struct mem_chart *chart)
{
    const struct mem_options *options = &chart->results->plan.options;
    const int octaves = chart->high - chart->low;
    const int rows_per_octave = octaves < MAX_ROWS ? (MAX_ROWS - 1) / octaves : 1;
    const int top = octaves * rows_per_octave;
    for (int height = top; height >= 0; height--) {
        char row[COLUMNS], label[16] = "";
        memset(row, ' ', sizeof row);
        for (size_t size = 0; size < options->size_count; size++)
            for (enum mem_operation curve = chart->first; curve <= chart->last; curve++) {
                char *place = &row[column_of(chart, options->sizes[size])];
                if (round(mem_chart_y(chart, size, curve) * top) == height)
                    *place = (char)(*place != ' ' || curve == MEM_LATENCY
                                        ? '*'
                                        : mem_operation_names[curve][0]);
            }
        if (height % rows_per_octave == 0)
            snprintf(label, sizeof label, "%g", ldexp(1, chart->low + height / rows_per_octave));
        print_row(label, '|', row, COLUMNS);
    }
}

/* With room for a word that begins in the last column. */
struct caption {
    char text[COLUMNS + sizeof(struct size_name)];
};

static struct caption filled_with(char letter)
{
    struct caption caption;
    memset(caption.text, letter, sizeof caption.text);
    return caption;
}

static void place(struct caption *caption, const struct mem_chart *chart, uint64_t size,
                  const char *mark, const char *word)
{
    const int column = size ? column_of(chart, size) : -1;
    if (column < 0 || column >= COLUMNS)
        return;
    char text[sizeof(struct size_name)];
    const int length = snprintf(text, sizeof text, "%s%s", mark, word);
    memcpy(caption->text + column, text, (size_t)length);
}

static void print_sizes(const struct mem_chart *chart)
{
    const struct mem_results *results = chart->results;
    struct caption axis = filled_with('-');
    struct caption labels = filled_with(' '), found = labels, reported = labels;
    for (uint64_t size = 0; (size = mem_chart_next_label(chart, size));) {
        place(&axis, chart, size, "+", "");
        place(&labels, chart, size, "", size_name(size).text);
    }
    print_row("", ' ', axis.text, COLUMNS);
    print_row("", ' ', labels.text, sizeof labels.text);
    if (chart->first != MEM_LATENCY || results->level_count == 0)
        return;
    for (size_t i = 0; i < results->level_count; i++)
        place(&found, chart, results->levels[i].found, "^",
              size_name(results->levels[i].found).text);
    for (size_t i = 0; i < results->plan.caches.count; i++)
        place(&reported, chart, results->plan.caches.levels[i].size, "^",
              size_name(results->plan.caches.levels[i].size).text);
    print_row("found", ' ', found.text, sizeof found.text);
    print_row("reported", ' ', reported.text, sizeof reported.text);
}

void mem_print_plots(const struct mem_results *results)
{
    if (results->plan.options.size_count < LEAST_SIZES)
        return;
    struct mem_chart charts[MEM_MAX_CHARTS];
    const size_t count = mem_make_charts(results, charts);
    for (const struct mem_chart *chart = charts; chart < charts + count; chart++) {
        printf("\n%s%s\n", chart->title,
               chart->first == MEM_LATENCY ? "" : " (r read, w write, c copy, * several)");
        print_curves(chart);
        print_sizes(chart);
    }
}
