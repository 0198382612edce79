#include "simulator/decoding/instruction.h"

#include <string.h>

#include "simulator/support/context.h"

int general_register(ZydisRegister part)
{
    if (part >= ZYDIS_REGISTER_RAX && part <= ZYDIS_REGISTER_R15)
        return (int)(part - ZYDIS_REGISTER_RAX);
    if (part >= ZYDIS_REGISTER_EAX && part <= ZYDIS_REGISTER_R15D)
        return (int)(part - ZYDIS_REGISTER_EAX);
    if (part < ZYDIS_REGISTER_AL || part > ZYDIS_REGISTER_R15W)
        return NO_REGISTER;
    return (int)(ZydisRegisterGetLargestEnclosing(ZYDIS_MACHINE_MODE_LONG_64, part) -
                 ZYDIS_REGISTER_RAX);
}

static uint16_t bit_of(ZydisRegister part)
{
    const int number = general_register(part);
    return number == NO_REGISTER ? 0 : (uint16_t)(1U << number);
}

static void set_refused(struct instruction *instruction, enum refusal refusal)
{
    instruction->flow = FLOW_REFUSED;
    instruction->refusal = refusal;
}

static void find_flow(struct instruction *instruction, const struct decoded *decoded)
{
    const ZydisDecodedInstruction *raw = &decoded->instruction;
    switch (raw->mnemonic) {
    case ZYDIS_MNEMONIC_JMP:
    case ZYDIS_MNEMONIC_CALL:
        instruction->flow = raw->mnemonic == ZYDIS_MNEMONIC_JMP ? FLOW_JUMP : FLOW_CALL;
        instruction->operand = decoded->operands[0];
        instruction->is_indirect = instruction->operand.type != ZYDIS_OPERAND_TYPE_IMMEDIATE;
        break;
    case ZYDIS_MNEMONIC_RET:
        instruction->flow = FLOW_RETURN;
        instruction->popped = (uint16_t)raw->raw.imm[0].value.u;
        break;
    case ZYDIS_MNEMONIC_LOOP:
    case ZYDIS_MNEMONIC_LOOPE:
    case ZYDIS_MNEMONIC_LOOPNE:
    case ZYDIS_MNEMONIC_JRCXZ:
    case ZYDIS_MNEMONIC_JECXZ:
        instruction->flow = FLOW_ON_COUNT;
        break;
    case ZYDIS_MNEMONIC_XBEGIN:
        instruction->flow = FLOW_TRANSACTION;
        break;
    case ZYDIS_MNEMONIC_XEND: /* which Zydis files under conditional branches */
        break;
    case ZYDIS_MNEMONIC_SYSCALL:
        instruction->flow = FLOW_SYSTEM_CALL;
        break;
    case ZYDIS_MNEMONIC_INT:
    case ZYDIS_MNEMONIC_SYSENTER:
        instruction->always_traps = true;
        if (raw->mnemonic == ZYDIS_MNEMONIC_SYSENTER || (uint8_t)raw->raw.imm[0].value.u == 0x80)
            set_refused(instruction, REFUSAL_32_BIT_CALL);
        break;
    case ZYDIS_MNEMONIC_INT1:
    case ZYDIS_MNEMONIC_INT3:
    case ZYDIS_MNEMONIC_UD2:
    case ZYDIS_MNEMONIC_HLT:
        instruction->always_traps = true;
        break;
    case ZYDIS_MNEMONIC_IRETQ:
        instruction->flow = FLOW_INTERRUPT_RETURN;
        return;
    case ZYDIS_MNEMONIC_IRET:
    case ZYDIS_MNEMONIC_IRETD:
    case ZYDIS_MNEMONIC_UIRET:
        set_refused(instruction, REFUSAL_FAR);
        break;
    case ZYDIS_MNEMONIC_RDGSBASE:
    case ZYDIS_MNEMONIC_WRGSBASE:
        instruction->gs_base_use =
            raw->mnemonic == ZYDIS_MNEMONIC_RDGSBASE ? GS_BASE_READ : GS_BASE_WRITTEN;
        instruction->operand = decoded->operands[0];
        break;
    default:
        if (raw->meta.category == ZYDIS_CATEGORY_COND_BR) {
            instruction->flow = FLOW_CONDITIONAL;
            instruction->condition = raw->opcode & 0xf;
        }
    }
    if (raw->meta.branch_type == ZYDIS_BRANCH_TYPE_FAR)
        set_refused(instruction, REFUSAL_FAR);
    if (raw->raw.imm[0].is_relative)
        instruction->target = instruction->address + raw->length + raw->raw.imm[0].value.u;
}

