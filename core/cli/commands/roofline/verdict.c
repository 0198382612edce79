#include "cli/commands/roofline/verdict.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "cli/profiling/views/costs.h"

/* Shares of a roof. A ceiling is the best of several tuned loops, which few programs equal. */
#define ABOVE 1.15
#define NEAR_PEAK 0.7
#define NEAR_BANDWIDTH 0.5 /* since a mix of loads and stores reaches more than either alone */
#define FAR 0.25
/* A lower roof is worth naming if the kernel reaches this many times as much of it. */
#define MUCH_MORE 1.25
#define OFTEN_IDLE 0.25

/* A division takes a unit for as long as about this many other instructions. */
enum { DIVISION_COST = 8, FEW_SAMPLES = 30 };

const char *format_figure(char text[FIGURE_TEXT_SIZE], double number)
{
    if (!isfinite(number))
        snprintf(text, FIGURE_TEXT_SIZE, "-");
    else if (number != 0 && (number < 1e-4 || number >= 1e6))
        snprintf(text, FIGURE_TEXT_SIZE, "%.0e", number);
    else
        snprintf(text, FIGURE_TEXT_SIZE, "%.*f",
                 number == 0 ? 0 : (int)fmax(0, 2 - floor(log10(number * 1.0005))), number);
    return text;
}

