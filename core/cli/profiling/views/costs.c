#include "cli/profiling/views/costs.h"

#include <math.h>
#include <stdlib.h>

#include "cli/support/basics.h"

const char *const precision_names[FLOP_PRECISIONS] = {[FLOPS_HALF] = "half",
                                                      [FLOPS_SINGLE] = "single",
                                                      [FLOPS_DOUBLE] = "double",
                                                      [FLOPS_X87] = "x87"};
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

struct ordering {
    const struct code_profile *profile;
    const int64_t *(*values_of)(const struct code_profile *profile, uint32_t number);
};

static int compare_costs(const void *left, const void *right, void *context)
{
    const struct ordering *ordering = context;
    const uint32_t one = *(const uint32_t *)left, other = *(const uint32_t *)right;
    const size_t lead = leading_event(ordering->profile);
    const int64_t first = ordering->values_of(ordering->profile, one)[lead];
    const int64_t second = ordering->values_of(ordering->profile, other)[lead];
    return first != second ? (first < second) - (first > second) : (one > other) - (one < other);
}

static uint32_t *order_by_cost(struct ordering ordering, size_t count)
{
    uint32_t *order = calloc(count + 1, sizeof *order);
    if (!order) {
        (void)REFUSE_NO_MEMORY();
        return NULL;
    }
    for (uint32_t i = 0; i < count; i++)
        order[i] = i;
    qsort_r(order, count, sizeof *order, compare_costs, &ordering);
    return order;
}

static const int64_t *values_of_object(const struct code_profile *profile, uint32_t object)
{
    return profile->objects[object].cost.values;
}

static const int64_t *values_of_process(const struct code_profile *profile, uint32_t process)
{
    return profile->counts->processes[process].values;
}

uint32_t *objects_by_cost(const struct code_profile *profile)
{
    return order_by_cost((struct ordering){profile, values_of_object},
                         profile->counts->object_count);
}

uint32_t *processes_by_cost(const struct code_profile *profile)
{
    return order_by_cost((struct ordering){profile, values_of_process},
                         profile->counts->process_count);
}

int64_t flops_of_width(const struct code_cost *cost, enum flop_width width)
{
    int64_t sum = 0;
    for (enum flop_precision precision = 0; precision < FLOP_PRECISIONS; precision++)
        sum += cost->flops[precision][width];
    return sum;
}

void add_cost(struct code_cost *sum, const struct code_cost *part,
              const struct code_profile *profile)
{
    for (size_t event = 0; event < profile->counts->event_count; event++)
        sum->values[event] += part->values[event];
    for (enum flop_precision precision = 0; precision < FLOP_PRECISIONS; precision++)
        for (enum flop_width width = 0; width < FLOP_WIDTHS; width++)
            sum->flops[precision][width] += part->flops[precision][width];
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
