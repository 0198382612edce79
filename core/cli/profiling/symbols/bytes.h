/* Reads the little-endian numbers of ELF and DWARF from bytes that may be corrupt. */
#ifndef CLI_PROFILING_SYMBOLS_BYTES_H
#define CLI_PROFILING_SYMBOLS_BYTES_H

#include <string.h>

#include "system/text.h"

/* Each of these moves past what it takes. Beyond the end, it gets less, or zeros. */

static inline struct span take_bytes(struct span *bytes, uint64_t count)
{
    const struct span taken = {bytes->start, count < bytes->length ? count : bytes->length};
    bytes->start += taken.length;
    bytes->length -= taken.length;
    return taken;
}

static inline uint64_t take_number(struct span *bytes, uint64_t size)
{
    const struct span taken = take_bytes(bytes, size);
    uint64_t number = 0;
    for (size_t i = taken.length; i-- > 0;)
        number = number << 8 | (uint8_t)taken.start[i];
    return number;
}

/* Signed numbers are given modulo 2^64, ready to be added to an address. */
static inline uint64_t sign_extended(uint64_t number, unsigned bits)
{
    const uint64_t sign = UINT64_C(1) << (bits - 1);
    return ((number & (sign | (sign - 1))) ^ sign) - sign;
}

static inline uint64_t take_leb128(struct span *bytes, bool is_signed)
{
    uint64_t number = 0, byte;
    unsigned bits = 0;
    do {
        byte = take_number(bytes, 1);
        number |= (byte & 0x7f) << bits;
        bits += 7;
    } while ((byte & 0x80) && bits < 64);
    return is_signed && bits < 64 ? sign_extended(number, bits) : number;
}

/* Gives "" unless it is terminated. */
static inline const char *take_string(struct span *bytes)
{
    const size_t length = strnlen(bytes->start, bytes->length);
    const struct span taken = take_bytes(bytes, length + 1);
    return taken.length > length ? taken.start : "";
}

static inline uint64_t number_at(struct span bytes, uint64_t offset, uint64_t size)
{
    take_bytes(&bytes, offset);
    return take_number(&bytes, size);
}

#endif
