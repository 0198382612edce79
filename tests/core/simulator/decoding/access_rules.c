/* The accesses of each instruction, worked out again from its name and its bytes. */
#include <string.h>

#include "decoding/cases.h"
#include "decoding/samples.h"
#include "simulator/decoding/accesses.h"
#include "support/testing.h"

/* A size of 0 is one that the rules do not know, and that is left to the test on the CPU. */
struct expected {
    struct access accesses[MAX_ACCESSES];
    size_t count;
};

struct size_rule {
    const char *pattern;
    uint16_t size;
};

static uint16_t first_size(const struct sample *sample, const struct size_rule *rules)
{
    while (rules->pattern && !is_named(sample, rules->pattern))
        rules++;
    return rules->size;
}

/* Of an element in memory. */
static uint16_t lane_size(const struct sample *sample)
{
    static const struct size_rule rules[] = {
        {"vcvtps2ph", 2},
        {"vcvtt?(.h|u?w)2.*", 2},
        {"vcvt(t|ne)?(.s|u?dq)2.*", 4},
        {"vcvt.*", 8},
        {"vpmov.xb.|v?maskmov(q|dqu)|.*u8", 1},
        {"vpmov.xw.|.*u16", 2},
        {"vpmov.xd.|.*32(x.)?|.*c[sp]h|vpdp.*", 4},
        {".*64(x.)?|v[^p].*d", 8},
        {".*b", 1},
        {".*[wh]", 2},
        {".*[sd]", 4},
        {".*q", 8},
        {NULL, 0},
    };
    return first_size(sample, rules);
}

static uint16_t string_size(const struct sample *sample)
{
    static const struct size_rule rules[] = {{".*b", 1}, {".*w", 2}, {".*d", 4}, {NULL, 8}};
    return first_size(sample, rules);
}

static bool has_prefix(const struct sample *sample, uint8_t prefix)
{
    return memchr(sample->bytes, prefix, sample->decoded.instruction.raw.prefix_count);
}

static ZydisRegister in_address(const struct sample *sample, ZydisRegister wide)
{
    return has_prefix(sample, 0x67) ? wide - ZYDIS_REGISTER_RAX + ZYDIS_REGISTER_EAX : wide;
}

static struct access *add(struct expected *expected, enum record_kind kind, ZydisRegister base,
                          uint16_t size)
{
    struct access *const access = &expected->accesses[expected->count++];
    *access = (struct access){.kind = kind, .base = base, .size = size};
    return access;
}

/* In the data segment, which a prefix can replace. */
static struct access *add_data(const struct sample *sample, struct expected *expected,
                               enum record_kind kind, ZydisRegister base, uint16_t size)
{
    struct access *const access = add(expected, kind, in_address(sample, base), size);
    access->is_thread_local = has_prefix(sample, 0x64);
    return access;
}

static enum record_kind kind_of_operand(const struct sample *sample)
{
    if (sample->decoded.operands[0].type != ZYDIS_OPERAND_TYPE_MEMORY)
        return RECORD_READ;
    if (is_named(sample, "v?movnt.*|movdiri"))
        return RECORD_STREAM;
    if (is_named(sample, "ad[cd]|s[ub]b|and|x?or|inc|dec|neg|not|r[co][lr]|sar|sh[lr]d?|bt[crs]|"
                         "xadd|xchg|cmpxchg.*|xsave(opt)?(64)?|clrssbsy|rstorssp"))
        return RECORD_UPDATE;
    if (is_named(sample, "cmp|test|bt|push|call|jmp|i?(mul|div)|f[ib]?ld.*|fi?(add|sub|mul|div|com)"
                         ".*|.*rstor.*|v?ld.*|l[gil]dt|lmsw|ltr|ver[rw]|ptwrite|aes.*kl|"
                         "vm(clear|ptrld|xon)"))
        return RECORD_READ;
    return RECORD_WRITE;
}

static bool has_immediate(const struct sample *sample)
{
    return sample->decoded.instruction.raw.imm[0].size != 0;
}

static bool mask_chooses_lanes_in_memory(const struct sample *sample)
{
    const bool broadcasts = sample->bytes[3] & 0x10;
    const bool is_count = is_named(sample, "vps(ll|rl|ra)[wdq]") && !has_immediate(sample);
    return !broadcasts && !is_count &&
           !is_named(sample, "vp?(broadcast|unpck|align|insert|conflict|4).*|v(perm|pack|shuf).*|"
                             "vpshuf(b|d|.w)|.*dup|vpmadd(wd|ubsw)|vdbpsadbw|"
                             "vpmultishiftqb|.*affine.*|vcvtne2.*");
}

