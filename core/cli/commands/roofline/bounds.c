#include "cli/commands/roofline/bounds.h"

#include <math.h>

/* Some CPUs run their widest vectors as two halves, which gains nothing. */
#define CLOSE_TO_HIGHEST 0.9

uint32_t bits_of_width(enum flop_width width)
{
    return width == FLOPS_SCALAR ? 0 : UINT32_C(64) << width;
}

const struct flop_ceiling *best_flop_ceiling(const struct ceilings *ceilings)
{
    double highest = 0;
    for (size_t i = 0; i < ceilings->flop_count; i++)
        highest = fmax(highest, ceilings->flops[i].in_double);
    const struct flop_ceiling *best = ceilings->flops;
    while (best->in_double < CLOSE_TO_HIGHEST * highest)
        best++;
    return best;
}

const struct flop_ceiling *flop_ceiling_at(const struct ceilings *ceilings, enum flop_width width)
{
    size_t i = 0;
    while (i + 1 < ceilings->flop_count && ceilings->flops[i].bits < bits_of_width(width))
        i++;
    return &ceilings->flops[i];
}

/*
 * Some CPUs have adders beside their FMA units, which a kernel of FMAs alone leaves idle. Half
 * precision is not measured, and has twice the lanes of single. x87 is taken for double.
 */
static double peak_in(const struct flop_ceiling *ceiling, enum flop_precision precision,
                      double fma_share)
{
    const bool is_single = precision == FLOPS_SINGLE || precision == FLOPS_HALF;
    const double of_all = is_single ? ceiling->in_single : ceiling->in_double;
    const double of_fmas = is_single ? ceiling->fma_in_single : ceiling->fma_in_double;
    const double peak = of_fmas > 0 ? fmin(of_all, of_fmas / fma_share) : of_all;
    return precision == FLOPS_HALF && ceiling->bits ? 2 * peak : peak;
}

static void time_flops(struct bounds *bounds, const struct work *work,
                       const struct ceilings *ceilings)
{
    const struct flop_ceiling *best = best_flop_ceiling(ceilings);
    const double fma_share = work->measures[FMA_FLOPS] / bounds->flops;
    double longest = 0, in_single = 0;
    for (enum flop_width width = 0; width < FLOP_WIDTHS; width++) {
        const struct flop_ceiling *own =
            work->knows_widths ? flop_ceiling_at(ceilings, width) : best;
        double seconds = 0;
        for (enum flop_precision precision = 0; precision < FLOP_PRECISIONS; precision++) {
            const double flops = work->flops[precision][width];
            const double peak = peak_in(own, precision, fma_share);
            seconds += flops / peak;
            bounds->vectorised_seconds += flops / fmax(peak, peak_in(best, precision, fma_share));
            in_single += precision == FLOPS_SINGLE || precision == FLOPS_HALF ? flops : 0;
        }
        bounds->compute_seconds += seconds;
        if (seconds > longest) {
            longest = seconds;
            bounds->width = width;
        }
    }
    bounds->is_single = 2 * in_single > bounds->flops;
}

/* 1 for L1, and so on. It is 0 for memory. */
static int cache_number(const struct bandwidth_ceiling *level)
{
    return level->name[0] == 'L' ? level->name[1] - '0' : 0;
}

/* Memory serves what misses the last cache that the machine has, which need not be L3. */
static double bytes_at(const struct work *work, const struct ceilings *ceilings, size_t level)
{
    const int own = cache_number(&ceilings->levels[level]);
    const int above = own ? own - 1 : level ? cache_number(&ceilings->levels[level - 1]) : 0;
    if (above == 0)
        return work->measures[ACCESSED_BYTES];
    return work->measures[BYTES_BEYOND_L1 + (above < COUNTED_CACHES ? above : COUNTED_CACHES) - 1];
}

static void time_traffic(struct bounds *bounds, const struct work *work,
                         const struct ceilings *ceilings)
{
    for (size_t level = 0; level < ceilings->level_count; level++) {
        struct traffic *traffic = &bounds->traffic[level];
        traffic->bytes = bytes_at(work, ceilings, level);
        traffic->seconds = traffic->bytes / ceilings->levels[level].bytes_per_second;
        const double longest = bounds->traffic[bounds->level].seconds;
        if (isnan(longest) || traffic->seconds > longest)
            bounds->level = level;
    }
    const double widest_bytes = fmax(sizeof(double), best_flop_ceiling(ceilings)->bits / 8.0);
    bounds->access_seconds =
        work->measures[ACCESSES] * widest_bytes / ceilings->levels[0].bytes_per_second;
}

/*
 * Narrow code has a lower roof for its flops, but its narrow loads and stores are just as far from
 * the bandwidths, which are those of the widest. That lower roof therefore decides only in a kernel
 * that has more arithmetic than accesses. A scalar triad stays with the level that holds its data.
 */
static bool is_bound_by_flops(const struct bounds *bounds, const struct work *work)
{
    const double moving = bounds->traffic[bounds->level].seconds;
    return bounds->vectorised_seconds > moving ||
           (bounds->compute_seconds > moving &&
            work->measures[FP_INSTRUCTIONS] > work->measures[ACCESSES]);
}

struct bounds bounds_of(const struct work *work, const struct ceilings *ceilings)
{
    struct bounds bounds = {.flops = work_flops(work)};
    time_flops(&bounds, work, ceilings);
    time_traffic(&bounds, work, ceilings);
    bounds.is_compute = is_bound_by_flops(&bounds, work);
    bounds.seconds =
        bounds.is_compute ? bounds.compute_seconds : bounds.traffic[bounds.level].seconds;
    return bounds;
}

const char *bounds_name(const struct bounds *bounds, const struct ceilings *ceilings)
{
    return bounds->is_compute ? "compute" : ceilings->levels[bounds->level].name;
}

double bounds_intensity(const struct bounds *bounds, size_t level)
{
    return bounds->flops > 0 ? bounds->flops / bounds->traffic[level].bytes : 0;
}
