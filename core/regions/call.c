#include "regions/call.h"

#include "regions/all_threads.h"
#include "regions/mpi_time.h"
#include "sets/arithmetic.h"

static const uint64_t *make_tally(const struct recorder *recorder, const struct path *path,
                                  struct moment now)
{
    const bool is_counted = call_is_counted(recorder, path, now);
    uint64_t *tally = recorder->call;
    tally[TALLY_NANOSECONDS] = (uint64_t)(now.time - path->begun);
    tally[TALLY_UNCOUNTED_CALLS] = !is_counted;
    for (size_t i = 0; i < selection.total_count; i++) {
        const uint64_t *origin = selection_is_instant(i) ? recorder->first_totals : path->origin;
        tally[TALLY_COUNTS + i] = is_counted ? recorder->totals[i] - origin[i] : 0;
    }
    return tally;
}

void call_keep_reading(struct recorder *recorder, struct path *path, struct moment now)
{
    recorder->reads++;
    tree_keep_reading(&recorder->tree, path, make_tally(recorder, path, now));
}

/* Not for multiplexed events, of which one call is too small a sample. */
static void widen_extremes(const struct recorder *recorder, struct record *record,
                           const uint64_t *tally, const long long *others)
{
    struct extremes *extremes = record_extremes(record);
    extremes_widen(extremes++, (int64_t)tally[TALLY_NANOSECONDS]);
    if (tally[TALLY_UNCOUNTED_CALLS] || selection.request->multiplexed)
        return;
    long long *values = recorder->values;
    arithmetic_evaluate(selection.request, tally + TALLY_COUNTS, NULL, values, NULL);
    for (size_t i = 0; i < selection.event_count; i++)
        if (!others || others[i] == VALUE_ABSENT)
            extremes_widen(&extremes[i], extremes_convert(i, values[i]));
        else if (others[i] != VALUE_UNCOUNTED)
            extremes_widen(&extremes[i], values[i] + others[i]);
}

void call_add_to_record(struct recorder *recorder, struct path *path, struct moment now)
{
    const long long *others =
        call_covers_others(recorder, path)
            ? all_threads_end(recorder, path, call_is_counted(recorder, path, now))
            : NULL;
    if (path->has_side[SIDE_IN_MPI])
        mpi_time_end_call(recorder, path, call_is_counted(recorder, path, now));

    struct record *record = LOAD(path->record);
    const uint64_t *tally = make_tally(recorder, path, now);
    widen_extremes(recorder, record, tally, others);
    record_add_call(record, tally);
}
