#include "decoding/samples.h"

#include <regex.h>
#include <stdio.h>
#include <string.h>

#include "support/testing.h"

enum { MAX_SAMPLES = 1 << 19, MAX_PATTERNS = 256, MAX_COMPLAINTS = 40 };
enum { MODRM_MEMORY = 0x44, MODRM_REGISTER = 0xc0, SIB = 0x77, DISPLACEMENT = 1 };
enum { EVEX_ESCAPE = 0x62, VEX_ESCAPE = 0xc4, XOP_ESCAPE = 0x8f, REX_W = 0x48 };

struct code {
    uint8_t bytes[ZYDIS_MAX_INSTRUCTION_LENGTH];
    uint8_t length;
};

static struct code codes[MAX_SAMPLES];
static size_t code_count;

static const ZydisDecoder *decoder(void)
{
    static ZydisDecoder instance;
    static bool is_ready;
    if (!is_ready)
        ZydisDecoderInit(&instance, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
    is_ready = true;
    return &instance;
}

bool decode(struct sample *sample)
{
    return ZYAN_SUCCESS(ZydisDecoderDecodeFull(decoder(), sample->bytes, sizeof sample->bytes,
                                               &sample->decoded.instruction,
                                               sample->decoded.operands));
}

static struct code with(struct code code, unsigned byte)
{
    code.bytes[code.length++] = (uint8_t)byte;
    return code;
}

static struct code with_memory(struct code code, unsigned reg)
{
    return with(with(with(code, MODRM_MEMORY | reg << 3), SIB), DISPLACEMENT);
}

/* Returns whether other bytes after the opcode could give another instruction. */
static bool keep_if_valid(struct code code, unsigned opcode, ZydisInstructionEncoding encoding)
{
    ZydisDecodedInstruction instruction;
    if (!ZYAN_SUCCESS(ZydisDecoderDecodeInstruction(decoder(), NULL, code.bytes, sizeof code.bytes,
                                                    &instruction)))
        return true;
    if (instruction.opcode != opcode || instruction.encoding != encoding)
        return false; /* It was a prefix or an escape. */
    assert_true(code_count < MAX_SAMPLES);
    codes[code_count++] = code;
    return instruction.attributes & ZYDIS_ATTRIB_HAS_MODRM;
}

static void add_legacy_opcode(struct code start, unsigned opcode)
{
    const struct code code = with(start, opcode);
    for (unsigned reg = 0; reg < 8; reg++)
        if (!keep_if_valid(with_memory(code, reg), opcode, ZYDIS_INSTRUCTION_ENCODING_LEGACY))
            return;
    for (unsigned modrm = MODRM_REGISTER; modrm <= UINT8_MAX; modrm++)
        keep_if_valid(with(code, modrm), opcode, ZYDIS_INSTRUCTION_ENCODING_LEGACY);
}

static bool is_prefix_or_escape(unsigned byte)
{
    return (byte & 0xf0) == 0x40 ||
           (byte && strchr("\x0f\x26\x2e\x36\x3e\x64\x65\x66\x67\xf0\xf2\xf3", (int)byte));
}

static void add_legacy_maps(struct code prefixes)
{
    const struct code escape = with(prefixes, 0x0f);
    for (unsigned opcode = 0; opcode <= UINT8_MAX; opcode++) {
        if (!is_prefix_or_escape(opcode))
            add_legacy_opcode(prefixes, opcode);
        if (opcode != 0x38 && opcode != 0x3a)
            add_legacy_opcode(escape, opcode);
        add_legacy_opcode(with(escape, 0x38), opcode);
        add_legacy_opcode(with(escape, 0x3a), opcode);

        const struct code now = with(escape, 0x0f);
        keep_if_valid(with(with_memory(now, 1), opcode), opcode, ZYDIS_INSTRUCTION_ENCODING_3DNOW);
        keep_if_valid(with(with(now, MODRM_REGISTER), opcode), opcode,
                      ZYDIS_INSTRUCTION_ENCODING_3DNOW);
    }
}

static void add_legacy(void)
{
    static const struct code prefixes[] = {
        {{0}, 0},    {{0x66}, 1}, {{0xf2}, 1},       {{0xf3}, 1},
        {{0x67}, 1}, {{0x64}, 1}, {{0x66, 0xf3}, 2}, {{0x64, 0x67, 0xf2}, 3},
    };
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        add_legacy_maps(prefixes[i]);
        add_legacy_maps(with(prefixes[i], REX_W));
    }
}

static void add_vector_forms(struct code prefix, unsigned opcode, unsigned reg,
                             ZydisInstructionEncoding encoding)
{
    const struct code code = with(prefix, opcode);
    keep_if_valid(with_memory(code, reg), opcode, encoding);
    keep_if_valid(with(code, MODRM_REGISTER | reg << 3), opcode, encoding);
}

/* The last byte of VEX: any W, L and implied prefix, with register 2 or none in the middle. */
static bool is_chosen(unsigned byte)
{
    const unsigned extra_register = ~byte >> 3 & 15;
    return extra_register == 0 || extra_register == 2;
}

static void add_vex_map(unsigned escape, unsigned map, ZydisInstructionEncoding encoding)
{
    for (unsigned last = 0; last <= UINT8_MAX; last++) {
        const struct code prefix = {{(uint8_t)escape, (uint8_t)(0xe0 | map), (uint8_t)last}, 3};
        for (unsigned opcode = 0; is_chosen(last) && opcode <= UINT8_MAX; opcode++)
            for (unsigned reg = 0; reg < 8; reg++)
                add_vector_forms(prefix, opcode, reg, encoding);
    }
}

