/* The report as JSON. Each builder returns NULL if memory runs out, which fails those above it. */
#include <math.h>
#include <stdlib.h>

#include "cli/model/figures.h"
#include "cli/model/job_metrics.h"
#include "cli/ui/json_values.h"
#include "cli/views/descriptor_json.h"
#include "cli/views/report.h"

enum { REPORT_FORMAT = 1 };

/* A job, and what is worked out once for all its regions. */
struct job_view {
    const struct job *job;
    struct job_metrics metrics;
    struct whole wholes[MAX_QUANTITIES];
};

static json_t *id_set_as_json(const struct id_set *set)
{
    json_t *list = json_array();
    for (size_t i = 0; list && i < set->count; i++)
        append(&list, json_pack("[II]", (json_int_t)set->ranges[i].first,
                                (json_int_t)set->ranges[i].last));
    return list;
}

json_t *process_as_json(const struct process *process)
{
    return json_pack(
        "{so ss? so}", "rank", process->rank < 0 ? json_null() : json_integer(process->rank),
        "host", process->host, "pid", process->host ? json_integer(process->pid) : json_null());
}

static json_t *place_as_json(const struct job *job, struct place place, bool has_thread)
{
    json_t *object = process_as_json(&job->processes[place.process]);
    if (!has_thread)
        return object;
    put(&object, "thread", json_integer(place.thread));
    put(&object, "thread_name",
        text_as_json(place.thread_name ? job->thread_names.nodes[place.thread_name].name : NULL));
    return object;
}

static json_t *amount_as_json(const struct quantity *quantity, long double amount)
{
    return quantity->descriptor.is_real ? real_as_json(amount) : count_as_json(amount);
}

static json_t *balance_as_json(const struct job *job, const struct quantity *quantity,
                               const struct balance *balance, bool of_threads)
{
    if (balance->count == 0)
        return json_null();
    return json_pack("{sI so so so so so}", "count", (json_int_t)balance->count, "min",
                     amount_as_json(quantity, balance->min), "mean", real_as_json(balance->mean),
                     "max", amount_as_json(quantity, balance->max), "imbalance",
                     real_as_json(balance->imbalance), "max_in",
                     place_as_json(job, balance->highest, of_threads));
}

static json_t *trend_as_json(const struct trend *trend)
{
    json_t *means = trend ? json_array() : json_null();
    for (size_t slice = 0; trend && slice < trend->slice_count; slice++)
        append(&means, real_as_json(trend_mean(trend, slice)));
    return means;
}

static json_t *calls_as_json(const struct quantity *quantity, struct call_figures calls)
{
    if (isnan(calls.mean))
        return json_null();
    return json_pack("{so so so so so}", "min", amount_as_json(quantity, calls.least), "mean",
                     real_as_json(calls.mean), "max", amount_as_json(quantity, calls.greatest),
                     "trend", trend_as_json(calls.trend), "change",
                     real_as_json(calls.trend ? trend_change(calls.trend) : NAN));
}

static json_t *value_as_json(const struct job *job, uint32_t node, const struct whole *whole)
{
    const struct quantity *quantity = &job->quantities[whole->quantity];
    const struct figures figures = figures_of(job, node, whole->quantity);
    const struct mpi_figures mpi = mpi_figures_of(job, node, whole->quantity);
    json_t *value = json_object();
    put(&value, "inclusive", amount_as_json(quantity, figures.inclusive));
    put(&value, "exclusive", amount_as_json(quantity, figures.exclusive));
    put(&value, "share", real_as_json(share_of(job, node, whole)));
    put(&value, "partial", json_boolean(figures.is_partial));
    put(&value, "lower_bound", json_boolean(figures.is_lower_bound));
    put(&value, "all_threads", json_boolean(figures.covers_all_threads));
    put(&value, "per_thread", balance_as_json(job, quantity, &figures.over_threads, true));
    put(&value, "per_process", balance_as_json(job, quantity, &figures.over_processes, false));
    put(&value, "outside_mpi", balance_as_json(job, quantity, &mpi.outside, false));
    put(&value, "in_mpi", balance_as_json(job, quantity, &mpi.inside, false));
    put(&value, "per_call", calls_as_json(quantity, call_figures_of(job, node, whole->quantity)));
    return value;
}

static json_t *values_as_json(const struct job_view *view, uint32_t node)
{
    json_t *values = json_object();
    for (size_t i = 0; values && i < view->job->quantity_count; i++)
        put(&values, view->job->quantities[i].name,
            value_as_json(view->job, node, &view->wholes[i]));
    return values;
}

