#include "sde/values.h"

#include <math.h>

#include "sde/multiset.h"
#include "sde/series.h"
#include "sde/tally.h"
#include "system/single_thread.h"

/* A variable's bytes, or those that a callback returned. */
union bytes {
    int64_t as_long_long;
    int32_t as_int;
    double as_double;
    float as_float;
};

typedef int64_t __attribute__((may_alias)) eight_bytes;
typedef int32_t __attribute__((may_alias)) four_bytes;

static long long call(papi_sde_fptr_t callback, void *argument)
{
    return callback(argument);
}

static int compare(int (*order)(const void *, const void *), const void *left, const void *right)
{
    return order(left, right);
}

const struct sde_gate direct_gate = {call, compare};

static struct sde_number sum(struct sde_number left, struct sde_number right)
{
    return (struct sde_number){(int64_t)((uint64_t)left.whole + (uint64_t)right.whole),
                               left.real + right.real};
}

struct sde_number number_difference(struct sde_number left, struct sde_number right)
{
    return sum(left, (struct sde_number){(int64_t)(0 - (uint64_t)right.whole), -right.real});
}

static bool is_less(struct sde_number left, struct sde_number right)
{
    return left.real == right.real
               ? left.whole < right.whole
               : isless((double)left.whole + left.real, (double)right.whole + right.real);
}

static bool is_narrow(int type)
{
    return type == PAPI_SDE_int || type == PAPI_SDE_float;
}

static union bytes fetch(const struct meaning *meaning, const struct sde_gate *gate)
{
    union bytes bytes = {0};
    if (meaning->origin == CALLBACK) {
        bytes.as_long_long = gate->count(meaning->callback, meaning->variable);
        if (is_narrow(meaning->type))
            bytes.as_int = (int32_t)bytes.as_long_long;
    } else if (is_narrow(meaning->type)) {
        bytes.as_int = __atomic_load_n((four_bytes *)meaning->variable, __ATOMIC_RELAXED);
    } else {
        bytes.as_long_long = __atomic_load_n((eight_bytes *)meaning->variable, __ATOMIC_RELAXED);
    }
    return bytes;
}

/* Right as long as it changes by less than 2^31 between two readings. */
static int64_t widen(struct sde_event *event, int32_t narrow)
{
    const int64_t earlier = atomic_load_explicit(&event->widened, memory_order_relaxed);
    const int64_t wide = earlier + (int32_t)((uint32_t)narrow - (uint32_t)earlier);
    atomic_store_explicit(&event->widened, wide, memory_order_relaxed);
    return wide;
}

static struct sde_number read_number(struct sde_event *event, const struct meaning *meaning,
                                     const struct sde_gate *gate)
{
    if (meaning->origin == CREATED)
        return (struct sde_number){.whole = tally_value(event->tally)};
    if (meaning->origin == RECORDER)
        return (struct sde_number){.whole = series_length(meaning->recorder->series)};
    const union bytes bytes = fetch(meaning, gate);
    switch (meaning->type) {
    case PAPI_SDE_double:
        return (struct sde_number){.real = bytes.as_double};
    case PAPI_SDE_float:
        return (struct sde_number){.real = bytes.as_float};
    case PAPI_SDE_int:
        return (struct sde_number){.whole = meaning->traits & SDE_TOTAL ? widen(event, bytes.as_int)
                                                                        : bytes.as_int};
    default:
        return (struct sde_number){.whole = bytes.as_long_long};
    }
}

/* A member that is gone leaves its total in a sum, and nothing else. */
/* NOLINTNEXTLINE(misc-no-recursion): groups nest. */
static struct sde_reading read_group(const struct meaning *group, const struct sde_gate *gate)
{
    struct sde_reading reading = {.traits = group->traits, .total = group->offset};
    bool is_first = true;
    for (const struct member *member = group->members; member; member = member->next) {
        const struct sde_reading part = value_read(member->event, gate);
        const bool is_there = part.traits & SDE_REGISTERED;
        if (group->type == PAPI_SDE_SUM) {
            reading.traits |= part.traits & (SDE_TOTAL | SDE_LEVEL | SDE_REAL);
            reading.total = sum(reading.total, part.total);
            reading.level = is_there ? sum(reading.level, part.level) : reading.level;
            continue;
        }
        reading.traits |= SDE_LEVEL | (part.traits & SDE_REAL);
        const struct sde_number value = sum(part.total, part.level);
        if (is_there && (is_first || (group->type == PAPI_SDE_MIN ? is_less(value, reading.level)
                                                                  : is_less(reading.level, value))))
            reading.level = value;
        is_first = is_first && !is_there;
    }
    return reading;
}

/* NOLINTNEXTLINE(misc-no-recursion) */
struct sde_reading value_of_meaning(struct sde_event *event, const struct meaning *meaning,
                                    const struct sde_gate *gate)
{
    if (meaning->origin == GROUP)
        return read_group(meaning, gate);
    struct sde_number total = meaning->offset;
    struct sde_number level = meaning->last_level;
    if (gate && meaning->origin != NOTHING && !(meaning->traits & SDE_ADDRESS)) {
        const struct sde_number number = read_number(event, meaning, gate);
        if (meaning->traits & SDE_TOTAL)
            total = sum(total, number);
        else
            level = number;
    }
    return (struct sde_reading){meaning->traits, total, level};
}

/* NOLINTNEXTLINE(misc-no-recursion) */
struct sde_reading value_read(struct sde_event *event, const struct sde_gate *gate)
{
    /* Only another thread may change an event that is being read. */
    if (*single_thread_flag())
        return value_of_meaning(event, event_meaning(event), gate);
    const struct meaning *meaning = event_hold(event);
    const struct sde_reading reading = value_of_meaning(event, meaning, gate);
    event_let_go(event, meaning);
    return reading;
}

struct sde_facts value_describe(struct sde_event *event)
{
    return (struct sde_facts){event->name, event_description(event),
                              value_read(event, NULL).traits};
}

static void store(const struct meaning *meaning, int64_t value)
{
    union bytes bytes = {.as_long_long = value};
    if (meaning->type == PAPI_SDE_float)
        bytes.as_float = (float)bytes.as_double;
    else if (meaning->type == PAPI_SDE_int)
        bytes.as_int = (int32_t)value;
    if (is_narrow(meaning->type))
        __atomic_store_n((four_bytes *)meaning->variable, bytes.as_int, __ATOMIC_RELAXED);
    else
        __atomic_store_n((eight_bytes *)meaning->variable, value, __ATOMIC_RELAXED);
}

void value_write(struct sde_event *event, int64_t value)
{
    const struct meaning *meaning = event_hold(event);
    if (meaning->traits & SDE_WRITABLE && meaning->origin == CREATED)
        tally_set(event->tally, value);
    else if (meaning->traits & SDE_WRITABLE)
        store(meaning, value);
    event_let_go(event, meaning);
}

void *value_copy(struct sde_event *event, const struct sde_gate *gate)
{
    const struct meaning *meaning = event_hold(event);
    void *copy = NULL;
    if (meaning->origin == COUNTING_SET)
        copy = multiset_copy(event->multiset);
    else if (meaning->origin == RECORDER && meaning->traits & SDE_ADDRESS)
        copy = series_copy(meaning->recorder->series, (enum view)meaning->type, gate);
    event_let_go(event, meaning);
    return copy;
}
