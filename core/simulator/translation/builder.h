/* A trace while it is being written. */
#ifndef SIMULATOR_TRANSLATION_BUILDER_H
#define SIMULATOR_TRANSLATION_BUILDER_H

#include "simulator/counts/counters.h"
#include "simulator/translation/emit.h"
#include "simulator/translation/plan.h"
#include "simulator/translation/store.h"

/* What a block adds to the context, word by word. */
struct tally {
    size_t count;
    struct gain {
        int32_t offset;
        int32_t amount;
    } gains[COUNTERS + 1];
};

/* Two of the program's registers, while the code writes records with them. */
struct recorder {
    uint16_t borrowed; /* 0 at other times */
    int cursor;        /* holds context->record_offset */
    int scratch;
    int32_t written; /* bytes, since the trace began */
    int32_t stored;  /* how many of them context->record_offset accounts for */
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
};

static inline struct step *current_step(const struct builder *builder)
{
    return &builder->steps[builder->trace->step_count - 1];
}

/* Spills a register for the current instruction, before any part of it that can fault. */
static inline void spill_for_step(const struct builder *builder, int reg)
{
    emit_spill(builder->code, reg);
    current_step(builder)->spilled |= (uint16_t)(1U << reg);
}

static inline void emit_exit(struct code *code, int condition, struct exit *exit)
{
    exit->site = emit_jump(code, condition, exit->stub);
}

#endif
