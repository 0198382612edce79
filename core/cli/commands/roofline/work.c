#include "cli/commands/roofline/work.h"

#include <math.h>

size_t counting_find(const struct counting *counting, enum measure measure)
{
    size_t event = 0;
    while (event < counting->event_count && counting->events[event].measure != measure)
        event++;
    return event;
}

struct work work_none(const struct counting *counting)
{
    struct work work = {.knows_widths = counting->is_simulated};
    for (enum measure measure = 0; measure < MEASURES; measure++)
        work.measures[measure] = counting_find(counting, measure) < counting->event_count ? 0 : NAN;
    return work;
}

void work_add(struct work *work, const struct counting *counting, size_t event, double count)
{
    const struct work_event *counted = &counting->events[event];
    if (counted->measure == FLOPS)
        work->flops[counted->precision][counted->width] += count;
    else if (counted->measure >= BYTES_BEYOND_L1)
        work->measures[counted->measure] +=
            count * (double)counting->line_bytes[counted->measure - BYTES_BEYOND_L1];
    else
        work->measures[counted->measure] += count;
}

double work_flops(const struct work *work)
{
    double flops = 0;
    for (enum flop_precision precision = 0; precision < FLOP_PRECISIONS; precision++)
        for (enum flop_width width = 0; width < FLOP_WIDTHS; width++)
            flops += work->flops[precision][width];
    return flops;
}
