/* The memory that traces lie in. It only fills up, until it is cleared as a whole. */
#ifndef SIMULATOR_TRANSLATION_STORE_H
#define SIMULATOR_TRANSLATION_STORE_H

#include "simulator/translation/emit.h"
#include "simulator/translation/trace.h"

/* The code of traces, and that which seldom runs. All of it is within reach of a jump. */
extern struct code hot_code;
extern struct code cold_code;

/* Comes before the program is loaded, so that its code lies near. */
void store_create(void);
/* What has been stored so far outlives store_clear. */
void store_keep(void);
bool store_has_room_for_trace(void);
void store_clear(void);

/* Adds an exit after the previous one, and writes its stub. */
struct exit *store_exit(enum exit_reason reason, uint64_t pc, enum mode mode, uint8_t detail);
struct exit *store_next_exit(void);
/* Takes the number that a stub leaves in context->exit. */
struct exit *store_exit_of(uint32_t number);

/* Returns a number for context->branch, which the second function takes. */
uint32_t store_branch(struct branch branch);
struct branch store_branch_of(uint32_t number);

const uint64_t *store_constant(uint64_t value);
/* Copies a trace whose code follows the previous one's. */
struct trace *store_trace(const struct trace *trace, const struct step *steps);

/* These two take no lock, and are for a thread that is running translated code. */
bool store_contains(uint64_t address);
/* NULL if the address is in no trace. */
struct trace *store_trace_at(uint64_t address);

#endif