static void put_extent(json_t **object, const struct extent *extent, bool has_threads)
{
    put(object, "process_count", json_integer(extent->process_count));
    put(object, "ranks", id_set_as_json(&extent->ranks));
    if (!has_threads)
        return;
    put(object, "thread_count", json_integer(extent->thread_count));
    put(object, "threads", id_set_as_json(&extent->threads));
}

static json_t *region_as_json(const struct job_view *view, uint32_t node)
{
    const struct job *job = view->job;
    const struct job_metrics *metrics = &view->metrics;
    char *path = name_tree_path(&job->tree, node);
    json_t *region = json_pack("{ss ss sI so}", "name", job->tree.nodes[node].name, "path", path,
                               "depth", (json_int_t)job->tree.nodes[node].depth, "calls",
                               count_as_json(job->regions[node].calls));
    free(path);
    put_extent(&region, &job->regions[node].extent, true);
    put(&region, "values", values_as_json(view, node));

    json_t *values = json_object();
    for (size_t i = 0; i < metrics->count; i++)
        put(&values, metrics->list[i].use.metric->name,
            real_as_json(job_metric_of(job, &metrics->list[i], node).value));
    put(&region, "metrics", values);
    return region;
}

static json_t *regions_as_json(const struct job_view *view)
{
    json_t *list = json_array();
    for (uint32_t node = ROOT_NODE; list && (node = name_tree_next(&view->job->tree, node));)
        append(&list, region_as_json(view, node));
    return list;
}

static json_t *quantities_as_json(const struct job *job)
{
    json_t *list = json_array();
    for (const struct quantity *quantity = job->quantities;
         quantity < job->quantities + job->quantity_count; quantity++) {
        json_t *event = json_pack(
            "{ss ss ss so sf}", "name", quantity->name, "label", quantity_label(quantity), "type",
            quantity->is_instant ? "instant" : "delta", "unit",
            optional_text_as_json(quantity->descriptor.unit), "coverage", quantity->coverage);
        put_descriptor(&event, &quantity->descriptor, quantity->label);
        append(&list, event);
    }
    return list;
}

static json_t *metrics_as_json(const struct job *job, const struct job_metrics *metrics)
{
    json_t *list = json_array();
    for (size_t i = 0; i < metrics->count; i++) {
        const struct job_metric *chosen = &metrics->list[i];
        const struct metric *metric = chosen->use.metric;
        const bool is_available = job_metric_is_available(chosen);
        char cause[METRIC_TEXT_SIZE];
        append(&list,
               json_pack("{ss ss? ss ss? ss? so so so}", "name", metric->name, "unit", metric->unit,
                         "formula", metric->text, "note", metric->note, "label",
                         is_available ? job_metric_label(job, chosen) : NULL, "unavailable",
                         text_as_json(is_available ? NULL : metric_explain(chosen->at_best, cause)),
                         "modifiers", optional_text_as_json(chosen->use.modifiers), "left_out",
                         text_as_json(chosen->at_best.left_out)));
    }
    return list;
}

static json_t *note_as_json(const struct note *note)
{
    switch (note->kind) {
    case NOTE_DROPPED:
        return json_pack("{ss ss}", "event", note->subject, "cause", note->text);
    case NOTE_MISUSE:
        return json_pack("{ss ss so}", "region", note->subject, "problem", note->text, "times",
                         count_as_json(note->times));
    default:
        return json_pack("{ss}", "cause", note->text);
    }
}

static json_t *notes_as_json(const struct job *job, enum note_kind kind)
{
    json_t *list = json_array();
    for (size_t i = 0; i < job->note_count; i++) {
        if (job->notes[i].kind != kind)
            continue;
        json_t *note = note_as_json(&job->notes[i]);
        put_extent(&note, &job->notes[i].extent, note_kind_has_thread(kind));
        append(&list, note);
    }
    return list;
}

static json_t *missing_ranks_as_json(const struct job *job)
{
    struct id_set missing = {0};
    json_t *list = job_missing_ranks(job, &missing) ? id_set_as_json(&missing) : NULL;
    id_set_free(&missing);
    return list;
}

static json_t *whole_run_as_json(const struct job_view *view)
{
    json_t *values = json_object();
    for (size_t i = 0; values && i < view->job->quantity_count; i++) {
        const struct quantity *quantity = &view->job->quantities[i];
        const struct whole *whole = &view->wholes[i];
        put(&values, quantity->name,
            !whole->is_of_run
                ? json_null()
                : json_pack("{so so so sb}", "total", amount_as_json(quantity, whole->total),
                            "outside_regions", amount_as_json(quantity, whole->outside),
                            "outside_share", real_as_json(share_of(view->job, ROOT_NODE, whole)),
                            "since_first_region", quantity->whole_run.is_since_first_region));
    }
    return values;
}

