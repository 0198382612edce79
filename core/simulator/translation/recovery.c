#include "simulator/translation/recovery.h"

#include "simulator/counts/profile.h"
#include "simulator/counts/records.h"
#include "simulator/translation/counting.h"
#include "simulator/translation/logging.h"

static void correct_counters(const struct trace *trace, const struct step *step,
                             struct context *context)
{
    const int sign = step->is_counted ? -1 : 1;
    const struct step *first = step;
    const struct step *end = step;
    if (step->is_counted) {
        do
            end++;
        while (end < trace->steps + trace->step_count && !end->begins_block);
    } else {
        while (!first->begins_block)
            first--;
    }

    uint32_t sites[MAX_ORDINALS];
    if (trace->entry) {
        logging_find_sites(trace->entry, sites);
        profile_note_partial_block();
    }
    for (; first < end; first++) {
        if (trace->keeps_totals)
            cost_apply(first->cost, sign, context->counters);
        if (trace->entry && first->cost.effects)
            profile_count(context, sites[first->ordinal], CELL_CORRECTION, (uint64_t)(int64_t)sign);
    }
}

bool recover(struct context *context, struct core **core, uint64_t address, bool is_fault,
             uint64_t registers[REGISTERS], uint64_t flags)
{
    const struct trace *trace = store_trace_at(address);
    if (!trace)
        return false;
    const uint64_t offset = address - (uint64_t)trace->code;
    const struct step *step = NULL;
    for (size_t i = 0; i < trace->step_count && trace->steps[i].code_offset <= offset; i++)
        step = &trace->steps[i];
    if (!step || (!is_fault && (!step->is_clean || step->code_offset != offset)))
        return false;

    if (step->cursor != NO_REGISTER)
        context->record_offset = (int64_t)registers[step->cursor];
    const unsigned in_context = step->borrowed | (offset > step->code_offset ? step->spilled : 0);
    for (int reg = 0; reg < REGISTERS; reg++)
        if (in_context >> reg & 1)
            registers[reg] = context->registers[reg];
    correct_counters(trace, step, context);
    context->record_offset += step->record_correction;
    if (step->repetition)
        records_repeat(context, core, step->repetition, registers[RCX], flags);
    context->alarm_budget = 0;
    context->pc = trace->pc + step->program_offset;
    context->mode = trace->mode;
    return true;
}

void recover_before_branch(struct context *context, struct branch branch)
{
    context->pc = branch.pc;
    context->registers[RSP] -= (uint64_t)(int64_t)branch.stack_change;
    cost_apply(branch.cost, -1, context->counters);
    profile_count(context, branch.site, CELL_CORRECTION, UINT64_MAX);
    context->record_offset += branch.record_correction;
}
