/* The report as tidy CSV: a row for each region and event or metric, and one for each note. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli/commands/report/formats.h"
#include "cli/model/figures.h"
#include "cli/model/job_metrics.h"
#include "cli/support/basics.h"
#include "cli/ui/display.h"

#define BALANCE_HEADINGS(scope) scope "_min," scope "_mean," scope "_max," scope "_imbalance,"

static const char headings[] =
    "job,kind,path,region,depth,calls,process_count,ranks,thread_count,threads,name,label,unit,"
    "coverage,inclusive,exclusive,partial," BALANCE_HEADINGS("process")
        BALANCE_HEADINGS("thread") "note,share,outside_regions,all_threads," BALANCE_HEADINGS(
            "outside_mpi") "call_min,call_mean,call_max,"
                           "call_change\n";

/* What is NULL or NAN stays empty. */
struct csv_row {
    const char *job, *kind, *path, *region;
    long double depth, calls;
    const struct extent *extent;
    bool has_threads;
    const char *name, *label, *unit;
    long double coverage, value, share, outside;
    const struct figures *figures; /* and with them the next two */
    struct balance outside_mpi;
    struct call_figures per_call;
    const char *note;
};

struct writer {
    FILE *stream;
    bool is_out_of_memory;
};

static struct csv_row new_row(const char *job, const char *kind)
{
    return (struct csv_row){.job = job,
                            .kind = kind,
                            .depth = NAN,
                            .calls = NAN,
                            .coverage = NAN,
                            .value = NAN,
                            .share = NAN,
                            .outside = NAN};
}

static void put_text(struct writer *writer, const char *text, char end)
{
    char *escaped = text ? display_escaped(text) : NULL;
    writer->is_out_of_memory |= text && !escaped;
    if (escaped) {
        /* A spreadsheet would run these as a formula. Tabs and returns are escaped by now. */
        const char first = escaped[strspn(escaped, " ")];
        fputs(first && strchr("=+-@", first) ? "\"'" : "\"", writer->stream);
        for (const char *letter = escaped; *letter; letter++) {
            if (*letter == '"')
                fputc('"', writer->stream);
            fputc(*letter, writer->stream);
        }
        fputc('"', writer->stream);
    }
    fputc(end, writer->stream);
    free(escaped);
}

static void put_digits(struct writer *writer, long double number)
{
    if (!isnan(number))
        fprintf(writer->stream, number == rintl(number) ? "%.0Lf" : "%.15Lg", number);
}

static void put_number(struct writer *writer, long double number)
{
    put_digits(writer, number);
    fputc(',', writer->stream);
}

static void put_members(struct writer *writer, uint32_t count, const struct id_set *set)
{
    put_number(writer, set ? (long double)count : NAN);
    if (set && set->count > 0) {
        fputc('"', writer->stream);
        id_set_print(writer->stream, set);
        fputc('"', writer->stream);
    }
    fputc(',', writer->stream);
}

static void put_balance(struct writer *writer, const struct balance *balance)
{
    put_number(writer, balance ? balance->min : NAN);
    put_number(writer, balance ? balance->mean : NAN);
    put_number(writer, balance ? balance->max : NAN);
    put_number(writer, balance ? balance->imbalance : NAN);
}

static void put_row(struct writer *writer, const struct csv_row *row)
{
    const struct extent *extent = row->extent;
    const struct figures *figures = row->figures;
    put_text(writer, row->job, ',');
    put_text(writer, row->kind, ',');
    put_text(writer, row->path, ',');
    put_text(writer, row->region, ',');
    put_number(writer, row->depth);
    put_number(writer, row->calls);
    put_members(writer, extent ? extent->process_count : 0, extent ? &extent->ranks : NULL);
    put_members(writer, extent ? extent->thread_count : 0,
                extent && row->has_threads ? &extent->threads : NULL);
    put_text(writer, row->name, ',');
    put_text(writer, row->label, ',');
    put_text(writer, row->unit, ',');
    put_number(writer, row->coverage);
    put_number(writer, figures ? figures->inclusive : row->value);
    put_number(writer, figures ? figures->exclusive : NAN);
    fputs(!figures ? "," : figures->is_partial ? "true," : "false,", writer->stream);
    put_balance(writer, figures ? &figures->over_processes : NULL);
    put_balance(writer, figures ? &figures->over_threads : NULL);
    put_text(writer, row->note, ',');
    put_number(writer, row->share);
    put_number(writer, row->outside);
    fputs(!figures ? "," : figures->covers_all_threads ? "true," : "false,", writer->stream);
    put_balance(writer, figures ? &row->outside_mpi : NULL);
    put_number(writer, figures ? row->per_call.least : NAN);
    put_number(writer, figures ? row->per_call.mean : NAN);
    put_number(writer, figures ? row->per_call.greatest : NAN);
    put_digits(writer, row->per_call.trend ? trend_change(row->per_call.trend) : NAN);
    fputc('\n', writer->stream);
}

static void name_quantity(struct csv_row *row, const struct quantity *quantity)
{
    row->name = quantity->name;
    row->label = quantity_label(quantity);
    row->unit = *quantity->descriptor.unit ? quantity->descriptor.unit : NULL;
    row->coverage = quantity->coverage;
}

