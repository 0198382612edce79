#include "cli/commands/roofline/plot.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli/commands/roofline/verdict.h"
#include "cli/ui/display.h"

enum { MAX_COLUMNS = 61, MAX_ROWS = 17, MARGIN = 7, LABEL_ROOM = 16 };
/* The slopes' names have the row above. */
enum { PEAK_ROW = 1 };

/* Both axes are logarithmic. */
struct canvas {
    const struct ceilings *ceilings;
    bool is_single;
    double peak; /* in Gflop/s */
    int left;    /* the least intensity, as a power of two */
    int columns, columns_per_octave, rows, rows_per_octave;
    char cells[MAX_ROWS][MAX_COLUMNS + LABEL_ROOM];
};

static double intensity_of(const struct kernel *kernel)
{
    return bounds_intensity(&kernel->bounds, kernel->bounds.level);
}

static double rate_of(const struct kernel *kernel)
{
    return kernel->bounds.flops / kernel->seconds / 1e9;
}

static double peak_of(const struct canvas *canvas, const struct flop_ceiling *ceiling)
{
    return (canvas->is_single ? ceiling->in_single : ceiling->in_double) / 1e9;
}

/* Where a level's roof reaches the rate. */
static double intensity_at(const struct canvas *canvas, size_t level, double rate)
{
    return 1e9 * rate / canvas->ceilings->levels[level].bytes_per_second;
}

static double rate_in_row(const struct canvas *canvas, int row)
{
    return canvas->peak / exp2((double)(row - PEAK_ROW) / canvas->rows_per_octave);
}

/* What lies beyond an edge, as a kernel without bytes does, is drawn on it. */
static int row_of(const struct canvas *canvas, double rate)
{
    const double row = PEAK_ROW + log2(canvas->peak / rate) * canvas->rows_per_octave;
    return (int)lround(fmax(0, fmin(canvas->rows - 1, row)));
}

static int column_of(const struct canvas *canvas, double intensity)
{
    const double column = (log2(intensity) - canvas->left) * canvas->columns_per_octave;
    return (int)lround(fmax(0, fmin(canvas->columns - 1, column)));
}

static void write_at(char *line, int column, const char *text)
{
    for (; *text && column < MAX_COLUMNS + LABEL_ROOM; text++)
        line[column++] = *text;
}

static void draw_peak(struct canvas *canvas, const struct flop_ceiling *ceiling, char stroke)
{
    const int row = row_of(canvas, peak_of(canvas, ceiling));
    char *line = canvas->cells[row];
    if (line[canvas->columns - 1] != ' ')
        return;
    const int start = column_of(canvas, intensity_at(canvas, 0, rate_in_row(canvas, row)));
    memset(line + start, stroke, (size_t)(canvas->columns - start));
    char label[LABEL_ROOM] = " scalar";
    if (ceiling->bits)
        snprintf(label, sizeof label, " %" PRIu32 "-bit", ceiling->bits);
    write_at(line, canvas->columns, label);
}

static void draw_slopes(struct canvas *canvas)
{
    for (int level = 0, free_column = 0; level < (int)canvas->ceilings->level_count; level++) {
        for (int row = PEAK_ROW; row < canvas->rows; row++) {
            const double intensity = intensity_at(canvas, (size_t)level, rate_in_row(canvas, row));
            if (log2(intensity) >= canvas->left)
                canvas->cells[row][column_of(canvas, intensity)] = row == PEAK_ROW ? '+' : '/';
        }
        const char *name = canvas->ceilings->levels[level].name;
        const int ridge = column_of(canvas, intensity_at(canvas, (size_t)level, canvas->peak));
        const int column = ridge > free_column ? ridge : free_column;
        write_at(canvas->cells[0], column, name);
        free_column = column + (int)strlen(name) + 1;
    }
}

static void draw_kernel(struct canvas *canvas, const struct kernel *kernel, size_t number)
{
    char *cell =
        &canvas->cells[row_of(canvas, rate_of(kernel))][column_of(canvas, intensity_of(kernel))];
    /* There are fewer digits in a row than it has room for beyond the edge. */
    while (*cell >= '1' && *cell <= '9')
        cell++;
    *cell = (char)('0' + number);
}

static bool is_plotted(const struct kernel *kernel, const struct ceilings *ceilings)
{
    return kernel->ceilings == ceilings && kernel->bounds.flops > 0;
}

