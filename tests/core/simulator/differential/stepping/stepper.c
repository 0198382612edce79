/*
 * Counts a single-threaded program by stepping through it, with the simulator's documented rules
 * and none of its code. Usage: stepper [--from-mark] PROGRAM [ARGUMENT...]
 */
#include <Zydis/Zydis.h>
#include <cpuid.h>
#include <elf.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/uio.h>
#include <sys/user.h>
#include <sys/wait.h>

#include "mark.h"

enum { EXIT_SKIPPED = 77 };

static pid_t child;
static long instructions, flops, loads, stores, taken, not_taken, unconditional;

struct step {
    struct user_regs_struct before;
    ZydisDecodedInstruction instruction;
    ZydisDecodedOperand operands[ZYDIS_MAX_OPERAND_COUNT];
    bool is_valid;
};

static void insist(bool condition, const char *what)
{
    if (condition)
        return;
    fprintf(stderr, "stepper: %s failed\n", what);
    exit(EXIT_FAILURE);
}

static uint64_t mask_register(int number)
{
    enum { STATE_LEAF = 0xd, MASKS = 5, PRESENT_OFFSET = 512 };
    static uint64_t state[2048];
    static unsigned offset;
    unsigned unused;
    if (!offset)
        __cpuid_count(STATE_LEAF, MASKS, unused, offset, unused, unused);
    struct iovec buffer = {state, sizeof state};
    insist(!ptrace(PTRACE_GETREGSET, child, NT_X86_XSTATE, &buffer), "reading the masks");
    return state[PRESENT_OFFSET / 8] >> MASKS & 1 ? state[offset / 8 + number] : 0;
}

static bool starts_with_any(const char *name, const char *const *starts)
{
    for (; *starts; starts++)
        if (!strncmp(name, *starts, strlen(*starts)))
            return true;
    return false;
}
#define STARTS_WITH(name, ...) starts_with_any(name, (const char *const[]){__VA_ARGS__, NULL})

/* It goes by the mnemonic, whose last two letters say packed or scalar, and the precision. */
static long flops_of(const ZydisDecodedInstruction *instruction)
{
    const char *name = ZydisMnemonicGetString(instruction->mnemonic);
    if (STARTS_WITH(name, "fadd", "fsub", "fmul", "fdiv", "fsqrt", "fiadd", "fisub", "fimul",
                    "fidiv"))
        return 1;
    name += *name == 'v';
    const char *suffix = name + strlen(name) - 2;
    const bool is_twofold = STARTS_WITH(name, "fmadd", "fmsub", "fnmadd", "fnmsub", "dp");
    if (!STARTS_WITH(suffix, "ps", "pd", "ph", "ss", "sd", "sh") ||
        !(is_twofold ||
          STARTS_WITH(name, "add", "sub", "mul", "div", "sqrt", "rcp", "rsqrt", "hadd", "hsub")))
        return 0;
    const int width = instruction->avx.vector_length ? instruction->avx.vector_length : 128;
    int lanes = suffix[0] == 's' ? 1 : width / (suffix[1] == 'd' ? 64 : suffix[1] == 's' ? 32 : 16);
    const ZydisRegister mask = instruction->avx.mask.reg;
    if (mask > ZYDIS_REGISTER_K0 && mask <= ZYDIS_REGISTER_K7)
        lanes = __builtin_popcountl(mask_register((int)mask - ZYDIS_REGISTER_K0) &
                                    ((1UL << lanes) - 1));
    return is_twofold ? 2 * lanes : lanes;
}

static bool accesses(const struct step *step, ZydisOperandActions actions)
{
    if (STARTS_WITH(ZydisMnemonicGetString(step->instruction.mnemonic), "nop", "prefetch",
                    "clflush", "clwb"))
        return false;
    for (int i = 0; i < step->instruction.operand_count; i++)
        if (step->operands[i].type == ZYDIS_OPERAND_TYPE_MEMORY &&
            step->operands[i].mem.type != ZYDIS_MEMOP_TYPE_AGEN &&
            step->operands[i].actions & actions)
            return true;
    return false;
}

static bool is_repeated(const ZydisDecodedInstruction *instruction)
{
    return instruction->meta.category == ZYDIS_CATEGORY_STRINGOP &&
           instruction->attributes &
               (ZYDIS_ATTRIB_HAS_REP | ZYDIS_ATTRIB_HAS_REPE | ZYDIS_ATTRIB_HAS_REPNE);
}

