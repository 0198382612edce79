/* Prints what was found as JSON, with all that a bug report needs. */
#include <jansson.h>
#include <stdio.h>
#include <sys/utsname.h>

#include "cli/commands/verify/verification.h"
#include "cli/ui/event_text.h"
#include "cli/ui/json_values.h"

static json_t *capacity_json(struct capacity capacity)
{
    return capacity_is_known(capacity) ? json_integer((json_int_t)capacity.least) : json_null();
}

static json_t *machine_json(const papillon_machine_t *machine, const struct hierarchy *caches)
{
    struct utsname system = {0};
    uname(&system);
    return json_pack("{so so so so so so so so si so sb sb sb so s{so so so so sI}}", "cpu",
                     text_as_json(machine->cpu), "architecture", text_as_json(system.machine),
                     "linux", text_as_json(system.release), "pmu", text_as_json(machine->pmu),
                     "cpu_model", text_as_json(machine->cpu_model), "preset_table",
                     text_as_json(machine->preset_table), "hypervisor",
                     text_as_json(machine->hypervisor), "container",
                     text_as_json(machine->container), "counters", machine->counters, "paranoid",
                     machine->paranoid == INT_MIN ? json_null() : json_integer(machine->paranoid),
                     "watchdog", machine->watchdog, "user_reads", machine->user_reads, "simulated",
                     machine->simulated, "pmu_warning", text_as_json(papillon_pmu_warning()),
                     "caches", "L1D", capacity_json(caches->data[0]), "L1I",
                     capacity_json(caches->code[0]), "L2", capacity_json(caches->data[1]), "L3",
                     capacity_json(caches->data[2]), "line", (json_int_t)caches->line);
}

static json_t *kernels_json(const struct kernels *kernels)
{
    json_t *list = json_array();
    for (size_t i = 0; i < kernels->count; i++) {
        const struct kernel *kernel = &kernels->list[i];
        append(&list,
               json_pack("{ss sI sf sI}", "name", kernel->name, "operations",
                         (json_int_t)kernel->operations, "instructions",
                         kernel->makeup.instructions, "bytes", (json_int_t)kernel->data_size));
    }
    return list;
}

static json_t *range_json(const struct comparison *comparison, struct range range)
{
    if (comparison->verdict == VERDICT_NO_KERNEL)
        return json_null();
    return json_pack("[oo]", real_as_json(range.low), real_as_json(range.high));
}

static json_t *comparison_json(const struct comparison *comparison)
{
    if (!comparison->kernel)
        return json_null();
    return json_pack("{ss so so so ss?}", "kernel", comparison->kernel->name, "measured",
                     real_as_json(comparison->measured), "expected",
                     range_json(comparison, comparison->expectation.ideal), "accepted",
                     range_json(comparison, comparison->expectation.accepted), "verdict",
                     comparison->verdict == VERDICT_NO_KERNEL ? NULL
                                                              : verdict_name(comparison->verdict));
}

static json_t *definition_json(const PAPI_event_info_t *event)
{
    json_t *terms = json_array();
    for (unsigned i = 0; i < event->count && i < PAPI_MAX_INFO_TERMS; i++)
        append(&terms, text_as_json(event->name[i]));
    return json_pack("{so so so so}", "derived", text_as_json(event->derived), "terms", terms,
                     "postfix", text_as_json(event->postfix), "note", text_as_json(event->note));
}

static json_t *response_json(const struct response *response, const struct kernels *kernels)
{
    const struct judgement judgement = response_judge(response, kernels);
    const bool has_failed = judgement.verdict == VERDICT_FAILED;
    json_t *comparisons = json_array();
    for (size_t i = 0; i < kernels->count && !has_failed; i++) {
        const struct comparison comparison = response_compare(response, kernels, i);
        append(&comparisons, comparison_json(&comparison));
    }
    return json_pack("{so ss ss so so so so so so}", "name", text_as_json(response->event.symbol),
                     "kind", kind_name((int)response->event.event_code), "verdict",
                     verdict_name(judgement.verdict), "factor", real_as_json(judgement.factor),
                     "counted", has_failed ? json_null() : json_boolean(response->ever_counted),
                     "failure", has_failed ? text_as_json(response->failure) : json_null(),
                     "definition", definition_json(&response->event), "witness",
                     comparison_json(&judgement.clearest), "results", comparisons);
}

bool verification_print_json(const struct verification *verification)
{
    json_t *events = json_array();
    for (size_t i = 0; i < verification->count; i++)
        append(&events, response_json(&verification->responses[i], &verification->kernels));
    json_t *root = json_pack(
        "{s{ss so ss} so sI so so}", "versions", "papillon", papillon_version(), "papi",
        json_sprintf("%d.%d", PAPI_VERSION_MAJOR(PAPI_VERSION), PAPI_VERSION_MINOR(PAPI_VERSION)),
        "compiler", __VERSION__, "machine",
        machine_json(&verification->machine, &verification->kernels.hierarchy), "passes",
        (json_int_t)verification->passes, "kernels", kernels_json(&verification->kernels), "events",
        events);
    return print_json(stdout, root, JSON_INDENT(1) | JSON_REAL_PRECISION(8));
}
