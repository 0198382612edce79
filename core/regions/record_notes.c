#include "regions/record_notes.h"

#include "regions/all_threads.h"
#include "regions/nesting.h"
#include "sets/arithmetic.h"
#include "system/clock.h"

/* Other threads are idle if they have used less than this part of the CPU time. */
#define IDLE_SHARE 0.01

static const struct recorder *main_recorder;
/* An exact count of the main thread is better than an estimate that adds only idle threads. */
static bool is_left_to_main[MAX_COUNTERS];

static struct whole_values others;
static long long room[MAX_COUNTERS];

static bool covers_all_threads(const struct record *record, const struct record_copy *copy)
{
    return copy->sides[SIDE_ALL_THREADS] && !nesting_is_shared(record->path);
}

static void find_shares(double *shares)
{
    static struct record_copy copy;
    static uint64_t sum[MAX_TALLY_WORDS];
    memset(sum, 0, sizeof sum);
    for (const struct record *record = main_recorder->tree.records; record; record = record->next) {
        record_copy(record, &copy);
        const size_t width =
            covers_all_threads(record, &copy) ? copy.sides[SIDE_ALL_THREADS]->width : 0;
        for (size_t i = 0; i < width; i++)
            sum[i] += copy.side_tallies[SIDE_ALL_THREADS][i];
    }
    all_threads_evaluate(sum, room, &others);
    memcpy(shares, others.shares, selection.event_count * sizeof *shares);
}

/* Then no region around it has the work of the threads without regions. */
static bool has_shared_outermost_path(void)
{
    for (const struct record *record = main_recorder->tree.records; record; record = record->next)
        if (record->path->depth == 1 && record->path->is_shared)
            return true;
    return false;
}

const char *record_notes_prepare(const struct recorder *of_main_thread, double *shares)
{
    main_recorder = of_main_thread;
    for (size_t i = 0; i < selection.event_count; i++) {
        shares[i] = 1;
        is_left_to_main[i] = false;
    }
    const char *cause = whole_counters_problem();
    if (!cause && !main_recorder && whole_counters_total_count())
        cause = "The main thread has no region, and a region of any other thread counts only that "
                "thread.";
    if (!main_recorder || !whole_counters_have_opened())
        return cause;
    if (!cause && has_shared_outermost_path())
        cause = "A region that the main thread and others both run counts only the threads that "
                "run it. Put another region around it in the main thread.";
    find_shares(shares);
    const bool others_are_idle =
        (double)identity_cpu_nanoseconds(&main_recorder->identity) >
        (1 - IDLE_SHARE) * (double)clock_nanoseconds(CLOCK_PROCESS_CPUTIME_ID);
    for (size_t i = 0; others_are_idle && i < selection.event_count; i++) {
        if ((is_left_to_main[i] = shares[i] < 1))
            cause = "The PMU has too few counters to count the other threads exactly.";
        shares[i] = 1;
    }
    return cause;
}

static void keep_all_threads(const uint64_t *tally, const long long *own, int64_t *kept)
{
    all_threads_evaluate(tally, room, &others);
    *kept++ = VALUE_ABSENT;
    for (size_t i = 0; i < selection.event_count; i++) {
        const long long value = is_left_to_main[i] ? VALUE_ABSENT : others.values[i];
        kept[i] = value < 0 ? value : own[i] + value;
    }
}

static void keep_in_mpi(const uint64_t *tally, int64_t *kept)
{
    static long long values[MAX_COUNTERS];
    static enum value_state states[MAX_COUNTERS];
    arithmetic_evaluate(selection.request, tally + TALLY_COUNTS, NULL, values, states);
    *kept++ = (int64_t)tally[TALLY_NANOSECONDS];
    for (size_t i = 0; i < selection.event_count; i++) {
        const bool is_known = !tally[TALLY_UNCOUNTED_CALLS] && states[i] == VALUE_KNOWN;
        kept[i] = selection.events[i].is_instant ? VALUE_ABSENT
                  : is_known                     ? values[i]
                                                 : VALUE_UNCOUNTED;
    }
}

