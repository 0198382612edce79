/*
 * Runs each sample that is safe to run. The bytes that it changes, and where it faults when it is
 * moved towards a forbidden page, show what it really accesses.
 */
#include <signal.h>
#include <string.h>
#include <sys/mman.h>

#include "decoding/cases.h"
#include "decoding/samples.h"
#include "simulator/decoding/accesses.h"
#include "support/testing.h"

enum { PAGE = 4096, MIDDLE = PAGE / 2, VECTORS = 8, VECTOR_SIZE = 64, INDEX = 32, RETURN = 0xc3 };
/* The layout of the mapping. The pages between are forbidden. */
enum { CODE_AT = 0, DATA_AT = 2 * PAGE, MAPPED = 4 * PAGE };

enum outcome { RAN, FORBIDDEN, REFUSED /* unknown to this CPU, misaligned, or with bad data */ };

struct registers {
    uint8_t vectors[VECTORS][VECTOR_SIZE]; /* whose low bytes also go into the MMX registers */
    uint64_t mask;
};

/* What the instruction should access if %rdi points to the middle of the page. */
struct footprint {
    bool has[PAGE];
    ptrdiff_t begin, end;
};

static uint8_t *code, *data;
static sigjmp_buf recovery;
static bool has_avx512;
static size_t checked[ACCESS_REPEATED];

static void recover(int number, siginfo_t *info, void *context)
{
    siglongjmp(recovery, number == SIGSEGV && info->si_code == SEGV_ACCERR ? FORBIDDEN : REFUSED);
}

static void call_code(const struct registers *registers, uint8_t *base)
{
    uint64_t index = INDEX;
    /* The call must step over the red zone. */
    __asm__ volatile(".irp n, 0, 1, 2, 3, 4, 5, 6, 7\n"
                     "  movq 64 * \\n(%[vectors]), %%mm\\n\n"
                     "  vmovdqu 64 * \\n(%[vectors]), %%ymm\\n\n"
                     ".endr\n"
                     "test %[wide], %[wide]; jz 1f\n"
                     ".irp n, 0, 1, 2, 3, 4, 5, 6, 7\n"
                     "  vmovdqu64 64 * \\n(%[vectors]), %%zmm\\n\n"
                     "  kmovq %[mask], %%k\\n\n"
                     ".endr\n"
                     "1: xor %%eax, %%eax; xor %%ecx, %%ecx; xor %%edx, %%edx\n"
                     "sub $128, %%rsp; call *%[code]; add $128, %%rsp\n"
                     "fninit; vzeroupper"
                     : "+D"(base), "+S"(index)
                     : [vectors] "r"(registers->vectors), [mask] "r"(registers->mask),
                       [wide] "r"(has_avx512), [code] "r"(code)
                     : "rax", "rcx", "rdx", "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6",
                       "xmm7", "cc", "memory");
}

static enum outcome run(const struct registers *registers, ptrdiff_t shift)
{
    switch (sigsetjmp(recovery, 0)) {
    case RAN:
        call_code(registers, data + MIDDLE + shift);
        return RAN;
    case FORBIDDEN:
        return FORBIDDEN;
    default:
        return REFUSED;
    }
}

static bool is_spare(ZydisRegister reg)
{
    const ZydisRegister whole = ZydisRegisterGetLargestEnclosing(ZYDIS_MACHINE_MODE_LONG_64, reg);
    switch (ZydisRegisterGetClass(reg)) {
    case ZYDIS_REGCLASS_GPR8:
    case ZYDIS_REGCLASS_GPR16:
    case ZYDIS_REGCLASS_GPR32:
    case ZYDIS_REGCLASS_GPR64:
        return whole >= ZYDIS_REGISTER_RAX && whole <= ZYDIS_REGISTER_RDX;
    case ZYDIS_REGCLASS_SEGMENT:
    case ZYDIS_REGCLASS_IP:
        return false;
    default:
        return true;
    }
}

