/* Where an instruction reads and writes memory. */
#ifndef SIMULATOR_DECODING_ACCESSES_H
#define SIMULATOR_DECODING_ACCESSES_H

#include <stdbool.h>
#include <stddef.h>

#include "simulator/decoding/decoded.h"
#include "simulator/models/record.h"

enum access_form {
    ACCESS_WHOLE,
    ACCESS_MASKED,   /* the active lanes, each in its own place */
    ACCESS_PACKED,   /* as many lanes as are active, side by side: a compress or an expand */
    ACCESS_INDEXED,  /* the active lanes, each at its index: a gather or a scatter */
    ACCESS_REPEATED, /* a string instruction with a repeat prefix, through %rsi or %rdi */
};

/*
 * The address is that from the registers as they are before the instruction. It wraps at 32 bits if
 * they have 32. It leaves out what these members cannot say: the %al of xlat, a bit offset in a
 * register, the base of %gs, the rounding down of clzero, and all rows of a tile but the first.
 */
struct access {
    enum record_kind kind; /* a read, write, update or stream */
    enum access_form form;
    ZydisRegister base;   /* NONE, RIP, or a general register of 32 or 64 bits */
    ZydisRegister index;  /* NONE, such a register, or a vector register if the form is INDEXED */
    uint8_t scale;        /* 0 without an index */
    bool is_thread_local; /* relative to %fs */
    int64_t displacement; /* from the next instruction, if the base is RIP */
    uint16_t size;        /* in bytes, of the whole access or of one lane or element */
    /* For the forms with lanes. */
    uint8_t lanes;      /* up to 64. The mask beyond them is to be ignored */
    uint8_t index_size; /* 4 or 8 bytes, if the form is INDEXED */
    /* A mask register, or a vector or MMX register that has the sign set in each active lane. */
    ZydisRegister mask;
};

enum { MAX_ACCESSES = 2 };

/* Returns their number. Reads come before writes. Hints such as prefetches have none. */
size_t accesses_of(const struct decoded *decoded, struct access accesses[MAX_ACCESSES]);

#endif
