/* The energy and the power limits of RAPL's zones, as ENERGY_UJ:ZONE0_SUBZONE1 and so on. */
#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "sources/host/host_sources.h"
#include "system/error.h"
#include "system/files.h"

#define ZONES "/sys/class/powercap"
#define WATTS(count) (UINT64_C(1000000) * (count))

static const struct attribute {
    const char *name;
    const char *file;
    const char *units;
    const char *description; /* which the zone's name ends */
    enum host_behaviour behaviour;
    bool is_limit;
} attributes[] = {
    {"ENERGY_UJ", "energy_uj", "uJ", "Energy used by ", HOST_WRAPS, false},
    {"MAX_ENERGY_RANGE_UJ", "max_energy_range_uj", "uJ", "Highest value of the energy counter of ",
     HOST_LEVEL, false},
    {"MAX_POWER_A_UW", "constraint_0_max_power_uw", "uW", "Rated long-term power of ", HOST_LEVEL,
     false},
    {"POWER_LIMIT_A_UW", "constraint_0_power_limit_uw", "uW", "Long-term power limit of ",
     HOST_LEVEL, true},
    {"TIME_WINDOW_A_US", "constraint_0_time_window_us", "us", "Window of the long-term limit of ",
     HOST_LEVEL, false},
    {"MAX_POWER_B_UW", "constraint_1_max_power_uw", "uW", "Rated short-term power of ", HOST_LEVEL,
     false},
    {"POWER_LIMIT_B_UW", "constraint_1_power_limit_uw", "uW", "Short-term power limit of ",
     HOST_LEVEL, true},
    {"TIME_WINDOW_B", "constraint_1_time_window_us", "us", "Window of the short-term limit of ",
     HOST_LEVEL, false},
    {"ENABLED", "enabled", "", "1 if power limits are in force for ", HOST_LEVEL, false},
    /* Programs take its description for the zone's name. */
    {"NAME", "name", "", "", HOST_TEXT, false},
};

struct zone {
    const struct zone *parent; /* NULL unless it is a subzone */
    char folder[HOST_PATH_SIZE];
    char name[PAPI_MIN_STR_LEN];   /* the kernel's, such as package-0 */
    char suffix[PAPI_MIN_STR_LEN]; /* of its events, such as ZONE0 */
};

static bool has_shape(struct span name)
{
    span_cut(&name, ':');
    return span_skip(&name, "ZONE");
}

/* Gives 0 if there is none. */
static uint64_t read_number(const char *folder, const char *file)
{
    char text[32];
    uint64_t number;
    file_read(text, sizeof text, "%s/%s", folder, file);
    return span_to_number(span_of(text), 10, &number) ? number : 0;
}

/* What the zone may draw for minutes on end. A limit that is switched off reads as 4 kW. */
static uint64_t sustained_power(const struct zone *zone)
{
    const uint64_t largest_package = WATTS(500);
    const uint64_t rating = read_number(zone->folder, "constraint_0_max_power_uw");
    const uint64_t limit = read_number(zone->folder, "constraint_0_power_limit_uw");
    const uint64_t allowed = limit < largest_package ? limit : largest_package;
    return rating > allowed ? rating : allowed;
}

/* AMD's zones tell of no rating, and its one subzone is a single core. */
static uint64_t most_power(const struct zone *zone)
{
    uint64_t power = sustained_power(zone);
    if (!power && zone->parent && strcmp(zone->name, "dram") != 0)
        power = sustained_power(zone->parent);
    if (!power)
        power = zone->parent ? WATTS(100) : WATTS(500);
    return power + power / 10;
}

/* The range is the last value of a register of 32 bits, so the wrap comes one step later. */
static void learn_wrap(const struct zone *zone, struct host_counter *counter)
{
    const uint64_t range = read_number(zone->folder, "max_energy_range_uj");
    const uint64_t step = (range + UINT32_MAX / 2) / UINT32_MAX;
    counter->limit = range + (step ? step : 1);
    counter->fastest_rate = most_power(zone);
    if (!range)
        counter->behaviour = HOST_RISES;
}

static int offer_attribute(struct host_walk *walk, const struct zone *zone,
                           const struct attribute *attribute)
{
    const bool is_energy = attribute->behaviour == HOST_WRAPS;
    /* PAPI leaves a subzone's limit alone, and programs rely on that when they write a whole set.
     */
    struct host_event event = {.units = attribute->units,
                               .is_setting = !is_energy,
                               .is_writable = attribute->is_limit && !zone->parent,
                               .counter.behaviour = attribute->behaviour};
    HOST_PRINT(event.name, "%s:%s", attribute->name, zone->suffix);
    HOST_PRINT(event.counter.value.path, "%s/%s", zone->folder, attribute->file);
    if (!host_wants(walk, "%s", event.name) || !file_exists("%s", event.counter.value.path))
        return PAPI_OK;
    if (is_energy) {
        learn_wrap(zone, &event.counter);
        event.counter.how_to_get_access =
            "Linux lets only root read energy_uj. Ask the "
            "administrator to make it readable, or use the rapl::: events.";
    }
    TRY(host_describe(&event, "%s%s", attribute->description, zone->name));
    return host_offer(walk, &event);
}

