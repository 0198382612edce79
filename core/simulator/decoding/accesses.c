#include "simulator/decoding/accesses.h"

enum { LINE_SIZE = 64, TILE_ROW_SIZE = 64, MAX_NESTING = 31, FS_PREFIX = 0x64 };

/* Whether the memory operands that Zydis lists are of no account. */
static bool is_left_out(const ZydisDecodedInstruction *instruction)
{
    /* Zydis decodes some hints of Knights Corner even when it is not asked to. */
    if (instruction->meta.isa_ext == ZYDIS_ISA_EXT_KNC ||
        instruction->meta.isa_ext == ZYDIS_ISA_EXT_KNCV)
        return true;
    switch (instruction->meta.category) {
    case ZYDIS_CATEGORY_NOP:
    case ZYDIS_CATEGORY_WIDENOP:
    case ZYDIS_CATEGORY_PREFETCH:
    case ZYDIS_CATEGORY_PREFETCHWT1:
    case ZYDIS_CATEGORY_MPX:
    case ZYDIS_CATEGORY_PADLOCK: /* whose extent no form describes */
        return true;
    default:
        break;
    }
    switch (instruction->mnemonic) {
    case ZYDIS_MNEMONIC_CLDEMOTE:
    case ZYDIS_MNEMONIC_CLFLUSH:
    case ZYDIS_MNEMONIC_CLFLUSHOPT:
    case ZYDIS_MNEMONIC_CLWB:
    case ZYDIS_MNEMONIC_INVLPG:
    case ZYDIS_MNEMONIC_UD0:
    case ZYDIS_MNEMONIC_UD1:
        return true;
    default:
        /* This class holds the prefetches of gathers and scatters. */
        return instruction->meta.exception_class == ZYDIS_EXCEPTION_CLASS_E12NP;
    }
}

static bool is_non_temporal(ZydisMnemonic mnemonic)
{
    switch (mnemonic) {
    case ZYDIS_MNEMONIC_MASKMOVDQU:
    case ZYDIS_MNEMONIC_MASKMOVQ:
    case ZYDIS_MNEMONIC_MOVDIRI:
    case ZYDIS_MNEMONIC_MOVNTDQ:
    case ZYDIS_MNEMONIC_MOVNTI:
    case ZYDIS_MNEMONIC_MOVNTPD:
    case ZYDIS_MNEMONIC_MOVNTPS:
    case ZYDIS_MNEMONIC_MOVNTQ:
    case ZYDIS_MNEMONIC_MOVNTSD:
    case ZYDIS_MNEMONIC_MOVNTSS:
    case ZYDIS_MNEMONIC_VMASKMOVDQU:
    case ZYDIS_MNEMONIC_VMOVNTDQ:
    case ZYDIS_MNEMONIC_VMOVNTPD:
    case ZYDIS_MNEMONIC_VMOVNTPS:
        return true;
    default:
        return false;
    }
}

static enum record_kind kind_of(ZydisMnemonic mnemonic, ZydisOperandActions actions)
{
    if (!(actions & ZYDIS_OPERAND_ACTION_MASK_WRITE))
        return RECORD_READ;
    if (actions & ZYDIS_OPERAND_ACTION_MASK_READ)
        return RECORD_UPDATE;
    return is_non_temporal(mnemonic) ? RECORD_STREAM : RECORD_WRITE;
}

/* With 32-bit addresses, Zydis takes this form for %r13d if the prefix extends the base. */
static bool has_sib_without_base(const ZydisDecodedInstruction *instruction,
                                 const ZydisDecodedOperand *operand)
{
    return operand->visibility == ZYDIS_OPERAND_VISIBILITY_EXPLICIT &&
           instruction->attributes & ZYDIS_ATTRIB_HAS_SIB && instruction->raw.modrm.mod == 0 &&
           instruction->raw.sib.base == 5;
}

static struct access whole_operand(const ZydisDecodedInstruction *instruction,
                                   const ZydisDecodedOperand *operand)
{
    const ZydisDecodedOperandMem *const memory = &operand->mem;
    struct access access = {
        .kind = kind_of(instruction->mnemonic, operand->actions),
        .form = ACCESS_WHOLE,
        .base = memory->base == ZYDIS_REGISTER_EIP ? ZYDIS_REGISTER_RIP : memory->base,
        .index = memory->index,
        .scale = memory->scale,
        .is_thread_local = memory->segment == ZYDIS_REGISTER_FS,
        .displacement = memory->disp.value,
        .size = operand->size / 8,
    };
    if (instruction->address_width == 64)
        return access;
    if (has_sib_without_base(instruction, operand)) {
        access.base = ZYDIS_REGISTER_NONE;
        access.displacement = instruction->raw.disp.value;
    }
    /* No register is left to show that the address has 32 bits. */
    if (access.base == ZYDIS_REGISTER_NONE && access.index == ZYDIS_REGISTER_NONE)
        access.displacement = (uint32_t)access.displacement;
    return access;
}

