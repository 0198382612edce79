#include "events/foreign.h"

#include "sources/registry.h"
#include "system/foreign_codes.h"
#include "system/lock.h"

const char *event_foreign_warning(void)
{
    if (foreign_codes_are_suspected()) {
        library_lock();
        cpu_source()->cpu_model();
        library_unlock();
    }
    return foreign_codes_warning();
}

/* A table's rows may be raw codes, which do not tell whose they are. */
static bool has_foreign_term(int code, const struct definition *definition)
{
    if (!IS_NATIVE(code) && event_kind(definition) == PAPILLON_KIND_HARDWARE &&
        foreign_codes_are_of(span_of(cpu_source()->cpu_model())))
        return true;
    for (uint32_t i = 0; i < definition->term_count; i++) {
        struct span name = span_of(definition->terms[i].native->event.canonical_name);
        const struct span pmu = span_cut(&name, ':');
        if (span_skip(&name, ":") && foreign_codes_are_of(pmu))
            return true;
    }
    return false;
}

bool event_is_foreign(int code, const struct definition *definition)
{
    if (!foreign_codes_warning())
        return false;
    library_lock();
    const bool is_foreign = has_foreign_term(code, definition);
    library_unlock();
    return is_foreign;
}
