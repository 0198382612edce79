#include "simulator/translation/recording.h"

#include "simulator/counts/demand.h"
#include "simulator/counts/records.h"
#include "simulator/support/host.h"

enum { RECORD_ORIGIN = IN_CONTEXT(records) + RECORD_BYTES, DETAIL_BYTE = RECORD_ADDRESS_BITS / 8 };
_Static_assert((MAX_INSTRUCTIONS + USUAL_UNROLLED) *
                       (sizeof(struct lane_record) + (MAX_ACCESSES + 2) * sizeof(uint64_t)) <
                   MAX_RECORD_BYTES_OF_TRACE,
               "a trace's records must fit");

/* Gives the program a borrowed register back, and takes another in its place. */
static void move_role(struct builder *builder, int *role, int other)
{
    struct recorder *recorder = &builder->recorder;
    if (*role == other)
        return;
    save_register(builder, other);
    if (role == &recorder->cursor)
        emit_move(builder->code, other, *role);
    emit_restore(builder->code, *role);
    recorder->borrowed ^= (uint16_t)(1U << *role | 1U << other);
    *role = other;
}

void recording_end(struct builder *builder)
{
    struct recorder *recorder = &builder->recorder;
    if (!recorder->borrowed)
        return;
    move_role(builder, &recorder->cursor, SPARE_CARRIER);
    move_role(builder, &recorder->scratch, SPARE_SCRATCH);
    if (recorder->written != recorder->stored)
        emit_memory(builder->code, 8, OPCODE_LEA, recorder->cursor,
                    at_register(recorder->cursor, recorder->written - recorder->stored));
    recorder->stored = recorder->written;
}

/* If the instruction needs the register, this takes the one that the block goes without longest. */
static void make_way(struct builder *builder, const struct instruction *instruction, int *role)
{
    if (!(instruction->registers >> *role & 1))
        return;
    /* The flags are saved in %rax. */
    unsigned unused = UINT16_MAX & ~(1U << RAX | 1U << RSP | SPARES | builder->recorder.borrowed);
    for (; instruction <= builder->block_end && (unused & ~(unsigned)instruction->registers);
         instruction++)
        unused &= ~(unsigned)instruction->registers;
    move_role(builder, role, 31 - __builtin_clz(unused));
}

/* A place in the record that is being written. */
static struct address in_record(const struct recorder *recorder, size_t offset)
{
    struct address address = at_register(recorder->cursor, RECORD_ORIGIN + recorder->written -
                                                               recorder->stored + (int32_t)offset);
    address.segment = SEGMENT_GS;
    return address;
}

static void store_scratch(const struct builder *builder, size_t offset)
{
    emit_memory(builder->code, 8, OPCODE_STORE, builder->recorder.scratch,
                in_record(&builder->recorder, offset));
}

static void finish_record(struct builder *builder, size_t size)
{
    if (current_site(builder)) {
        emit_memory(builder->code, 4, OPCODE_STORE_CONSTANT, 0,
                    in_record(&builder->recorder, IN_CONTEXT(sites) - IN_CONTEXT(records)));
        emit_32(builder->code, current_site(builder));
    }
    builder->recorder.written += (int32_t)size;
}

static void record_constant(const struct builder *builder, uint64_t record)
{
    emit_constant(builder->code, builder->recorder.scratch, record);
    store_scratch(builder, 0);
}

/* A fetch from the line that its set gave last would hit, and change nothing. */
static void record_fetch(struct builder *builder, const struct instruction *instruction)
{
    struct sim_shapes shapes;
    machine_describe(&shapes);
    const uint32_t line_bits = shapes.caches[SIM_L1I].line_bits;
    const uint64_t end = instruction->address + instruction->length;
    const uint64_t last_line = (end - 1) >> line_bits;
    const uint64_t begin = instruction->address >> line_bits == builder->recorder.fetched_line
                               ? (builder->recorder.fetched_line + 1) << line_bits
                               : instruction->address;
    builder->recorder.fetched_line = last_line;
    const uint64_t lines_of_block =
        ((builder->block_end->address + builder->block_end->length - 1) >> line_bits) -
        (builder->plan->pc >> line_bits) + 1;
    if (begin >= end || (builder->is_later_round && lines_of_block <= shapes.caches[SIM_L1I].sets))
        return;
    record_constant(builder, record_of(RECORD_FETCH, begin, (uint8_t)(end - begin - 1)));
    finish_record(builder, sizeof(uint64_t));
}

static void compute_address(const struct builder *builder, const struct instruction *instruction,
                            const struct access *access)
{
    struct code *code = builder->code;
    const int scratch = builder->recorder.scratch;
    struct address address = {.base = general_register(access->base),
                              .index = general_register(access->index),
                              .scale = access->scale,
                              .displacement = (int32_t)access->displacement};
    address.is_32_bit =
        (access->base >= ZYDIS_REGISTER_EAX && access->base <= ZYDIS_REGISTER_R15D) ||
        (access->index >= ZYDIS_REGISTER_EAX && access->index <= ZYDIS_REGISTER_R15D);
    if (access->base == ZYDIS_REGISTER_RIP)
        emit_constant(code, scratch, instruction->target);
    else if (address.base == NO_REGISTER && address.index == NO_REGISTER)
        emit_constant(code, scratch, (uint64_t)access->displacement);
    else
        emit_memory(code, 8, OPCODE_LEA, scratch, address);
    if (access->is_thread_local)
        emit_add_from_context(code, scratch, IN_CONTEXT(thread_pointer));
    else if (instruction->uses_gs && address.base != RSP)
        emit_add_from_context(code, scratch, IN_CONTEXT(gs_base));
}

