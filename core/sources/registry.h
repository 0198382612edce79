/*
 * All sources of counts, which are PAPI's components. Nothing above this names one: it asks here,
 * or asks an event's own source.
 */
#ifndef SOURCES_REGISTRY_H
#define SOURCES_REGISTRY_H

#include "sources/source.h"
#include "system/text.h"

/* The CPU's component has the index 0. */
enum { CPU_COMPONENT = 0, COMPONENT_COUNT = 14 };

/* The source that speaks for the component in this process. */
const struct source *component_source(int component);
int component_of(const struct source *source);
/* Returns -1 for an unknown name. */
int component_named(struct span name);
/* What precedes ":::" in an event's name, or an empty span. The bare name is the rest. */
struct span component_prefix_of(const char *name, const char **bare);

/* It holds until the process ends. */
void component_disable(int component);
/* By that call, or by PAPI_DISABLE_COMPONENTS when that was last read. */
bool component_is_disabled(int component);
int component_require_enabled(int component);

/*
 * Loads any library that listing the component would. Call it before taking the library's lock,
 * which a constructor in another thread may wait for while it holds the loader's.
 */
int component_load(int component);

static inline const struct source *cpu_source(void)
{
    return component_source(CPU_COMPONENT);
}

/* These run under the library's lock. */
int sources_initialise(void);
/* A part of that, for calls that need no initialisation. */
void components_read_disabled(void);
/* May give SOURCE_UNKNOWN_NAME. */
int sources_find(const char *name, struct source_event *event);
int component_list(int component, event_visitor *visit, void *context);

/* The source that this process lacks and whose prefix the name has, or NULL. */
const struct source *sources_absent_owner(const char *name);

/* As in struct source, for counters of any sources. */
int sources_check(const struct request *request, uint32_t known_good);
int sources_acquire(const struct request *request, struct lease **lease);
void sources_release_idle(void);

/*
 * What all threads of the process have counted since it began, or was forked. Gives false, and
 * records no failure, if the source cannot know that without having been asked before. A signal
 * handler may call it.
 */
bool sources_count_so_far(const struct wanted_counter *counter, uint64_t *count);

extern const struct life_part sources_life;

#endif
