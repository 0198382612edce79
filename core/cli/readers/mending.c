#include "cli/readers/mending.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/model/profile.h"
#include "cli/support/basics.h"
#include "cli/ui/json_values.h"

struct upstream_layout {
    const char *beginning;
    const char *before_name, *after_name; /* the first from the start of its line */
    const char *end_of_threads;
};

static const struct upstream_layout layouts[] = {
    {"{\n  \"cpu in mhz\":\"", "          \"", "\":{\n            \"region_count\":\"", "  ]"},
    {"{\n  \"papi_version\":\"", "          \"name\":\"", "\",\n          \"parent_region_id\":\"",
     "  }"}};

/* Unlike span_skip, it minds the letter case. */
static bool skip(struct span *text, const char *prefix)
{
    const size_t length = strlen(prefix);
    if (text->length < length || memcmp(text->start, prefix, length) != 0)
        return false;
    *text = (struct span){text->start + length, text->length - length};
    return true;
}

const struct upstream_layout *upstream_layout_of(struct span text)
{
    for (size_t i = 0; i < sizeof layouts / sizeof *layouts; i++)
        if (skip(&text, layouts[i].beginning))
            return &layouts[i];
    return NULL;
}

struct mender {
    const struct upstream_layout *layout;
    struct span rest;
    FILE *output;
    bool awaits_clock; /* which comes before the events in each record */
    bool lacks_memory;
};

static void put_name(struct mender *mender, struct span name)
{
    char *text = strndup(name.start, name.length);
    json_t *string = text ? text_as_json(text) : NULL;
    char *quoted = json_dumps(string, JSON_ENCODE_ANY);
    if (quoted)
        fwrite(quoted + 1, 1, strlen(quoted) - 2, mender->output);
    mender->lacks_memory |= !quoted;
    free(quoted);
    json_decref(string);
    free(text);
}

static void mend_name(struct mender *mender)
{
    const struct upstream_layout *layout = mender->layout;
    struct span rest = mender->rest;
    if (!skip(&rest, layout->before_name))
        return;
    const size_t reach = MAX_NAME_BYTES + strlen(layout->after_name);
    const char *end = memmem(rest.start, rest.length < reach ? rest.length : reach,
                             layout->after_name, strlen(layout->after_name));
    if (!end)
        return;
    const struct span name = {rest.start, (size_t)(end - rest.start)};
    fputs(layout->before_name, mender->output);
    put_name(mender, name);
    mender->rest = (struct span){end, rest.length - name.length};
    mender->awaits_clock = true;
}

static void mend_comma(struct mender *mender)
{
    struct span rest = mender->rest;
    if (!skip(&rest, "    },"))
        return;
    struct span following = rest;
    if (!skip(&following, "\n") || !skip(&following, mender->layout->end_of_threads))
        return;
    fputs("    }", mender->output);
    mender->rest = rest;
}

static void mend_cycles(struct mender *mender)
{
    struct span rest = mender->rest;
    while (skip(&rest, " "))
        continue;
    if (!skip(&rest, "\"cycles\":"))
        return;
    fputs(mender->awaits_clock ? "\"cycles\":" : "\"perf::CYCLES\":", mender->output);
    mender->awaits_clock = false;
    mender->rest = rest;
}

char *mend_upstream_text(struct span text, const struct upstream_layout *layout, size_t *length)
{
    char *mended = NULL;
    struct mender mender = {
        .layout = layout, .rest = text, .output = open_memstream(&mended, length)};
    while (mender.output && mender.rest.start) {
        mend_name(&mender);
        mend_comma(&mender);
        mend_cycles(&mender);
        const struct span line = span_cut(&mender.rest, '\n');
        fwrite(line.start, 1, line.length + (mender.rest.start != NULL), mender.output);
    }
    mender.lacks_memory |= !mender.output || ferror(mender.output);
    if (mender.output && fclose(mender.output) == 0 && mended && !mender.lacks_memory)
        return mended;
    free(mended);
    (void)REFUSE_NO_MEMORY();
    return NULL;
}
