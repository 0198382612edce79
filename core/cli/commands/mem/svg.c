/* The charts as an SVG file. */
#include <inttypes.h>
#include <math.h>

#include "cli/commands/mem/chart.h"
#include "cli/commands/mem/output.h"
#include "cli/ui/size.h"

enum { LEFT = 60, WIDTH = 680, RIGHT = 40, TOP = 50, HEIGHT = 260, BOTTOM = 35, FOOTER = 35 };
enum { PANEL = TOP + HEIGHT + BOTTOM };

/* Told apart with any colour vision. */
static const char *const colours[MEM_OPERATIONS] = {"#0072b2", "#d55e00", "#009e73", "#333333"};
static const char GRID[] = "stroke='#e4e4e4'";
static const char REPORTED[] = "stroke='#777777' stroke-dasharray='5 4'";
static const char FOUND[] = "stroke='#f0d9a0' stroke-width='6'";

static double x_of(const struct mem_chart *chart, uint64_t size)
{
    return mem_chart_x(chart, size) * WIDTH;
}

static void draw_text(FILE *file, double x, double y, const char *anchor, const char *text)
{
    fprintf(file, "<text x='%.1f' y='%.1f' text-anchor='%s'>%s</text>\n", x, y, anchor, text);
}

static void draw_vertical(FILE *file, double x, const char *style)
{
    fprintf(file, "<line x1='%.1f' x2='%.1f' y1='0' y2='%d' %s/>\n", x, x, HEIGHT, style);
}

static void draw_axes(FILE *file, const struct mem_chart *chart)
{
    for (int power = chart->low; power <= chart->high; power++) {
        const double y = (double)HEIGHT * (chart->high - power) / (chart->high - chart->low);
        char label[16];
        snprintf(label, sizeof label, "%g", ldexp(1, power));
        fprintf(file, "<line x1='0' x2='%d' y1='%.1f' y2='%.1f' %s/>\n", WIDTH, y, y, GRID);
        draw_text(file, -8, y + 4, "end", label);
    }
    for (uint64_t size = 0; (size = mem_chart_next_label(chart, size));) {
        draw_vertical(file, x_of(chart, size), GRID);
        draw_text(file, x_of(chart, size), HEIGHT + 18, "middle", size_name(size).text);
    }
}

static void draw_caches(FILE *file, const struct mem_chart *chart)
{
    const struct mem_results *results = chart->results;
    for (size_t i = 0; i + 1 < results->level_count; i++)
        draw_vertical(file, x_of(chart, results->levels[i].found), FOUND);
    for (size_t i = 0; i < results->plan.caches.count; i++) {
        const struct mem_cache *cache = &results->plan.caches.levels[i];
        const double x = x_of(chart, cache->size);
        if (x < 0 || x > WIDTH)
            continue;
        char label[48];
        snprintf(label, sizeof label, "L%d %s", cache->level, size_name(cache->size).text);
        draw_vertical(file, x, REPORTED);
        draw_text(file, x, -6, "middle", label);
    }
}

static void draw_curve(FILE *file, const struct mem_chart *chart, enum mem_operation curve)
{
    const struct mem_options *options = &chart->results->plan.options;
    bool drawn = false;
    double last_x = 0, last_y = 0;
    fprintf(file, "<g fill='%s'>\n", colours[curve]);
    for (size_t size = 0; size < options->size_count; size++) {
        const double x = x_of(chart, options->sizes[size]);
        const double y = (1 - mem_chart_y(chart, size, curve)) * HEIGHT;
        if (isnan(y))
            continue;
        if (drawn)
            fprintf(file, "<path d='M%.1f %.1fL%.1f %.1f' stroke='%s' stroke-width='1.5'/>\n",
                    last_x, last_y, x, y, colours[curve]);
        fprintf(file, "<circle cx='%.1f' cy='%.1f' r='2.5'><title>%s: %.4g</title></circle>\n", x,
                y, size_name(options->sizes[size]).text, mem_best(chart->results, size, curve));
        drawn = true;
        last_x = x;
        last_y = y;
    }
    if (drawn && curve != MEM_LATENCY)
        draw_text(file, WIDTH - 50 * (MEM_COPY - (int)curve), -26, "end",
                  mem_operation_names[curve]);
    fputs("</g>\n", file);
}

void mem_write_svg(const struct mem_results *results, FILE *file)
{
    const struct mem_options *options = &results->plan.options;
    struct mem_chart charts[MEM_MAX_CHARTS];
    const int count = (int)mem_make_charts(results, charts);
    const int width = LEFT + WIDTH + RIGHT, height = count * PANEL + FOOTER;
    fprintf(file,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d' "
            "font-family='sans-serif' font-size='12'>\n"
            "<rect width='%d' height='%d' fill='white'/>\n",
            width, height, width, height, width, height);
    for (int i = 0; i < count; i++) {
        const struct mem_chart *chart = &charts[i];
        fprintf(file,
                "<g transform='translate(%d %d)'>\n<text y='-26' font-weight='bold'>%s</text>\n",
                LEFT, i * PANEL + TOP, chart->title);
        draw_axes(file, chart);
        draw_caches(file, chart);
        for (enum mem_operation curve = 0; curve < MEM_OPERATIONS; curve++)
            if (curve >= chart->first && curve <= chart->last)
                draw_curve(file, chart, curve);
        fputs("</g>\n", file);
    }
    fprintf(file,
            "<text x='%d' y='%d'>Working set per thread; %" PRIu64 " thread%s, %s caches. Dashed: "
            "reported caches.%s</text>\n</svg>\n",
            LEFT, height - FOOTER / 2, options->threads, options->threads > 1 ? "s" : "",
            options->flush ? "flushed" : "warm",
            results->level_count > 1 ? " Shaded: steps found." : "");
}
