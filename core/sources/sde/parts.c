#include "sources/sde/parts.h"

#include <math.h>
#include <string.h>

#include "sources/sde/libsde.h"

/* Limbs of 30 bits leave room for the sum over 2^33 calls of a region. The last has 62. */
static const double limb_units[LIMBS] = {0x1p-70, 0x1p-40, 0x1p-10, 0x1p20};
#define LIMIT_OF_LIMBS 0x1p82

/* Among the traits, it tells a reading from the zeros of a set that never ran. */
enum { WAS_READ = 1 << 30 };
/* As in PAPI, whose programs test for it. */
enum { VALUE_OF_UNREGISTERED = -1 };

static int64_t bits_of(double real)
{
    int64_t bits;
    memcpy(&bits, &real, sizeof bits);
    return bits;
}

static double real_of(int64_t bits)
{
    double real;
    memcpy(&real, &bits, sizeof real);
    return real;
}

static int64_t whole_sum(int64_t left, int64_t right)
{
    return (int64_t)((uint64_t)left + (uint64_t)right);
}

static double as_real(struct sde_number number)
{
    return number.whole ? (double)number.whole + number.real : number.real;
}

static bool split(double real, uint64_t *limbs)
{
    if (!isless(fabs(real), LIMIT_OF_LIMBS))
        return false;
    for (size_t i = LIMBS; i-- > 0;) {
        const int64_t limb = (int64_t)(real / limb_units[i]);
        real -= (double)limb * limb_units[i];
        limbs[i] = (uint64_t)limb;
    }
    return true;
}

/* From the top, where a carry cancels exactly. */
static double join(const int64_t *limbs)
{
    long double sum = 0;
    for (size_t i = LIMBS; i-- > 0;)
        sum += (long double)limbs[i] * limb_units[i];
    return (double)sum;
}

bool parts_fill(enum shape shape, const struct sde_reading *reading, uint64_t *parts)
{
    const bool is_real = reading->traits & SDE_REAL;
    if (shape == SHAPE_WHOLE_TOTAL) {
        parts[0] = (uint64_t)reading->total.whole;
        return true;
    }
    if (shape == SHAPE_REAL_TOTAL)
        return split(as_real(reading->total), parts);
    const int64_t level = is_real ? bits_of(as_real(reading->level)) : reading->level.whole;
    if (shape == SHAPE_LEVEL) {
        parts[0] = (uint64_t)level;
        return true;
    }
    memset(parts, 0, LIMBS * sizeof *parts);
    parts[0] = (uint64_t)reading->total.whole;
    parts[PART_LEVEL] = (uint64_t)level;
    parts[PART_TRAITS] = reading->traits | WAS_READ;
    return !is_real || split(as_real(reading->total), parts);
}

bool parts_can_hold(uint32_t traits, int64_t value)
{
    uint64_t limbs[LIMBS];
    return !(traits & SDE_REAL && traits & SDE_TOTAL) || split(real_of(value), limbs);
}

static const char *name_of(const struct wanted_counter *counter)
{
    return ((const struct sde_encoding *)counter->encoding)->name;
}

static int64_t evaluate_any(const struct wanted_counter *first, const int64_t *parts)
{
    const int64_t traits = parts[PART_TRAITS];
    if (!(traits & SDE_HAS_VALUE))
        return traits & WAS_READ ? VALUE_OF_UNREGISTERED : 0;
    if (traits & SDE_ADDRESS)
        return (intptr_t)libsde_provider()->copy(libsde_find(name_of(first), false),
                                                 &gate_for_libsde);
    if (!(traits & SDE_TOTAL))
        return parts[PART_LEVEL];
    return traits & SDE_REAL ? bits_of(join(parts) + real_of(parts[PART_LEVEL]))
                             : whole_sum(parts[0], parts[PART_LEVEL]);
}

static int64_t accumulate_any(const struct wanted_counter *first, int64_t before, int64_t gain)
{
    const uint32_t traits = libsde_traits(name_of(first));
    if (!(traits & SDE_HAS_VALUE))
        return before;
    if (traits & (SDE_LEVEL | SDE_ADDRESS))
        return gain;
    return traits & SDE_REAL ? bits_of(real_of(before) + real_of(gain)) : whole_sum(before, gain);
}

static const char *why_no_total(const struct wanted_counter *first)
{
    const uint32_t kind = libsde_traits(name_of(first)) & SDE_KIND;
    if (kind == 0)
        return "No library registered one of the sde::: events. Check its spelling and letter case "
               "with `papi_native_avail -sde LIBRARY`.";
    return kind == SDE_TOTAL && !first->is_real
               ? NULL
               : "An sde::: event was registered after the first region, and is no "
                 "whole DELTA counter. Initialise its library before that region.";
}

static const struct combination of_limbs = {.evaluate = join, .adds_up = true};
/* Regions take an event that is yet to come for a total, and refuse one that is known to be none.
 */
static const struct combination of_unknown_kind = {NULL, true, evaluate_any, accumulate_any,
                                                   why_no_total};
static const struct combination of_odd_kind = {NULL, false, evaluate_any, accumulate_any,
                                               why_no_total};

static enum shape shape_of(uint32_t kind)
{
    switch (kind) {
    case SDE_TOTAL:
        return SHAPE_WHOLE_TOTAL;
    case SDE_TOTAL | SDE_REAL:
        return SHAPE_REAL_TOTAL;
    case SDE_LEVEL:
    case SDE_LEVEL | SDE_REAL:
        return SHAPE_LEVEL;
    default:
        return SHAPE_ANY;
    }
}

struct sde_encoding parts_choose(uint32_t traits, struct source_event *event)
{
    const bool is_known = traits & SDE_REGISTERED && traits & SDE_HAS_VALUE;
    const uint32_t kind = is_known ? traits & SDE_KIND : 0;
    const enum shape shape = shape_of(kind);
    event->part_count = parts_of_shape(shape);
    event->part_size = sizeof(struct sde_encoding);
    event->is_level = shape == SHAPE_LEVEL;
    /* The last value of one that is no longer registered keeps its type. */
    event->is_real = traits & SDE_HAS_VALUE && traits & SDE_REAL;
    event->is_writable = !is_known || traits & SDE_WRITABLE;
    event->is_polled = shape != SHAPE_WHOLE_TOTAL || !(traits & SDE_ANNOUNCES);
    if (shape == SHAPE_REAL_TOTAL)
        event->combination = &of_limbs;
    if (shape == SHAPE_ANY) {
        event->combination = is_known ? &of_odd_kind : &of_unknown_kind;
        event->level_parts = MOST_PARTS - PART_LEVEL;
    }
    return (struct sde_encoding){.shape = shape, .kind = kind};
}