static json_t *cpu_time_as_json(const struct cpu_time *time)
{
    if (time->all == 0)
        return json_null();
    return json_pack("{so so so so}", "total", count_as_json(time->all), "before_first_region",
                     count_as_json(time->before_regions), "uncovered",
                     count_as_json(time->uncovered), "uncovered_because",
                     text_as_json(time->uncovered_because));
}

/* All of a job but its regions. It completes the view, whose list of metrics the caller frees. */
static json_t *heading_as_json(const struct report *report, struct job_view *view)
{
    const struct job *job = view->job;
    struct job_metrics *metrics = &view->metrics;
    job_wholes(job, view->wholes);
    json_t *hosts = json_array();
    for (size_t host = 1; host < job->hosts.count; host++)
        append(&hosts, json_string(job->hosts.nodes[host].name));
    json_t *object = json_pack(
        "{so ss? ss? so sI so sI sI so}", "id", text_as_json(job->id), "command", job->command,
        "started", job->started, "hosts", hosts, "process_count", (json_int_t)job->process_count,
        "ranks", id_set_as_json(&job->ranks), "thread_count", (json_int_t)job->thread_count,
        "threads_seen", (json_int_t)job->threads_seen, "events", quantities_as_json(job));
    put(&object, "size", job->stated_size ? json_integer(job->stated_size) : json_null());
    put(&object, "missing_ranks", missing_ranks_as_json(job));
    put(&object, "flat", json_boolean(job->is_flat));
    put(&object, "marks_mpi", json_boolean(job->marks_mpi));
    put(&object, "record_budget_spent", json_boolean(job->has_spent_budget));
    put(&object, "whole_run", whole_run_as_json(view));
    put(&object, "cpu_time_nsec", cpu_time_as_json(&job->cpu_time));
    for (enum note_kind kind = 0; kind < NOTE_KINDS; kind++)
        put(&object, note_kind_name(kind), notes_as_json(job, kind));

    const bool has_metrics =
        job_metrics_choose(metrics, job, report->groups, report->are_groups_named);
    put(&object, "metrics", has_metrics ? metrics_as_json(job, metrics) : NULL);
    return object;
}

static json_t *job_as_json(const struct report *report, const struct job *job)
{
    struct job_view view = {.job = job};
    json_t *object = heading_as_json(report, &view);
    put(&object, "regions", regions_as_json(&view));
    free(view.metrics.list);
    return object;
}

static json_t *bad_files_as_json(const struct collection *collection)
{
    json_t *list = json_array();
    for (size_t i = 0; i < collection->bad_file_count; i++)
        append(&list, json_pack("{so so}", "path", text_as_json(collection->bad_files[i].path),
                                "problem", text_as_json(collection->bad_files[i].problem)));
    return list;
}

json_t *report_as_json(const struct report *report)
{
    const struct collection *collection = report->collection;
    json_t *jobs = json_array();
    for (size_t i = 0; jobs && i < collection->job_count; i++)
        append(&jobs, job_as_json(report, &collection->jobs[i]));
    return json_pack("{si so so}", "format", REPORT_FORMAT, "jobs", jobs, "bad_files",
                     bad_files_as_json(collection));
}

static bool write_value(FILE *stream, json_t *value, size_t flags)
{
    return dump_json(stream, value, JSON_COMPACT | REPORT_PRECISION | flags);
}

/* One region at a time: as jansson's values, each takes over ten times the room of its text. */
static bool write_job(FILE *stream, const struct report *report, const struct job *job)
{
    struct job_view view = {.job = job};
    fputc('{', stream);
    bool is_written = write_value(stream, heading_as_json(report, &view), JSON_EMBED);
    fputs(",\"regions\":[", stream);
    const char *separator = "\n";
    for (uint32_t node = ROOT_NODE; is_written && (node = name_tree_next(&job->tree, node));) {
        fputs(separator, stream);
        separator = ",\n";
        is_written = write_value(stream, region_as_json(&view, node), 0);
    }
    fputs("]}", stream);
    free(view.metrics.list);
    return is_written;
}

bool write_json(FILE *stream, const struct report *report)
{
    const struct collection *collection = report->collection;
    fprintf(stream, "{\"format\":%d,\"jobs\":[\n", REPORT_FORMAT);
    for (size_t i = 0; i < collection->job_count; i++) {
        fputs(i ? ",\n" : "", stream);
        if (!write_job(stream, report, &collection->jobs[i]))
            return false;
    }
    fputs("],\n\"bad_files\":", stream);
    if (!write_value(stream, bad_files_as_json(collection), 0))
        return false;
    fputs("}\n", stream);
    return true;
}