/* A repeated instruction stops after some of its elements, and may have done some at a fault. */
static void count(const struct step *step, const struct user_regs_struct *after, bool has_run)
{
    const ZydisDecodedInstruction *instruction = &step->instruction;
    if (!step->is_valid) {
        insist(!has_run, "decoding an instruction that ran");
        return;
    }
    long elements = has_run;
    if (is_repeated(instruction)) {
        elements = (long)(step->before.rcx - after->rcx);
        has_run = after->rip != step->before.rip;
    }
    loads += elements * accesses(step, ZYDIS_OPERAND_ACTION_MASK_READ);
    stores += elements * accesses(step, ZYDIS_OPERAND_ACTION_MASK_WRITE);
    if (!has_run)
        return;
    instructions++;
    flops += flops_of(instruction);
    const ZydisInstructionCategory category = instruction->meta.category;
    if (category == ZYDIS_CATEGORY_COND_BR)
        ++*(after->rip == step->before.rip + instruction->length ? &not_taken : &taken);
    unconditional += category == ZYDIS_CATEGORY_UNCOND_BR || category == ZYDIS_CATEGORY_CALL ||
                     category == ZYDIS_CATEGORY_RET;
}

static int resume(enum __ptrace_request how, long signal)
{
    int status = 0;
    insist(!ptrace(how, child, NULL, signal) && waitpid(child, &status, 0) == child, "resuming");
    return status;
}

static void step_to_end(void)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/mem", child);
    const int memory = open(path, O_RDONLY);
    ZydisDecoder decoder;
    ZydisDecoderInit(&decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
    struct user_regs_struct now = {0};
    insist(memory >= 0 && !ptrace(PTRACE_GETREGS, child, NULL, &now), "reading the program");
    for (int signal = 0;;) {
        struct step step = {.before = now};
        uint8_t bytes[ZYDIS_MAX_INSTRUCTION_LENGTH];
        const ssize_t size = pread(memory, bytes, sizeof bytes, (off_t)now.rip);
        step.is_valid = size > 0 && ZYAN_SUCCESS(ZydisDecoderDecodeFull(
                                        &decoder, bytes, size, &step.instruction, step.operands));
        const int status = resume(PTRACE_SINGLESTEP, signal);
        if (!WIFSTOPPED(status)) {
            insist(WIFEXITED(status) && !WEXITSTATUS(status), "the program");
            instructions++;
            return;
        }
        insist(!ptrace(PTRACE_GETREGS, child, NULL, &now), "reading the registers");
        /* The step that delivers a signal ends at its handler's first instruction. */
        const bool was_delivering = signal;
        signal = WSTOPSIG(status) == SIGTRAP ? 0 : WSTOPSIG(status);
        if (!was_delivering)
            count(&step, &now, !signal);
    }
}

int main(int argc, char **argv)
{
    const bool from_mark = argc > 1 && !strcmp(argv[1], "--from-mark");
    char **command = argv + 1 + from_mark;
    insist(*command, "finding a program among the arguments");
    child = fork();
    if (!child) {
        if (ptrace(PTRACE_TRACEME, 0, NULL, NULL))
            _exit(EXIT_SKIPPED);
        execv(*command, command);
        _exit(EXIT_FAILURE);
    }
    int status;
    insist(waitpid(child, &status, 0) == child, "waiting");
    if (WIFEXITED(status))
        return WEXITSTATUS(status);
    ptrace(PTRACE_SETOPTIONS, child, NULL, PTRACE_O_EXITKILL);
    if (from_mark) {
        status = resume(PTRACE_CONT, 0);
        insist(WIFSTOPPED(status) && WSTOPSIG(status) == MARK_SIGNAL, "reaching the mark");
    }
    step_to_end();
    printf("PAPI_TOT_INS %ld\nPAPI_FP_OPS %ld\nPAPI_LD_INS %ld\nPAPI_SR_INS %ld\n"
           "PAPI_BR_TKN %ld\nPAPI_BR_NTK %ld\nPAPI_BR_UCN %ld\n",
           instructions, flops, loads, stores, taken, not_taken, unconditional);
}
