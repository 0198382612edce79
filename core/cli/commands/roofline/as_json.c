#include <limits.h>
#include <math.h>
#include <unistd.h>

#include "cli/commands/roofline/output.h"
#include "cli/commands/roofline/verdict.h"
#include "cli/launch/run_description.h"
#include "cli/profiling/views/costs.h"
#include "cli/ui/cache_shapes.h"
#include "cli/ui/json_values.h"
#include "cli/views/report.h"

enum { FORMAT_VERSION = 1 };

static json_t *describe_time(time_t time)
{
    struct tm parts;
    char text[sizeof "-2147483648-01-01T00:00:00Z"];
    return time && gmtime_r(&time, &parts) && strftime(text, sizeof text, "%FT%TZ", &parts)
               ? json_string(text)
               : json_null();
}

static json_t *describe_peak(enum flop_precision precision, uint32_t bits, double per_second)
{
    enum flop_width width = FLOPS_SCALAR;
    while (width + 1 < FLOP_WIDTHS && bits_of_width(width) < bits)
        width++;
    return json_pack("{ss ss so}", "precision", precision_names[precision], "width",
                     width_names[width], "per_second", real_as_json(per_second));
}

static json_t *describe_ceilings(const struct ceilings *ceilings)
{
    json_t *flops = json_array(), *bandwidths = json_array();
    for (size_t i = 0; i < ceilings->flop_count; i++)
        append(&flops,
               describe_peak(FLOPS_DOUBLE, ceilings->flops[i].bits, ceilings->flops[i].in_double));
    for (size_t i = 0; i < ceilings->flop_count; i++)
        append(&flops,
               describe_peak(FLOPS_SINGLE, ceilings->flops[i].bits, ceilings->flops[i].in_single));
    for (size_t i = 0; i < ceilings->level_count; i++)
        append(&bandwidths,
               json_pack("{ss so}", "level", ceilings->levels[i].name, "bytes_per_second",
                         real_as_json(ceilings->levels[i].bytes_per_second)));
    return json_pack("{si so sb so so}", "threads", (int)ceilings->threads, "measured",
                     describe_time(ceilings->measured), "disturbed", ceilings->was_disturbed,
                     "flops", flops, "bandwidths", bandwidths);
}

static json_t *describe_widths(const struct work *work)
{
    if (!work->knows_widths)
        return json_null();
    json_t *precisions = json_object();
    for (enum flop_precision precision = 0; precision < FLOP_PRECISIONS; precision++) {
        json_t *widths = json_object();
        for (enum flop_width width = 0; width < FLOP_WIDTHS; width++)
            if (work->flops[precision][width] > 0)
                put(&widths, width_names[width], count_as_json(work->flops[precision][width]));
        if (widths && json_object_size(widths) == 0)
            json_decref(widths);
        else
            put(&precisions, precision_names[precision], widths);
    }
    return precisions;
}

static json_t *describe_traffic(const struct kernel *kernel)
{
    json_t *levels = json_array();
    for (size_t level = 0; level < kernel->ceilings->level_count; level++) {
        const struct traffic *traffic = &kernel->bounds.traffic[level];
        const double intensity =
            traffic->bytes > 0 ? bounds_intensity(&kernel->bounds, level) : NAN;
        append(&levels, json_pack("{ss so so so so}", "level", kernel->ceilings->levels[level].name,
                                  "bytes", count_as_json(traffic->bytes), "bytes_per_second",
                                  real_as_json(traffic->bytes / kernel->seconds), "intensity",
                                  real_as_json(intensity), "share_of_ceiling",
                                  real_as_json(traffic->seconds / kernel->seconds)));
    }
    return levels;
}

static json_t *describe_cost(const struct kernel *kernel)
{
    return json_pack("{so so so so so so so so}", "name", text_as_json(kernel->name), "path",
                     text_as_json(kernel->path), "file", text_as_json(kernel->file), "line",
                     kernel->line ? json_integer(kernel->line) : json_null(), "calls",
                     count_as_json(kernel->path ? kernel->calls : NAN), "samples",
                     count_as_json(kernel->path ? NAN : kernel->samples), "seconds",
                     real_as_json(kernel->seconds), "share", real_as_json(kernel->share));
}

