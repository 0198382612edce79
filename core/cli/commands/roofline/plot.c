#include "cli/commands/roofline/plot.h"

#include <math.h>
#include <string.h>

#include "cli/ui/display.h"

/* A row is an octave. */
enum { COLUMNS = 64, MAX_ROWS = 14, MARGIN = 7, LABEL_ROOM = 16 };

/* The axes are in powers of two, of flop/byte and Gflop/s. */
struct canvas {
    int left, columns_per_octave;
    int top, rows;
    char cells[MAX_ROWS][COLUMNS + LABEL_ROOM];
};

static double intensity_of(const struct kernel *kernel)
{
    return bounds_intensity(&kernel->bounds, kernel->bounds.level);
}

static double rate_of(const struct kernel *kernel)
{
    return kernel->bounds.flops / kernel->seconds / 1e9;
}

static double peak_of(const struct flop_ceiling *ceiling, bool is_single)
{
    return (is_single ? ceiling->in_single : ceiling->in_double) / 1e9;
}

static double bandwidth_of(const struct ceilings *ceilings, size_t level)
{
    return ceilings->levels[level].bytes_per_second / 1e9;
}

static int row_of(const struct canvas *canvas, double rate)
{
    return canvas->top - (int)lround(log2(rate));
}

/* What lies beyond an edge, as a kernel without bytes does, is drawn on it. */
static int column_of(const struct canvas *canvas, double intensity)
{
    const double column = (log2(intensity) - canvas->left) * canvas->columns_per_octave;
    return (int)lround(fmax(0, fmin(COLUMNS - 1, column)));
}

static void write_at(struct canvas *canvas, int row, int column, const char *text)
{
    if (row >= 0 && row < canvas->rows && column >= 0)
        memcpy(&canvas->cells[row][column], text, strlen(text));
}

static bool is_blank(const struct canvas *canvas, int row, int column, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (canvas->cells[row][(size_t)column + i] != ' ')
            return false;
    return true;
}

static void draw_peak(struct canvas *canvas, const struct ceilings *ceilings,
                      const struct flop_ceiling *ceiling, bool is_single, const char *stroke)
{
    const double peak = peak_of(ceiling, is_single);
    const int row = row_of(canvas, peak);
    if (row < 0 || row >= canvas->rows || !is_blank(canvas, row, COLUMNS, LABEL_ROOM))
        return;
    for (int column = column_of(canvas, exp2(canvas->top - row) / bandwidth_of(ceilings, 0));
         column < COLUMNS; column++)
        write_at(canvas, row, column, stroke);
    char label[LABEL_ROOM] = " scalar";
    if (ceiling->bits)
        snprintf(label, sizeof label, " %u-bit", (unsigned)ceiling->bits);
    write_at(canvas, row, COLUMNS, label);
}

/* Its name stands in the line above the peak, where the two meet. */
static void draw_slope(struct canvas *canvas, const struct ceilings *ceilings, size_t level,
                       double peak)
{
    const int peak_row = row_of(canvas, peak);
    for (int row = peak_row; row < canvas->rows; row++) {
        const double intensity = exp2(canvas->top - row) / bandwidth_of(ceilings, level);
        const int column = column_of(canvas, intensity);
        if (log2(intensity) < canvas->left)
            return;
        write_at(canvas, row, column, row == peak_row ? "+" : "/");
        const char *name = ceilings->levels[level].name;
        for (int shift = 0; row == peak_row && shift < 4; shift++) {
            const int start = column + shift - 1;
            if (start >= 0 && is_blank(canvas, row - 1, start, strlen(name) + 1)) {
                write_at(canvas, row - 1, start + 1, name);
                break;
            }
        }
    }
}

static void draw_kernel(struct canvas *canvas, const struct kernel *kernel, size_t number)
{
    const int row = (int)fmax(0, fmin(canvas->rows - 1, row_of(canvas, rate_of(kernel))));
    char *cell = &canvas->cells[row][column_of(canvas, intensity_of(kernel))];
    while (*cell >= '1' && *cell <= '9')
        cell++;
    *cell = (char)('0' + number);
}

static bool is_plotted(const struct kernel *kernel, const struct ceilings *ceilings)
{
    return kernel->ceilings == ceilings && kernel->bounds.flops > 0;
}

