#include "regions/document.h"

#include <math.h>

#include "regions/budget.h"
#include "regions/calls.h"
#include "regions/mpi_time.h"
#include "regions/openmp.h"
#include "regions/record_notes.h"
#include "regions/run.h"
#include "regions/run_keys.h"
#include "regions/whole_run.h"
#include "sets/arithmetic.h"
#include "sources/registry.h"

enum { FORMAT_VERSION = 1, BUFFER_SIZE = 16384 };

/* A record's values: the events by their position, and these. */
enum { COLUMN_CYCLES = -2, COLUMN_NANOSECONDS = -1 };

/* A tally, and what it comes to. */
struct outcome {
    uint64_t tally[TALLY_COUNTS + MAX_TOTALS];
    long long values[MAX_COUNTERS];
    enum value_state states[MAX_COUNTERS];
    double shares[MAX_COUNTERS];
};

/* Static, since a signal may arrive on a small stack. */
static struct record_copy copy;
static struct outcome of_record;
static struct outcome of_reading;
static struct outcome of_thread;
static char buffer[BUFFER_SIZE];
static struct output output;
static bool is_scaled[MAX_COUNTERS];
static double all_threads_shares[MAX_COUNTERS];
static const struct recorder *last_recorder;

static void put(const char *text)
{
    output_text(&output, text);
}

/* Each of these puts the text, and then the value. */
static void put_string(const char *text, const char *value)
{
    put(text);
    output_string(&output, value);
}

static void put_number(const char *text, int64_t value)
{
    output_after(&output, text, value);
}

static void put_quoted(const char *text, int64_t value)
{
    put(text);
    put_number("\"", value);
    put("\"");
}

/* A thread that began its first region after document_prepare is left out. */
static struct recorder *next_recorder(const struct recorder *recorder)
{
    return recorder == last_recorder ? NULL : recorder->next;
}

static void evaluate(struct outcome *outcome)
{
    const uint64_t *counts = outcome->tally + TALLY_COUNTS;
    arithmetic_evaluate(selection.request, counts, NULL, outcome->values, outcome->states);
    /* JSON has no number for infinity or NaN. */
    for (size_t i = 0; i < selection.event_count; i++) {
        if (selection.events[i].descriptor.is_real &&
            !isfinite(arithmetic_real_of(outcome->values[i]))) {
            outcome->values[i] = 0;
            outcome->states[i] = VALUE_TOO_LARGE;
        }
    }
    arithmetic_coverage(selection.request, counts, outcome->shares);
}

static void evaluate_thread(const struct recorder *recorder)
{
    memset(of_thread.tally, 0, sizeof of_thread.tally);
    for (const struct record *record = recorder->tree.records; record; record = record->next) {
        record_copy(record, &copy);
        for (size_t i = TALLY_COUNTS; i < tally_words(); i++)
            of_thread.tally[i] += copy.tally[i];
    }
    evaluate(&of_thread);
    for (size_t i = 0; recorder->is_main && i < selection.event_count; i++)
        if (all_threads_shares[i] < of_thread.shares[i])
            of_thread.shares[i] = all_threads_shares[i];
}

static void choose_records(const struct recorder *recorder)
{
    for (struct record *record = recorder->tree.records; record; record = record->next)
        for (struct record *needed = record; record->calls && needed && !needed->is_in_file;
             needed = needed->parent)
            needed->is_in_file = true;
}

void document_prepare(void)
{
    const struct recorder *of_main_thread = NULL;
    uint64_t number = 0;
    int64_t covered_cpu = 0;
    for (struct recorder *recorder = recorders_first(); recorder; recorder = recorder->next) {
        last_recorder = recorder;
        recorder->number_in_file = number++;
        of_main_thread = recorder->is_main ? recorder : of_main_thread;
        choose_records(recorder);
        covered_cpu += identity_cpu_nanoseconds(&recorder->identity);
    }
    whole_run_prepare(record_notes_prepare(of_main_thread, all_threads_shares), covered_cpu);
    memset(is_scaled, 0, sizeof is_scaled);
    for (const struct recorder *each = recorders_first(); each; each = next_recorder(each)) {
        evaluate_thread(each);
        for (size_t i = 0; i < selection.event_count; i++)
            is_scaled[i] = is_scaled[i] || of_thread.shares[i] < 1;
    }
}

static const char *label_of(size_t event)
{
    if (selection.events[event].kind == PAPILLON_KIND_SIMULATED)
        return "simulated";
    if (selection.events[event].kind == PAPILLON_KIND_MODELLED)
        return "modelled";
    return is_scaled[event] ? "scaled" : "measured";
}

