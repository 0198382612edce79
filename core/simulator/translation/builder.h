/* A trace while it is being written. */
#ifndef SIMULATOR_TRANSLATION_BUILDER_H
#define SIMULATOR_TRANSLATION_BUILDER_H

#include "simulator/common/counters.h"
#include "simulator/translation/emit.h"
#include "simulator/translation/plan.h"
#include "simulator/translation/spares.h"
#include "simulator/translation/store.h"

/* What a block adds to the context, word by word. */
struct tally {
    size_t count;
    struct gain {
        int32_t offset;
        int32_t amount;
    } gains[COUNTERS + 2];
};

/* The two registers with which the code writes records. Between blocks they are the spares. */
struct recorder {
    uint16_t borrowed; /* 0 in a trace that writes none */
    int cursor;        /* holds their offset; NO_REGISTER while the context does */
    int scratch;
    int32_t written; /* bytes, since the trace began */
    int32_t stored;  /* how many of them that offset accounts for */
    uint64_t fetched_line;
};

struct builder {
    const struct plan *plan;
    struct code *code;
    struct trace *trace;
    struct step *steps;
    const struct instruction *block_end; /* the last instruction of the block in hand */
    struct tally tally;                  /* of one round of it */
    int rounds;                          /* that are to be counted at once */
    bool is_later_round;
    bool is_counted;
    struct recorder recorder;
    uint16_t unsaved; /* the spares that have changed since they were stored */

    /* These serve a profile. Without one, the cell is 0. */
    uint32_t block_cell;
    uint8_t ordinal; /* of the step in hand */
    uint32_t sites[MAX_ORDINALS];
};

static inline uint32_t current_site(const struct builder *builder)
{
    return builder->block_cell ? builder->sites[builder->ordinal] : 0;
}

static inline struct step *current_step(const struct builder *builder)
{
    return &builder->steps[builder->trace->step_count - 1];
}

/* Puts the program's value of a register in the context, unless it is there. */
static inline void save_register(struct builder *builder, int reg)
{
    if (!((SPARES & ~builder->unsaved) >> reg & 1))
        emit_spill(builder->code, reg);
    builder->unsaved &= (uint16_t) ~(1U << reg);
}

static inline void save_spares(struct builder *builder)
{
    save_register(builder, SPARE_SCRATCH);
    save_register(builder, SPARE_CARRIER);
}

/* Adds an exit whose stub first gives the program back the registers that wrote records. */
static inline struct exit *add_exit(const struct builder *builder, enum exit_reason reason,
                                    uint64_t pc, unsigned detail)
{
    uint8_t *stub = cold_code.next;
    if (builder->recorder.borrowed) {
        emit_store(&cold_code, IN_CONTEXT(record_offset), SPARE_CARRIER);
        restore_spares(&cold_code);
    }
    struct exit *exit = store_exit(reason, pc, builder->plan->mode, (uint8_t)detail);
    exit->stub = stub;
    exit->carries_cursor = builder->recorder.borrowed;
    return exit;
}

static inline void emit_exit(struct code *code, int condition, struct exit *exit)
{
    exit->site = emit_jump(code, condition, exit->stub);
}

#endif