static struct access through(ZydisRegister base, enum record_kind kind, int64_t displacement,
                             unsigned size)
{
    return (struct access){.kind = kind,
                           .form = ACCESS_WHOLE,
                           .base = base,
                           .displacement = displacement,
                           .size = (uint16_t)size};
}

static void split_into_lanes(struct access *access, enum access_form form, unsigned lane_size,
                             ZydisRegister mask)
{
    access->form = form;
    access->lanes = (uint8_t)(access->size / lane_size);
    access->size = (uint16_t)lane_size;
    access->mask = mask;
}

static void spread_by_index(const struct decoded *decoded, struct access *access)
{
    const ZydisDecodedInstruction *const instruction = &decoded->instruction;
    access->form = ACCESS_INDEXED;
    access->index_size = instruction->opcode & 1 ? 8 : 4;
    const unsigned wider = access->size > access->index_size ? access->size : access->index_size;
    access->lanes = (uint8_t)(instruction->avx.vector_length / 8U / wider);
    access->mask = instruction->encoding == ZYDIS_INSTRUCTION_ENCODING_EVEX
                       ? instruction->avx.mask.reg
                       : decoded->operands[2].reg.value;
}

/* Whether each bit of the mask stands for one element of the source in memory. */
static bool reads_only_active_lanes(const ZydisDecodedInstruction *instruction)
{
    if (instruction->avx.broadcast.mode != ZYDIS_BROADCAST_MODE_INVALID)
        return false;
    switch (instruction->mnemonic) {
    /* Every lane uses all of the operand. */
    case ZYDIS_MNEMONIC_V4FMADDPS:
    case ZYDIS_MNEMONIC_V4FMADDSS:
    case ZYDIS_MNEMONIC_V4FNMADDPS:
    case ZYDIS_MNEMONIC_V4FNMADDSS:
    case ZYDIS_MNEMONIC_VP4DPWSSD:
    case ZYDIS_MNEMONIC_VP4DPWSSDS:
    /* Zydis puts these in a class that suppresses faults, which they do not. */
    case ZYDIS_MNEMONIC_VCVTNE2PS2BF16:
    case ZYDIS_MNEMONIC_VDBPSADBW:
    case ZYDIS_MNEMONIC_VGF2P8AFFINEINVQB:
    case ZYDIS_MNEMONIC_VGF2P8AFFINEQB:
        return false;
    default:
        break;
    }
    switch (instruction->meta.exception_class) {
    case ZYDIS_EXCEPTION_CLASS_E1NF:
    case ZYDIS_EXCEPTION_CLASS_E2NF:
    case ZYDIS_EXCEPTION_CLASS_E3NF:
    case ZYDIS_EXCEPTION_CLASS_E4NF:
    case ZYDIS_EXCEPTION_CLASS_E5NF:
    case ZYDIS_EXCEPTION_CLASS_E6NF:
    case ZYDIS_EXCEPTION_CLASS_E9NF:
    case ZYDIS_EXCEPTION_CLASS_E10NF:
    case ZYDIS_EXCEPTION_CLASS_E11NF:
        return false;
    default:
        return true;
    }
}

static void apply_mask_register(const ZydisDecodedInstruction *instruction,
                                const ZydisDecodedOperand *operand, struct access *access)
{
    const ZydisInstructionCategory category = instruction->meta.category;
    const unsigned lane_size = operand->element_size / 8U;
    if (category == ZYDIS_CATEGORY_COMPRESS || category == ZYDIS_CATEGORY_EXPAND)
        split_into_lanes(access, ACCESS_PACKED, lane_size, instruction->avx.mask.reg);
    else if (access->kind != RECORD_READ || reads_only_active_lanes(instruction))
        split_into_lanes(access, ACCESS_MASKED, lane_size, instruction->avx.mask.reg);
}

static void apply_quirks(const struct decoded *decoded, struct access *access)
{
    switch (decoded->instruction.mnemonic) {
    case ZYDIS_MNEMONIC_MASKMOVDQU:
    case ZYDIS_MNEMONIC_MASKMOVQ:
    case ZYDIS_MNEMONIC_VMASKMOVDQU:
        split_into_lanes(access, ACCESS_MASKED, 1, decoded->operands[1].reg.value);
        break;
    case ZYDIS_MNEMONIC_VMASKMOVPS:
    case ZYDIS_MNEMONIC_VPMASKMOVD:
        split_into_lanes(access, ACCESS_MASKED, 4, decoded->operands[1].reg.value);
        break;
    case ZYDIS_MNEMONIC_VMASKMOVPD:
    case ZYDIS_MNEMONIC_VPMASKMOVQ:
        split_into_lanes(access, ACCESS_MASKED, 8, decoded->operands[1].reg.value);
        break;
    case ZYDIS_MNEMONIC_TILELOADD:
    case ZYDIS_MNEMONIC_TILELOADDT1:
    case ZYDIS_MNEMONIC_TILESTORED:
        /* The index is the distance between rows, and the first row stands for them all. */
        access->index = ZYDIS_REGISTER_NONE;
        access->scale = 0;
        access->size = TILE_ROW_SIZE;
        break;
    case ZYDIS_MNEMONIC_POP:
        /* It finds its destination after it has moved the stack pointer. */
        if (access->base == ZYDIS_REGISTER_RSP || access->base == ZYDIS_REGISTER_ESP)
            access->displacement += access->size;
        break;
    default:
        break;
    }
}