static void add_evex_opcode(struct code start, unsigned opcode)
{
    /* Only in these does the register field choose the instruction. */
    const bool is_group = (opcode >= 0x71 && opcode <= 0x73) || opcode == 0xc6 || opcode == 0xc7;
    const unsigned mask = 1 + opcode % 7;
    const unsigned maskings[] = {0, mask, 0x80 | mask};
    for (unsigned length_and_broadcast = 0; length_and_broadcast < 8; length_and_broadcast++) {
        for (size_t i = 0; i < COUNT_OF(maskings); i++) {
            const struct code prefix = with(start, maskings[i] | length_and_broadcast << 4 | 8);
            for (unsigned reg = is_group ? 0 : 1; reg < (is_group ? 8 : 2); reg++)
                add_vector_forms(prefix, opcode, reg, ZYDIS_INSTRUCTION_ENCODING_EVEX);
        }
    }
}

static void add_evex_map(unsigned map)
{
    for (unsigned middle = 0; middle <= UINT8_MAX; middle++) {
        const struct code start = {{EVEX_ESCAPE, (uint8_t)(0xf0 | map), (uint8_t)middle}, 3};
        for (unsigned opcode = 0; is_chosen(middle) && middle & 4 && opcode <= UINT8_MAX; opcode++)
            add_evex_opcode(start, opcode);
    }
}

static void enumerate(void)
{
    add_legacy();
    for (unsigned map = 1; map <= 3; map++)
        add_vex_map(VEX_ESCAPE, map, ZYDIS_INSTRUCTION_ENCODING_VEX);
    for (unsigned map = 8; map <= 10; map++)
        add_vex_map(XOP_ESCAPE, map, ZYDIS_INSTRUCTION_ENCODING_XOP);
    for (unsigned map = 1; map <= 6; map++)
        add_evex_map(map);
}

static void complain(const struct sample *sample, const char *complaint)
{
    const ZydisDecodedInstruction *const instruction = &sample->decoded.instruction;
    print_message("%s (", ZydisMnemonicGetString(instruction->mnemonic));
    for (size_t i = 0; i < instruction->length; i++)
        print_message("%02x", sample->bytes[i]);
    print_message("): %s\n", complaint);
}

void check_every_sample(const char *(*check)(const struct sample *))
{
    if (code_count == 0)
        enumerate();
    bool is_wrong[ZYDIS_MNEMONIC_MAX_VALUE + 1] = {false};
    size_t wrong_mnemonics = 0;
    for (size_t i = 0; i < code_count; i++) {
        struct sample sample;
        memcpy(sample.bytes, codes[i].bytes, sizeof sample.bytes);
        assert_true(decode(&sample));
        const char *const complaint = check(&sample);
        bool *const is_known = &is_wrong[sample.decoded.instruction.mnemonic];
        if (complaint && !*is_known && wrong_mnemonics++ < MAX_COMPLAINTS)
            complain(&sample, complaint);
        *is_known |= complaint != NULL;
    }
    assert_int_equal(wrong_mnemonics, 0);
}

/* Each pattern is tried on every name once, which is far fewer times than there are samples. */
struct matches {
    const char *pattern;
    bool by_mnemonic[ZYDIS_MNEMONIC_MAX_VALUE + 1];
};

static void find_matches(struct matches *matches, const char *pattern)
{
    char anchored[1024];
    assert_true(snprintf(anchored, sizeof anchored, "^(%s)$", pattern) < (int)sizeof anchored);
    regex_t expression;
    assert_int_equal(regcomp(&expression, anchored, REG_EXTENDED | REG_NOSUB), 0);
    for (ZydisMnemonic i = 0; i <= ZYDIS_MNEMONIC_MAX_VALUE; i++)
        matches->by_mnemonic[i] = !regexec(&expression, ZydisMnemonicGetString(i), 0, NULL, 0);
    regfree(&expression);
    matches->pattern = pattern;
}

bool is_spelt(ZydisMnemonic mnemonic, const char *pattern)
{
    static struct matches known[MAX_PATTERNS];
    static size_t count;
    size_t slot = (uintptr_t)pattern % MAX_PATTERNS;
    while (known[slot].pattern && known[slot].pattern != pattern)
        slot = (slot + 1) % MAX_PATTERNS;
    if (!known[slot].pattern) {
        assert_true(++count < MAX_PATTERNS);
        find_matches(&known[slot], pattern);
    }
    return known[slot].by_mnemonic[mnemonic];
}

bool is_evex(const struct sample *sample)
{
    return sample->bytes[0] == EVEX_ESCAPE;
}

unsigned mask_number(const struct sample *sample)
{
    return is_evex(sample) ? sample->bytes[3] & 7 : 0;
}

bool has_operand_in_memory(const struct sample *sample)
{
    const ZydisDecodedInstruction *const instruction = &sample->decoded.instruction;
    /* Moves of control and debug registers ignore the mode. */
    if (is_named(sample, "mov") && instruction->opcode_map == ZYDIS_OPCODE_MAP_0F)
        return false;
    return instruction->attributes & ZYDIS_ATTRIB_HAS_MODRM && instruction->raw.modrm.mod != 3;
}

unsigned register_size(const ZydisDecodedOperand *operand)
{
    if (operand->type != ZYDIS_OPERAND_TYPE_REGISTER)
        return 0;
    return ZydisRegisterGetWidth(ZYDIS_MACHINE_MODE_LONG_64, operand->reg.value) / 8U;
}