static void put_event(struct writer *writer, struct csv_row row, const struct job *job,
                      uint32_t node, const struct whole *whole)
{
    const size_t index = whole->quantity;
    const struct quantity *quantity = &job->quantities[index];
    const struct figures figures = figures_of(job, node, index);
    row.kind = quantity->is_instant ? "instant" : "event";
    name_quantity(&row, quantity);
    row.note = quantity_scope_remark(quantity);
    char note[sizeof "of the whole process, a lower bound"];
    if (figures.is_lower_bound) {
        snprintf(note, sizeof note, "%s, a lower bound", row.note);
        row.note = note;
    }
    row.figures = &figures;
    row.share = share_of(job, node, whole);
    row.outside_mpi = mpi_figures_of(job, node, index).outside;
    row.per_call = call_figures_of(job, node, index);
    put_row(writer, &row);
}

static void put_metric(struct writer *writer, struct csv_row row, const struct job *job,
                       uint32_t node, const struct job_metric *metric)
{
    const struct metric_value value = job_metric_of(job, metric, node);
    char note[METRIC_TEXT_SIZE];
    row.kind = "metric";
    row.name = metric->use.metric->name;
    row.label = job_metric_is_available(metric) ? job_metric_label(job, metric) : NULL;
    row.unit = metric->use.metric->unit;
    row.value = value.value;
    if (value.state != METRIC_KNOWN)
        row.note = metric_explain(value, note);
    else if (*metric_explain_inputs(metric->use.modifiers, value, note))
        row.note = note;
    put_row(writer, &row);
}

static void put_region(struct writer *writer, const struct job *job,
                       const struct job_metrics *metrics, const struct whole *wholes, uint32_t node)
{
    char *path = name_tree_path(&job->tree, node);
    writer->is_out_of_memory |= !path;
    struct csv_row row = new_row(job->id, NULL);
    row.path = path;
    row.region = job->tree.nodes[node].name;
    row.depth = job->tree.nodes[node].depth;
    row.calls = job->regions[node].calls;
    row.extent = &job->regions[node].extent;
    row.has_threads = true;
    for (size_t i = 0; i < job->quantity_count; i++)
        put_event(writer, row, job, node, &wholes[i]);
    for (size_t i = 0; i < metrics->count; i++)
        put_metric(writer, row, job, node, &metrics->list[i]);
    free(path);
}

static void put_note(struct writer *writer, const struct job *job, const struct note *note)
{
    struct csv_row row = new_row(job->id, note_kind_name(note->kind));
    if (note->kind == NOTE_DROPPED)
        row.name = note->subject;
    if (note->kind == NOTE_MISUSE) {
        row.region = note->subject;
        row.calls = note->times;
    }
    row.extent = &note->extent;
    row.has_threads = note_kind_has_thread(note->kind);
    row.note = note->text;
    put_row(writer, &row);
}

static void put_missing_ranks(struct writer *writer, const struct job *job)
{
    struct extent extent = {.process_count = (uint32_t)job_missing_count(job)};
    writer->is_out_of_memory |= !job_missing_ranks(job, &extent.ranks);
    struct csv_row row = new_row(job->id, "missing");
    row.extent = &extent;
    row.note = "these ranks left no file";
    if (extent.process_count > 0)
        put_row(writer, &row);
    id_set_free(&extent.ranks);
}

static void put_outside(struct writer *writer, const struct job *job, const struct whole *whole)
{
    const struct quantity *quantity = &job->quantities[whole->quantity];
    struct csv_row row = new_row(job->id, "outside");
    name_quantity(&row, quantity);
    /* Under "inclusive", scripts that pick rows by their event would take it for a region's. */
    row.outside = quantity->descriptor.is_real ? whole->outside : rintl(whole->outside);
    row.share = share_of(job, ROOT_NODE, whole);
    row.note = quantity->whole_run.is_since_first_region ? "since the first region" : NULL;
    put_row(writer, &row);
}

static void put_gaps(struct writer *writer, const struct job *job)
{
    struct csv_row uncovered = new_row(job->id, "uncovered");
    uncovered.unit = "ns";
    uncovered.value = job->cpu_time.uncovered;
    uncovered.share = job->cpu_time.uncovered / job->cpu_time.all;
    uncovered.note = job->cpu_time.uncovered_because;
    if (job_misses_cpu_time(job))
        put_row(writer, &uncovered);
    struct csv_row budget = new_row(job->id, "record_budget_spent");
    budget.note = "the files hold later calls in batches";
    if (job->has_spent_budget)
        put_row(writer, &budget);
}

static void put_job(struct writer *writer, const struct report *report, const struct job *job)
{
    struct job_metrics metrics = {0};
    if (!job_metrics_choose(&metrics, job, report->groups, report->are_groups_named))
        writer->is_out_of_memory = true;
    struct whole wholes[MAX_QUANTITIES];
    job_wholes(job, wholes);
    for (uint32_t node = ROOT_NODE; (node = name_tree_next(&job->tree, node));)
        put_region(writer, job, &metrics, wholes, node);
    for (size_t i = 0; i < job->quantity_count; i++)
        if (wholes[i].is_of_run)
            put_outside(writer, job, &wholes[i]);
    for (size_t i = 0; i < job->note_count; i++)
        put_note(writer, job, &job->notes[i]);
    put_missing_ranks(writer, job);
    put_gaps(writer, job);
    free(metrics.list);
}

bool write_csv(FILE *stream, const struct report *report)
{
    const struct collection *collection = report->collection;
    struct writer writer = {.stream = stream};
    fputs(headings, stream);
    for (size_t i = 0; i < collection->job_count; i++)
        put_job(&writer, report, &collection->jobs[i]);
    for (size_t i = 0; i < collection->bad_file_count; i++) {
        struct csv_row row = new_row(NULL, "bad_file");
        row.name = collection->bad_files[i].path;
        row.note = collection->bad_files[i].problem;
        put_row(&writer, &row);
    }
    return !writer.is_out_of_memory || REFUSE_NO_MEMORY();
}