__attribute__((format(printf, 2, 3))) static void say(struct verdict *verdict, const char *format,
                                                      ...)
{
    const size_t length = strlen(verdict->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(verdict->text + length, sizeof verdict->text - length, format, arguments);
    va_end(arguments);
}

static void say_share(struct verdict *verdict, const struct kernel *kernel)
{
    const double percent = 100 * kernel->bounds.seconds / kernel->seconds;
    if (percent < 1)
        say(verdict, "under 1%%");
    else
        say(verdict, "%s%.0f%%", !kernel->path && kernel->samples < FEW_SAMPLES ? "about " : "",
            percent);
}

static double share_of(const struct kernel *kernel, double seconds)
{
    return seconds / kernel->seconds;
}

/* Whether wider vectors would raise its roof of flops by a half or more. */
static bool is_narrow(const struct kernel *kernel)
{
    return kernel->bounds.compute_seconds > 1.5 * kernel->bounds.vectorised_seconds;
}

static bool is_scalar(const struct kernel *kernel)
{
    return kernel->bounds.width == FLOPS_SCALAR;
}

/* Of the time, the share that its instructions need as narrow as they are. */
static double narrow_share(const struct kernel *kernel)
{
    return share_of(kernel, fmax(kernel->bounds.compute_seconds, kernel->bounds.access_seconds));
}

static void say_peak(struct verdict *verdict, const struct kernel *kernel)
{
    const struct bounds *bounds = &kernel->bounds;
    const struct flop_ceiling *ceiling = flop_ceiling_at(kernel->ceilings, bounds->width);
    const double own = bounds->flops / bounds->compute_seconds;
    const double of_width = bounds->is_single ? ceiling->in_single : ceiling->in_double;
    const bool knows_widths = kernel->work.knows_widths;
    const bool is_mixed = knows_widths && fabs(own / of_width - 1) > 0.05;
    char peak[FIGURE_TEXT_SIZE];
    format_figure(peak, own / 1e9);
    if (is_mixed)
        say(verdict, " of %s Gflop/s, the peak for its mix of ", peak);
    else
        say(verdict, " of the ");
    if (knows_widths)
        say(verdict, "%s ", width_words[bounds->width]);
    if (is_mixed)
        say(verdict, "instructions");
    else
        say(verdict, "peak of %s Gflop/s", peak);
    say(verdict, "%s.", bounds->is_single ? " in single precision" : "");
}

static void say_bound(struct verdict *verdict, const struct kernel *kernel, bool is_far)
{
    const struct bounds *bounds = &kernel->bounds;
    const char *name = bounds_name(bounds, kernel->ceilings);
    const double amount = bounds->is_compute ? bounds->flops : bounds->traffic[bounds->level].bytes;
    char rate[FIGURE_TEXT_SIZE], roof[FIGURE_TEXT_SIZE];
    format_figure(rate, amount / kernel->seconds / 1e9);
    say(verdict, is_far ? "Its nearest bound is %s: " : "Bound by %s: ", name);
    if (bounds->is_compute) {
        say(verdict, "%s Gflop/s is ", rate);
        say_share(verdict, kernel);
        say_peak(verdict, kernel);
    } else {
        say(verdict, "it %smoves %s GB/s, ", bounds->flops > 0 ? "" : "does no flops and ", rate);
        say_share(verdict, kernel);
        say(verdict, " of the bandwidth of %s GB/s.",
            format_figure(roof, kernel->ceilings->levels[bounds->level].bytes_per_second / 1e9));
    }
}

static void explain_excess(struct verdict *verdict, const struct kernel *kernel)
{
    const bool is_modelled =
        kernel->work.knows_widths && !kernel->bounds.is_compute && kernel->bounds.level > 0;
    say(verdict, " That is above the roof, so %s, or the ceiling was measured too low.",
        is_modelled ? "the real caches save more traffic than the modelled ones"
                    : "the second run did more work than the timed one");
}

static void explain_idling(struct verdict *verdict, const struct kernel *kernel)
{
    say(verdict,
        " It had no CPU for %.0f%% of that time, so it waits for input or for other threads, or "
        "the machine was busy.",
        100 * kernel->idle_share);
}

static bool divides_much(const struct kernel *kernel)
{
    const double *measures = kernel->work.measures;
    return DIVISION_COST * measures[DIVISIONS] > measures[INSTRUCTIONS] / 2;
}

static void explain_distance(struct verdict *verdict, const struct kernel *kernel)
{
    const double *measures = kernel->work.measures;
    say(verdict, " That is far below every roof, so the limit may be ");
    if (divides_much(kernel))
        say(verdict, "its divisions and square roots.");
    else if (isnan(measures[INSTRUCTIONS]))
        say(verdict,
            "L1, scalar code, latency, dependences or divisions, which --sim tells apart.");
    else if (kernel->bounds.is_compute)
        say(verdict, "a chain of operations that each wait for the last, or branches.");
    else
        say(verdict, "the latency of loads, dependences, %s.",
            kernel->path ? "branches, or time in the system" : "branches or integer work");
}

static void advise_vectors(struct verdict *verdict, const struct kernel *kernel)
{
    const struct bounds *bounds = &kernel->bounds;
    const uint32_t bits = best_flop_ceiling(kernel->ceilings)->bits;
    char peak[FIGURE_TEXT_SIZE];
    say(verdict, " %s: %" PRIu32 "-bit vectors raise that peak to %s Gflop/s.",
        is_scalar(kernel) ? "Vectorise it" : "Use wider vectors", bits,
        format_figure(peak, bounds->flops / bounds->vectorised_seconds / 1e9));
}

static void advise_on_flops(struct verdict *verdict, const struct kernel *kernel, double share)
{
    if (share < NEAR_PEAK && divides_much(kernel))
        say(verdict, " Its divisions and square roots take far longer than that peak assumes.");
    else if (share < NEAR_PEAK && 2 * kernel->work.measures[FMA_FLOPS] < kernel->bounds.flops)
        say(verdict, " That peak needs fused multiply-adds, and most of its flops are not in any.");
    else if (!is_narrow(kernel))
        say(verdict, share < NEAR_PEAK ? " Dependences or waiting for data may cost it the rest."
                                       : " Only fewer flops can make it much faster.");
    if (is_narrow(kernel))
        advise_vectors(verdict, kernel);
}

/* The busiest other level, if it needs at least half as much time as the bound. Or NULL. */
static const char *rival_of(const struct kernel *kernel)
{
    const struct bounds *bounds = &kernel->bounds;
    const char *rival = NULL;
    double longest = bounds->seconds / 2;
    for (size_t level = 0; level < kernel->ceilings->level_count; level++) {
        if (level != bounds->level && bounds->traffic[level].seconds >= longest) {
            longest = bounds->traffic[level].seconds;
            rival = kernel->ceilings->levels[level].name;
        }
    }
    return rival;
}

static void advise_on_bytes(struct verdict *verdict, const struct kernel *kernel, double share)
{
    const size_t level = kernel->bounds.level;
    const bool has_lower_roof = is_narrow(kernel) && narrow_share(kernel) > MUCH_MORE * share;
    if (share >= NEAR_BANDWIDTH && level == 0) {
        say(verdict, " To go faster it must load and store less, by reusing values in registers.");
    } else if (share >= NEAR_BANDWIDTH) {
        say(verdict, " To go faster it must move fewer bytes, by reusing data while it is in %s.",
            level + 1 < kernel->ceilings->level_count ? kernel->ceilings->levels[level - 1].name
                                                      : "a cache");
    } else if (divides_much(kernel)) {
        say(verdict, " Its divisions and square roots may cost it the rest.");
    } else if (has_lower_roof && narrow_share(kernel) >= NEAR_BANDWIDTH) {
        say(verdict, " Its %s instructions hold it below that roof, so %s.",
            width_words[kernel->bounds.width],
            is_scalar(kernel) ? "vectorise it" : "use wider vectors");
    } else if (has_lower_roof) {
        say(verdict, " Its %s instructions, latency or dependences may cost it the rest.",
            width_words[kernel->bounds.width]);
    } else if (rival_of(kernel)) {
        say(verdict, " It keeps %s busy too, and transfers at two levels overlap only in part.",
            rival_of(kernel));
    } else {
        say(verdict, " Latency or dependences may cost it the rest.");
    }
}

struct verdict verdict_on(const struct kernel *kernel)
{
    struct verdict verdict = {""};
    const double share = share_of(kernel, kernel->bounds.seconds);
    const bool is_far = share < FAR && !(is_narrow(kernel) && narrow_share(kernel) >= FAR);
    say_bound(&verdict, kernel, is_far);
    if (share > ABOVE) {
        explain_excess(&verdict, kernel);
        if (kernel->bounds.is_compute && is_narrow(kernel))
            advise_vectors(&verdict, kernel);
    } else if (kernel->idle_share >= OFTEN_IDLE &&
               share < (kernel->bounds.is_compute ? NEAR_PEAK : NEAR_BANDWIDTH)) {
        explain_idling(&verdict, kernel);
    } else if (is_far) {
        explain_distance(&verdict, kernel);
        if (is_narrow(kernel) && is_scalar(kernel))
            say(&verdict, " It is not vectorised.");
    } else if (kernel->bounds.is_compute) {
        advise_on_flops(&verdict, kernel, share);
    } else {
        advise_on_bytes(&verdict, kernel, share);
    }
    if (kernel->outruns_memory)
        say(&verdict,
            " Its data exceeds the modelled L3, but comes too fast for memory, so the real "
            "L3 holds much of it.");
    return verdict;
}
