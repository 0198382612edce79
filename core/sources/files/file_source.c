#include "sources/files/file_source.h"

#include <stdio.h>

#include "system/error.h"
#include "system/text.h"

void file_source_introduce(const struct source *self, PAPI_component_info_t *info)
{
    const struct file_source *source = (const struct file_source *)self;
    text_copy(info->description, sizeof info->description, source->description);
    info->num_cntrs = (int)source->event_count;
    info->default_granularity = info->available_granularities = PAPI_GRN_PROC;
    info->attach = 1;
}

int file_source_find(const struct source *self, const char *name, struct source_event *event)
{
    const struct file_source *source = (const struct file_source *)self;
    const struct file_event *row = source->events;
    const struct file_event *end = row + source->event_count;
    while (row < end && text_compare(name, row->name) != 0)
        row++;
    if (row == end)
        return SOURCE_UNKNOWN_NAME;

    struct file_event *encoding = malloc(sizeof *encoding);
    char *canonical_name;
    if (!encoding || asprintf(&canonical_name, "%s:::%s", self->name, row->name) < 0) {
        free(encoding);
        return FAIL_NO_MEMORY();
    }
    *encoding = *row;
    *event = (struct source_event){.encoding = encoding,
                                   .canonical_name = canonical_name,
                                   .part_count = 1,
                                   .part_size = sizeof *encoding,
                                   .is_level = row->is_level,
                                   .is_estimate = row->is_estimate,
                                   .kind = PAPILLON_KIND_SOFTWARE,
                                   .scope = PAPILLON_SCOPE_PROCESS,
                                   .description = row->description};
    text_copy(event->units, sizeof event->units, row->units);
    return PAPI_OK;
}

int file_source_list(const struct source *self, event_visitor *visit, void *context)
{
    const struct file_source *source = (const struct file_source *)self;
    for (size_t i = 0; i < source->event_count; i++) {
        char name[PAPI_MAX_STR_LEN];
        snprintf(name, sizeof name, "%s:::%s", self->name, source->events[i].name);
        TRY(visit(
            &(struct listed_event){.name = name, .description = source->events[i].description},
            context));
    }
    return PAPI_OK;
}
