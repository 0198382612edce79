#include "cli/profiling/symbols/machine_code.h"

#include "cli/profiling/symbols/bytes.h"

enum {
    X86_CALL = 0xe8,
    X86_JUMP = 0xe9,
    X86_LEA = 0x8d,
    X86_MOVE_CONSTANT = 0xb8, /* plus a register */
    X86_BOUND_PREFIX = 0xf2,
    X86_JUMP_THROUGH_SLOT = 0x25ff,
};
#define X86_ENDBR64 0xfa1e0ff3u
#define ARM_BTI_C 0xd503245fu

struct machine_code machine_code_of(const struct elf_file *file, const struct elf_section *section)
{
    return (struct machine_code){&file->header, section->header.sh_addr, elf_section_bytes(section),
                                 file->header.e_machine == EM_AARCH64 ? 4 : 1};
}

static uint32_t word_at(const struct machine_code *code, size_t offset)
{
    return (uint32_t)number_at(code->bytes, offset, 4);
}

static uint8_t byte_at(const struct machine_code *code, size_t offset)
{
    return offset < code->bytes.length ? (uint8_t)code->bytes.start[offset] : 0;
}

/* The target of a displacement that ends its instruction. */
static uint64_t x86_relative(const struct machine_code *code, size_t offset)
{
    return code->address + offset + 4 + sign_extended(word_at(code, offset), 32);
}

static size_t past_landing_pad(const struct machine_code *code, size_t offset)
{
    const uint32_t pad = code->file->e_machine == EM_AARCH64 ? ARM_BTI_C : X86_ENDBR64;
    return word_at(code, offset) == pad ? offset + 4 : offset;
}

/* The immediate of adr and adrp. */
static uint64_t arm_distance(uint32_t word)
{
    return sign_extended((word >> 5 & 0x7ffff) << 2 | (word >> 29 & 3), 21);
}

/* What an adrp loads, or 0. */
static uint64_t arm_page(const struct machine_code *code, size_t offset)
{
    const uint32_t word = word_at(code, offset);
    if ((word & 0x9f000000) != 0x90000000)
        return 0;
    return ((code->address + offset) & ~UINT64_C(0xfff)) + (arm_distance(word) << 12);
}

uint64_t code_stub_slot(const struct machine_code *code, size_t offset)
{
    offset = past_landing_pad(code, offset);
    if (code->file->e_machine == EM_AARCH64) {
        const uint32_t load = word_at(code, offset + 4);
        const bool is_ldr_x17_from_x16 = (load & 0xffc003ff) == 0xf9400211;
        return is_ldr_x17_from_x16 ? arm_page(code, offset) + UINT64_C(8) * (load >> 10 & 0xfff)
                                   : 0;
    }
    offset += byte_at(code, offset) == X86_BOUND_PREFIX;
    return code->file->e_machine == EM_X86_64 &&
                   (word_at(code, offset) & 0xffff) == X86_JUMP_THROUGH_SLOT
               ? x86_relative(code, offset + 2)
               : 0;
}

static uint64_t arm_reference(const struct machine_code *code, size_t offset)
{
    enum { MAX_DISTANCE_FROM_PAGE = 32 * 4, REGISTER = 0x1f };
    const uint32_t word = word_at(code, offset);
    const bool is_b_or_bl = (word & 0x7c000000) == 0x14000000;
    const bool is_adr = (word & 0x9f000000) == 0x10000000;
    const bool is_add = (word & 0xffc00000) == 0x91000000;
    if (is_b_or_bl)
        return code->address + offset + 4 * sign_extended(word, 26);
    if (is_adr)
        return code->address + offset + arm_distance(word);
    for (size_t back = 4; is_add && back <= offset && back <= MAX_DISTANCE_FROM_PAGE; back += 4) {
        const uint32_t earlier = word_at(code, offset - back);
        if ((earlier & 0x9f000000) == 0x90000000 && (earlier & REGISTER) == (word >> 5 & REGISTER))
            return arm_page(code, offset - back) + (word >> 10 & 0xfff);
    }
    return 0;
}

static inline uint64_t x86_reference(const struct machine_code *code, size_t offset)
{
    const uint8_t opcode = byte_at(code, offset);
    if (opcode == X86_CALL || opcode == X86_JUMP)
        return x86_relative(code, offset + 1);
    if (opcode == X86_LEA && (byte_at(code, offset + 1) & 0xc7) == 5)
        return x86_relative(code, offset + 2);
    if ((opcode & ~7) == X86_MOVE_CONSTANT && code->file->e_type == ET_EXEC)
        return word_at(code, offset + 1);
    return 0;
}

uint64_t code_jump_target(const struct machine_code *code, size_t offset)
{
    offset = past_landing_pad(code, offset);
    if (code->file->e_machine == EM_AARCH64)
        return (word_at(code, offset) & 0xfc000000) == 0x14000000 ? arm_reference(code, offset) : 0;
    return byte_at(code, offset) == X86_JUMP ? x86_reference(code, offset) : 0;
}

uint64_t code_next_reference(const struct machine_code *code, size_t *offset)
{
    const bool is_arm = code->file->e_machine == EM_AARCH64;
    if (!is_arm && code->file->e_machine != EM_X86_64)
        return 0;
    for (size_t at = *offset; at < code->bytes.length; at += code->alignment) {
        const uint64_t target = is_arm ? arm_reference(code, at) : x86_reference(code, at);
        if (target) {
            *offset = at;
            return target;
        }
    }
    return 0;
}