static void note_memory(struct instruction *instruction, const ZydisDecodedInstruction *raw,
                        const ZydisDecodedOperand *operand)
{
    enum { REX_X_AND_B = 0x03, VEX_X_AND_B = 0x60, LONG_VEX = 3 };
    const bool is_relative =
        operand->mem.base == ZYDIS_REGISTER_RIP || operand->mem.base == ZYDIS_REGISTER_EIP;
    const bool uses_gs = operand->mem.segment == ZYDIS_REGISTER_GS &&
                         operand->mem.type != ZYDIS_MEMOP_TYPE_AGEN &&
                         raw->mnemonic != ZYDIS_MNEMONIC_NOP;
    if (!is_relative && !uses_gs)
        return;
    if (operand->mem.type == ZYDIS_MEMOP_TYPE_VSIB ||
        operand->encoding != ZYDIS_OPERAND_ENCODING_MODRM_RM)
        set_refused(instruction, REFUSAL_SEGMENT);
    instruction->operand = *operand;
    instruction->is_relative = is_relative;
    instruction->uses_gs = uses_gs;
    instruction->only_takes_address =
        raw->mnemonic == ZYDIS_MNEMONIC_LEA && raw->operand_width == 64;
    instruction->target = instruction->address + raw->length + (uint64_t)raw->raw.disp.value;
    if (instruction->has_32_bit_addresses)
        instruction->target = (uint32_t)instruction->target;
    instruction->prefix_count = raw->raw.prefix_count;
    instruction->modrm_offset = raw->raw.modrm.offset;
    instruction->operand_end =
        (uint8_t)(raw->raw.modrm.offset + 1 + !!(raw->attributes & ZYDIS_ATTRIB_HAS_SIB) +
                  raw->raw.disp.size / 8);

    const bool is_vex = raw->encoding == ZYDIS_INSTRUCTION_ENCODING_VEX;
    if (raw->attributes & ZYDIS_ATTRIB_HAS_REX) {
        instruction->extension_offset = raw->raw.rex.offset;
        instruction->extension_bits = REX_X_AND_B;
    } else if ((raw->attributes & (ZYDIS_ATTRIB_HAS_EVEX | ZYDIS_ATTRIB_HAS_XOP)) ||
               (is_vex && raw->raw.vex.size == LONG_VEX)) {
        instruction->extension_offset = raw->raw.prefix_count + 1;
        instruction->extension_bits = VEX_X_AND_B;
        instruction->extension_is_inverted = true;
    }
}

/* Only instructions that are known to set every flag from their operands alone. */
static bool sets_all_flags(ZydisMnemonic mnemonic)
{
    return mnemonic == ZYDIS_MNEMONIC_CMP || mnemonic == ZYDIS_MNEMONIC_TEST ||
           mnemonic == ZYDIS_MNEMONIC_ADD || mnemonic == ZYDIS_MNEMONIC_SUB ||
           mnemonic == ZYDIS_MNEMONIC_AND || mnemonic == ZYDIS_MNEMONIC_OR ||
           mnemonic == ZYDIS_MNEMONIC_XOR || mnemonic == ZYDIS_MNEMONIC_NEG;
}

static bool is_move(ZydisMnemonic mnemonic)
{
    return mnemonic == ZYDIS_MNEMONIC_MOV || mnemonic == ZYDIS_MNEMONIC_LEA ||
           mnemonic == ZYDIS_MNEMONIC_MOVZX || mnemonic == ZYDIS_MNEMONIC_MOVSX ||
           mnemonic == ZYDIS_MNEMONIC_MOVSXD;
}

static void find_operands(struct instruction *instruction, const struct decoded *decoded)
{
    const ZydisDecodedInstruction *raw = &decoded->instruction;
    bool can_fault = raw->attributes & ZYDIS_ATTRIB_IS_PRIVILEGED;
    uint16_t first = 0;
    uint16_t others = 0;
    for (int i = 0; i < raw->operand_count; i++) {
        const ZydisDecodedOperand *operand = &decoded->operands[i];
        if (operand->type == ZYDIS_OPERAND_TYPE_REGISTER) {
            *(i == 0 ? &first : &others) |= bit_of(operand->reg.value);
            if (!(operand->actions & ZYDIS_OPERAND_ACTION_MASK_WRITE))
                continue;
            instruction->written |= bit_of(operand->reg.value);
            if (operand->reg.value == ZYDIS_REGISTER_GS)
                set_refused(instruction, REFUSAL_SEGMENT);
        } else if (operand->type == ZYDIS_OPERAND_TYPE_MEMORY) {
            others |= bit_of(operand->mem.base) | bit_of(operand->mem.index);
            can_fault |= operand->mem.type != ZYDIS_MEMOP_TYPE_AGEN;
            note_memory(instruction, raw, operand);
        }
    }
    /* Zydis leaves out that clzero reads %rax. */
    instruction->registers =
        first | others | (raw->mnemonic == ZYDIS_MNEMONIC_CLZERO ? bit_of(ZYDIS_REGISTER_RAX) : 0);
    if (can_fault)
        return;
    instruction->overwrites_flags = sets_all_flags(raw->mnemonic);
    if (is_move(raw->mnemonic) && decoded->operands[0].size >= 32 && (first & ~others) &&
        first != 1 << RSP)
        instruction->overwritten_register = (int8_t)__builtin_ctz(first);
}