static bool is_safe(const struct sample *sample, const struct access *access)
{
    const ZydisDecodedInstruction *const instruction = &sample->decoded.instruction;
    for (size_t i = 0; i < instruction->operand_count; i++) {
        const ZydisDecodedOperand *const operand = &sample->decoded.operands[i];
        if (operand->type == ZYDIS_OPERAND_TYPE_REGISTER && !is_spare(operand->reg.value))
            return false;
    }
    /* Saved states have gaps or vary in size, and the kernel may emulate system instructions. */
    return access->base == ZYDIS_REGISTER_RDI && !access->is_thread_local &&
           instruction->attributes & ZYDIS_ATTRIB_HAS_MODRM &&
           !(instruction->attributes & ZYDIS_ATTRIB_IS_PRIVILEGED) &&
           instruction->meta.category != ZYDIS_CATEGORY_SYSTEM &&
           (has_avx512 || !is_evex(sample)) &&
           !is_named(sample, ".*(save|rstor|env|tile|ldmxcsr).*|vm(read|write|ptr..|clear|xon)|"
                             "wru?ss.|ptwrite|lwp.*");
}

static uint8_t *vector_of(struct registers *registers, ZydisRegister reg)
{
    return registers->vectors[ZydisRegisterGetId(reg)];
}

/* Out of order, and on both sides of the base. */
static int64_t index_of_lane(unsigned lane)
{
    return ((int64_t)(lane * 7 % 16) - 8) * 9;
}

static void prepare(struct registers *registers, const struct access *access, uint64_t active)
{
    memset(registers->vectors, 0x3c, sizeof registers->vectors);
    /* Whether a mask spares parts of a whole access is for the CPU to choose. */
    registers->mask = access->form == ACCESS_WHOLE ? UINT64_MAX : active;
    const bool mask_is_vector = ZydisRegisterGetClass(access->mask) != ZYDIS_REGCLASS_MASK;
    for (size_t lane = 0; lane < access->lanes; lane++) {
        if (mask_is_vector && active >> lane & 1)
            vector_of(registers, access->mask)[(lane + 1) * access->size - 1] |= 0x80;
        const int64_t index = index_of_lane((unsigned)lane);
        if (access->form == ACCESS_INDEXED)
            memcpy(vector_of(registers, access->index) + lane * access->index_size, &index,
                   access->index_size);
    }
}

static void mark(struct footprint *footprint, ptrdiff_t begin, uint16_t size)
{
    memset(footprint->has + begin, true, size);
    footprint->begin = begin < footprint->begin ? begin : footprint->begin;
    footprint->end = begin + size > footprint->end ? begin + size : footprint->end;
}

static void predict(struct footprint *footprint, const struct access *access, uint64_t active)
{
    *footprint = (struct footprint){.begin = PAGE};
    const ptrdiff_t base = MIDDLE + access->displacement;
    const ptrdiff_t start = base + (ptrdiff_t)INDEX * access->scale;
    if (access->form == ACCESS_WHOLE)
        mark(footprint, start, access->size);
    ptrdiff_t packed = 0;
    for (unsigned lane = 0; lane < access->lanes; lane++) {
        if (!(active >> lane & 1))
            continue;
        const ptrdiff_t place = access->form == ACCESS_PACKED ? packed++ : lane;
        mark(footprint,
             access->form == ACCESS_INDEXED ? base + index_of_lane(lane) * access->scale
                                            : start + place * access->size,
             access->size);
    }
}

/* A store may write what was there, but not over both backgrounds. */
static enum outcome find_changes(const struct registers *registers, ptrdiff_t shift, bool *changed)
{
    static const uint8_t backgrounds[] = {0x11, 0x22};
    for (size_t i = 0; i < COUNT_OF(backgrounds); i++) {
        uint8_t before[PAGE];
        memset(before, backgrounds[i], PAGE);
        memcpy(data, before, PAGE);
        const enum outcome outcome = run(registers, shift);
        if (outcome != RAN)
            return outcome;
        if (memcmp(data, before, PAGE) == 0)
            continue;
        for (ptrdiff_t at = 0; at < PAGE - VECTOR_SIZE; at++)
            changed[at] |= data[at + shift] != backgrounds[i];
    }
    return RAN;
}