static void fit(struct canvas *canvas, const struct kernel *const *kernels, size_t count)
{
    enum {
        LEAST_OCTAVE = -7,
        MOST_OCTAVE = 8,
        MAX_COLUMNS_PER_OCTAVE = 6,
        MAX_FALL = MAX_ROWS - 2
    };
    const struct ceilings *ceilings = canvas->ceilings;
    double lowest = canvas->peak / 8, least = intensity_at(canvas, 0, lowest);
    double most = 2 * intensity_at(canvas, ceilings->level_count - 1, canvas->peak);
    for (size_t i = 0; i < count; i++) {
        if (!is_plotted(kernels[i], ceilings))
            continue;
        lowest = fmin(lowest, rate_of(kernels[i]));
        least = fmin(least, intensity_of(kernels[i]));
        most = fmax(most, intensity_of(kernels[i]));
    }
    const double fall = log2(canvas->peak / lowest);
    canvas->rows_per_octave = 2 * fall <= MAX_FALL ? 2 : 1;
    canvas->rows = PEAK_ROW + 1 + (int)fmin(MAX_FALL, ceil(fall * canvas->rows_per_octave));
    canvas->left = (int)fmax(LEAST_OCTAVE, floor(log2(least) - 0.5));
    const int octaves = (int)fmax(1, fmin(MOST_OCTAVE, ceil(log2(most))) - canvas->left);
    canvas->columns_per_octave = (MAX_COLUMNS - 1) / octaves;
    if (canvas->columns_per_octave > MAX_COLUMNS_PER_OCTAVE)
        canvas->columns_per_octave = MAX_COLUMNS_PER_OCTAVE;
    canvas->columns = octaves * canvas->columns_per_octave + 1;
    memset(canvas->cells, ' ', sizeof canvas->cells);
}

static void print_line(FILE *stream, const char *label, char edge, const char *line)
{
    int length = MAX_COLUMNS + LABEL_ROOM;
    while (length > 0 && line[length - 1] == ' ')
        length--;
    fprintf(stream, "%*s %c%.*s\n", MARGIN, label, edge, length, line);
}

static void print_intensities(FILE *stream, const struct canvas *canvas)
{
    char axis[sizeof *canvas->cells], labels[sizeof axis];
    memset(axis, ' ', sizeof axis);
    memset(axis, '-', (size_t)canvas->columns);
    memset(labels, ' ', sizeof labels);
    write_at(axis, canvas->columns, " flop/byte");
    for (int octave = canvas->left & 1; octave * canvas->columns_per_octave < canvas->columns;
         octave += 2) {
        const int power = canvas->left + octave, column = octave * canvas->columns_per_octave;
        char label[NUMBER_TEXT_SIZE];
        snprintf(label, sizeof label, "%s%.0f", power < 0 ? "1/" : "", exp2(abs(power)));
        axis[column] = '+';
        write_at(labels, column, label);
    }
    print_line(stream, "", ' ', axis);
    print_line(stream, "", ' ', labels);
}

static void print_canvas(FILE *stream, const struct canvas *canvas)
{
    char team[PHRASE_SIZE], rate[FIGURE_TEXT_SIZE];
    fprintf(stream, "\nThe roofs of %s, in %s precision:\n",
            format_counted(team, canvas->ceilings->threads, "thread", "threads"),
            canvas->is_single ? "single" : "double");
    print_line(stream, "Gflop/s", '|', canvas->cells[0]);
    for (int row = PEAK_ROW; row < canvas->rows; row++)
        print_line(stream,
                   (row - PEAK_ROW) % 2 ? "" : format_figure(rate, rate_in_row(canvas, row)), '|',
                   canvas->cells[row]);
    print_intensities(stream, canvas);
}

void plot_roofline(FILE *stream, const struct ceilings *ceilings,
                   const struct kernel *const *kernels, size_t count)
{
    size_t first = 0;
    while (first < count && !is_plotted(kernels[first], ceilings))
        first++;
    if (first == count)
        return;
    const struct flop_ceiling *best = best_flop_ceiling(ceilings);
    struct canvas canvas = {.ceilings = ceilings, .is_single = kernels[first]->bounds.is_single};
    canvas.peak = peak_of(&canvas, best);
    fit(&canvas, kernels, count);
    draw_peak(&canvas, best, '-');
    for (size_t i = first; i < count; i++)
        if (is_plotted(kernels[i], ceilings) && kernels[i]->bounds.is_compute &&
            kernels[i]->work.knows_widths)
            draw_peak(&canvas, flop_ceiling_at(ceilings, kernels[i]->bounds.width), '.');
    draw_slopes(&canvas);
    for (size_t i = first; i < count; i++)
        if (is_plotted(kernels[i], ceilings))
            draw_kernel(&canvas, kernels[i], i + 1);
    print_canvas(stream, &canvas);
}
