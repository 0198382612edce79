#include "compat/components.h"

#include <stddef.h>
#include <string.h>

#include "compat/current.h"
#include "compat/releases.h"
#include "system/lock.h"
#include "system/text.h"

enum { MAX_COMPONENTS = 64 };

/* Three runs of members are the same in every release. */
#define BYTES(first, next)                                                                         \
    (offsetof(PAPI_component_info_t, next) - offsetof(PAPI_component_info_t, first))
enum {
    TEXTS_SIZE = BYTES(name, disabled_reason),
    NUMBERS_SIZE = BYTES(CmpIdx, component_type) + sizeof(int),
    FLAGS_SIZE = sizeof(PAPI_component_info_t) - offsetof(PAPI_component_info_t, reserved),
};

/* NOLINTBEGIN(clang-analyzer-optin.performance.Padding) */
struct info_until_6_0 {
    char texts[TEXTS_SIZE];
    char disabled_reason[PAPI_MAX_STR_LEN];
    int disabled;
    char numbers[NUMBERS_SIZE];
    char *pmu_names[40];
    char flags[FLAGS_SIZE];
};

struct info_7_0 {
    char texts[TEXTS_SIZE];
    char disabled_reason[PAPI_HUGE_STR_LEN];
    int disabled;
    int initialized;
    char numbers[NUMBERS_SIZE];
    char *pmu_names[80];
    char flags[FLAGS_SIZE];
};
/* NOLINTEND(clang-analyzer-optin.performance.Padding) */

/* A NULL ends the names of the PMUs. */
#define COPY_SHARED_MEMBERS(old, info, old_numbers)                                                \
    do {                                                                                           \
        memcpy((old).texts, info, TEXTS_SIZE);                                                     \
        text_copy((old).disabled_reason, sizeof(old).disabled_reason, (info)->disabled_reason);    \
        (old).disabled = (info)->disabled;                                                         \
        memcpy((old).numbers, old_numbers, NUMBERS_SIZE);                                          \
        memcpy((old).pmu_names, (info)->pmu_names, sizeof(old).pmu_names - sizeof(char *));        \
        memcpy((old).flags, (const char *)(info) + BYTES(name, reserved), FLAGS_SIZE);             \
    } while (0)

static struct info_until_6_0 known_until_6_0[MAX_COMPONENTS];
static struct info_7_0 known_7_0[MAX_COMPONENTS];

struct preset_counts {
    _Alignas(8) int all;
    int old;
};

/* Finding the new ones opens counters, so it is done again only if the component has changed. */
static int count_old_presets(int component, int presets)
{
    static _Atomic struct preset_counts cpu_presets;
    if (component != 0 || presets == 0)
        return presets;
    struct preset_counts counts = cpu_presets;
    if (counts.all != presets) {
        counts.all = counts.old = presets;
        for (int code = LAST_OLD_PRESET;
             current_PAPI_enum_event(&code, PAPI_PRESET_ENUM_AVAIL) == PAPI_OK;)
            counts.old--;
        cpu_presets = counts;
    }
    return counts.old;
}

/* Programs keep the pointer and read through it in any thread, so nothing is written needlessly. */
static const void *publish(void *known, const void *found, size_t size)
{
    library_lock();
    if (memcmp(known, found, size) != 0)
        memcpy(known, found, size);
    library_unlock();
    return known;
}

const PAPI_component_info_t *components_describe(int component, int release)
{
    const PAPI_component_info_t *info = current_PAPI_get_component_info(component);
    if (!info)
        return NULL;
    if (component >= MAX_COMPONENTS) {
        papillon_fail(PAPI_ENOCMP, "Only PAPI 7.2 has so many components. Rebuild the program.");
        return NULL;
    }
    int numbers[NUMBERS_SIZE / sizeof(int)];
    memcpy(numbers, (const char *)info + BYTES(name, CmpIdx), NUMBERS_SIZE);
    numbers[BYTES(CmpIdx, num_preset_events) / sizeof(int)] =
        count_old_presets(component, info->num_preset_events);

    if (release_form(release) == FORM_7_0) {
        struct info_7_0 old;
        memset(&old, 0, sizeof old);
        COPY_SHARED_MEMBERS(old, info, numbers);
        old.initialized = info->initialized;
        return publish(&known_7_0[component], &old, sizeof old);
    }
    struct info_until_6_0 old;
    memset(&old, 0, sizeof old);
    COPY_SHARED_MEMBERS(old, info, numbers);
    return publish(&known_until_6_0[component], &old, sizeof old);
}