static void put_definition(size_t event)
{
    static const char *const scopes[] = {[PAPILLON_SCOPE_THREAD] = "thread",
                                         [PAPILLON_SCOPE_PROCESS] = "process",
                                         [PAPILLON_SCOPE_HOST] = "host"};
    const struct descriptor *descriptor = &selection.events[event].descriptor;
    put_string(":{\"component\":", component_source(descriptor->component)->name);
    put_string(",\"type\":", selection.events[event].is_instant ? "instant" : "delta");
    put_string(",\"label\":", label_of(event));
    put_string(",\"canonical_name\":", descriptor->name);
    put_string(",\"unit\":", descriptor->unit);
    put_string(",\"scope\":", scopes[descriptor->scope]);
    put_string(",\"quantity\":", descriptor->is_level ? "level" : "total");
    put_string(",\"number\":", descriptor->is_real ? "real" : "integer");
    put_string(",\"accuracy\":",
               descriptor->is_estimate || is_scaled[event] ? "estimated" : "exact");
}

static void put_head(void)
{
    put_number("{\"papi_version\":\"", PAPI_VERSION_MAJOR(PAPI_VERSION));
    put_number(".", PAPI_VERSION_MINOR(PAPI_VERSION));
    put_number(".", PAPI_VERSION_REVISION(PAPI_VERSION));
    put_number(".", PAPI_VERSION_INCREMENT(PAPI_VERSION));
    put_string("\",\"cpu_info\":", this_run.cpu);
    const int64_t megahertz = (int64_t)(this_run.cycles_per_nanosecond * 1000 + 0.5);
    put_quoted(",\"max_cpu_rate_mhz\":", megahertz);
    put_quoted(",\"min_cpu_rate_mhz\":", megahertz);
    put(",\n\"event_definitions\":{");
    for (size_t i = 0; i < selection.event_count; i++) {
        put_string(i ? "," : "", selection.events[i].key);
        put_definition(i);
        put("}");
    }
    put("}");
}

static int64_t time_in(const struct outcome *outcome, int column)
{
    const uint64_t nanoseconds = outcome->tally[TALLY_NANOSECONDS];
    if (column == COLUMN_CYCLES)
        return (int64_t)((double)nanoseconds * this_run.cycles_per_nanosecond);
    return (int64_t)nanoseconds;
}

static void put_column(const char *text, const struct outcome *outcome, int column)
{
    put(text);
    put("\"");
    if (column < 0)
        output_number(&output, time_in(outcome, column));
    else
        selection_put_value(&output, (size_t)column, outcome->values[column]);
    put("\"");
}

static uint64_t uncounted_in(const struct outcome *outcome, int column, uint64_t calls)
{
    if (calls == 0)
        return 1;
    if (column < 0)
        return 0;
    return outcome->states[column] == VALUE_KNOWN ? outcome->tally[TALLY_UNCOUNTED_CALLS] : calls;
}

static void put_readings(const struct reading *reading, int column)
{
    for (int64_t number = 1; reading; reading = reading->next, number++) {
        memcpy(of_reading.tally, reading->tally, tally_words() * sizeof(uint64_t));
        evaluate(&of_reading);
        if (uncounted_in(&of_reading, column, 1))
            continue;
        put_number(",\"read_", number);
        put_column("\":", &of_reading, column);
    }
}

static void put_value(const char *key, int column, uint64_t calls, const struct reading *readings)
{
    put_string(",", key);
    const uint64_t uncounted = uncounted_in(&of_record, column, calls);
    if (!uncounted && !readings) {
        put_column(":", &of_record, column);
        return;
    }
    put_column(":{\"region_value\":", &of_record, column);
    put_readings(readings, column);
    if (uncounted)
        put_quoted(",\"uncounted_calls\":", (int64_t)uncounted);
    put("}");
}

static void put_record(struct recorder *recorder, struct record *record)
{
    record_copy(record, &copy);
    const uint64_t calls = record->calls_in_file = copy.calls;
    memcpy(of_record.tally, copy.tally, tally_words() * sizeof(uint64_t));
    evaluate(&of_record);
    record_notes_keep(record, &copy, of_record.values);
    const struct reading *readings = calls == 1 ? record->readings : NULL;
    for (const struct reading *reading = readings; reading; reading = reading->next)
        recorder->reads_in_file++;

    put_quoted(record->number_in_file ? ",\n" : "\n", (int64_t)record->number_in_file);
    put_string(":{\"name\":", record->path->name.text);
    put_quoted(",\"parent_region_id\":",
               record->path->depth > 1 ? (int64_t)record->parent->number_in_file : -1);
    put_value("cycles", COLUMN_CYCLES, calls, readings);
    put_value("real_time_nsec", COLUMN_NANOSECONDS, calls, readings);
    for (size_t i = 0; i < selection.event_count; i++)
        put_value(selection.events[i].key, (int)i, calls, readings);
    put("}");
}

static void put_records(struct recorder *recorder)
{
    put("{\"regions\":{");
    recorder->reads_in_file = 0;
    uint32_t count = 0;
    for (struct record *record = recorder->tree.records; record; record = record->next) {
        if (record->is_in_file) {
            record->number_in_file = count++;
            put_record(recorder, record);
        }
    }
    put("}}");
}

