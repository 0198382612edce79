/* Every way to write an address, on one instruction. */
#include "decoding/cases.h"
#include "decoding/samples.h"
#include "simulator/decoding/accesses.h"
#include "support/testing.h"

enum { REX = 0x40, REX_B = 1, REX_X = 2, LOAD = 0x8b };
enum { ADDRESS_SIZE_PREFIX = 0x67, IDLE_PREFIX = 0x3e };
enum { WITH_SIB = 4, NO_INDEX = 4, NO_BASE = 5 };

struct address {
    bool is_short;
    unsigned rex, mode, rm, sib;
};

/* All bytes of the displacement are 0xfe. */
static struct sample encode(const struct address *address)
{
    struct sample sample = {
        .bytes = {address->is_short ? ADDRESS_SIZE_PREFIX : IDLE_PREFIX,
                  (uint8_t)(REX | address->rex), LOAD, (uint8_t)(address->mode << 6 | address->rm),
                  address->rm == WITH_SIB ? (uint8_t)address->sib : 0xfe, 0xfe, 0xfe, 0xfe, 0xfe}};
    assert_true(decode(&sample));
    return sample;
}

static struct access interpret(const struct address *address)
{
    const unsigned first = address->is_short ? ZYDIS_REGISTER_EAX : ZYDIS_REGISTER_RAX;
    const bool has_sib = address->rm == WITH_SIB;
    const unsigned base = has_sib ? address->sib & 7 : address->rm;
    const unsigned index = (address->sib >> 3 & 7) + (address->rex & REX_X ? 8 : 0);
    const int64_t displacements[] = {0, -2, -0x01010102};

    struct access access = {.base = first + base + (address->rex & REX_B ? 8 : 0),
                            .displacement = displacements[address->mode]};
    if (has_sib && index != NO_INDEX) {
        access.index = first + index;
        access.scale = (uint8_t)(1 << (address->sib >> 6));
    }
    if (address->mode == 0 && base == NO_BASE) {
        access.base = has_sib ? ZYDIS_REGISTER_NONE : ZYDIS_REGISTER_RIP;
        const bool is_unsigned = address->is_short && has_sib && !access.index;
        access.displacement = is_unsigned ? 0xfefefefe : displacements[2];
    }
    return access;
}

static void check(const struct address *address)
{
    const struct sample sample = encode(address);
    const struct access expected = interpret(address);
    struct access found[MAX_ACCESSES];
    assert_int_equal(accesses_of(&sample.decoded, found), 1);
    if (found->base != expected.base || found->index != expected.index ||
        found->scale != expected.scale || found->displacement != expected.displacement)
        fail_msg("Wrong address in %02x %02x %02x %02x %02x", sample.bytes[0], sample.bytes[1],
                 sample.bytes[2], sample.bytes[3], sample.bytes[4]);
}

void addresses_follow_from_the_bytes(void **state)
{
    for (unsigned rex = 0; rex <= (REX_X | REX_B); rex++) {
        for (unsigned form = 0; form < 3 * 8; form++) {
            const unsigned mode = form / 8, rm = form % 8;
            for (unsigned sib = 0; sib <= (rm == WITH_SIB ? UINT8_MAX : 0); sib++) {
                check(&(struct address){false, rex, mode, rm, sib});
                check(&(struct address){true, rex, mode, rm, sib});
            }
        }
    }
}
