#include "sources/registry.h"

#include <string.h>

#include "sources/aliases/rapl.h"
#include "sources/aliases/topdown.h"
#include "sources/composite.h"
#include "sources/files/io.h"
#include "sources/files/memory.h"
#include "sources/host/host_sources.h"
#include "sources/nvml/nvml_source.h"
#include "sources/perf/perf_source.h"
#include "sources/sde/sde_source.h"
#include "sources/sim/sim_source.h"
#include "sources/sysdetect.h"
#include "system/environment.h"
#include "system/error.h"
#include "system/stack.h"

/* Of a component's sources, the earlier one gets a name that both know. */
static const struct entry {
    int component;
    const struct source *source;
} entries[] = {
    {CPU_COMPONENT, &sim_source},
    {CPU_COMPONENT, &perf_source},
    {1, &io_source.base},
    {2, &memory_source.base},
    {3, &sde_source},
    {4, &net_source.base},
    {5, &stealtime_source.base},
    {6, &powercap_source.base},
    {7, &coretemp_source.base},
    {8, &infiniband_source.base},
    {9, &lustre_source.base},
    {10, &nvml_source},
    {11, &rapl_source},
    {12, &topdown_source},
    {13, &sysdetect_source},
};

enum { ENTRY_COUNT = sizeof entries / sizeof *entries, ANY_COMPONENT = -1 };

static atomic_bool is_disabled_by_call[COMPONENT_COUNT];
static atomic_bool is_disabled_by_variable[COMPONENT_COUNT];

static bool is_present(const struct source *source)
{
    return !source->is_present || source->is_present();
}

/* Steps through the sources that this process has. The position begins at 0. */
static const struct source *next_source(size_t *position, int component)
{
    while (*position < ENTRY_COUNT) {
        const struct entry *entry = &entries[(*position)++];
        if ((component == ANY_COMPONENT || component == entry->component) &&
            is_present(entry->source))
            return entry->source;
    }
    return NULL;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): the argument is declared. */
#define FOR_EACH_SOURCE(each, component)                                                           \
    size_t position = 0;                                                                           \
    for (const struct source *each; ((each) = next_source(&position, component));)
/* NOLINTEND(bugprone-macro-parentheses) */

const struct source *component_source(int component)
{
    size_t position = 0;
    return next_source(&position, component);
}

int component_of(const struct source *source)
{
    const struct entry *entry = entries;
    while (entry->source != source)
        entry++;
    return entry->component;
}

int component_named(struct span name)
{
    for (size_t i = 0; i < ENTRY_COUNT; i++)
        if (span_is(name, entries[i].source->name))
            return entries[i].component;
    return -1;
}

struct span component_prefix_of(const char *name, const char **bare)
{
    static const char separator[] = ":::";
    const size_t length = strcspn(name, ":");
    const bool has_prefix = length && strncmp(name + length, separator, strlen(separator)) == 0;
    *bare = has_prefix ? name + length + strlen(separator) : name;
    return (struct span){name, has_prefix ? length : 0};
}

void component_disable(int component)
{
    is_disabled_by_call[component] = true;
}

bool component_is_disabled(int component)
{
    return is_disabled_by_call[component] || is_disabled_by_variable[component];
}

int component_require_enabled(int component)
{
    const char *name = component_source(component)->name;
    if (is_disabled_by_call[component])
        return FAIL(PAPI_ECMP_DISABLED,
                    "The program switched %s off with PAPI_disable_component. Remove that call.",
                    name);
    if (is_disabled_by_variable[component])
        return FAIL(PAPI_ECMP_DISABLED,
                    "PAPI_DISABLE_COMPONENTS switches %s off. Remove it from that variable.", name);
    return PAPI_OK;
}

/* A site's list may name components that only PAPI has, so an unknown name is no mistake. */
void components_read_disabled(void)
{
    static const char separators[] = ",:; \t\r\n";
    bool is_named[COMPONENT_COUNT] = {false};
    for (const char *rest = environment_text("PAPI_DISABLE_COMPONENTS"); rest && *rest;
         rest += strspn(rest, separators)) {
        const struct span name = {rest, strcspn(rest, separators)};
        const int component = component_named(name);
        if (component >= 0)
            is_named[component] = true;
        rest += name.length;
    }
    for (int component = 0; component < COMPONENT_COUNT; component++)
        is_disabled_by_variable[component] = is_named[component];
}

int sources_initialise(void)
{
    components_read_disabled();
    FOR_EACH_SOURCE (source, ANY_COMPONENT)
        if (source->initialise)
            TRY(source->initialise());
    return PAPI_OK;
}

static int find_in(int component, const char *name, struct source_event *event)
{
    TRY(component_require_enabled(component));
    FOR_EACH_SOURCE (source, component) {
        const int result = source->find(source, name, event);
        if (result == PAPI_OK) {
            event->source = event->source ? event->source : source;
            event->component = component;
        }
        if (result != SOURCE_UNKNOWN_NAME)
            return result;
    }
    return SOURCE_UNKNOWN_NAME;
}

struct search {
    const char *name;
    struct source_event *event;
};

static int pass_over(const struct listed_event *event, void *context)
{
    (void)event, (void)context;
    return PAPI_OK;
}

/* A component that cannot work knows no names, and then its reason is what matters. */
static int find_in_named(int component, const char *name, const char *bare,
                         struct source_event *event)
{
    const unsigned mark = error_shortage_mark();
    const int result = find_in(component, bare, event);
    if (result != SOURCE_UNKNOWN_NAME || component == CPU_COMPONENT ||
        component_list(component, pass_over, NULL) == PAPI_OK)
        return result;
    TRY(error_unless_shortage(mark, PAPI_OK));
    return FAIL(PAPI_ENOEVNT, "%.200s cannot be counted: %s", name, error_sentence());
}

