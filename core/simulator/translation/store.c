#include "simulator/translation/store.h"

#include <sys/mman.h>

#include "simulator/support/host.h"
#include "simulator/translation/code_map.h"

enum {
    HOT_BYTES = 64 << 20,
    COLD_BYTES = 24 << 20,
    CONSTANT_BYTES = 4 << 20,
    CODE_BYTES = HOT_BYTES + COLD_BYTES + CONSTANT_BYTES,
    DESCRIPTION_BYTES = 64 << 20,
    MAX_EXITS = 1 << 20,
    MAX_TRACES = 1 << 19,
    /* More than one trace takes of any of them. */
    BYTES_OF_TRACE = 64 << 10,
    EXITS_OF_TRACE = 512
};

struct code hot_code;
struct code cold_code;

static uint8_t *hot_begin;
static uint8_t *cold_begin;
static uint8_t *cold_kept;
static uint64_t *constants;
static size_t constant_count;

static struct descriptions {
    struct exit exits[MAX_EXITS]; /* the first is none */
    struct trace *traces[MAX_TRACES];
    uint8_t bytes[DESCRIPTION_BYTES];
} * described;
static uint32_t exit_count = 1;
static uint32_t exits_kept;
static _Atomic uint32_t trace_count;
static size_t bytes_described;

void store_create(void)
{
    const int64_t memory = KERNEL(mmap, 0, CODE_BYTES, PROT_READ | PROT_WRITE | PROT_EXEC,
                                  MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (is_error(memory))
        refuse("the simulator cannot map %d MiB that is both writable and executable. Raise "
               "`ulimit -v` if it is set, or have the security policy allow such memory.",
               CODE_BYTES >> 20);
    ranges_assign(&code_map.reserved,
                  (struct range){(uint64_t)memory, (uint64_t)memory + CODE_BYTES}, true);
    hot_code.next = hot_begin = pointer_to((uint64_t)memory);
    cold_code.next = cold_begin = hot_begin + HOT_BYTES;
    constants = pointer_to((uint64_t)cold_begin + COLD_BYTES);
    described = memory_insist(sizeof *described);
}

void store_keep(void)
{
    cold_kept = cold_code.next;
    exits_kept = exit_count;
}

bool store_has_room_for_trace(void)
{
    return hot_code.next - hot_begin < HOT_BYTES - BYTES_OF_TRACE &&
           cold_code.next - cold_begin < COLD_BYTES - BYTES_OF_TRACE &&
           constant_count * sizeof *constants < CONSTANT_BYTES - BYTES_OF_TRACE &&
           bytes_described < DESCRIPTION_BYTES - BYTES_OF_TRACE &&
           exit_count < MAX_EXITS - EXITS_OF_TRACE && trace_count < MAX_TRACES;
}

void store_clear(void)
{
    hot_code.next = hot_begin;
    cold_code.next = cold_kept;
    exit_count = exits_kept;
    constant_count = bytes_described = 0;
    trace_count = 0;
}

struct exit *store_next_exit(void)
{
    return &described->exits[exit_count];
}

struct exit *store_exit(enum exit_reason reason, uint64_t pc, enum mode mode, uint8_t detail)
{
    struct exit *exit = store_next_exit();
    *exit = (struct exit){.pc = pc,
                          .stub = cold_code.next,
                          .reason = (uint8_t)reason,
                          .mode = (uint8_t)mode,
                          .detail = detail};
    emit_memory(&cold_code, 4, OPCODE_STORE_CONSTANT, 0, in_context(IN_CONTEXT(exit)));
    emit_32(&cold_code, exit_count++);
    emit_memory(&cold_code, 4, OPCODE_INDIRECT, OPERATION_JUMP, in_context(IN_CONTEXT(gate)));
    return exit;
}

struct exit *store_exit_of(uint32_t number)
{
    return &described->exits[number];
}

uint32_t store_branch(struct branch branch)
{
    const size_t offset = bytes_described;
    memcpy(described->bytes + offset, &branch, sizeof branch);
    bytes_described += sizeof branch;
    return (uint32_t)offset;
}

struct branch store_branch_of(uint32_t number)
{
    struct branch branch;
    memcpy(&branch, described->bytes + number, sizeof branch);
    return branch;
}

const uint64_t *store_constant(uint64_t value)
{
    constants[constant_count] = value;
    return &constants[constant_count++];
}

struct trace *store_trace(const struct trace *trace, const struct step *steps)
{
    struct trace *stored = (struct trace *)(described->bytes + bytes_described);
    const size_t step_bytes = trace->step_count * sizeof *steps;
    *stored = *trace;
    memcpy(stored->steps, steps, step_bytes);
    bytes_described += round_up(sizeof *stored + step_bytes, _Alignof(struct trace));
    described->traces[trace_count] = stored;
    atomic_store_explicit(&trace_count, trace_count + 1, memory_order_release);
    return stored;
}

bool store_contains(uint64_t address)
{
    return address - (uint64_t)hot_begin < CODE_BYTES;
}

struct trace *store_trace_at(uint64_t address)
{
    if (address - (uint64_t)hot_begin >= HOT_BYTES)
        return NULL;
    uint32_t low = 0;
    for (uint32_t high = trace_count; low < high;) {
        const uint32_t middle = (low + high) / 2;
        if ((uint64_t)described->traces[middle]->code > address)
            high = middle;
        else
            low = middle + 1;
    }
    return low ? described->traces[low - 1] : NULL;
}
