#include "cli/page/page.h"

#include <string.h>

#include "cli/model/figures.h"
#include "cli/page/heat.h"
#include "cli/ui/json_values.h"
#include "cli/views/findings.h"

/* CMakeLists.txt puts it together from the files in assets/. */
static const char page[] =
#include "generated/page.inc"
    ;
static const char data_mark[] = "@DATA@";

static bool append_remark(void *list, const char *word, const char *text)
{
    append(list, json_pack("[so]", word, text_as_json(text)));
    return true;
}

/* Returns the list, or NULL if it is not complete. */
static json_t *completed(json_t *list, bool is_complete)
{
    if (is_complete)
        return list;
    json_decref(list);
    return NULL;
}

static json_t *problems_as_json(const struct job *job)
{
    json_t *list = json_array();
    const struct remark_sink sink = {append_remark, &list};
    const bool is_complete = remark_on_problems(sink, job) && remark_if_no_regions(sink, job);
    return completed(list, is_complete);
}

static json_t *guide_as_json(const struct job *job, size_t quantity)
{
    const struct whole whole = job_whole(job, quantity);
    json_t *findings = json_array(), *footnotes = json_array();
    const bool is_complete =
        remark_on_findings((struct remark_sink){append_remark, &findings}, job, &whole) &&
        remark_on_figures((struct remark_sink){append_remark, &footnotes}, job, &whole);
    return json_pack("{so so so}", "total", real_as_json(whole.total), "findings", findings,
                     "footnotes", completed(footnotes, is_complete));
}

static json_t *guides_as_json(const struct job *job)
{
    json_t *guides = json_array();
    for (size_t i = 0; guides && i < job->quantity_count; i++)
        append(&guides, guide_as_json(job, i));
    return guides;
}

static bool write_view(FILE *stream, const struct job *job, const char *event)
{
    const size_t lead = job_leading_quantity(job, event);
    json_t *view = json_pack("{ss sb sb so so}", "lead", job->quantities[lead].name, "by_rank",
                             job_is_by_rank(job), "threaded", job_is_threaded(job), "guides",
                             guides_as_json(job), "problems", problems_as_json(job));
    fputc('{', stream);
    if (!dump_json(stream, view, JSON_COMPACT | JSON_EMBED | REPORT_PRECISION))
        return false;
    fputs(",\"heat\":", stream);
    const bool is_written = heat_write(stream, job);
    fputc('}', stream);
    return is_written;
}

static bool write_report(FILE *stream, const struct report *report)
{
    fputs(",\"report\":", stream);
    bool is_written = write_json(stream, report);
    fputs(",\"views\":[", stream);
    for (size_t i = 0; is_written && i < report->collection->job_count; i++) {
        fputs(i ? "," : "", stream);
        is_written = write_view(stream, &report->collection->jobs[i], report->event);
    }
    fputc(']', stream);
    return is_written;
}

static bool write_document(FILE *stream, json_t *document)
{
    return dump_json(stream, document ? json_incref(document) : json_null(),
                     JSON_COMPACT | JSON_ENCODE_ANY | REPORT_PRECISION);
}

bool page_write(FILE *stream, const struct page_contents *contents)
{
    const char *mark = strstr(page, data_mark);
    fwrite(page, 1, (size_t)(mark - page), stream);
    fputs("{\"profile\":", stream);
    if (!write_document(stream, contents->profile))
        return false;
    fputs(",\"roofline\":", stream);
    if (!write_document(stream, contents->roofline) ||
        (contents->report && !write_report(stream, contents->report)))
        return false;
    fprintf(stream, "}%s", mark + strlen(data_mark));
    return true;
}