void record_notes_keep(const struct record *record, const struct record_copy *copy,
                       const long long *values)
{
    struct side_tally *all_threads = copy->sides[SIDE_ALL_THREADS];
    if (all_threads && (all_threads->is_in_file = covers_all_threads(record, copy)))
        keep_all_threads(copy->side_tallies[SIDE_ALL_THREADS], values, all_threads->values_in_file);
    struct side_tally *in_mpi = copy->sides[SIDE_IN_MPI];
    if (in_mpi) {
        in_mpi->is_in_file = true;
        keep_in_mpi(copy->side_tallies[SIDE_IN_MPI], in_mpi->values_in_file);
    }
}

/* The values are the time's, and then each event's. */
static void put_values(struct output_list *notes, const char *key, const int64_t *values)
{
    output_key(notes, key);
    struct output_list list = output_open(notes->output, "{");
    for (size_t i = 0; i <= selection.event_count; i++) {
        if (values[i] == VALUE_ABSENT)
            continue;
        output_key(&list, i ? selection.events[i - 1].key : "real_time_nsec");
        if (values[i] == VALUE_UNCOUNTED)
            output_text(notes->output, "null");
        else if (i == 0)
            output_number(notes->output, values[i]);
        else
            selection_put_value(notes->output, i - 1, values[i]);
    }
    output_text(notes->output, "}");
}

static const struct side_tally *side_in_file(const struct record *record, enum side which)
{
    const struct side_tally *side = record->sides[which];
    return side && side->is_in_file ? side : NULL;
}

/* They were kept for all threads, so they go where those are left out. */
static bool has_extremes_of(const struct record *record, size_t event)
{
    return !selection.events[event].is_instant &&
           (!record->sides[SIDE_ALL_THREADS] ||
            (side_in_file(record, SIDE_ALL_THREADS) && !is_left_to_main[event]));
}

static void put_extremes(struct output_list *notes, const struct record *record)
{
    static int64_t least[1 + MAX_COUNTERS], greatest[1 + MAX_COUNTERS];
    const struct extremes *extremes = record_extremes(record);
    for (size_t i = 0; i <= selection.event_count; i++) {
        least[i] = extremes[i].least;
        greatest[i] = extremes[i].greatest;
        if (least[i] > greatest[i] || (i && !has_extremes_of(record, i - 1))) {
            least[i] = greatest[i] = VALUE_ABSENT;
        } else if (i) {
            least[i] = extremes_convert(i - 1, least[i]);
            greatest[i] = extremes_convert(i - 1, greatest[i]);
        }
    }
    put_values(notes, "least", least);
    put_values(notes, "greatest", greatest);
}

static void put_notes(struct output *output, const struct record *record)
{
    static const char *const keys[] = {
        [SIDE_ALL_THREADS] = "all_threads", [SIDE_IN_MPI] = "in_mpi"};
    struct output_list notes = output_open(output, "{");
    if (path_is_under_main_thread(record->path)) {
        output_key(&notes, "under");
        output_after(output, "{\"thread\":\"", (int64_t)main_recorder->number_in_file);
        output_after(output, "\",\"region\":\"", record->parent->number_in_file);
        output_text(output, "\"}");
    }
    for (enum side i = 0; i < SIDE_COUNT; i++)
        if (side_in_file(record, i))
            put_values(&notes, keys[i], side_in_file(record, i)->values_in_file);
    if (record->calls_in_file > 1)
        put_extremes(&notes, record);
    output_text(output, "}");
}

void record_notes_write(struct output *output, const struct recorder *recorder)
{
    bool has_any = false;
    for (const struct record *record = recorder->tree.records; record; record = record->next) {
        if (!record->is_in_file ||
            !(path_is_under_main_thread(record->path) || record->calls_in_file > 1 ||
              side_in_file(record, SIDE_ALL_THREADS) || side_in_file(record, SIDE_IN_MPI)))
            continue;
        output_after(output, has_any ? ",\n\"" : ",\"records\":{\n\"", record->number_in_file);
        output_text(output, "\":");
        put_notes(output, record);
        has_any = true;
    }
    output_text(output, has_any ? "}" : "");
}
