/* The form in which the quick first level compares lines, and how records are put into it. */
#ifndef SIMULATOR_MODELS_KEYS_H
#define SIMULATOR_MODELS_KEYS_H

#include <stddef.h>

#include "simulator/models/record.h"
#include "simulator/protocol.h"

/*
 * A key is a line's address, with these flags for an offset, above a hash of the line. The keys of
 * different lines, or of one as code and as data, are more than twice KEY_DIRTY apart.
 */
enum {
    KEY_SHIFT = 16,
    KEY_DIRTY = 1 << KEY_SHIFT,
    KEY_VALID = 2 << KEY_SHIFT,
    KEY_CODE = 4 << KEY_SHIFT,
    KEY_UNUSUAL = 8 << KEY_SHIFT /* spans lines or, if not valid, is non-temporal */
};

/* Neighbouring lines get neighbouring hashes, which suits the host's own cache. */
enum { HASH_BITS = 14, HASHES = 1 << HASH_BITS, HASH_FACTOR = 10125 };

/* Every branch has this key, whose hash is no line's. */
enum { KEY_OF_BRANCH = HASHES };

static inline uint64_t key_of(uint64_t line, uint32_t line_bits, uint32_t flags)
{
    const uint32_t low = (uint32_t)(line << line_bits) >> line_bits;
    const uint32_t hash = low + (low >> HASH_BITS) * HASH_FACTOR;
    return line << line_bits << KEY_SHIFT | flags | hash % HASHES;
}

static inline uint16_t key_hash(uint64_t key)
{
    return (uint16_t)key;
}

/*
 * Finds the key of each record's first line, and counts the reads and writes. The count is a
 * multiple of LANES, below 2^16. It needs the host's fast paths.
 */
void keys_of_records(uint64_t *keys, const uint64_t *records, size_t count, uint32_t line_bits,
                     uint64_t counters[SIM_COUNTERS]);

#endif
