/*
 * What the generated assembly and the program that runs it agree on. The assembly is one
 * position-independent piece of code, with a `struct data` on the pages that follow it.
 */
#ifndef SEQUENCES_LAYOUT_H
#define SEQUENCES_LAYOUT_H

#include <stdint.h>

enum { PAGE = 4096, MEMORY_SIZE = 2048, THREAD_MEMORY_SIZE = 256, X87_DEPTH = 4 };
/* In the order of their encodings. */
enum { RAX, RCX, RDX, RBX, RSP, RBP, RSI, RDI, R11 = 11, REGISTERS = 16 };

/* All that a sequence starts from and all that it changes. No address is ever left in it. */
struct state {
    uint64_t vectors[32][8];
    uint64_t memory[MEMORY_SIZE / 8];
    uint64_t x87[X87_DEPTH][2];
    uint64_t masks[8];
    uint64_t registers[REGISTERS];
    uint64_t flags, mxcsr, x87_control, x87_status;
};

struct data {
    _Alignas(PAGE) uint64_t guarded[PAGE / 8]; /* protected, in a run with faults */
    struct state state;
    const void *sequence, *callers_stack, *scratch_pointer;
    uint32_t repeats, divisor; /* zero, in a run with faults */
    volatile uint8_t is_in_sequence;
    _Alignas(PAGE) char stack[32 * PAGE];
};

/* It starts with the function that loads the state, repeats a sequence and stores the state. */
extern const char generated_code[];
extern const uint32_t code_size, sequence_count, sequence_offsets[];
extern const uint32_t instruction_count, instruction_offsets[];

static inline uint64_t next_random(uint64_t *seed)
{
    uint64_t bits = *seed += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

#endif
