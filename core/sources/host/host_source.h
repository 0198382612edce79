/* A source whose events are numbers in the host's files. A component only says where they are. */
#ifndef SOURCES_HOST_HOST_SOURCE_H
#define SOURCES_HOST_HOST_SOURCE_H

#include "sources/host/host_lease.h"
#include "sources/host/walk.h"
#include "sources/source.h"

struct host_source {
    struct source base;
    const char *description;
    /* Whether the name could be one of its events'. It touches no file. */
    bool (*has_shape)(struct span name);
    int (*walk)(struct host_walk *walk);
    const char *if_no_events; /* why a host may have none, and what to do */
};

/* The members of struct source. */
void host_source_introduce(const struct source *self, PAPI_component_info_t *info);
int host_source_find(const struct source *self, const char *name, struct source_event *event);
int host_source_list(const struct source *self, event_visitor *visit, void *context);

#define HOST_SOURCE(component)                                                                     \
    .name = (component), .introduce = host_source_introduce, .find = host_source_find,             \
    .list = host_source_list, .check = host_lease_check, .acquire = host_lease_acquire,            \
    .is_slow_to_list = true

#endif
