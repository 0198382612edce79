#include "simulator/translation/lookup.h"

#include <sys/mman.h>

#include "simulator/support/host.h"
#include "simulator/translation/code_map.h"
#include "simulator/translation/spares.h"
#include "simulator/translation/store.h"

enum { SLOTS = 1 << 16 };

static struct table {
    const uint8_t *_Atomic *landings; /* at an address that an instruction can hold */
    const uint8_t *miss;
    bool is_filled;
} tables[MODES];

static void *map_low(size_t size)
{
    /* Programs choose round addresses, and huge static data leaves room only below the program. */
    static const uint64_t places[] = {0x7fd00000, 0x100000};
    int64_t memory = -1;
    for (size_t i = 0; i < sizeof places / sizeof *places && !(memory > 0 && memory < INT32_MAX);
         i++) {
        if (!is_error(memory))
            KERNEL(munmap, memory, size);
        memory = KERNEL(mmap, places[i], size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS,
                        -1, 0);
    }
    if (is_error(memory) || !fits_32_bits(memory + (int64_t)size))
        refuse("the program leaves the simulator no room below 2 GiB.");
    ranges_assign(&code_map.reserved, (struct range){(uint64_t)memory, (uint64_t)memory + size},
                  true);
    return pointer_to((uint64_t)memory);
}

void lookup_create(void)
{
    const uint8_t *_Atomic *landings = map_low(sizeof *landings * MODES * SLOTS);
    for (size_t mode = 0; mode < MODES; mode++) {
        tables[mode] = (struct table){.landings = landings + mode * SLOTS, .miss = cold_code.next};
        emit_store(&cold_code, IN_CONTEXT(pc), SPARE_CARRIER);
        emit_move(&cold_code, RCX, SPARE_SCRATCH);
        restore_spares(&cold_code);
        store_exit(EXIT_LOOKUP, 0, (enum mode)mode, 0);
    }
    store_keep();
}

/* A program without the library never needs the second table. */
static struct table *table_of(enum mode mode)
{
    struct table *table = &tables[mode];
    if (table->is_filled)
        return table;
    memory_populate(table->landings, SLOTS * sizeof *table->landings);
    for (size_t slot = 0; slot < SLOTS; slot++)
        atomic_init(&table->landings[slot], table->miss);
    table->is_filled = true;
    return table;
}

void lookup_emit_branch(struct code *code, enum mode mode)
{
    EMIT(code, 0x41, 0x0f, 0xb7, 0xcb); /* movzwl %r11w, %ecx */
    emit_memory(code, 4, OPCODE_INDIRECT, OPERATION_JUMP,
                (struct address){.base = NO_REGISTER,
                                 .index = RCX,
                                 .scale = sizeof(uint8_t *),
                                 .displacement = (int32_t)(uint64_t)table_of(mode)->landings});
}

void lookup_emit_landing(struct code *code, struct trace *trace)
{
    trace->landing = code->next;
    if (fits_32_bits((int64_t)trace->pc)) {
        emit_memory(code, 8, OPCODE_LEA, RCX, at_register(SPARE_CARRIER, -(int32_t)trace->pc));
    } else {
        emit_constant(code, RCX, -trace->pc);
        emit_memory(code, 8, OPCODE_LEA, RCX,
                    (struct address){.base = RCX, .index = SPARE_CARRIER, .scale = 1});
    }
    uint8_t *match = emit_skip_if_zero(code);
    trace->pass_site = emit_jump(code, ALWAYS, tables[trace->mode].miss);
    land(code, match);
    emit_move(code, RCX, SPARE_SCRATCH);
}

void lookup_add(struct trace *trace)
{
    const struct table *table = table_of(trace->mode);
    const size_t slot = trace->pc % SLOTS;
    trace->next_in_slot = store_trace_at((uint64_t)table->landings[slot]);
    patch_jump(trace->pass_site, table->landings[slot]);
    table->landings[slot] = trace->landing;
}

void lookup_remove(const struct trace *trace)
{
    const struct table *table = table_of(trace->mode);
    const size_t slot = trace->pc % SLOTS;
    const uint8_t *next = trace->next_in_slot ? trace->next_in_slot->landing : table->miss;
    if (table->landings[slot] == trace->landing) {
        table->landings[slot] = next;
        return;
    }
    struct trace *previous = store_trace_at((uint64_t)table->landings[slot]);
    while (previous->next_in_slot != trace)
        previous = previous->next_in_slot;
    previous->next_in_slot = trace->next_in_slot;
    patch_jump(previous->pass_site, next);
}
