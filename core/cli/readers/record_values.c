#include "cli/readers/record_values.h"

#include <math.h>

#include "cli/readers/numbers.h"
#include "cli/support/basics.h"

/* A record, with Papillon's objects of values for it. Any of those may be NULL. */
struct record_view {
    const struct file_record *record;
    const json_t *all_threads, *in_mpi, *least, *greatest;
    bool is_joined;
};

/* What it holds of one quantity. */
struct reading {
    struct amount amount;
    long double least, greatest;
};

/* Upstream leaves out an event that a thread did not count. */
static bool take_own(struct amount *amount, const struct quantity *quantity,
                     const struct file_record *record)
{
    const json_t *value = json_object_get(record->keys, quantity->name);
    int64_t uncounted = value ? 0 : record->calls;
    if (json_is_object(value)) {
        const json_t *gap = json_object_get(value, "uncounted_calls");
        value = json_object_get(value, "region_value");
        if (!value || (gap && !take_number(&uncounted, gap)))
            return false;
    }
    *amount = (struct amount){.has_count = uncounted < record->calls,
                              .has_gap = uncounted || !record->calls};
    return !amount->has_count || take_value(&amount->own, quantity, value);
}

static bool take_others(struct amount *amount, const struct quantity *quantity,
                        const json_t *all_threads)
{
    const json_t *value = json_object_get(all_threads, quantity->name);
    amount->lacks_others = json_is_null(value);
    amount->covers_others = value && !amount->lacks_others;
    if (!amount->covers_others)
        return true;
    long double whole;
    if (!take_value(&whole, quantity, value))
        return false;
    amount->others = whole - amount->own;
    return true;
}

static bool take_reading(struct reading *reading, const struct profile *profile, size_t index,
                         const struct record_view *view)
{
    const struct quantity *quantity = &profile->quantities[index];
    struct amount *amount = &reading->amount;
    if (!take_own(amount, quantity, view->record))
        return false;
    if (!amount->has_count || quantity->is_instant)
        return true;
    if (view->all_threads && profile_quantity_adds_up(profile, index) &&
        !take_others(amount, quantity, view->all_threads))
        return false;
    reading->least = reading->greatest =
        view->record->calls == 1 ? amount->own + amount->others : NAN;
    return !view->record->additions ||
           (take_optional_value(&amount->in_mpi, quantity, view->in_mpi) &&
            take_optional_value(&reading->least, quantity, view->least) &&
            take_optional_value(&reading->greatest, quantity, view->greatest));
}

/* Where the least and the greatest call contradict each other, neither is known. */
static void check_range(struct reading *reading)
{
    if (reading->least > reading->greatest)
        reading->least = reading->greatest = NAN;
}

/* Papillon's keys give the time only in nanoseconds. */
static void derive_ticks(struct reading *ticks, const struct reading *time, int64_t calls)
{
    if (!time->amount.has_count || time->amount.own <= 0)
        return;
    const long double rate = ticks->amount.own / time->amount.own;
    ticks->amount.in_mpi = rate * time->amount.in_mpi;
    if (calls > 1) {
        ticks->least = rate * time->least;
        ticks->greatest = rate * time->greatest;
    }
}

/* An instant event has the value of a region's last call, and at the root the highest of any. */
static bool add_own(struct amount *sum, const struct amount *part, const struct quantity *quantity,
                    bool is_root)
{
    sum->has_gap |= part->has_gap;
    if (!part->has_count)
        return true;
    if (!quantity->is_instant)
        sum->own += part->own;
    else if (!is_root || !sum->has_count || part->own > sum->own)
        sum->own = part->own;
    sum->has_count = true;
    return quantity->descriptor.is_real ? isfinite((double)sum->own)
                                        : sum->own >= INT64_MIN && sum->own <= INT64_MAX;
}

/* Changes both sums or neither. That of the outermost regions may be NULL. */
static bool add_if_it_fits(struct amount *sum, struct amount *outermost, const struct amount *part,
                           const struct quantity *quantity)
{
    struct amount new_sum = *sum, new_outermost = outermost ? *outermost : (struct amount){0};
    if (!add_own(&new_sum, part, quantity, false) || !add_own(&new_outermost, part, quantity, true))
        return false;
    *sum = new_sum;
    if (outermost)
        *outermost = new_outermost;
    return true;
}

static void add_additions(struct amount *sum, const struct amount *part, bool is_joined)
{
    sum->others += part->others;
    sum->in_mpi += part->in_mpi;
    sum->covers_others |= part->covers_others;
    sum->lacks_others |= part->lacks_others;
    if (is_joined) {
        sum->joined += part->own;
        sum->joined_in_mpi += part->in_mpi;
    }
}