static void put_judgement(json_t **entry, const struct kernel *kernel)
{
    const struct bounds *bounds = &kernel->bounds;
    put(entry, "bound", json_string(bounds_name(bounds, kernel->ceilings)));
    put(entry, "verdict", json_string(verdict_on(kernel).text));
    put(entry, "threads", json_integer(kernel->threads));
    put(entry, "precision",
        json_string(precision_names[bounds->is_single ? FLOPS_SINGLE : FLOPS_DOUBLE]));
    put(entry, "flops", count_as_json(bounds->flops));
    put(entry, "flops_by_width", describe_widths(&kernel->work));
    put(entry, "flops_per_second", real_as_json(bounds->flops / kernel->seconds));
    put(entry, "intensity", real_as_json(bounds_intensity(bounds, bounds->level)));
    put(entry, "peak_flops_per_second", real_as_json(bounds->flops / bounds->compute_seconds));
    put(entry, "attainable_flops_per_second",
        real_as_json(bounds->flops > 0 ? bounds->flops / bounds->seconds : 0));
    put(entry, "share_of_bound", real_as_json(bounds->seconds / kernel->seconds));
    put(entry, "traffic", describe_traffic(kernel));
}

static void put_kernels(json_t **document, const struct roofline *roofline)
{
    json_t *judged = json_array(), *unjudged = json_array();
    for (size_t i = 0; i < roofline->kernel_count; i++) {
        const struct kernel *kernel = &roofline->kernels[i];
        json_t *entry = describe_cost(kernel);
        if (kernel->unjudged_because)
            put(&entry, "cause", json_string(kernel->unjudged_because));
        else
            put_judgement(&entry, kernel);
        append(kernel->unjudged_because ? &unjudged : &judged, entry);
    }
    put(document, "kernels", judged);
    put(document, "unjudged", unjudged);
}

static json_t *describe_caches(const struct roofline *roofline)
{
    json_t *caches = roofline->is_simulated ? json_array() : json_null();
    for (enum modelled_cache i = 0; roofline->is_simulated && i < MODELLED_CACHES; i++) {
        char shape[CACHE_TEXT_SIZE];
        cache_shapes_spell(roofline->caches, i, shape);
        append(&caches, json_string(shape));
    }
    return caches;
}

json_t *roofline_as_json(const struct roofline *roofline)
{
    char host[HOST_NAME_MAX + 1] = "";
    gethostname(host, sizeof host - 1);
    json_t *warnings = json_array(), *ceilings = json_array();
    for (size_t i = 0; i < roofline->warnings.count; i++)
        append(&warnings, text_as_json(roofline->warnings.list[i]));
    for (size_t i = 0; i < roofline->ceiling_count; i++)
        append(&ceilings, describe_ceilings(&roofline->ceilings[i]));

    json_t *document = json_pack("{si ss}", "format", FORMAT_VERSION, "kind", "roofline");
    run_put_keys(&document, roofline->command, &(struct launch){0}, roofline->second_status);
    put(&document, "host", optional_text_as_json(host));
    put(&document, "started", describe_time(roofline->started));
    put(&document, "seconds", real_as_json(roofline->seconds));
    put(&document, "simulated", json_boolean(roofline->is_simulated));
    put(&document, "labels",
        json_pack("{ss ss ss}", "time", count_label_name(roofline->time_label), "flops",
                  count_label_name(roofline->flop_label), "bytes",
                  count_label_name(roofline->byte_label)));
    put(&document, "caches", describe_caches(roofline));
    put(&document, "kernels_are", json_string(roofline->has_regions ? "regions" : "functions"));
    put(&document, "warnings", warnings);
    put(&document, "ceilings", ceilings);
    put_kernels(&document, roofline);
    return document;
}

bool roofline_write_json(FILE *stream, const struct roofline *roofline)
{
    return print_json(stream, roofline_as_json(roofline), JSON_INDENT(2) | REPORT_PRECISION);
}
