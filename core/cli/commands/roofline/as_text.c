#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "cli/commands/roofline/output.h"
#include "cli/commands/roofline/plot.h"
#include "cli/commands/roofline/verdict.h"
#include "cli/launch/run_description.h"
#include "cli/profiling/views/names.h"
#include "cli/ui/size.h"
#include "cli/ui/table.h"

/* The plot has one digit for each kernel. */
enum { MAX_SHOWN = 9, MAX_SHOWN_UNJUDGED = 4, LEAST_NAME_WIDTH = 12, TITLE_SIZE = 512, INDENT = 3 };
enum { NUMBER, NAME, TIME, SHARE, THREADS, RATE, INTENSITY, BOUND, OF_BOUND, COLUMN_COUNT };

struct shown {
    const struct roofline *roofline;
    const struct kernel *kernels[MAX_SHOWN];
    size_t count, left_out;
};

struct cells {
    char title[TITLE_SIZE];
    char numbers[COLUMN_COUNT][NUMBER_TEXT_SIZE];
    const char *texts[COLUMN_COUNT];
};

static bool has_namesake(const struct shown *shown, const struct kernel *kernel)
{
    for (size_t i = 0; i < shown->count; i++)
        if (shown->kernels[i] != kernel && strcmp(shown->kernels[i]->name, kernel->name) == 0)
            return true;
    return false;
}

static const char *title_of(char text[TITLE_SIZE], const struct shown *shown,
                            const struct kernel *kernel)
{
    if (!has_namesake(shown, kernel) || (!kernel->path && !kernel->line))
        return kernel->name;
    if (kernel->path)
        return kernel->path;
    snprintf(text, TITLE_SIZE, "%.480s:%" PRIu32, kernel->name, kernel->line);
    return text;
}

static void fill_cells(struct cells *cells, const struct shown *shown, size_t position)
{
    const struct kernel *kernel = shown->kernels[position];
    const struct bounds *bounds = &kernel->bounds;
    const char **texts = cells->texts;
    texts[NUMBER] = format_count(cells->numbers[NUMBER], position + 1);
    texts[NAME] = title_of(cells->title, shown, kernel);
    texts[TIME] = format_duration(cells->numbers[TIME], 1e9 * kernel->seconds);
    texts[SHARE] = format_percent(cells->numbers[SHARE], kernel->share);
    texts[THREADS] = format_count(cells->numbers[THREADS], kernel->threads);
    texts[RATE] = format_figure(cells->numbers[RATE], bounds->flops / kernel->seconds / 1e9);
    /* A loop in registers has only the few bytes of its set-up, which mean nothing. */
    const double intensity = bounds_intensity(bounds, bounds->level);
    texts[INTENSITY] =
        intensity > 1000 ? ">1000" : format_figure(cells->numbers[INTENSITY], intensity);
    texts[BOUND] = bounds_name(bounds, kernel->ceilings);
    snprintf(cells->numbers[OF_BOUND], NUMBER_TEXT_SIZE, "%.0f%%",
             100 * bounds->seconds / kernel->seconds);
    texts[OF_BOUND] = cells->numbers[OF_BOUND];
}

static void fit_name(struct column *columns, FILE *stream)
{
    size_t others = 0;
    for (size_t i = 0; i < COLUMN_COUNT; i++)
        others += columns[i].gap + (i == NAME ? 0 : columns[i].width);
    const size_t width = display_width(stream);
    const size_t room = width > others + LEAST_NAME_WIDTH ? width - others : LEAST_NAME_WIDTH;
    if (columns[NAME].width > room) {
        columns[NAME].width = room;
        columns[NAME].excess = EXCESS_IS_LEFT_OUT;
    }
}

static void print_table(FILE *stream, const struct shown *shown)
{
    const char *const headings[COLUMN_COUNT] = {
        "",          shown->roofline->has_regions ? "Region" : "Function",
        "Time",      "Share",
        "Threads",   "Gflop/s",
        "Flop/byte", "Bound",
        "Reached"};
    struct cells cells[MAX_SHOWN];
    struct column columns[COLUMN_COUNT];
    for (size_t row = 0; row < shown->count; row++)
        fill_cells(&cells[row], shown, row);
    for (size_t i = 0; i < COLUMN_COUNT; i++) {
        columns[i] =
            (struct column){.gap = i == NUMBER ? 0 : 2,
                            .alignment = i == NAME || i == BOUND ? FLUSH_LEFT : FLUSH_RIGHT};
        column_fit(&columns[i], headings[i]);
        for (size_t row = 0; row < shown->count; row++)
            column_fit(&columns[i], cells[row].texts[i]);
    }
    fit_name(columns, stream);
    struct row row = {.stream = stream};
    fputc('\n', stream);
    display_bold(stream, true);
    row_put_all(&row, columns, headings, COLUMN_COUNT);
    display_bold(stream, false);
    row_end(&row);
    for (size_t i = 0; i < shown->count; i++) {
        row_put_all(&row, columns, cells[i].texts, COLUMN_COUNT);
        row_end(&row);
    }
    if (shown->left_out)
        fprintf(stream, "   and %zu more, which the JSON and the page have\n", shown->left_out);
}

