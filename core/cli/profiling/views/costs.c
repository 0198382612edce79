#include "cli/profiling/views/costs.h"

#include <math.h>
#include <string.h>

const char *const precision_names[FLOP_PRECISIONS] = {
    [FLOPS_HALF] = "half", [FLOPS_SINGLE] = "single", [FLOPS_DOUBLE] = "double", [FLOPS_X87] = "x87"};
const char *const width_names[FLOP_WIDTHS] = {"scalar", "128", "256", "512"};
const char *const width_words[FLOP_WIDTHS] = {"scalar", "128-bit", "256-bit", "512-bit"};

size_t leading_event(const struct code_profile *profile)
{
    size_t event = 0;
    while (event + 1 < profile->counts->event_count && profile->counts->events[event].cause)
        event++;
    return event;
}

static double share_of(int64_t part, int64_t total)
{
    return total > 0 ? (double)part / (double)total : 0;
}

double share_of_event(const struct code_profile *profile, const int64_t *values, size_t event)
{
    return share_of(values[event], profile->total.values[event]);
}

double leading_share(const struct code_profile *profile, const struct code_cost *cost)
{
    return share_of_event(profile, cost->values, leading_event(profile));
}

double share_of_flops(const struct code_profile *profile, int64_t flops)
{
    return flops ? share_of(flops, flops_in_all(&profile->total)) : 0;
}

double largest_share(const struct code_profile *profile, const struct code_cost *cost)
{
    double largest = share_of_flops(profile, flops_in_all(cost));
    for (size_t event = 0; event < profile->counts->event_count; event++)
        largest = fmax(largest, share_of_event(profile, cost->values, event));
    return largest;
}

int64_t flops_of_width(const struct code_cost *cost, enum flop_width width)
{
    int64_t sum = 0;
    for (enum flop_precision precision = 0; precision < FLOP_PRECISIONS; precision++)
        sum += cost->flops[precision][width];
    return sum;
}

int64_t flops_in_all(const struct code_cost *cost)
{
    int64_t sum = 0;
    for (enum flop_width width = 0; width < FLOP_WIDTHS; width++)
        sum += flops_of_width(cost, width);
    return sum;
}

const char *format_cost(char text[NUMBER_TEXT_SIZE], const struct profiled_event *event,
                        int64_t value)
{
    return descriptor_is_clock(&event->descriptor) ? format_duration(text, value)
                                                   : format_short(text, value);
}

const char *event_in_words(const struct profiled_event *event)
{
    return descriptor_is_clock(&event->descriptor) ? "the CPU time" : event->name;
}

const char *file_name_of(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash && slash[1] ? slash + 1 : path;
}