static void fit(struct canvas *canvas, const struct ceilings *ceilings, double peak,
                const struct kernel *const *kernels, size_t count)
{
    enum { LEAST_OCTAVE = -7, MOST_OCTAVE = 8 };
    double lowest = peak / 16, least = peak / bandwidth_of(ceilings, 0) / 4;
    double most = 2 * peak / bandwidth_of(ceilings, ceilings->level_count - 1);
    for (size_t i = 0; i < count; i++) {
        if (!is_plotted(kernels[i], ceilings))
            continue;
        lowest = fmin(lowest, rate_of(kernels[i]));
        least = fmin(least, intensity_of(kernels[i]));
        most = fmax(most, intensity_of(kernels[i]));
    }
    canvas->top = (int)lround(log2(peak)) + 1;
    canvas->rows = (int)fmin(MAX_ROWS, row_of(canvas, lowest) + 2);
    canvas->left = (int)fmax(LEAST_OCTAVE, floor(log2(least) - 0.5));
    const int octaves = (int)fmax(1, fmin(MOST_OCTAVE, ceil(log2(most))) - canvas->left);
    canvas->columns_per_octave = (COLUMNS - 1) / octaves;
    memset(canvas->cells, ' ', sizeof canvas->cells);
}

static const char *name_power(char text[NUMBER_TEXT_SIZE], int exponent)
{
    snprintf(text, NUMBER_TEXT_SIZE, "%s%.0f", exponent < 0 ? "1/" : "",
             exp2(fabs(1.0 * exponent)));
    return text;
}

static void print_line(FILE *stream, const char *label, char edge, const char *cells, int length)
{
    while (length > 0 && cells[length - 1] == ' ')
        length--;
    fprintf(stream, "%*s %c%.*s\n", MARGIN, label, edge, length, cells);
}

static void print_canvas(FILE *stream, const struct canvas *canvas)
{
    char text[NUMBER_TEXT_SIZE];
    for (int row = 0; row < canvas->rows; row++)
        print_line(stream,
                   row == 0  ? "Gflop/s"
                   : row % 2 ? name_power(text, canvas->top - row)
                             : "",
                   '|', canvas->cells[row], sizeof *canvas->cells);
    char axis[COLUMNS], labels[COLUMNS + LABEL_ROOM];
    memset(axis, '-', sizeof axis);
    memset(labels, ' ', sizeof labels);
    for (int octave = canvas->left & 1; octave * canvas->columns_per_octave < COLUMNS - 3;
         octave += 2) {
        const int column = octave * canvas->columns_per_octave;
        axis[column] = '+';
        name_power(text, canvas->left + octave);
        memcpy(labels + column, text, strnlen(text, LABEL_ROOM));
    }
    memcpy(labels + COLUMNS - 2, " flop/byte", strlen(" flop/byte"));
    print_line(stream, "", ' ', axis, sizeof axis);
    print_line(stream, "", ' ', labels, sizeof labels);
}

void plot_roofline(FILE *stream, const struct ceilings *ceilings,
                   const struct kernel *const *kernels, size_t count)
{
    size_t first = 0;
    while (first < count && !is_plotted(kernels[first], ceilings))
        first++;
    if (first == count)
        return;
    const bool is_single = kernels[first]->bounds.is_single;
    const struct flop_ceiling *best = best_flop_ceiling(ceilings);
    struct canvas canvas;
    fit(&canvas, ceilings, peak_of(best, is_single), kernels, count);
    draw_peak(&canvas, ceilings, best, is_single, "-");
    for (size_t i = first; i < count; i++)
        if (is_plotted(kernels[i], ceilings) && kernels[i]->bounds.is_compute &&
            kernels[i]->work.knows_widths)
            draw_peak(&canvas, ceilings, flop_ceiling_at(ceilings, kernels[i]->bounds.width),
                      is_single, ".");
    for (size_t level = 0; level < ceilings->level_count; level++)
        draw_slope(&canvas, ceilings, level, peak_of(best, is_single));
    for (size_t i = first; i < count; i++)
        if (is_plotted(kernels[i], ceilings))
            draw_kernel(&canvas, kernels[i], i + 1);

    char team[PHRASE_SIZE];
    fprintf(stream, "\nThe roofs of %s, in %s precision:\n",
            format_counted(team, ceilings->threads, "thread", "threads"),
            is_single ? "single" : "double");
    print_canvas(stream, &canvas);
}
