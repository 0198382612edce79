/* Calls PAPI as the release of its papi.h does. With RELEASE, that is old_papi.h. */
#include "client.h"

#ifdef RELEASE
#include "old_papi.h"
#else
#include <papi.h>
#endif

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and lists. */
#define DEFINE(type, name, parameters, arguments)                                                  \
    static type plain_##name parameters                                                            \
    {                                                                                              \
        type volatile result = PAPI_##name arguments;                                              \
        return result;                                                                             \
    }                                                                                              \
    __attribute__((no_sanitize("address", "thread"))) static type tail_##name parameters           \
    {                                                                                              \
        return PAPI_##name arguments;                                                              \
    }
CLIENT_CALLS(DEFINE)
/* NOLINTEND(bugprone-macro-parentheses) */

static unsigned event_type(const void *info)
{
    return ((const PAPI_event_info_t *)info)->event_type;
}

static const char *symbol(const void *info)
{
    return ((const PAPI_event_info_t *)info)->symbol;
}

static struct component read_component(const void *memory)
{
    const PAPI_component_info_t *info = memory;
    return (struct component){
        .name = info->name,
        .disabled_reason = info->disabled_reason,
        .first_pmu = info->pmu_names[0],
        .disabled = info->disabled,
        .index = info->CmpIdx,
        .presets = info->num_preset_events,
        .natives = info->num_native_events,
        .default_domain = info->default_domain,
        .default_granularity = info->default_granularity,
        .fast_real_timer = info->fast_real_timer,
        .fast_virtual_timer = info->fast_virtual_timer,
        .attach_must_ptrace = info->attach_must_ptrace,
        .precise_intr = info->precise_intr,
    };
}

#define PLAIN(type, name, parameters, arguments) .name = plain_##name,
#define TAIL(type, name, parameters, arguments) .name = tail_##name,

const struct client client = {
    .release = PAPI_VER_CURRENT,
    .presets = PAPI_END_idx,
    .enum_avail = PAPI_PRESET_ENUM_AVAIL,
    .enum_msc = PAPI_PRESET_ENUM_MSC,
    .enum_tlb = PAPI_PRESET_ENUM_TLB,
    .enum_fp = PAPI_PRESET_ENUM_FP,
    .enum_umasks = PAPI_NTV_ENUM_UMASKS,
    .tlb_bit = PAPI_PRESET_BIT_TLB,
    .event_info_size = sizeof(PAPI_event_info_t),
    .component_info_size = sizeof(PAPI_component_info_t),
    .plain = {CLIENT_CALLS(PLAIN)},
    .tail = {CLIENT_CALLS(TAIL)},
    .event_type = event_type,
    .symbol = symbol,
    .read_component = read_component,
};
