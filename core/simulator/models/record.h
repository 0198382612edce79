/* What translated code writes down for the models: one word for each access, fetch or branch. */
#ifndef SIMULATOR_MODELS_RECORD_H
#define SIMULATOR_MODELS_RECORD_H

#include <stdint.h>

enum record_kind {
    RECORD_READ,
    RECORD_WRITE,
    RECORD_UPDATE, /* a read and then a write, whose miss is the read's */
    RECORD_STREAM, /* a non-temporal write */
    RECORD_FETCH,
    RECORD_BRANCH, /* a conditional one */
    RECORD_KINDS
};

/* From the lowest bit: the address, a byte of detail, and a byte with the kind. */
enum { RECORD_ADDRESS_BITS = 48, RECORD_KIND_SHIFT = 56, MAX_RECORDED_SIZE = 256 };

/* The most that the models take at once. */
enum { MAX_RECORDS_IN_RUN = 4096 };

/* The detail is the size less one, or for a branch 1 if it was taken. */
static inline uint64_t record_of(enum record_kind kind, uint64_t address, uint8_t detail)
{
    return (uint64_t)kind << RECORD_KIND_SHIFT | (uint64_t)detail << RECORD_ADDRESS_BITS |
           (address & ((UINT64_C(1) << RECORD_ADDRESS_BITS) - 1));
}

static inline enum record_kind record_kind(uint64_t record)
{
    return (enum record_kind)(record >> RECORD_KIND_SHIFT);
}

static inline uint64_t record_address(uint64_t record)
{
    return record & ((UINT64_C(1) << RECORD_ADDRESS_BITS) - 1);
}

static inline uint8_t record_detail(uint64_t record)
{
    return (uint8_t)(record >> RECORD_ADDRESS_BITS);
}

#endif
