#include "cli/commands/output_writer/summary.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli/commands/output_writer/notation.h"
#include "cli/readers/numbers.h"
#include "cli/support/basics.h"
#include "cli/ui/json_values.h"

/* Calls that are taken to have one value: a single call, or those of a batch with their mean. */
struct sample {
    long double value;
    int64_t calls;
};

/* What a region's calls have of one clock or event. */
struct series {
    struct sample *samples;
    size_t count, capacity;
    long double total, min, max, calls;
    json_t *labels; /* as the keys of an object */
    bool has_total, is_real;
};

/* Those who ran a region are counted as they come, one after another. */
struct participants {
    size_t count, latest;
};

struct summary_node {
    long double calls;
    struct participants files, threads;
    struct series series; /* of a node below a region's */
};

static void take_part(struct participants *participants, size_t number)
{
    participants->count += participants->latest != number;
    participants->latest = number;
}

static uint32_t add_node(struct summary *summary, uint32_t parent, const char *name)
{
    const uint32_t node = name_tree_add(&summary->names, parent, name);
    return node && RESERVE(summary->nodes, summary->capacity, (size_t)node + 1) ? node : 0;
}

static bool add_label(struct series *series, const char *label)
{
    if (json_object_get(series->labels, label))
        return true;
    if (!series->labels)
        series->labels = json_object();
    put(&series->labels, label, json_true());
    return series->labels || REFUSE_NO_MEMORY();
}

static bool take_amount(struct series *series, long double *amount, const json_t *value)
{
    int64_t integer;
    double real;
    if (take_number(&integer, value)) {
        *amount = integer;
    } else if (take_real(&real, value)) {
        *amount = real;
        series->is_real = true;
    } else {
        return false;
    }
    return true;
}

static bool has_text(const json_t *definition, const char *key, const char *text)
{
    const char *held = json_string_value(json_object_get(definition, key));
    return held && strcmp(held, text) == 0;
}

/* As upstream's script, it adds up no other component's events, which threads may share. */
static bool has_total(const json_t *definition)
{
    return !definition || (has_text(definition, "type", "delta") &&
                           (has_text(definition, "component", "perf_event") ||
                            !json_object_get(definition, "component")));
}

static const json_t *note_on(const struct file_record *record, const char *note, const char *key)
{
    return json_object_get(json_object_get(record->additions, note), key);
}

/* A batch's least and greatest call are of no use here if they are those of all threads. */
static bool take_range(struct series *series, long double range[2],
                       const struct file_record *record, const char *key)
{
    return !note_on(record, "all_threads", key) &&
           take_amount(series, &range[0], note_on(record, "least", key)) &&
           take_amount(series, &range[1], note_on(record, "greatest", key));
}

static bool add_value(struct series *series, const struct rank_file *file,
                      const struct file_record *record, const char *key)
{
    const json_t *definition = json_object_get(file->definitions, key);
    const json_t *value = json_object_get(record->keys, key);
    int64_t uncounted = 0;
    if (json_is_object(value)) {
        take_number(&uncounted, json_object_get(value, "uncounted_calls"));
        value = json_object_get(value, "region_value");
    }
    long double sum;
    if (uncounted < 0 || uncounted >= record->calls || !take_amount(series, &sum, value))
        return true;
    const int64_t calls = record->calls - uncounted;
    const long double mean = has_text(definition, "type", "instant") ? sum : sum / calls;
    long double range[2] = {mean, mean};
    const struct labels labels = rank_file_labels(file, key);
    for (const char *const *word = labels.words; *word; word++)
        if (!add_label(series, *word))
            return false;
    if ((calls > 1 && !add_label(series, "estimated median")) ||
        (calls > 1 && !take_range(series, range, record, key) &&
         !add_label(series, "estimated min and max")) ||
        !RESERVE(series->samples, series->capacity, series->count + 1))
        return false;
    const bool is_first = series->count == 0;
    series->samples[series->count++] = (struct sample){mean, calls};
    series->has_total = (is_first || series->has_total) && has_total(definition);
    series->min = is_first ? range[0] : fminl(series->min, range[0]);
    series->max = is_first ? range[1] : fmaxl(series->max, range[1]);
    series->total += sum;
    series->calls += calls;
    return true;
}