static unsigned widest_register(const struct sample *sample)
{
    unsigned widest = 0;
    for (size_t i = 0; i < sample->decoded.instruction.operand_count_visible; i++) {
        const unsigned size = register_size(&sample->decoded.operands[i]);
        widest = size > widest ? size : widest;
    }
    return widest;
}

static unsigned vector_size(const struct sample *sample)
{
    return 16U << (is_evex(sample) ? sample->bytes[3] >> 5 & 3 : sample->bytes[2] >> 2 & 1);
}

static ZydisRegister vector_register(unsigned size, unsigned number)
{
    return number + (size == 64   ? ZYDIS_REGISTER_ZMM0
                     : size == 32 ? ZYDIS_REGISTER_YMM0
                                  : ZYDIS_REGISTER_XMM0);
}

static ZydisRegister mask_of(const struct sample *sample, unsigned size)
{
    if (is_evex(sample))
        return ZYDIS_REGISTER_K0 + mask_number(sample);
    return vector_register(size, ~(unsigned)sample->bytes[2] >> 3 & 15);
}

static void expect_indexed(const struct sample *sample, struct access *access)
{
    access->form = ACCESS_INDEXED;
    access->size = lane_size(sample);
    access->index_size = is_named(sample, ".*erq.*") ? 8 : 4;
    const unsigned elements = vector_size(sample) / access->size;
    const unsigned indices = vector_size(sample) / access->index_size;
    access->lanes = (uint8_t)(elements < indices ? elements : indices);
    access->index = vector_register(access->lanes * (unsigned)access->index_size, 6);
    access->mask = mask_of(sample, access->lanes * (unsigned)access->size);
}

static void expect_lanes(const struct sample *sample, struct access *access, enum access_form form,
                         unsigned total)
{
    access->form = form;
    access->size = lane_size(sample);
    access->lanes = (uint8_t)(total / access->size);
    access->mask = mask_of(sample, total);
}

static void expect_evex(const struct sample *sample, struct access *access, unsigned scaled)
{
    /* The displacement counts in units of what is accessed, or of one element if that varies. */
    access->displacement = scaled;
    const bool is_packed = is_named(sample, ".*(compress|expand).*");
    access->size = (uint16_t)(is_packed ? widest_register(sample) : scaled);
    if (mask_number(sample) && mask_chooses_lanes_in_memory(sample))
        expect_lanes(sample, access, is_packed ? ACCESS_PACKED : ACCESS_MASKED, access->size);
}

static unsigned scaled_displacement(const struct sample *sample)
{
    const ZydisDecodedOperand *operand = sample->decoded.operands;
    while (operand->type != ZYDIS_OPERAND_TYPE_MEMORY)
        operand++;
    return (unsigned)operand->mem.disp.value;
}

static void expect_operand(const struct sample *sample, struct expected *expected)
{
    if (!has_operand_in_memory(sample) ||
        is_named(sample, "lea|nop|v?prefetch.*|.*erpf[01].*|cl(flush.*|wb|demote|evict.)|bnd.*|"
                         "invlpg|ud."))
        return;
    struct access *const access =
        add_data(sample, expected, kind_of_operand(sample), ZYDIS_REGISTER_RDI, 0);
    access->displacement = 1;
    if (is_named(sample, "tile(load|store).*")) {
        access->size = 64;
        return;
    }
    access->index = in_address(sample, ZYDIS_REGISTER_RSI);
    access->scale = 2;
    if (is_named(sample, ".*(gather|scatter).*")) {
        expect_indexed(sample, access);
        access->displacement = is_evex(sample) ? access->size : 1;
    } else if (is_evex(sample)) {
        expect_evex(sample, access, scaled_displacement(sample));
    } else if (is_named(sample, "vp?maskmov.*")) {
        expect_lanes(sample, access, ACCESS_MASKED, vector_size(sample));
    }
}

static void expect_elements(const struct sample *sample, struct expected *expected)
{
    /* SSE has two instructions with the same names. */
    if (sample->decoded.instruction.opcode_map != ZYDIS_OPCODE_MAP_DEFAULT)
        return;
    const ZydisRegister destination = in_address(sample, ZYDIS_REGISTER_RDI);
    const uint16_t size = string_size(sample);
    if (is_named(sample, "(mov|cmp|lod|out)s."))
        add_data(sample, expected, RECORD_READ, ZYDIS_REGISTER_RSI, size);
    if (is_named(sample, "(cmp|sca)s."))
        add(expected, RECORD_READ, destination, size);
    if (is_named(sample, "(mov|sto|in)s."))
        add(expected, RECORD_WRITE, destination, size);
    for (size_t i = 0; i < expected->count; i++)
        if (has_prefix(sample, 0xf2) || has_prefix(sample, 0xf3))
            expected->accesses[i].form = ACCESS_REPEATED;
}

