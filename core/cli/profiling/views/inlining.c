#include "cli/profiling/views/inlining.h"

#include <stdlib.h>
#include <string.h>

#include "cli/profiling/views/costs.h"
#include "cli/support/basics.h"

static int compare_numbers(int64_t left, int64_t right)
{
    return (left > right) - (left < right);
}

static int compare_places(const void *left, const void *right)
{
    const struct inlined_call *one = left, *other = right;
    int order = compare_numbers(one->callee, other->callee);
    order = order ? order : compare_numbers(one->caller, other->caller);
    order = order ? order : compare_numbers(one->line, other->line);
    return order ? order : strcmp(one->file ? one->file : "", other->file ? other->file : "");
}

static int compare_costs(const void *left, const void *right, void *event)
{
    const struct inlined_call *one = left, *other = right;
    const size_t lead = *(const size_t *)event;
    int order = compare_numbers(one->callee, other->callee);
    order = order ? order : compare_numbers(other->cost.values[lead], one->cost.values[lead]);
    return order ? order : compare_places(left, right);
}

/* A function that was inlined into itself has its cost in the outermost copy already. */
static bool is_recursive(const struct code_profile *profile, const struct code_instance *instance)
{
    for (uint32_t up = instance->caller; up != NO_INSTANCE; up = profile->instances[up].caller)
        if (profile->instances[up].function == instance->function)
            return true;
    return false;
}

/* Each instance becomes the call of the same number. A recursive one gets no copies. */
static void list_instances(struct inlining *inlining, const struct code_profile *profile)
{
    for (size_t i = 0; i < profile->instance_count; i++) {
        const struct code_instance *instance = &profile->instances[i];
        const bool is_inlined = instance->caller != NO_INSTANCE;
        inlining->calls[i] = (struct inlined_call){
            .callee = instance->function,
            .caller = is_inlined ? profile->instances[instance->caller].function : NOT_INLINED,
            .file = is_inlined ? instance->call_file : NULL,
            .line = is_inlined ? instance->call_line : 0,
            .copies = !is_recursive(profile, instance),
            .cost.values = &inlining->values[i * profile->counts->event_count]};
    }
}

static void add_sites(struct inlining *inlining, const struct code_profile *profile)
{
    const struct address_counts *counts = profile->counts;
    for (uint32_t i = 0; i < counts->site_count; i++) {
        const struct site *site = &counts->sites[i];
        for (uint32_t up = profile->instance_of_site[i]; up != NO_INSTANCE;
             up = profile->instances[up].caller) {
            struct code_cost *cost = &inlining->calls[up].cost;
            for (size_t event = 0; event < counts->event_count; event++)
                cost->values[event] += site_values(counts, i)[event];
            cost->flops[site->precision][site->width] += site->flops;
        }
    }
}

static bool drop_unwanted(struct inlining *inlining, const struct code_profile *profile)
{
    bool *was_inlined = calloc(profile->function_count + 1, sizeof *was_inlined);
    if (!was_inlined)
        return REFUSE_NO_MEMORY();
    const struct inlined_call *end = inlining->calls + profile->instance_count;
    for (const struct inlined_call *call = inlining->calls; call < end; call++)
        if (call->copies && call->caller != NOT_INLINED)
            was_inlined[call->callee] = true;
    for (const struct inlined_call *call = inlining->calls; call < end; call++)
        if (call->copies && was_inlined[call->callee])
            inlining->calls[inlining->count++] = *call;
    free(was_inlined);
    return true;
}

static void merge_equal_places(struct inlining *inlining, const struct code_profile *profile)
{
    qsort(inlining->calls, inlining->count, sizeof *inlining->calls, compare_places);
    size_t kept = 0;
    for (size_t i = 0; i < inlining->count; i++) {
        if (kept && compare_places(&inlining->calls[kept - 1], &inlining->calls[i]) == 0) {
            inlining->calls[kept - 1].copies += inlining->calls[i].copies;
            add_cost(&inlining->calls[kept - 1].cost, &inlining->calls[i].cost, profile);
        } else {
            inlining->calls[kept++] = inlining->calls[i];
        }
    }
    inlining->count = kept;
}

bool inlining_find(struct inlining *inlining, const struct code_profile *profile)
{
    const size_t event_count = profile->counts->event_count;
    *inlining = (struct inlining){
        .calls = calloc(profile->instance_count + 1, sizeof *inlining->calls),
        .first_call = calloc(profile->function_count + 1, sizeof *inlining->first_call),
        .values = calloc(profile->instance_count * event_count + 1, sizeof *inlining->values)};
    if (!inlining->calls || !inlining->first_call || !inlining->values)
        return REFUSE_NO_MEMORY();
    list_instances(inlining, profile);
    add_sites(inlining, profile);
    if (!drop_unwanted(inlining, profile))
        return false;
    merge_equal_places(inlining, profile);
    size_t lead = leading_event(profile);
    qsort_r(inlining->calls, inlining->count, sizeof *inlining->calls, compare_costs, &lead);
    for (size_t function = 0, call = 0; function <= profile->function_count; function++) {
        while (call < inlining->count && inlining->calls[call].callee < function)
            call++;
        inlining->first_call[function] = call;
    }
    return true;
}

void inlining_free(struct inlining *inlining)
{
    free(inlining->calls);
    free(inlining->first_call);
    free(inlining->values);
}

const struct inlined_call *inlining_main_call(const struct inlining *inlining, size_t function)
{
    for (size_t i = inlining->first_call[function]; i < inlining->first_call[function + 1]; i++)
        if (inlining->calls[i].caller != NOT_INLINED)
            return &inlining->calls[i];
    return NULL;
}

bool inlining_is_partial(const struct inlining *inlining, size_t function)
{
    for (size_t i = inlining->first_call[function]; i < inlining->first_call[function + 1]; i++)
        if (inlining->calls[i].caller == NOT_INLINED)
            return true;
    return false;
}

size_t inlining_list_callers(const struct inlining *inlining, size_t function, uint32_t *callers,
                             size_t room)
{
    size_t count = 0;
    for (size_t i = inlining->first_call[function];
         i < inlining->first_call[function + 1] && count < room; i++) {
        const uint32_t caller = inlining->calls[i].caller;
        size_t known = 0;
        while (known < count && callers[known] != caller)
            known++;
        if (known == count && caller != NOT_INLINED)
            callers[count++] = caller;
    }
    return count;
}
