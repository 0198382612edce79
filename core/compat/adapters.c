/* The calls of calls.inc, each in the form that its caller's release has. */
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include "compat/callers.h"
#include "compat/components.h"
#include "compat/current.h"
#include "compat/links.h"
#include "compat/releases.h"

#define FIND_RELEASE(release, call)                                                                \
    const int release = callers_release(call);                                                     \
    if ((release) < 0)                                                                             \
    return release

static int adapt_PAPI_library_init(const struct call *call, int version)
{
    /* The core words the refusal. */
    if (!links_serve(version))
        return current_PAPI_library_init(version);
    int result = callers_declare(call, version);
    if (result == PAPI_OK)
        result = current_PAPI_library_init(PAPI_VER_CURRENT);
    return result < PAPI_OK ? result : version;
}

/* PAPI 7.2 put one modifier before those of presets, and two more before those of native events. */
static int renumber_modifier(int modifier)
{
    enum { PRESET_SHIFT = 1, NATIVE_SHIFT = 3 };
    if (modifier <= PAPI_ENUM_FIRST || modifier > PAPI_NTV_ENUM_GROUPS - NATIVE_SHIFT)
        return modifier;
    return modifier +
           (modifier <= PAPI_PRESET_ENUM_FP - PRESET_SHIFT ? PRESET_SHIFT : NATIVE_SHIFT);
}

static int adapt_PAPI_enum_cmp_event(const struct call *call, int *code, int modifier,
                                     int component)
{
    FIND_RELEASE(release, call);
    if (release >= FORM_7_2 || !code)
        return current_PAPI_enum_cmp_event(code, modifier, component);
    int next = *code;
    const int result = current_PAPI_enum_cmp_event(&next, renumber_modifier(modifier), component);
    if (result != PAPI_OK)
        return result;
    /* The caller's tables may end at its own PAPI_END. */
    if (IS_PRESET(next) && next > LAST_OLD_PRESET)
        return PAPI_ENOEVNT;
    *code = next;
    return PAPI_OK;
}

static int adapt_PAPI_enum_event(const struct call *call, int *code, int modifier)
{
    return adapt_PAPI_enum_cmp_event(call, code, modifier, 0);
}

/* The older structure is the start of today's. Each class of presets is a modifier's bit. */
static int adapt_PAPI_get_event_info(const struct call *call, int code, PAPI_event_info_t *info)
{
    FIND_RELEASE(release, call);
    if (release >= FORM_7_2 || !info)
        return current_PAPI_get_event_info(code, info);
    /* The caller's stack may have no room for it. */
    PAPI_event_info_t *whole = malloc(sizeof *whole);
    if (!whole)
        return papillon_fail(PAPI_ENOMEM, "An allocation failed. Free some memory and retry.");
    const int result = current_PAPI_get_event_info(code, whole);
    if (result == PAPI_OK) {
        whole->event_type >>= 1;
        memcpy(info, whole, offsetof(PAPI_event_info_t, num_quals));
    }
    free(whole);
    return result;
}

static const PAPI_component_info_t *describe_component(int release, int component)
{
    return release >= FORM_7_2 ? current_PAPI_get_component_info(component)
                               : components_describe(component, release);
}

static const PAPI_component_info_t *adapt_PAPI_get_component_info(const struct call *call,
                                                                  int component)
{
    const int release = callers_release(call);
    return release < 0 ? NULL : describe_component(release, component);
}

static int adapt_PAPI_get_cmp_opt(const struct call *call, int option, PAPI_option_t *value,
                                  int component)
{
    if (option != PAPI_LIB_VERSION && option != PAPI_COMPONENTINFO)
        return current_PAPI_get_cmp_opt(option, value, component);
    FIND_RELEASE(release, call);
    const int result = current_PAPI_get_cmp_opt(option, value, component);
    if (release >= FORM_7_2 || result < PAPI_OK)
        return result;
    if (option == PAPI_LIB_VERSION)
        return release;
    value->cmp_info = (PAPI_component_info_t *)describe_component(release, component);
    return value->cmp_info ? PAPI_OK : PAPI_ENOCMP;
}

static int adapt_PAPI_get_opt(const struct call *call, int option, PAPI_option_t *value)
{
    return adapt_PAPI_get_cmp_opt(call, option, value, 0);
}

/* Turns a rate's differences into PAPI 5's totals. The call that starts a rate gives zeros. */
static void add_up(float *real_seconds, float *cpu_seconds, long long *count)
{
    static _Thread_local struct totals {
        double real_seconds, cpu_seconds;
        long long count;
    } totals;
    if (*real_seconds == 0 && *cpu_seconds == 0 && *count == 0)
        totals = (struct totals){0, 0, 0};
    *real_seconds = (float)(totals.real_seconds += *real_seconds);
    *cpu_seconds = (float)(totals.cpu_seconds += *cpu_seconds);
    *count = totals.count += *count;
}

static int adapt_PAPI_ipc(const struct call *call, float *real_seconds, float *cpu_seconds,
                          long long *instructions, float *per_cycle)
{
    FIND_RELEASE(release, call);
    const int result = current_PAPI_ipc(real_seconds, cpu_seconds, instructions, per_cycle);
    if (result == PAPI_OK && release < FORM_6)
        add_up(real_seconds, cpu_seconds, instructions);
    return result;
}

static int adapt_PAPI_epc(const struct call *call, int code, float *real_seconds,
                          float *cpu_seconds, long long *reference_cycles, long long *core_cycles,
                          long long *events, float *per_cycle)
{
    FIND_RELEASE(release, call);
    const int result = current_PAPI_epc(code, real_seconds, cpu_seconds, reference_cycles,
                                        core_cycles, events, per_cycle);
    if (result == PAPI_OK && release < FORM_6)
        add_up(real_seconds, cpu_seconds, events);
    return result;
}

static void adapt_papif_library_init(const struct call *call, int *version)
{
    *version = adapt_PAPI_library_init(call, *version);
}

static void adapt_papif_enum_event(const struct call *call, int *code, const int *modifier,
                                   int *status)
{
    *status = adapt_PAPI_enum_event(call, code, *modifier);
}

static void adapt_papif_ipc(const struct call *call, float *real_seconds, float *cpu_seconds,
                            long long *instructions, float *per_cycle, int *status)
{
    *status = adapt_PAPI_ipc(call, real_seconds, cpu_seconds, instructions, per_cycle);
}

static void adapt_papif_epc(const struct call *call, const int *code, float *real_seconds,
                            float *cpu_seconds, long long *reference_cycles, long long *core_cycles,
                            long long *events, float *per_cycle, int *status)
{
    *status = adapt_PAPI_epc(call, *code, real_seconds, cpu_seconds, reference_cycles, core_cycles,
                             events, per_cycle);
}

const struct adapters adapters = {
#define C_CALL(type, name, parameters, arguments) .name = adapt_##name,
#define FORTRAN_CALL(name, capitals, parameters, arguments) .name = adapt_##name,
#include "compat/calls.inc"
};

const struct adapters *papillon_adapters_1(struct facade *facade)
{
    if (!facade->is_registered)
        callers_add_facade(facade);
    return &adapters;
}