static bool is_on_stack(const ZydisDecodedOperand *operand)
{
    return operand->visibility == ZYDIS_OPERAND_VISIBILITY_HIDDEN &&
           operand->mem.segment == ZYDIS_REGISTER_SS;
}

static struct access access_of(const struct decoded *decoded, const ZydisDecodedOperand *operand)
{
    const ZydisDecodedInstruction *const instruction = &decoded->instruction;
    struct access access = whole_operand(instruction, operand);
    if (is_on_stack(operand)) {
        if (access.kind == RECORD_WRITE)
            access.displacement = -(int64_t)access.size;
    } else if (operand->mem.type == ZYDIS_MEMOP_TYPE_VSIB) {
        spread_by_index(decoded, &access);
    } else if (instruction->encoding == ZYDIS_INSTRUCTION_ENCODING_EVEX) {
        if (instruction->raw.evex.aaa != 0)
            apply_mask_register(instruction, operand, &access);
    } else if (instruction->attributes &
               (ZYDIS_ATTRIB_HAS_REP | ZYDIS_ATTRIB_HAS_REPE | ZYDIS_ATTRIB_HAS_REPNE)) {
        access.form = ACCESS_REPEATED;
    } else {
        apply_quirks(decoded, &access);
    }
    return access;
}

static size_t accesses_of_operands(const struct decoded *decoded, struct access *accesses)
{
    size_t count = 0;
    for (size_t i = 0; i < decoded->instruction.operand_count && count < MAX_ACCESSES; i++) {
        const ZydisDecodedOperand *const operand = &decoded->operands[i];
        if (operand->type == ZYDIS_OPERAND_TYPE_MEMORY && operand->actions != 0)
            accesses[count++] = access_of(decoded, operand);
    }
    /* No instruction that comes here has more than two. */
    if (count == 2 && accesses[0].kind != RECORD_READ) {
        const struct access write = accesses[0];
        accesses[0] = accesses[1];
        accesses[1] = write;
    }
    return count;
}

/* A nested frame gets copies of the pointers to the frames around it, and one to itself. */
static size_t accesses_of_enter(const struct decoded *decoded, struct access *accesses)
{
    const unsigned word = decoded->instruction.operand_width / 8U;
    const unsigned level = (unsigned)decoded->operands[1].imm.value.u & MAX_NESTING;
    size_t count = 0;
    if (level > 1) {
        const unsigned copied = (level - 1) * word;
        accesses[count++] = through(ZYDIS_REGISTER_RBP, RECORD_READ, -(int64_t)copied, copied);
    }
    const unsigned pushed = (level + 1) * word;
    accesses[count++] = through(ZYDIS_REGISTER_RSP, RECORD_WRITE, -(int64_t)pushed, pushed);
    return count;
}

/* Zydis gives it no operand in memory, and so no segment. */
static struct access access_of_clzero(const ZydisDecodedInstruction *instruction)
{
    const ZydisRegister base =
        instruction->address_width == 32 ? ZYDIS_REGISTER_EAX : ZYDIS_REGISTER_RAX;
    struct access access = through(base, RECORD_STREAM, 0, LINE_SIZE);
    for (size_t i = 0; i < instruction->raw.prefix_count; i++)
        access.is_thread_local |= instruction->raw.prefixes[i].value == FS_PREFIX;
    return access;
}

size_t accesses_of(const struct decoded *decoded, struct access accesses[MAX_ACCESSES])
{
    const ZydisDecodedInstruction *const instruction = &decoded->instruction;
    const ZydisDecodedOperand *const operands = decoded->operands;
    switch (instruction->mnemonic) {
    case ZYDIS_MNEMONIC_ENTER:
        return accesses_of_enter(decoded, accesses);
    case ZYDIS_MNEMONIC_CLZERO:
        accesses[0] = access_of_clzero(instruction);
        return 1;
    case ZYDIS_MNEMONIC_ENQCMD:
    case ZYDIS_MNEMONIC_ENQCMDS:
    case ZYDIS_MNEMONIC_MOVDIR64B:
        accesses[0] = whole_operand(instruction, &operands[1]);
        accesses[1] = through(operands[0].reg.value, RECORD_STREAM, 0, LINE_SIZE);
        return 2;
    default:
        return is_left_out(instruction) ? 0 : accesses_of_operands(decoded, accesses);
    }
}