static const char *check_changes(const struct access *access, const struct footprint *footprint,
                                 const bool *changed)
{
    if (access->kind == RECORD_READ)
        return memchr(changed, true, PAGE) ? "it writes" : NULL;
    /* An update may leave any byte as it was. */
    if (access->kind == RECORD_UPDATE)
        return NULL;
    return memcmp(changed, footprint->has, PAGE) != 0 ? "it writes other bytes" : NULL;
}

static const char *check_ends(const struct registers *registers, const struct footprint *footprint)
{
    if (run(registers, -footprint->begin) == FORBIDDEN)
        return "it begins earlier";
    if (run(registers, -footprint->begin - 1) == RAN)
        return "it begins later";
    if (run(registers, PAGE - footprint->end) == FORBIDDEN)
        return "it ends later";
    return run(registers, PAGE - footprint->end + 1) == RAN ? "it ends earlier" : NULL;
}

static const char *check_with(const struct sample *sample, const struct access *access,
                              uint64_t active)
{
    struct footprint footprint;
    predict(&footprint, access, active);
    if (footprint.end == 0)
        return NULL;
    struct registers registers;
    prepare(&registers, access, active);

    const ptrdiff_t aligning = -access->displacement & (VECTOR_SIZE - 1);
    bool changed[PAGE] = {false};
    const enum outcome outcome = find_changes(&registers, aligning, changed);
    if (outcome != RAN)
        return outcome == FORBIDDEN ? "it accesses another page" : NULL;
    checked[access->form]++;
    const char *const complaint = check_changes(access, &footprint, changed);
    /* The inactive lanes of these may fault too. */
    if (complaint || (access->lanes && is_named(sample, "v?maskmov(q|dqu)|vextract.*")))
        return complaint;
    return check_ends(&registers, &footprint);
}

static const char *check(const struct sample *sample)
{
    struct access accesses[MAX_ACCESSES];
    if (accesses_of(&sample->decoded, accesses) != 1 || !is_safe(sample, accesses))
        return NULL;
    memcpy(code, sample->bytes, sample->decoded.instruction.length);
    code[sample->decoded.instruction.length] = RETURN;

    /* Each leaves out one end of a vector of any length. */
    static const uint64_t masks[] = {0x1b6d39a51c6d3565, 0xb6c9d4a2e392ca9a};
    const char *complaint = check_with(sample, accesses, masks[0]);
    if (!complaint && accesses->form != ACCESS_WHOLE)
        complaint = check_with(sample, accesses, masks[1]);
    return complaint;
}

static const int signals[] = {SIGSEGV, SIGILL, SIGFPE};

void accesses_are_those_of_this_cpu(void **state)
{
    if (!__builtin_cpu_supports("avx2"))
        skip_because("the CPU has no AVX2");
    has_avx512 = __builtin_cpu_supports("avx512bw");
    uint8_t *const pages = mmap(NULL, MAPPED, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_true(pages != MAP_FAILED);
    code = pages + CODE_AT;
    data = pages + DATA_AT;
    assert_int_equal(mprotect(data, PAGE, PROT_READ | PROT_WRITE), 0);
    if (mprotect(code, PAGE, PROT_READ | PROT_WRITE | PROT_EXEC) != 0)
        skip_because("memory cannot be both writable and executable");

    /* cmocka puts back the handlers that it found. */
    const struct sigaction action = {.sa_sigaction = recover, .sa_flags = SA_SIGINFO | SA_NODEFER};
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        assert_int_equal(sigaction(signals[i], &action, NULL), 0);
    check_every_sample(check);
    munmap(pages, MAPPED);

    print_message("Ran %zu whole, %zu masked, %zu packed and %zu indexed accesses.\n",
                  checked[ACCESS_WHOLE], checked[ACCESS_MASKED], checked[ACCESS_PACKED],
                  checked[ACCESS_INDEXED]);
    assert_true(checked[ACCESS_WHOLE] > 1000 && checked[ACCESS_MASKED] && checked[ACCESS_INDEXED]);
    if (!has_avx512)
        skip_because("the CPU has no AVX-512, so only the older instructions ran");
    assert_true(checked[ACCESS_MASKED] > 1000 && checked[ACCESS_PACKED]);
}