static void put_share(double share)
{
    /* Rounded down, so that a scaled count never shows a share of 1. */
    put(":0.");
    output_digits(&output, (uint64_t)(share * 1e6), 10, 6);
}

static void put_identity(const struct thread_identity *identity)
{
    char name[THREAD_NAME_SIZE];
    identity_read_name(identity, name);
    put_number("{\"tid\":", identity->tid);
    put_string(",\"name\":", name);
    const int number = identity->openmp_number;
    if (number != NO_OPENMP_NUMBER)
        put_number(",\"openmp_number\":", number);
}

static const char *why_uncounted(const struct recorder *recorder)
{
    const char *cause = recorder->uncounted_because;
    for (size_t i = 0; !cause && i < selection.request->count; i++) {
        const struct wanted_counter *counter = &selection.request->counters[i];
        if (counter->begins_event && counter->combination && counter->combination->why_no_total)
            cause = counter->combination->why_no_total(counter);
    }
    return cause;
}

static void put_thread_details(struct recorder *recorder)
{
    put_identity(&recorder->identity);
    put(",\"calls\":[");
    for (const struct record *record = recorder->tree.records; record; record = record->next)
        if (record->is_in_file)
            put_number(record->number_in_file ? "," : "", (int64_t)record->calls_in_file);
    put("]");

    evaluate_thread(recorder);
    bool any_scaled = false;
    for (size_t i = 0; i < selection.event_count; i++) {
        if (of_thread.shares[i] < 1) {
            put_string(any_scaled ? "," : ",\"coverage\":{", selection.events[i].key);
            put_share(of_thread.shares[i]);
            any_scaled = true;
        }
    }
    put(any_scaled ? "}" : "");
    if (why_uncounted(recorder))
        put_string(",\"uncounted_because\":", why_uncounted(recorder));
    if (recorder->reads > recorder->reads_in_file)
        put_number(",\"reads_not_kept\":", (int64_t)(recorder->reads - recorder->reads_in_file));
    record_notes_write(&output, recorder);
    put("}");
}

static void put_threads(void (*put_thread)(struct recorder *recorder))
{
    put(",\n\"threads\":{");
    for (struct recorder *each = recorders_first(); each; each = next_recorder(each)) {
        put_quoted(each->number_in_file ? ",\n" : "\n", (int64_t)each->number_in_file);
        put(":");
        put_thread(each);
    }
    put("}");
}

struct misuse_list {
    int64_t thread;
    bool has_entry;
};

static void put_mistake(struct misuse_list *list, const char *region, const char *problem,
                        uint64_t times)
{
    put_quoted(list->has_entry ? ",{\"thread\":" : "{\"thread\":", list->thread);
    put_string(",\"region\":", region);
    put_string(",\"problem\":", problem);
    put_number(",\"times\":", (int64_t)times);
    put("}");
    list->has_entry = true;
}

static void put_mistakes(struct misuse_list *list, const struct recorder *recorder)
{
    for (const struct mistake *each = recorder->tree.mistakes; each; each = each->next)
        put_mistake(list, each->region, each->problem, each->times);
    for (size_t i = 0; i < MAX_SET_ASIDE; i++) {
        const struct path *path = recorder->set_aside[i];
        if (path)
            put_mistake(list, path->name.text, PROBLEM_LEFT_OPEN, 1);
    }
    uint64_t times = 1;
    for (const struct path *path = recorder->tree.innermost; path->parent; path = path->parent) {
        if (path->depth > 1 && strcmp(path->name.text, path->parent->name.text) == 0) {
            times++;
        } else {
            put_mistake(list, path->name.text, PROBLEM_LEFT_OPEN, times);
            times = 1;
        }
    }
}

static void put_problems(void)
{
    if (selection.pmu_warning)
        put_string(",\n\"pmu_warning\":", selection.pmu_warning);
    put(",\n\"dropped\":[");
    for (size_t i = 0; i < selection.dropped_count; i++) {
        put_string(i ? ",{\"event\":" : "{\"event\":", selection.dropped[i].name);
        put_string(",\"cause\":", selection.dropped[i].cause);
        put("}");
    }
    put("],\n\"misuse\":[");
    struct misuse_list list = {0};
    for (const struct recorder *each = recorders_first(); each; each = next_recorder(each)) {
        put_mistakes(&list, each);
        list.thread++;
    }
    put("]");
}

int document_write(int fd)
{
    output = output_to_file(fd, buffer, sizeof buffer);
    put_head();
    put_threads(put_records);
    put_number(",\n\"papillon\":{\"format\":", FORMAT_VERSION);
    put_string(",\"version\":", PAPILLON_VERSION);
    put_string(",\"domain\":", REGION_DOMAIN_NAME);
    put_problems();
    put_threads(put_thread_details);
    put(mpi_time_is_marked() ? ",\n\"marks_mpi\":true" : "");
    put(budget_is_spent() ? ",\n\"record_budget_spent\":true" : "");
    whole_run_write(&output, is_scaled);
    run_keys_write(&output);
    return output_flush(&output);
}