static uint16_t stack_size(const struct sample *sample)
{
    const ZydisDecodedInstruction *const instruction = &sample->decoded.instruction;
    const bool is_wide = instruction->raw.rex.W;
    const bool is_narrow = !is_wide && has_prefix(sample, 0x66);
    const uint16_t far_word = is_wide ? 8 : is_narrow ? 2 : 4;
    if (is_named(sample, "iret.?"))
        return 5 * far_word;
    if (instruction->meta.branch_type == ZYDIS_BRANCH_TYPE_FAR)
        return 2 * far_word;
    const uint16_t word = is_narrow && !is_named(sample, "call|ret") ? 2 : 8;
    /* The samples have a nesting level of 1. */
    return is_named(sample, "enter") ? 2 * word : word;
}

static void expect_masked_bytes(const struct sample *sample, struct expected *expected)
{
    const bool is_mmx = is_named(sample, "maskmovq");
    struct access *const access = add_data(sample, expected, RECORD_STREAM, ZYDIS_REGISTER_RDI, 1);
    access->form = ACCESS_MASKED;
    access->lanes = is_mmx ? 8 : 16;
    access->mask = sample->decoded.instruction.raw.modrm.rm +
                   (unsigned)(is_mmx ? ZYDIS_REGISTER_MM0 : ZYDIS_REGISTER_XMM0);
}

static void expect_absolute(const struct sample *sample, struct expected *expected)
{
    const ZydisDecodedInstruction *const instruction = &sample->decoded.instruction;
    struct access *const access = add(expected, kind_of_operand(sample), ZYDIS_REGISTER_NONE,
                                      (uint16_t)widest_register(sample));
    access->is_thread_local = has_prefix(sample, 0x64);
    memcpy(&access->displacement, sample->bytes + instruction->raw.disp.offset,
           has_prefix(sample, 0x67) ? 4 : 8);
}

static void expect_all(const struct sample *sample, struct expected *expected)
{
    const ZydisDecodedInstruction *const instruction = &sample->decoded.instruction;
    if (is_named(sample, "pop(fq?)?|ret|iret.?"))
        add(expected, RECORD_READ, ZYDIS_REGISTER_RSP, stack_size(sample));
    expect_operand(sample, expected);

    if (is_named(sample, "push(fq?)?|call|enter")) {
        const uint16_t size = stack_size(sample);
        add(expected, RECORD_WRITE, ZYDIS_REGISTER_RSP, size)->displacement = -size;
    } else if (is_named(sample, "leave")) {
        add(expected, RECORD_READ, ZYDIS_REGISTER_RBP, stack_size(sample));
    } else if (is_named(sample, "(mov|cmp|lod|sto|sca|in|out)s[bwdq]")) {
        expect_elements(sample, expected);
    } else if (is_named(sample, "v?maskmov(q|dqu)")) {
        expect_masked_bytes(sample, expected);
    } else if (is_named(sample, "xlat")) {
        add_data(sample, expected, RECORD_READ, ZYDIS_REGISTER_RBX, 1);
    } else if (is_named(sample, "clzero")) {
        add_data(sample, expected, RECORD_STREAM, ZYDIS_REGISTER_RAX, 64);
    } else if (is_named(sample, "movdir64b|enqcmds?")) {
        add(expected, RECORD_STREAM,
            in_address(sample, ZYDIS_REGISTER_RAX + instruction->raw.modrm.reg), 64);
    } else if (is_named(sample, "mov") && (instruction->opcode & 0xfc) == 0xa0) {
        expect_absolute(sample, expected);
    }
}

static const char *compare(const struct access *found, const struct access *expected)
{
    if (found->kind != expected->kind)
        return "wrong kind";
    if (found->form != expected->form)
        return "wrong form";
    if (found->base != expected->base || found->index != expected->index ||
        found->scale != expected->scale)
        return "wrong registers in the address";
    if (found->displacement != expected->displacement)
        return "wrong displacement";
    if (found->is_thread_local != expected->is_thread_local)
        return "wrong segment";
    if (expected->size ? found->size != expected->size : found->size == 0)
        return "wrong size";
    if (found->lanes != expected->lanes || found->index_size != expected->index_size)
        return "wrong lanes";
    return found->mask == expected->mask ? NULL : "wrong mask";
}

static const char *check(const struct sample *sample)
{
    struct expected expected = {.count = 0};
    expect_all(sample, &expected);
    struct access found[MAX_ACCESSES];
    if (accesses_of(&sample->decoded, found) != expected.count)
        return "wrong number of accesses";
    const char *complaint = NULL;
    for (size_t i = 0; i < expected.count && !complaint; i++)
        complaint = compare(&found[i], &expected.accesses[i]);
    return complaint;
}

void accesses_follow_from_the_spelling(void **state)
{
    check_every_sample(check);
}
