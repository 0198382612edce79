#include "simulator/translation/plan.h"

#include <string.h>

#include "simulator/counts/demand.h"
#include "simulator/support/guest.h"
#include "simulator/support/host.h"
#include "simulator/translation/code_map.h"

struct code_map code_map;

struct reader {
    struct plan *plan;
    uint64_t executable_end;
    size_t copied;
    unsigned details;
};

/* Touches the next page only for an instruction that needs it. */
static bool copy_more(struct reader *reader)
{
    enum { PIECE = 128 };
    const uint64_t from = reader->plan->pc + reader->copied;
    uint64_t end = round_down(from, PIECE) + PIECE;
    if (end > reader->plan->pc + MAX_TRACE_LENGTH)
        end = reader->plan->pc + MAX_TRACE_LENGTH;
    if (end > reader->executable_end)
        end = reader->executable_end;
    /* A mapping can reach beyond the end of its file. */
    if ((reader->copied == 0 || from % PAGE_BYTES == 0) && from < end && !guest_is_readable(from))
        end = reader->executable_end = from;
    memcpy(reader->plan->bytes + reader->copied, pointer_to(from), end - from);
    reader->copied += end - from;
    return end > from;
}

static bool read_instruction(struct reader *reader, struct instruction *instruction)
{
    const struct plan *plan = reader->plan;
    while (reader->copied == plan->length ||
           !instruction_decode(instruction, plan->pc + plan->length, plan->bytes + plan->length,
                               reader->copied - plan->length, reader->details))
        if (!copy_more(reader))
            return false;
    return true;
}

/* It looks back in memory, since a signal can come between the instructions of a request. */
static bool ends_request(const struct instruction *instruction)
{
    static const uint8_t request[] = {SIM_REQUEST_CODE};
    enum { LAST_LENGTH = 3, EARLIER = sizeof request - LAST_LENGTH };
    uint64_t end = instruction->address;
    return instruction->length == LAST_LENGTH &&
           memcmp(instruction->bytes, request + EARLIER, LAST_LENGTH) == 0 &&
           ranges_contain(&code_map.executable, instruction->address - EARLIER, &end) &&
           memcmp(pointer_to(instruction->address - EARLIER), request, EARLIER) == 0;
}

/* A store may change the very next instruction, unless it goes to the stack. */
static bool may_write_code(const struct instruction *instruction)
{
    for (size_t i = 0; i < instruction->access_count; i++)
        if (instruction->accesses[i].kind != RECORD_READ &&
            (instruction->accesses[i].base != ZYDIS_REGISTER_RSP ||
             instruction->accesses[i].index != ZYDIS_REGISTER_NONE))
            return true;
    return false;
}

static bool falls_through(const struct instruction *instruction)
{
    return instruction->flow == FLOW_PLAIN || instruction->flow == FLOW_CONDITIONAL ||
           instruction->flow == FLOW_ON_COUNT;
}

static bool can_change(struct range range)
{
    return code_map.is_all_writable || ranges_overlap(&code_map.writable, range) ||
           ranges_overlap(&code_map.shared, range);
}

static void read_instructions(struct reader *reader, uint64_t end)
{
    struct plan *plan = reader->plan;
    /* An alarm rings at the first branch after its time, and a trace is where it can. */
    int blocks_left = plan->can_change || (plan->features & FEATURE_ALARMS) ? 1 : MAX_BLOCKS;
    while (plan->count < MAX_INSTRUCTIONS && plan->pc + plan->length < end) {
        struct instruction *instruction = &plan->instructions[plan->count];
        if (!read_instruction(reader, instruction))
            return;
        plan->count++;
        plan->length += instruction->length;
        if (ends_request(instruction))
            instruction->flow = FLOW_REQUEST;
        else if ((plan->features & ANY_MEMORY_FEATURE) && instruction->flow == FLOW_PLAIN &&
                 instruction->access_count && instruction->accesses[0].form == ACCESS_REPEATED)
            instruction->flow = FLOW_REPEAT;

        const bool is_block_end = instruction->flow != FLOW_PLAIN;
        plan->has_loop |= is_block_end && instruction->target == plan->pc;
        if (!falls_through(instruction) || instruction->always_traps ||
            (is_block_end && --blocks_left == 0) ||
            (plan->can_change && may_write_code(instruction)))
            return;
    }
}

static int choose_rounds(const struct plan *plan)
{
    const struct instruction *last = plan->instructions;
    bool has_arithmetic = false;
    for (; last->flow == FLOW_PLAIN; last++)
        has_arithmetic |= last->is_arithmetic;
    const bool goes_further = has_arithmetic && !(plan->features & ANY_MODEL);
    const int most = goes_further ? MAX_ROUNDS : USUAL_ROUNDS;
    const int rounds =
        (goes_further ? MAX_UNROLLED : USUAL_UNROLLED) / (int)(last - plan->instructions + 1);
    if (last->flow != FLOW_CONDITIONAL || last->target != plan->pc || rounds == 0 ||
        plan->mode == MODE_LIBRARY || plan->can_change || (plan->features & FEATURE_ALARMS))
        return 1;
    return rounds < most ? rounds : most;
}

bool plan_make(struct plan *plan, uint64_t pc, enum mode mode, uint64_t *fault)
{
    struct reader reader = {.plan = plan, .executable_end = UINT64_MAX};
    *fault = pc;
    if (!ranges_contain(&code_map.executable, pc, &reader.executable_end))
        return false;

    /* No instruction begins beyond the point where the sort of code changes. */
    uint64_t end = reader.executable_end;
    ranges_contain(&code_map.writable, pc, &end);
    ranges_contain(&code_map.shared, pc, &end);
    plan->pc = pc;
    plan->origin = origins_find(pc, &end);
    plan->mode = mode;
    plan->features = mode == MODE_PROGRAM ? demand_features() : 0;
    plan->enters_library = mode == MODE_PROGRAM && ranges_contain(&code_map.library, pc, &end);
    plan->can_change = can_change((struct range){pc, pc + 1});
    plan->has_loop = false;
    plan->rounds = 1;
    plan->length = plan->count = 0;
    if (plan->enters_library)
        return true;

    reader.details =
        (mode == MODE_PROGRAM ? WITH_ARITHMETIC : 0) |
        (plan->can_change || (plan->features & ANY_MEMORY_FEATURE) ? WITH_ACCESSES : 0);
    const uint64_t thread_pointer = host_enter();
    read_instructions(&reader, end);
    host_leave(thread_pointer);
    *fault = reader.executable_end;
    if (plan->count == 0)
        return false;

    /* The last instruction may reach into the other sort. */
    plan->can_change = can_change((struct range){pc, pc + plan->length});
    if (falls_through(&plan->instructions[plan->count - 1]))
        plan->instructions[plan->count++] = (struct instruction){
            .address = pc + plan->length, .flow = FLOW_ONWARD, .overwritten_register = NO_REGISTER};
    plan->rounds = choose_rounds(plan);
    return true;
}
