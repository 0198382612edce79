/* Takes an event apart into counters that can be sampled one by one. */
#include "sources/sampler.h"

#include "events/events.h"
#include "sources/registry.h"
#include "system/error.h"

static long double read_unit(uint32_t operand, const void *chosen)
{
    return operand == *(const uint32_t *)chosen;
}

/* What one count of the counter adds to its event, whose formula is linear if it has one. */
static double weight_of(const struct wanted_counter *counter, uint32_t operand)
{
    long double factor = 1;
    if (counter->formula && !formula_evaluate(counter->formula, read_unit, &operand, &factor))
        return 0;
    return (double)factor * counter->weight * (counter->scale != 0 ? counter->scale : 1);
}

/* The counters may take turns, so each needs to fit only by itself. */
static int describe(struct wanted_counter *wanted, double weight, struct sampled_counter *counter)
{
    if (!wanted->source->describe_for_sampling || wanted->combination || wanted->is_level ||
        wanted->is_real)
        return FAIL(PAPI_ENOSUPP,
                    "%.200s cannot be counted: only the CPU's and the kernel's own counters tell "
                    "where an event happens. Count it with `papi stat`, or in regions.",
                    wanted->label);
    if (weight < 0)
        return FAIL(PAPI_ENOSUPP,
                    "%.200s cannot be counted: it is a difference, and the samples of its terms "
                    "would not cancel. Profile the terms, which `papi list NAME` shows.",
                    wanted->label);
    struct request alone = {.counters = wanted, .count = 1, .scope = {PAPI_DOM_USER, PAPI_GRN_THR}};
    *counter = (struct sampled_counter){.weight = weight};
    TRY(wanted->source->describe_for_sampling(&alone, counter));
    return counter->weight > 0 ? sources_check(&alone, 0) : PAPI_OK;
}

static int describe_all(const struct request *request, struct sampled_counter *counters,
                        size_t *count)
{
    uint32_t operands = 0;
    for (uint32_t i = 0; i < request->count; i++) {
        operands += request->counters[i].begins_operand;
        const double weight = weight_of(&request->counters[i], operands - 1);
        if (weight == 0)
            continue;
        TRY(describe(&request->counters[i], weight, &counters[*count]));
        *count += counters[*count].weight > 0;
    }
    if (*count == 0)
        return FAIL(PAPI_ENOEVNT, "%.200s cannot be counted: it is always 0 here.",
                    request->counters[0].label);
    return PAPI_OK;
}

int sampler_find_counters(const char *event, struct sampled_counter **counters, size_t *count)
{
    *counters = NULL;
    *count = 0;
    int code;
    struct definition definition;
    TRY(event_code_of(event, &code));
    TRY(event_define(code, &definition));
    if (definition.formula && !event_adds_up(&definition))
        return FAIL(PAPI_ENOSUPP,
                    "%.200s cannot be counted: its formula is no sum, so it has no share at an "
                    "address. Profile the events that it is made of.",
                    definition.name);
    const uint32_t most = event_counter_count(&definition);
    struct request request = {.counters = calloc(most, sizeof *request.counters)};
    *counters = calloc(most, sizeof **counters);
    if (request.counters)
        event_append(&definition, &request);
    const int result =
        request.counters && *counters ? describe_all(&request, *counters, count) : FAIL_NO_MEMORY();
    free(request.counters);
    if (result != PAPI_OK) {
        free(*counters);
        *counters = NULL;
    }
    return result;
}