static int offer_zone(struct host_walk *walk, const struct zone *zone)
{
    for (size_t i = 0; i < sizeof attributes / sizeof *attributes; i++)
        TRY(offer_attribute(walk, zone, &attributes[i]));
    return PAPI_OK;
}

static bool read_name(struct zone *zone)
{
    return file_read(zone->name, sizeof zone->name, "%s/name", zone->folder);
}

static int offer_with_subzones(struct host_walk *walk, struct zone *zone, uint64_t number)
{
    HOST_PRINT(zone->suffix, "ZONE%" PRIu64, number);
    TRY(offer_zone(walk, zone));
    struct zone subzone = {.parent = zone};
    for (unsigned i = 0;; i++) {
        HOST_PRINT(subzone.folder, "%s:%x", zone->folder, i);
        HOST_PRINT(subzone.suffix, "%s_SUBZONE%u", zone->suffix, i);
        if (!read_name(&subzone))
            return PAPI_OK;
        TRY(offer_zone(walk, &subzone));
    }
}

struct numbering {
    bool packages_are_done;
    uint64_t next;
};

/* As in PAPI, ZONEn is package n. Any other zone, such as a die or the platform, comes after. */
static int offer_top_zone(struct host_walk *walk, struct span entry, void *context)
{
    struct numbering *numbering = context;
    struct zone zone = {.parent = NULL};
    uint64_t number;
    HOST_PRINT(zone.folder, ZONES "/%s", entry.start);
    if (!span_skip(&entry, "intel-rapl:") || !span_to_number(entry, 16, &number) ||
        !read_name(&zone))
        return PAPI_OK;
    struct span name = span_of(zone.name);
    const bool is_package = span_skip(&name, "package-") && span_to_number(name, 10, &number);
    if (is_package == numbering->packages_are_done)
        return PAPI_OK;
    number = is_package ? number : numbering->next;
    if (number >= numbering->next)
        numbering->next = number + 1;
    return offer_with_subzones(walk, &zone, number);
}

static int walk_zones(struct host_walk *walk)
{
    struct numbering numbering = {.packages_are_done = false};
    TRY(host_walk_folder(walk, ZONES, offer_top_zone, &numbering));
    numbering.packages_are_done = true;
    return host_walk_folder(walk, ZONES, offer_top_zone, &numbering);
}

/* PAPI_write gives a value for every event of a set, so one that is unchanged needs no right. */
static int write_limit(const struct wanted_counter *counter, int64_t microwatts)
{
    const char *path = ((const struct host_counter *)counter->encoding)->value.path;
    char wanted[32];
    char present[32];
    HOST_PRINT(wanted, "%" PRId64, microwatts);
    if (file_read(present, sizeof present, "%s", path) && strcmp(present, wanted) == 0)
        return PAPI_OK;
    if (microwatts <= 0)
        return FAIL(PAPI_EINVAL,
                    "%.200s cannot be set to %s. Give it a positive number of microwatts, or the "
                    "value that PAPI_read gave.",
                    counter->label, wanted);
    if (file_write(wanted, "%s", path))
        return PAPI_OK;
    if (errno == EACCES || errno == EPERM || errno == EROFS)
        return FAIL(PAPI_EPERM,
                    "%.200s cannot be set: this user may not write %s, or the firmware has locked "
                    "the limit. Ask the administrator.",
                    counter->label, path);
    const int error = errno;
    char words[64];
    const char *cause = strerror_r(error, words, sizeof words);
    errno = error; /* PAPI_ESYS promises it */
    return FAIL(PAPI_ESYS,
                "%.200s cannot be set to %s: writing %s failed (%s). Check that the zone takes "
                "such a limit.",
                counter->label, wanted, path, cause);
}

const struct host_source powercap_source = {
    .base = {HOST_SOURCE("powercap"), .write = write_limit},
    .description = "Energy and power limits of the CPU's zones, from " ZONES,
    .has_shape = has_shape,
    .walk = walk_zones,
    .if_no_events = ZONES " has no RAPL zone. On an Intel or AMD CPU, load the driver "
                          "intel_rapl_msr. A virtual machine usually has no zones."};
