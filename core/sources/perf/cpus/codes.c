#include "sources/perf/cpus/codes.h"

#include <inttypes.h>
#include <linux/perf_event.h>
#include <stdio.h>
#include <string.h>

#include "sources/perf/cpus/tables.h"
#include "sources/perf/names/modifiers.h"
#include "sources/perf/names/names.h"
#include "sources/perf/names/sysfs.h"
#include "sources/perf/spec.h"
#include "system/error.h"

static const struct cpu_code codes[] = {
#include "generated/codes.inc"
};
enum { CODE_COUNT = sizeof codes / sizeof *codes };

static const char description[] = "Event of this CPU, with the code that its vendor gives";

struct match {
    const struct cpu_code *code;
    struct span table;
    const char *modifiers; /* with their colon, or "" */
};

/* Any other word after a row's name may be a further mask, and so name another event. */
static bool are_plain_modifiers(const char *text)
{
    for (struct span rest = span_of(*text ? text + 1 : text); rest.length;) {
        if (!modifier_is_for_kernel(span_cut(&rest, ':')))
            return false;
    }
    return true;
}

/* Vendors write a dot for libpfm4's colon. Returns the modifiers, or NULL for another name. */
static const char *skip_name(const char *text, const char *name)
{
    for (; *name; name++, text++)
        if (text_lower(*text) != text_lower(*name) && !(*text == '.' && strchr(":_", *name)))
            return NULL;
    return (!*text || *text == ':') && are_plain_modifiers(text) ? text : NULL;
}

/* A name without a table's is for a CPU with one kind of core. */
static struct span table_for(struct span prefix)
{
    const char *tables = cpu_tables_in_use();
    for (struct span rest = span_of(tables); rest.length;) {
        const struct span table = span_cut(&rest, ' ');
        if (prefix.start ? prefix.length == table.length &&
                               strncasecmp(prefix.start, table.start, table.length) == 0
                         : !strchr(tables, ' '))
            return table;
    }
    return span_of("");
}

static const struct cpu_code *first_from(int initial)
{
    size_t low = 0;
    for (size_t high = CODE_COUNT; low < high;) {
        const size_t middle = (low + high) / 2;
        if (text_lower(*codes[middle].name) < initial)
            low = middle + 1;
        else
            high = middle;
    }
    return &codes[low];
}

/* The CPU is identified only for a name that some table has, since that may start libpfm4. */
static struct match look_up(const char *name)
{
    const char *separator = strstr(name, "::");
    const struct span prefix = {separator ? name : NULL,
                                separator ? (size_t)(separator - name) : 0};
    struct span table = {NULL, 0};
    const char *bare = separator ? separator + 2 : name;
    const struct cpu_code *end = first_from(text_lower(*bare) + 1);
    for (const struct cpu_code *code = first_from(text_lower(*bare)); code < end; code++) {
        const char *modifiers = skip_name(bare, code->name);
        if (modifiers && !table.start)
            table = table_for(prefix);
        if (modifiers && span_is_one_of(table, code->cpus))
            return (struct match){code, table, modifiers};
    }
    return (struct match){0};
}

static bool has_code(const struct source_event *event, const struct cpu_code *code)
{
    const struct spec *spec = &((const struct encoding *)event->encoding)->spec;
    return event->part_count == 1 && spec->type == PERF_TYPE_RAW && spec->config == code->config &&
           spec->config1 == code->config1;
}

/* Where libpfm4 or sysfs agree with the vendor, their description is worth having. */
static bool find_same_elsewhere(const struct source *self, const char *name,
                                const struct cpu_code *code, struct source_event *event)
{
    /* To look there would raise the warning of another CPU's codes. */
    if (cpu_tables_ask_libpfm() == LIBPFM_MISTAKES_CPU)
        return false;
    struct source_event found;
    error_mute();
    const bool is_found = names_find(self, name, &found) == PAPI_OK;
    error_unmute();
    if (!is_found)
        return false;
    if (!has_code(&found, code)) {
        source_event_free(&found);
        return false;
    }
    *event = found;
    return true;
}

/* The canonical name keeps the modes that the raw spelling has in its own. */
static int give_vendors_name(struct source_event *event, struct match match)
{
    const char *modes = strchr(event->canonical_name, ':');
    char *name;
    if (asprintf(&name, "%.*s::%s%s", SPAN_ARGUMENTS(match.table), match.code->name,
                 modes ? modes : "") < 0) {
        source_event_free(event);
        return FAIL_NO_MEMORY();
    }
    free(event->canonical_name);
    event->canonical_name = name;
    event->description = description;
    return PAPI_OK;
}

static int find_by_code(const struct source *self, struct match match, struct span pmu,
                        struct source_event *event)
{
    char raw[PAPI_HUGE_STR_LEN + PAPI_MIN_STR_LEN];
    if (pmu.length)
        snprintf(raw, sizeof raw, "%.*s/config=0x%" PRIx64 "/%s", SPAN_ARGUMENTS(pmu),
                 match.code->config, match.modifiers);
    else
        snprintf(raw, sizeof raw, "r%" PRIx64 "%s", match.code->config, match.modifiers);
    struct source_event found;
    TRY(names_find(self, raw, &found));
    ((struct encoding *)found.encoding)->spec.config1 = match.code->config1;
    TRY(give_vendors_name(&found, match));
    *event = found;
    return PAPI_OK;
}

int cpu_codes_find(const struct source *self, const char *name, struct source_event *event)
{
    const unsigned mark = error_shortage_mark();
    const struct match match = look_up(name);
    TRY(error_unless_shortage(mark, PAPI_OK));
    if (!match.code)
        return names_find(self, name, event);
    const struct span pmu = cpu_tables_pmu_of(match.table);
    if (pmu.length == 0 && find_same_elsewhere(self, name, match.code, event))
        return PAPI_OK;
    TRY(error_unless_shortage(mark, PAPI_OK));
    return find_by_code(self, match, pmu, event);
}

static int list_table(struct span table, bool is_one_of_several, event_visitor *visit,
                      void *context)
{
    for (const struct cpu_code *code = codes; code < codes + CODE_COUNT; code++) {
        if (!span_is_one_of(table, code->cpus))
            continue;
        char name[PAPI_MAX_STR_LEN];
        if (is_one_of_several)
            snprintf(name, sizeof name, "%.*s::%s", SPAN_ARGUMENTS(table), code->name);
        else
            text_copy(name, sizeof name, code->name);
        TRY(visit(&(struct listed_event){.name = name,
                                         .description = description,
                                         .needs_core_pmu = true},
                  context));
    }
    return PAPI_OK;
}

int cpu_codes_list(const struct source *self, event_visitor *visit, void *context)
{
    const unsigned mark = error_shortage_mark();
    TRY(names_list(self, visit, context));
    struct core_pmus pmus;
    TRY(sysfs_core_pmus(&pmus));
    const char *tables =
        pmus.count && cpu_tables_ask_libpfm() != LIBPFM_KNOWS_CPU ? cpu_tables_in_use() : "";
    for (struct span rest = span_of(tables); rest.length;)
        TRY(list_table(span_cut(&rest, ' '), strchr(tables, ' '), visit, context));
    return error_unless_shortage(mark, PAPI_OK);
}