static int refuse_foreign(const char *name, struct span component)
{
    return FAIL(PAPI_ENOEVNT, "%.200s cannot be counted: Papillon has no component \"%.*s\". %s",
                name,
                (int)(component.length < PAPI_MIN_STR_LEN ? component.length : PAPI_MIN_STR_LEN),
                component.start,
                span_is(component, "cuda")
                    ? "For a GPU's power, energy, utilisation and memory, use nvml:::."
                : span_is(component, "appio")     ? "For reads and writes, use io:::."
                : span_is(component, "lmsensors") ? "For sensors, use coretemp:::."
                                                  : "`papi_component_avail` lists those it has.");
}

/* As in PAPI, a name may leave out its component. */
static int find_anywhere(const char *name, struct source_event *event)
{
    int result = SOURCE_UNKNOWN_NAME;
    for (int each = 0; each < COMPONENT_COUNT && result == SOURCE_UNKNOWN_NAME; each++)
        if (!component_is_disabled(each))
            result = find_in(each, name, event);
    if (result == SOURCE_UNKNOWN_NAME)
        TRY(component_require_enabled(CPU_COMPONENT));
    return result;
}

static int find(void *context)
{
    const struct search *search = context;
    const char *bare;
    const struct span prefix = component_prefix_of(search->name, &bare);
    if (!prefix.length)
        return find_anywhere(search->name, search->event);
    /* PAPI has a component of its own for the uncore PMUs. */
    const int component =
        span_is(prefix, "perf_event_uncore") ? CPU_COMPONENT : component_named(prefix);
    return component < 0 ? refuse_foreign(search->name, prefix)
                         : find_in_named(component, search->name, bare, search->event);
}

int sources_find(const char *name, struct source_event *event)
{
    return stack_run_with_room(find, &(struct search){name, event});
}

struct listing {
    int component;
    event_visitor *visit;
    void *context;
};

static int visit_unless_of_core(const struct listed_event *event, void *context)
{
    const struct listing *listing = context;
    return event->needs_core_pmu ? PAPI_OK : listing->visit(event, listing->context);
}

/* A source that takes the place of the CPU's counters hides the events that would need them. */
static int list(void *context)
{
    const struct listing *listing = context;
    FOR_EACH_SOURCE (source, listing->component)
        TRY(source == cpu_source() || cpu_source() == &perf_source
                ? source->list(source, listing->visit, listing->context)
                : source->list(source, visit_unless_of_core, context));
    return PAPI_OK;
}

int component_load(int component)
{
    TRY(component_require_enabled(component));
    const struct source *source = component_source(component);
    return source->load ? source->load() : PAPI_OK;
}

int component_list(int component, event_visitor *visit, void *context)
{
    TRY(component_require_enabled(component));
    return stack_run_with_room(list, &(struct listing){component, visit, context});
}

const struct source *sources_absent_owner(const char *name)
{
    for (size_t i = 0; i < ENTRY_COUNT; i++) {
        const struct source *source = entries[i].source;
        struct span rest = span_of(name);
        if (source->prefix && span_skip(&rest, source->prefix) && !is_present(source))
            return source;
    }
    return NULL;
}

static bool has_one_source(const struct request *request)
{
    for (uint32_t i = 1; i < request->count; i++)
        if (request->counters[i].source != request->counters[0].source)
            return false;
    return true;
}

int sources_check(const struct request *request, uint32_t known_good)
{
    const struct source *cpu = cpu_source();
    for (uint32_t i = known_good; cpu->tolerate && i < request->count; i++)
        if (request->counters[i].source != cpu)
            TRY(cpu->tolerate(&request->counters[i]));
    return has_one_source(request) ? request->counters[0].source->check(request, known_good)
                                   : composite_check(request, known_good);
}

int sources_acquire(const struct request *request, struct lease **lease)
{
    if (has_one_source(request))
        return request->counters[0].source->acquire(request, lease);
    const struct source *order[ENTRY_COUNT];
    size_t count = 0;
    FOR_EACH_SOURCE (source, ANY_COMPONENT)
        order[count++] = source;
    return composite_acquire(request, order, count, lease);
}

void sources_release_idle(void)
{
    FOR_EACH_SOURCE (source, ANY_COMPONENT)
        if (source->release_idle)
            source->release_idle();
}

bool sources_count_so_far(const struct wanted_counter *counter, uint64_t *count)
{
    const struct source *source = counter->source;
    return source->count_so_far && !counter->is_level && source->count_so_far(counter, count);
}

static const struct life_part *life_of(size_t entry)
{
    static const struct life_part nothing;
    return entries[entry].source->life ? entries[entry].source->life : &nothing;
}

static void before_fork(void)
{
    for (size_t i = 0; i < ENTRY_COUNT; i++)
        if (life_of(i)->before_fork)
            life_of(i)->before_fork();
}

static void after_fork(bool in_child)
{
    for (size_t i = ENTRY_COUNT; i-- > 0;)
        if (life_of(i)->after_fork)
            life_of(i)->after_fork(in_child);
}

static void begin_thread_exit(void)
{
    for (size_t i = 0; i < ENTRY_COUNT; i++)
        if (life_of(i)->begin_thread_exit)
            life_of(i)->begin_thread_exit();
}

static void end_thread(void)
{
    for (size_t i = 0; i < ENTRY_COUNT; i++)
        if (life_of(i)->end_thread)
            life_of(i)->end_thread();
}

const struct life_part sources_life = {.before_fork = before_fork,
                                       .after_fork = after_fork,
                                       .begin_thread_exit = begin_thread_exit,
                                       .end_thread = end_thread};
