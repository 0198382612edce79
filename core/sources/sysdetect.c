#include "sources/sysdetect.h"

#include "system/text.h"

static void introduce(const struct source *self, PAPI_component_info_t *info)
{
    (void)self;
    text_copy(info->description, sizeof info->description,
              "The machine's devices, which PAPI_enum_dev_type lists");
}

static int find(const struct source *self, const char *name, struct source_event *event)
{
    (void)self, (void)name, (void)event;
    return SOURCE_UNKNOWN_NAME;
}

static int list(const struct source *self, event_visitor *visit, void *context)
{
    (void)self, (void)visit, (void)context;
    return PAPI_OK;
}

const struct source sysdetect_source = {
    .name = "sysdetect", .introduce = introduce, .find = find, .list = list};
