#include "sde/series.h"

#include <stdlib.h>
#include <string.h>

#include "sde/event.h"
#include "sde/locks.h"

struct series {
    bool is_open;
    size_t value_size;
    value_order *order;
    char *values;
    _Atomic size_t length;
    size_t capacity;
    char *sorted; /* the first values, which serve all quantiles until more arrive */
    size_t sorted_length;
};

struct series *series_create(void)
{
    return calloc(1, sizeof(struct series));
}

static void empty(struct series *series)
{
    free(series->values);
    free(series->sorted);
    series->values = series->sorted = NULL;
    series->length = series->capacity = series->sorted_length = 0;
}

void series_open(struct series *series, size_t value_size, value_order *order)
{
    contents_lock(series);
    empty(series);
    series->is_open = true;
    series->value_size = value_size;
    series->order = order;
    contents_unlock(series);
}

void series_close(struct series *series, bool keeps_values)
{
    contents_lock(series);
    series->is_open = false;
    if (!keeps_values)
        empty(series);
    contents_unlock(series);
}

static bool grow(struct series *series)
{
    const size_t capacity = series->capacity ? 2 * series->capacity : 16;
    char *values = reallocarray(series->values, capacity, series->value_size);
    if (!values)
        return false;
    series->values = values;
    series->capacity = capacity;
    return true;
}

static int refuse_closed(void)
{
    return REFUSE(SDE_EINVAL, "The recorder has been unregistered.");
}

static int append(struct series *series, size_t size, const void *value)
{
    if (!series->is_open)
        return refuse_closed();
    if (size != series->value_size)
        return REFUSE(SDE_EINVAL, "The recorder takes values of %zu bytes, and this one has %zu.",
                      series->value_size, size);
    const size_t length = series->length;
    if (length == series->capacity && !grow(series))
        return REFUSE_NO_MEMORY();
    memcpy(series->values + length * size, value, size);
    atomic_store_explicit(&series->length, length + 1, memory_order_relaxed);
    return SDE_OK;
}

int series_append(struct series *series, size_t size, const void *value)
{
    contents_lock(series);
    const int result = append(series, size, value);
    contents_unlock(series);
    return result;
}

int series_clear(struct series *series)
{
    contents_lock(series);
    const bool is_open = series->is_open;
    if (is_open)
        series->length = series->sorted_length = 0;
    contents_unlock(series);
    return is_open ? SDE_OK : refuse_closed();
}

int64_t series_length(const struct series *series)
{
    return (int64_t)series->length;
}

struct sorting {
    value_order *order;
    const struct sde_gate *gate;
};

static int compare(const void *left, const void *right, void *context)
{
    const struct sorting *sorting = context;
    return sorting->gate->compare(sorting->order, left, right);
}

static bool sort(struct series *series, const struct sde_gate *gate)
{
    const size_t length = series->length;
    if (series->sorted_length == length)
        return true;
    char *sorted = realloc(series->sorted, length * series->value_size);
    if (!sorted)
        return false;
    series->sorted = memcpy(sorted, series->values, length * series->value_size);
    series->sorted_length = length;
    qsort_r(sorted, length, series->value_size, compare, &(struct sorting){series->order, gate});
    return true;
}

static const char *find_extreme(const struct series *series, bool greatest,
                                const struct sde_gate *gate)
{
    const char *best = series->values;
    for (size_t i = 1, length = series->length; i < length; i++) {
        const char *value = series->values + i * series->value_size;
        const int relation = gate->compare(series->order, value, best);
        if (greatest ? relation > 0 : relation < 0)
            best = value;
    }
    return best;
}

static const char *find(struct series *series, enum view view, const struct sde_gate *gate)
{
    if (view == VIEW_ALL)
        return series->values;
    if (!series->order)
        return NULL;
    if (view == VIEW_MIN || view == VIEW_MAX)
        return find_extreme(series, view == VIEW_MAX, gate);
    const size_t position = series->length * (size_t)(view - VIEW_MIN) / 4;
    return sort(series, gate) ? series->sorted + position * series->value_size : NULL;
}

void *series_copy(struct series *series, enum view view, const struct sde_gate *gate)
{
    contents_lock(series);
    const size_t length = series->length;
    const size_t size = (view == VIEW_ALL ? length : 1) * series->value_size;
    const char *found = length ? find(series, view, gate) : NULL;
    void *copy = found ? malloc(size) : NULL;
    if (copy)
        memcpy(copy, found, size);
    contents_unlock(series);
    return copy;
}
