/* Stands in for a component until it is written. */
#ifndef SOURCES_PLACEHOLDER_H
#define SOURCES_PLACEHOLDER_H

#include "sources/source.h"
#include "system/error.h"

static inline void placeholder_introduce(const struct source *self, PAPI_component_info_t *info)
{
    (void)self, (void)info;
}

static inline int placeholder_find(const struct source *self, const char *name,
                                   struct source_event *event)
{
    (void)self, (void)name, (void)event;
    return SOURCE_UNKNOWN_NAME;
}

static inline int placeholder_list(const struct source *self, event_visitor *visit, void *context)
{
    (void)visit, (void)context;
    return FAIL(PAPI_ENOSUPP, "The component %s is not written yet.", self->name);
}

#define PLACEHOLDER(word)                                                                          \
    {                                                                                              \
        .name = (word), .introduce = placeholder_introduce, .find = placeholder_find,              \
        .list = placeholder_list                                                                   \
    }

#endif
