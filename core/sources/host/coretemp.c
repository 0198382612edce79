/* The host's sensors, as hwmon0:temp1_input and so on. */
#include "sources/host/host_sources.h"
#include "system/error.h"
#include "system/files.h"

#define MONITORS "/sys/class/hwmon"

static const struct quantity {
    const char *prefix;
    const char *units;
    const char *noun;
} quantities[] = {
    {"temp", "millidegrees C", "Temperature"},
    {"in", "mV", "Voltage"},
    {"fan", "RPM", "Fan speed"},
};

struct monitor {
    struct span name;
    char folder[HOST_PATH_SIZE];
    bool is_in_device; /* where an old driver keeps its files */
};

static bool has_shape(struct span name)
{
    uint64_t number;
    return span_skip(&name, "hwmon") && host_skip_number(&name, &number) && span_skip(&name, ":");
}

/* Of a file such as temp1_input. NULL for any other. */
static const struct quantity *quantity_in(struct span file)
{
    uint64_t number;
    for (size_t i = 0; i < sizeof quantities / sizeof *quantities; i++)
        if (span_skip(&file, quantities[i].prefix))
            return host_skip_number(&file, &number) && span_is(file, "_input") ? &quantities[i]
                                                                               : NULL;
    return NULL;
}

static int offer_sensor(struct host_walk *walk, struct span file, void *context)
{
    const struct monitor *monitor = context;
    const struct quantity *quantity = quantity_in(file);
    if (!quantity)
        return PAPI_OK;
    /* A sensor rounds, and its driver may keep a reading for a second or two. */
    struct host_event event = {
        .units = quantity->units, .is_estimate = true, .counter.behaviour = HOST_LEVEL};
    HOST_PRINT(event.name, "%.*s:%.*s", SPAN_ARGUMENTS(monitor->name), SPAN_ARGUMENTS(file));
    if (!host_wants(walk, "%s", event.name) ||
        (monitor->is_in_device && file_exists(MONITORS "/%s/%s", monitor->name.start, file.start)))
        return PAPI_OK;
    HOST_PRINT(event.counter.value.path, "%s/%.*s", monitor->folder, SPAN_ARGUMENTS(file));

    char chip[PAPI_MIN_STR_LEN];
    char label[PAPI_MIN_STR_LEN];
    const struct span sensor = span_cut(&file, '_');
    file_read(chip, sizeof chip, "%s/name", monitor->folder);
    file_read(label, sizeof label, "%s/%.*s_label", monitor->folder, SPAN_ARGUMENTS(sensor));
    TRY(host_describe(&event, "%s%s%s%s%s", quantity->noun, *label ? " of " : "", label,
                      *chip ? ", from " : "", chip));
    return host_offer(walk, &event);
}

static int offer_monitor(struct host_walk *walk, struct span name, void *context)
{
    (void)context;
    struct monitor monitor = {.name = name};
    if (!host_wants_some(walk, name.start))
        return PAPI_OK;
    HOST_PRINT(monitor.folder, MONITORS "/%s", name.start);
    TRY(host_walk_folder(walk, monitor.folder, offer_sensor, &monitor));
    HOST_PRINT(monitor.folder, MONITORS "/%s/device", name.start);
    monitor.is_in_device = true;
    return host_walk_folder(walk, monitor.folder, offer_sensor, &monitor);
}

static int walk_monitors(struct host_walk *walk)
{
    return host_walk_folder(walk, MONITORS, offer_monitor, NULL);
}

const struct host_source coretemp_source = {
    .base = {HOST_SOURCE("coretemp")},
    .description = "Temperatures, voltages and fan speeds, from " MONITORS,
    .has_shape = has_shape,
    .walk = walk_monitors,
    .if_no_events = MONITORS " has no sensor. Load a driver, such as coretemp for Intel or k10temp "
                             "for AMD. A virtual machine usually has no sensors."};