static void print_verdicts(FILE *stream, const struct shown *shown)
{
    for (size_t i = 0; i < shown->count; i++) {
        const struct kernel *kernel = shown->kernels[i];
        fprintf(stream, "%s%-*zu", i ? "" : "\n", INDENT, i + 1);
        display_bold(stream, true);
        display_text(stream, kernel->path ? kernel->path : kernel->name);
        display_bold(stream, false);
        if (kernel->file && kernel->line) {
            fputs(", at ", stream);
            display_text(stream, file_name_of(kernel->file));
            fprintf(stream, ":%" PRIu32, kernel->line);
        }
        fprintf(stream, "\n%*s", INDENT, "");
        display_paragraph(stream, INDENT, verdict_on(kernel).text, LONG_WORDS_STAY_WHOLE);
    }
}

static void print_unjudged(FILE *stream, const struct roofline *roofline)
{
    size_t count = 0;
    for (size_t i = 0; i < roofline->kernel_count; i++) {
        const struct kernel *kernel = &roofline->kernels[i];
        if (!kernel->unjudged_because || count++ >= MAX_SHOWN_UNJUDGED)
            continue;
        char time[NUMBER_TEXT_SIZE], text[TITLE_SIZE];
        snprintf(text, sizeof text, "%.300s (%s): %s.", kernel->path ? kernel->path : kernel->name,
                 format_duration(time, 1e9 * kernel->seconds), kernel->unjudged_because);
        fputs(count == 1 ? "\nNot judged:\n   " : "   ", stream);
        display_paragraph(stream, INDENT, text, LONG_WORDS_STAY_WHOLE);
    }
    if (count > MAX_SHOWN_UNJUDGED)
        fprintf(stream, "   and %zu more\n", count - MAX_SHOWN_UNJUDGED);
}

static void print_sources(FILE *stream, const struct roofline *roofline)
{
    char text[TITLE_SIZE], time[NUMBER_TEXT_SIZE];
    const int length =
        snprintf(text, sizeof text, "Time is %s in a plain run of %s. In a second run, ",
                 roofline->has_regions ? "measured" : "sampled",
                 format_duration(time, 1e9 * roofline->seconds));
    if (roofline->is_simulated)
        snprintf(text + length, sizeof text - (size_t)length,
                 "flops are simulated, and bytes are modelled with caches of %s, %s and %s.",
                 size_name(roofline->caches[MODELLED_L1D].size).text,
                 size_name(roofline->caches[MODELLED_L2].size).text,
                 size_name(roofline->caches[MODELLED_L3].size).text);
    else
        snprintf(text + length, sizeof text - (size_t)length,
                 "the counters gave the flops (%s) and the bytes (%s).",
                 count_label_name(roofline->flop_label), count_label_name(roofline->byte_label));
    display_paragraph(stream, 0, text, LONG_WORDS_STAY_WHOLE);
}

void roofline_write_text(FILE *stream, const struct roofline *roofline)
{
    struct shown shown = {.roofline = roofline};
    for (size_t i = 0; i < roofline->kernel_count; i++) {
        if (roofline->kernels[i].unjudged_because)
            continue;
        if (shown.count < MAX_SHOWN)
            shown.kernels[shown.count++] = &roofline->kernels[i];
        else
            shown.left_out++;
    }
    fputs(stream == stderr ? "\nRoofline of" : "Roofline of", stream);
    run_print_command(stream, roofline->command, &(struct launch){0});
    fputc('\n', stream);
    print_sources(stream, roofline);
    if (shown.count)
        print_table(stream, &shown);
    for (size_t i = 0; i < roofline->ceiling_count; i++)
        plot_roofline(stream, &roofline->ceilings[i], shown.kernels, shown.count);
    print_verdicts(stream, &shown);
    print_unjudged(stream, roofline);
    for (size_t i = 0; i < roofline->warnings.count; i++) {
        fputs(i ? "Warning: " : "\nWarning: ", stream);
        display_paragraph(stream, strlen("Warning: "), roofline->warnings.list[i],
                          LONG_WORDS_STAY_WHOLE);
    }
}