/* A slice inside a batch only repeats its mean, so one batch of nearly all calls shows no trend. */
static size_t count_slices(const struct path_progress *path)
{
    if (path->calls - path->largest_batch <= path->calls / 10)
        return 1;
    return path->record_count < MAX_SLICES ? path->record_count : MAX_SLICES;
}

static bool add_costs(struct call_costs *costs, const struct reading *reading, int64_t calls,
                      const struct path_progress *path)
{
    return call_costs_add(costs,
                          &(struct batch){.sum = reading->amount.own + reading->amount.others,
                                          .least = reading->least,
                                          .greatest = reading->greatest,
                                          .calls = calls,
                                          .calls_before = path->calls_added,
                                          .calls_in_all = path->calls,
                                          .slice_count = count_slices(path)});
}

static bool add_record(struct profile *profile, const struct file_thread *thread, size_t id,
                       size_t root, const struct path_progress *path, struct lost_values *lost)
{
    const struct file_record *record = &thread->records[id];
    const struct record_view view = {record,
                                     json_object_get(record->additions, "all_threads"),
                                     json_object_get(record->additions, "in_mpi"),
                                     json_object_get(record->additions, "least"),
                                     json_object_get(record->additions, "greatest"),
                                     record->is_outermost &&
                                         profile->tree.nodes[record->node].parent != ROOT_NODE};
    if (!is_optional_object(view.all_threads) || !is_optional_object(view.in_mpi) ||
        !is_optional_object(view.least) || !is_optional_object(view.greatest))
        return REFUSE_RECORD(thread, id, "has values under \"%s\" that are not an object",
                             "papillon");
    struct reading time = {0};
    for (size_t i = 0; i < profile->quantity_count; i++) {
        const struct quantity *quantity = &profile->quantities[i];
        struct reading reading = {0};
        const struct amount *part = &reading.amount;
        struct amount *sum = profile_amount(profile, path->row, i);
        struct amount *outermost = record->is_outermost ? profile_amount(profile, root, i) : NULL;
        const bool is_read = take_reading(&reading, profile, i, &view);
        if (!is_read || !add_if_it_fits(sum, outermost, part, quantity)) {
            (is_read ? lost->overflows : lost->is_unreadable)[i] = true;
            sum->has_gap = true;
            if (outermost)
                outermost->has_gap = true;
            continue;
        }
        check_range(&reading);
        if (i == WALL_TIME)
            time = reading;
        if (i == CLOCK_TICKS)
            derive_ticks(&reading, &time, record->calls);

        add_additions(sum, part, view.is_joined);
        if (outermost)
            outermost->in_mpi += part->in_mpi;
        if (!part->has_gap && !quantity->is_instant &&
            !add_costs(profile_costs(profile, record->node, i), &reading, record->calls, path))
            return false;
    }
    return true;
}

static bool count_calls(struct profile *profile, const struct file_thread *thread, size_t root,
                        struct path_progress *paths)
{
    for (size_t id = 0; id < thread->record_count; id++) {
        struct path_progress *path = &paths[thread->records[id].node];
        *path = (struct path_progress){.row = path->row};
    }
    for (size_t id = 0; id < thread->record_count; id++) {
        const struct file_record *record = &thread->records[id];
        struct path_progress *path = &paths[record->node];
        if (path->row <= root) {
            path->row = profile->row_count;
            if (!profile_add_row(profile, profile->rows[root].worker, record->node))
                return false;
        }
        int64_t *calls = &profile->rows[path->row].calls;
        if (record->calls < 0 || __builtin_add_overflow(*calls, record->calls, calls))
            return REFUSE_RECORD(thread, id, "has no valid number of %s", "calls");
        path->calls += record->calls;
        path->record_count += record->calls > 0;
        if (record->calls > path->largest_batch)
            path->largest_batch = record->calls;
    }
    return true;
}

bool record_values_add(struct profile *profile, const struct file_thread *thread, size_t root,
                       struct path_progress *paths, struct lost_values *lost)
{
    if (!count_calls(profile, thread, root, paths))
        return false;
    for (size_t id = 0; id < thread->record_count; id++) {
        struct path_progress *path = &paths[thread->records[id].node];
        if (!add_record(profile, thread, id, root, path, lost))
            return false;
        path->calls_added += thread->records[id].calls;
    }
    return true;
}
