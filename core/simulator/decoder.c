/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "simulator/decoder.h"

enum map { MAP_PLAIN, MAP_0F, MAP_0F38, MAP_0F3A };
/* In the order in which VEX encodes them. */
enum prefix { PREFIX_NONE, PREFIX_66, PREFIX_F3, PREFIX_F2 };
enum { EVEX = 0x62, VEX_LONG = 0xc4, VEX_SHORT = 0xc5 };

struct fields {
    enum map map;
    enum prefix prefix;
    uint8_t opcode;
    uint8_t extension; /* the middle bits of the byte after the opcode */
    uint8_t modrm;
    bool has_vex;
    bool vex_w;
    bool is_256;
};

struct reader {
    const uint8_t *next;
    const uint8_t *end;
};

static uint8_t take(struct reader *reader)
{
    return reader->next < reader->end ? *reader->next++ : 0;
}

static bool within(unsigned value, unsigned first, unsigned last)
{
    return value >= first && value <= last;
}

/* Returns the first byte that is no prefix. */
static uint8_t take_prefixes(struct reader *reader, enum prefix *prefix)
{
    for (;;) {
        const uint8_t byte = take(reader);
        const bool is_segment = (byte & 0xe7) == 0x26 || byte == 0x64 || byte == 0x65;
        if (byte == 0xf2 || byte == 0xf3)
            *prefix = byte == 0xf2 ? PREFIX_F2 : PREFIX_F3;
        else if (byte == 0x66)
            *prefix = *prefix == PREFIX_NONE ? PREFIX_66 : *prefix;
        else if (!is_segment && byte != 0x67 && byte != 0xf0 && !within(byte, 0x40, 0x4f))
            return byte;
    }
}

static struct fields split(struct reader reader)
{
    struct fields fields = {.map = MAP_PLAIN};
    fields.opcode = take_prefixes(&reader, &fields.prefix);
    if (fields.opcode == VEX_LONG || fields.opcode == VEX_SHORT) {
        const bool is_long = fields.opcode == VEX_LONG;
        fields.map = is_long ? (enum map)(take(&reader) & 3) : MAP_0F;
        const uint8_t last = take(&reader);
        fields.has_vex = true;
        fields.vex_w = is_long && (last & 0x80);
        fields.is_256 = last & 4;
        fields.prefix = (enum prefix)(last & 3);
        fields.opcode = take(&reader);
    } else if (fields.opcode == 0x0f) {
        fields.map = MAP_0F;
        fields.opcode = take(&reader);
        if (fields.opcode == 0x38 || fields.opcode == 0x3a) {
            fields.map = fields.opcode == 0x38 ? MAP_0F38 : MAP_0F3A;
            fields.opcode = take(&reader);
        }
    }
    fields.modrm = take(&reader);
    fields.extension = fields.modrm >> 3 & 7;
    return fields;
}

static bool names_register(const struct fields *fields)
{
    return fields->modrm >= 0xc0;
}

static enum branch branch_of(const struct fields *fields)
{
    const uint8_t opcode = fields->opcode;
    if (fields->map == MAP_0F && !fields->has_vex && within(opcode, 0x80, 0x8f))
        return BRANCH_CONDITIONAL;
    if (fields->map != MAP_PLAIN)
        return BRANCH_NONE;
    if (within(opcode, 0x70, 0x7f) || within(opcode, 0xe0, 0xe3))
        return BRANCH_CONDITIONAL;
    const bool is_return = (opcode & 0xf6) == 0xc2;
    const bool is_direct = opcode == 0xe8 || opcode == 0xe9 || opcode == 0xeb;
    const bool is_indirect = opcode == 0xff && within(fields->extension, 2, 5);
    return is_return || is_direct || is_indirect ? BRANCH_UNCONDITIONAL : BRANCH_NONE;
}

/* Whether a ModRM byte follows that can name memory to be read or written. */
static bool can_access_operand(const struct fields *fields)
{
    const uint8_t opcode = fields->opcode;
    if (fields->map == MAP_PLAIN)
        return (opcode < 0x40 && (opcode & 7) < 4) || opcode == 0x63 || opcode == 0x69 ||
               opcode == 0x6b || (within(opcode, 0x80, 0x8f) && opcode != 0x8d /* lea */) ||
               within(opcode, 0xc0, 0xc1) || within(opcode, 0xc6, 0xc7) ||
               within(opcode, 0xd0, 0xd3) || within(opcode, 0xd8, 0xdf) || (opcode & 0xf6) == 0xf6;
    if (fields->map != MAP_0F)
        return true;
    const bool has_no_modrm = within(opcode, 0x04, 0x0e) || within(opcode, 0x30, 0x37) ||
                              opcode == 0x77 || within(opcode, 0x80, 0x8f) ||
                              within(opcode, 0xa0, 0xa2) || within(opcode, 0xa8, 0xaa) ||
                              within(opcode, 0xc8, 0xcf);
    const bool is_hint = within(opcode, 0x18, 0x1f) || (opcode == 0xae && fields->extension == 7);
    return !has_no_modrm && !is_hint;
}

