#include "simulator/translation/logging.h"

#include "simulator/common/features.h"
#include "simulator/counts/profile.h"
#include "simulator/translation/counting.h"
#include "simulator/translation/recording.h"

_Static_assert((int)LOGGED_ACCESSES == MAX_ACCESSES, "a step describes every access");

static struct logged_access describe_access(const struct access *access)
{
    const bool reads = access->kind == RECORD_READ || access->kind == RECORD_UPDATE;
    return (struct logged_access){
        (uint8_t)((reads ? ACCESS_READS : 0) | (access->kind != RECORD_READ ? ACCESS_WRITES : 0) |
                  (access->form != ACCESS_WHOLE ? ACCESS_HAS_ELEMENTS : 0)),
        recording_detail(access)};
}

static struct logged_step describe_step(const struct plan *plan,
                                        const struct instruction *instruction)
{
    const enum flow flow = instruction->flow;
    struct logged_step step = {.length = instruction->length, .cost = cost_of(plan, instruction)};
    if (flow == FLOW_SYSTEM_CALL) {
        step.flags |= STEP_IS_COUNTED_APART;
        step.cost.effects = EFFECT_RETIRES;
    }
    if (flow == FLOW_REPEAT)
        step.flags |= STEP_REPEATS;
    if ((plan->features & MODEL_PREDICTOR) && (flow == FLOW_CONDITIONAL || flow == FLOW_ON_COUNT))
        step.flags |= STEP_IS_PREDICTED;
    if ((plan->features & ANY_DATA_MODEL) || flow == FLOW_REPEAT)
        for (size_t i = 0; i < instruction->access_count; i++)
            step.accesses[i] = describe_access(&instruction->accesses[i]);
    return step;
}

uint32_t logging_describe(const struct plan *plan)
{
    static union {
        struct trace_entry trace;
        char bytes[sizeof(struct trace_entry) + MAX_ORDINALS * sizeof(struct logged_step)];
    } buffer;
    struct sim_shapes shapes;
    machine_describe(&shapes);
    struct trace_entry *trace = &buffer.trace;
    struct logged_step *next = trace->steps;
    uint8_t flags = STEP_BEGINS_BLOCK;
    uint64_t fetched_line = UINT64_MAX;
    for (const struct instruction *each = plan->instructions;
         each < plan->instructions + plan->count; each++) {
        if (next > trace->steps && (next[-1].cost.effects & EFFECT_TAKEN)) {
            *next++ = (struct logged_step){.flags = flags, .cost.effects = EFFECT_FELL_THROUGH};
            flags = 0;
        }
        const uint64_t line =
            (each->address + each->length - 1) >> shapes.caches[SIM_L1I].line_bits;
        if ((plan->features & MODEL_CACHES) && line != fetched_line)
            flags |= STEP_FETCHES;
        fetched_line = line;
        *next = describe_step(plan, each);
        next++->flags |= flags;
        flags = each->flow == FLOW_PLAIN ? 0 : STEP_BEGINS_BLOCK;
    }
    trace->offset = plan->origin.offset;
    trace->origin = plan->origin.number;
    trace->step_count = (uint32_t)(next - trace->steps);
    return profile_log_trace(trace);
}

void logging_find_sites(uint32_t entry, uint32_t sites[MAX_ORDINALS])
{
    const struct trace_entry *trace = profile_trace(entry);
    uint32_t cell = trace->entry.first_site_cell;
    for (size_t i = 0; i < trace->step_count; i++)
        sites[i] = take_site(trace->steps[i], &cell);
}
