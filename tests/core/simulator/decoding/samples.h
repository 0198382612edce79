/* A sample of every form of every instruction, and the means to state rules about them. */
#ifndef DECODING_SAMPLES_H
#define DECODING_SAMPLES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "simulator/decoding/decoded.h"

/*
 * An operand in memory is [rdi + 2 * rsi + 1], with vector register 6 for rsi in a gather or a
 * scatter. EVEX scales the displacement. Immediates that follow it are zero.
 */
struct sample {
    uint8_t bytes[ZYDIS_MAX_INSTRUCTION_LENGTH];
    struct decoded decoded;
};

bool decode(struct sample *sample);

/* The check returns what is wrong with the sample, or NULL. Any complaint fails the test. */
void check_every_sample(const char *(*check)(const struct sample *));

/* Whether an extended regular expression matches all of the name. It must be a string literal. */
bool is_spelt(ZydisMnemonic mnemonic, const char *pattern);

static inline bool is_named(const struct sample *sample, const char *pattern)
{
    return is_spelt(sample->decoded.instruction.mnemonic, pattern);
}

bool is_evex(const struct sample *sample);
/* The number in an EVEX prefix, or 0. */
unsigned mask_number(const struct sample *sample);
bool has_operand_in_memory(const struct sample *sample);
/* In bytes, or 0 if the operand is no register. */
unsigned register_size(const ZydisDecodedOperand *operand);

#endif