static enum operand operand_of(const struct fields *fields)
{
    enum { COMPARE = 7 };
    const uint8_t opcode = fields->opcode;
    if (!can_access_operand(fields))
        return OPERAND_IMPLICIT;
    if (fields->map == MAP_0F && opcode == 0xf7)
        return OPERAND_STORED;
    if (names_register(fields))
        return fields->map == MAP_0F && (opcode & 0xe7) == 0xa3 ? OPERAND_REGISTER
                                                                : OPERAND_IMPLICIT;
    const bool updates = (opcode < 0x38 && (opcode & 7) < 2) ||
                         (within(opcode, 0x80, 0x83) && fields->extension != COMPARE);
    return fields->map == MAP_PLAIN && updates ? OPERAND_UPDATED : OPERAND_MEMORY;
}

static int vector_counter(const struct fields *fields, int kind, bool is_double, bool is_scalar)
{
    const int scalar = is_double ? SIM_DOUBLE_SCALAR : SIM_SINGLE_SCALAR;
    return SIM_FP(kind, scalar + (is_scalar ? 0 : fields->is_256 ? 2 : 1));
}

static int x87_counter(const struct fields *fields)
{
    const uint8_t opcode = fields->opcode;
    if (opcode == 0xd9 && fields->modrm == 0xfa)
        return SIM_FP(SIM_FP_SQRT, SIM_X87);
    const bool is_arithmetic = opcode == 0xd8 || opcode == 0xdc || opcode == 0xde ||
                               (opcode == 0xda && !names_register(fields));
    if (!is_arithmetic || within(fields->extension, 2, 3) /* comparisons */)
        return NOT_FP;
    if (fields->extension == 1)
        return SIM_FP(SIM_FP_MULTIPLY, SIM_X87);
    return SIM_FP(fields->extension >= 6 ? SIM_FP_DIVIDE : SIM_FP_ADD, SIM_X87);
}

static int sse_counter(const struct fields *fields)
{
    const bool is_double = fields->prefix == PREFIX_66 || fields->prefix == PREFIX_F2;
    const bool is_scalar = fields->prefix >= PREFIX_F3;
    switch (fields->opcode) {
    case 0x51:
        return vector_counter(fields, SIM_FP_SQRT, is_double, is_scalar);
    case 0x52:
    case 0x53:
        return vector_counter(fields, SIM_FP_RECIPROCAL, false, is_scalar);
    case 0x58:
    case 0x5c:
        return vector_counter(fields, SIM_FP_ADD, is_double, is_scalar);
    case 0x59:
        return vector_counter(fields, SIM_FP_MULTIPLY, is_double, is_scalar);
    case 0x5e:
        return vector_counter(fields, SIM_FP_DIVIDE, is_double, is_scalar);
    case 0x7c: /* horizontal and alternating sums, whose F2 means packed singles */
    case 0x7d:
    case 0xd0:
        return vector_counter(fields, SIM_FP_ADD, fields->prefix == PREFIX_66, false);
    default:
        return NOT_FP;
    }
}

static int fma3_counter(const struct fields *fields)
{
    const unsigned form = fields->opcode & 0xf;
    if (!fields->has_vex || !within(fields->opcode, 0x90, 0xbf) || form < 6)
        return NOT_FP;
    return vector_counter(fields, SIM_FP_FMA, fields->vex_w, form >= 8 && (form & 1));
}

/* A dot product multiplies and adds in each lane, as an FMA does. */
static int fma4_or_dot_counter(const struct fields *fields)
{
    const uint8_t opcode = fields->opcode;
    const bool has_scalar_forms = within(opcode, 0x68, 0x6f) || within(opcode, 0x78, 0x7f);
    const bool is_fma4 = fields->has_vex && (has_scalar_forms || within(opcode, 0x5c, 0x5f));
    if (!is_fma4 && !within(opcode, 0x40, 0x41))
        return NOT_FP;
    return vector_counter(fields, SIM_FP_FMA, opcode & 1, has_scalar_forms && (opcode & 2));
}

static int fp_counter_of(const struct fields *fields)
{
    switch (fields->map) {
    case MAP_PLAIN:
        return x87_counter(fields);
    case MAP_0F:
        return sse_counter(fields);
    case MAP_0F38:
        return fma3_counter(fields);
    default:
        return fma4_or_dot_counter(fields);
    }
}

/* AVX-512 reaches its mask registers through VEX. */
static bool is_avx512(const struct fields *fields)
{
    const uint8_t opcode = fields->opcode;
    if (!fields->has_vex)
        return fields->map == MAP_PLAIN && opcode == EVEX;
    if (fields->map == MAP_0F)
        return within(opcode, 0x41, 0x4b) || within(opcode, 0x90, 0x99);
    return fields->map == MAP_0F3A && within(opcode, 0x30, 0x33);
}

struct instruction decode(const uint8_t *bytes, size_t length)
{
    const struct fields fields = split((struct reader){bytes, bytes + length});
    if (is_avx512(&fields))
        return (struct instruction){.fp_counter = NOT_FP, .is_avx512 = true};
    return (struct instruction){.branch = branch_of(&fields),
                                .operand = operand_of(&fields),
                                .fp_counter = fp_counter_of(&fields),
                                .is_trap = fields.map == MAP_0F && fields.opcode == 0x0b};
}