/* Whether a newer CPU than Zydis knows could run it: such instructions all begin in these ways. */
static bool may_be_new(const uint8_t *bytes, size_t available)
{
    enum { EVEX = 0x62, LONG_VEX = 0xc4, SHORT_VEX = 0xc5, REX2 = 0xd5, ESCAPE = 0x0f };
    size_t at = 0;
    while (at + 2 < available && (bytes[at] == 0x66 || bytes[at] == 0x67 || bytes[at] == 0x64 ||
                                  (bytes[at] & 0xfe) == 0xf2 || (bytes[at] & 0xf0) == 0x40))
        at++;
    if (bytes[at] == ESCAPE)
        return at + 1 < available && (bytes[at + 1] == 0x38 || bytes[at + 1] == 0x3a);
    return bytes[at] == EVEX || bytes[at] == LONG_VEX || bytes[at] == SHORT_VEX ||
           bytes[at] == REX2;
}

/* Zydis knows some of the first Xeon Phi's instructions even with that mode off. */
static bool is_for_xeon_phi(const ZydisDecodedInstruction *raw)
{
    return raw->meta.isa_ext == ZYDIS_ISA_EXT_KNC || raw->meta.isa_ext == ZYDIS_ISA_EXT_KNCE ||
           raw->meta.isa_ext == ZYDIS_ISA_EXT_KNCV;
}

bool instruction_decode(struct instruction *instruction, uint64_t address, const uint8_t *bytes,
                        size_t available, unsigned details)
{
    static ZydisDecoder decoder;
    static bool has_decoder;
    if (!has_decoder) {
        ZydisDecoderInit(&decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
        /* CPUs take MPX's instructions for hints now. */
        ZydisDecoderEnableMode(&decoder, ZYDIS_DECODER_MODE_MPX, ZYAN_FALSE);
        has_decoder = true;
    }

    struct decoded decoded;
    ZydisDecoderContext state;
    ZyanStatus status =
        ZydisDecoderDecodeInstruction(&decoder, &state, bytes, available, &decoded.instruction);
    if (status == ZYDIS_STATUS_NO_MORE_DATA)
        return false;
    if (ZYAN_SUCCESS(status) && decoded.instruction.operand_count)
        status = ZydisDecoderDecodeOperands(&decoder, &state, &decoded.instruction,
                                            decoded.operands, decoded.instruction.operand_count);

    memset(instruction, 0, offsetof(struct instruction, accesses));
    instruction->address = address;
    instruction->bytes = bytes;
    instruction->overwritten_register = NO_REGISTER;
    if (!ZYAN_SUCCESS(status) || is_for_xeon_phi(&decoded.instruction)) {
        instruction->length = available < ZYDIS_MAX_INSTRUCTION_LENGTH
                                  ? (uint8_t)available
                                  : ZYDIS_MAX_INSTRUCTION_LENGTH;
        instruction->flow =
            status == ZYDIS_STATUS_INSTRUCTION_TOO_LONG ? FLOW_TOO_LONG : FLOW_INVALID;
        if (instruction->flow == FLOW_INVALID && may_be_new(bytes, available))
            set_refused(instruction, REFUSAL_UNKNOWN);
        return true;
    }
    instruction->length = decoded.instruction.length;
    instruction->has_32_bit_addresses = decoded.instruction.address_width == 32;
    find_flow(instruction, &decoded);
    find_operands(instruction, &decoded);
    if (details & WITH_ARITHMETIC)
        instruction->is_arithmetic = arithmetic_of(&decoded, &instruction->arithmetic);
    if (details & WITH_ACCESSES)
        instruction->access_count = (uint8_t)accesses_of(&decoded, instruction->accesses);
    return true;
}