static bool add_record(struct summary *summary, const struct rank_file *file,
                       const struct file_record *record)
{
    const uint32_t region =
        add_node(summary, ROOT_NODE, json_string_value(json_object_get(record->keys, "name")));
    if (!region)
        return false;
    summary->nodes[region].calls += record->calls;
    take_part(&summary->nodes[region].files, summary->files_begun);
    take_part(&summary->nodes[region].threads, summary->threads_begun);
    const char *key;
    const json_t *value;
    json_object_foreach((json_t *)record->keys, key, value)
    {
        if (!is_value_key(key))
            continue;
        const uint32_t node = add_node(summary, region, key);
        if (!node || !add_value(&summary->nodes[node].series, file, record, key))
            return false;
    }
    return true;
}

bool summary_add(struct summary *summary, const struct rank_file *file)
{
    summary->files_begun++;
    for (size_t i = 0; i < file->thread_count; i++) {
        const struct file_thread *thread = &file->threads[i];
        summary->threads_begun++;
        for (size_t id = 0; id < thread->record_count; id++)
            if (thread->records[id].calls > 0 && !add_record(summary, file, &thread->records[id]))
                return false;
    }
    return true;
}

static int compare_samples(const void *left, const void *right)
{
    const struct sample *one = left, *other = right;
    return (one->value > other->value) - (one->value < other->value);
}

/* The samples are sorted, and the position counts from 0. */
static long double value_of_call(const struct series *series, long double position)
{
    const struct sample *sample = series->samples;
    for (; sample < series->samples + series->count - 1 && position >= sample->calls; sample++)
        position -= sample->calls;
    return sample->value;
}

static json_t *number_as_json(const struct series *series, long double number)
{
    return series->is_real ? real_as_json(number) : count_as_json(number);
}

static json_t *median_as_json(struct series *series)
{
    qsort(series->samples, series->count, sizeof *series->samples, compare_samples);
    const long double middle = floorl(series->calls / 2), upper = value_of_call(series, middle);
    if (2 * middle < series->calls)
        return number_as_json(series, upper);
    return real_as_json((value_of_call(series, middle - 1) + upper) / 2);
}

static json_t *series_as_json(struct series *series, long double calls_of_region)
{
    if (series->count == 0)
        return json_string("n/a");
    if (calls_of_region == 1)
        return number_as_json(series, series->total);
    json_t *object = json_object();
    if (series->has_total)
        put(&object, "total", number_as_json(series, series->total));
    put(&object, "min", number_as_json(series, series->min));
    put(&object, "median", median_as_json(series));
    put(&object, "max", number_as_json(series, series->max));
    return object;
}

static json_t *labels_as_json(const struct series *series, long double calls_of_region)
{
    json_t *list = json_array();
    for (void *label = json_object_iter(series->labels); label;
         label = json_object_iter_next(series->labels, label))
        append(&list, json_string(json_object_iter_key(label)));
    if (series->calls < calls_of_region)
        append(&list, json_string(PARTIAL_LABEL));
    return list;
}

static json_t *region_as_json(struct summary *summary, uint32_t region)
{
    const struct name_node *names = summary->names.nodes;
    const struct summary_node *sums = &summary->nodes[region];
    json_t *object = json_object(), *labels = json_object();
    put(&object, "region_count", count_as_json(sums->calls));
    for (uint32_t node = names[region].first_child; node; node = names[node].next_sibling) {
        struct series *series = &summary->nodes[node].series;
        put(&object, names[node].name, series_as_json(series, sums->calls));
        if (series->labels || series->calls < sums->calls)
            put(&labels, names[node].name, labels_as_json(series, sums->calls));
    }
    if (sums->threads.count > 1) {
        put(&object, "Number of ranks", count_as_json(sums->files.count));
        const size_t threads_per_rank = sums->threads.count / sums->files.count;
        put(&object, "Number of threads per rank", count_as_json(threads_per_rank));
    }
    put_labels(&object, labels);
    return object;
}

json_t *summary_as_json(struct summary *summary)
{
    const struct name_node *names = summary->names.nodes;
    json_t *regions = json_object();
    for (uint32_t node = 1; node < summary->names.count; node++)
        if (names[node].parent == ROOT_NODE)
            put(&regions, names[node].name, region_as_json(summary, node));
    return regions;
}

void summary_free(struct summary *summary)
{
    for (size_t i = 0; i < summary->capacity; i++) {
        free(summary->nodes[i].series.samples);
        json_decref(summary->nodes[i].series.labels);
    }
    free(summary->nodes);
    name_tree_free(&summary->names);
}