static unsigned bytes_in(ZydisRegister vector)
{
    return ZydisRegisterGetWidth(ZYDIS_MACHINE_MODE_LONG_64, vector) / 8U;
}

static void record_lanes(const struct builder *builder, const struct access *access)
{
    struct code *code = builder->code;
    const struct recorder *recorder = &builder->recorder;
    const bool is_indexed = access->form == ACCESS_INDEXED;
    const struct lane_layout layout = {.kind = (uint8_t)access->kind,
                                       .lanes = access->lanes,
                                       .index_size = is_indexed ? access->index_size : 0,
                                       .scale = is_indexed ? access->scale
                                                           : access->form != ACCESS_PACKED};
    emit_memory(code, 4, OPCODE_STORE_CONSTANT, 0,
                in_record(recorder, offsetof(struct lane_record, layout)));
    emit_bytes(code, &layout, sizeof layout);

    const uint64_t thread_pointer = host_enter();
    const unsigned mask = (unsigned)ZydisRegisterGetId(access->mask);
    if (ZydisRegisterGetClass(access->mask) == ZYDIS_REGCLASS_MASK)
        emit_mask_to_register(code, recorder->scratch, mask, access->lanes);
    else
        emit_signs_to_register(code, recorder->scratch, mask, bytes_in(access->mask), access->size);
    store_scratch(builder, offsetof(struct lane_record, mask));
    if (is_indexed)
        emit_store_vector(code, recorder->cursor,
                          in_record(recorder, offsetof(struct lane_record, indices)).displacement,
                          (unsigned)ZydisRegisterGetId(access->index), bytes_in(access->index));
    host_leave(thread_pointer);
    emit_memory(code, 4, OPCODE_STORE_CONSTANT, 0, in_context(IN_CONTEXT(has_lane_records)));
    emit_32(code, true);
}

uint8_t recording_detail(const struct access *access)
{
    const unsigned size = access->size < MAX_RECORDED_SIZE ? access->size : MAX_RECORDED_SIZE;
    return (uint8_t)(size ? size - 1 : 0);
}

static void record_access(struct builder *builder, const struct instruction *instruction,
                          const struct access *access)
{
    struct recorder *recorder = &builder->recorder;
    const bool has_lanes = access->form != ACCESS_WHOLE;
    const uint8_t detail = recording_detail(access);
    if (access->base == ZYDIS_REGISTER_RIP && !has_lanes && !access->is_thread_local) {
        record_constant(builder, record_of(access->kind, instruction->target, detail));
    } else {
        compute_address(builder, instruction, access);
        store_scratch(builder, 0);
        emit_memory(builder->code, 2, OPCODE_STORE_CONSTANT, 0, in_record(recorder, DETAIL_BYTE));
        EMIT(builder->code, detail, has_lanes ? RECORD_LANES : (uint8_t)access->kind);
    }
    if (has_lanes)
        record_lanes(builder, access);
    finish_record(builder, has_lanes ? sizeof(struct lane_record) : sizeof(uint64_t));
}

static void record_branch(struct builder *builder, const struct instruction *instruction)
{
    const bool can_be_taken = instruction->target != instruction->address + instruction->length;
    record_constant(builder, record_of(RECORD_BRANCH, instruction->address, can_be_taken));
    if (instruction->flow == FLOW_CONDITIONAL && can_be_taken)
        emit_memory(builder->code, 1, OPCODE_SET_IF | instruction->condition, 0,
                    in_record(&builder->recorder, DETAIL_BYTE));
    finish_record(builder, sizeof(uint64_t));
}

void recording_emit(struct builder *builder, const struct instruction *instruction)
{
    const unsigned features = builder->plan->features;
    if (!(features & ANY_MODEL) || instruction->flow == FLOW_ONWARD)
        return;
    make_way(builder, instruction, &builder->recorder.cursor);
    make_way(builder, instruction, &builder->recorder.scratch);
    if (features & MODEL_CACHES)
        record_fetch(builder, instruction);
    if ((features & ANY_DATA_MODEL) && instruction->flow != FLOW_REPEAT)
        for (size_t i = 0; i < instruction->access_count; i++)
            record_access(builder, instruction, &instruction->accesses[i]);
    if ((features & MODEL_PREDICTOR) &&
        (instruction->flow == FLOW_CONDITIONAL || instruction->flow == FLOW_ON_COUNT))
        record_branch(builder, instruction);
}

void recording_emit_fell_through(const struct builder *builder)
{
    if (!(builder->plan->features & MODEL_PREDICTOR))
        return;
    struct address detail = in_record(&builder->recorder, DETAIL_BYTE);
    detail.displacement -= (int32_t)sizeof(uint64_t);
    emit_memory(builder->code, 1, OPCODE_STORE_BYTE_CONSTANT, 0, detail);
    EMIT(builder->code, false);
}
