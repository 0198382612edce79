/* Prints random sequences as assembly. Usage: generate SEED SEQUENCES PATTERNS_IN_EACH [LEVEL] */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "layout.h"
#include "patterns.h"

enum size { BYTE, WORD, DWORD, QWORD };
enum { MAX_DEPTH = 3 };

/* The choices that hold throughout one use of a pattern. */
struct use {
    unsigned number, depth;
    unsigned taken; /* registers that this pattern or one around it depends on */
    unsigned own[2];
    enum size size, wide_size;
    char avx_width, avx512_width;
};

static uint64_t seed;
static enum level level;
static unsigned uses, instructions;

static unsigned below(size_t limit)
{
    return (unsigned)(next_random(&seed) % limit);
}

static void print_register(unsigned number, enum size size)
{
    static const char *const words[] = {"ax", "cx", "dx", "bx", "sp", "bp", "si", "di"};
    if (number >= 8)
        printf("r%u%s", number, (const char *[]){"b", "w", "d", ""}[size]);
    else if (size == BYTE)
        printf("%.*sl", number < RSP ? 1 : 2, words[number]);
    else
        printf("%s%s", (const char *[]){"", "", "e", "r"}[size], words[number]);
}

static unsigned free_register(unsigned taken)
{
    for (;;) {
        const unsigned number = below(REGISTERS);
        if (number != RSP && !(taken >> number & 1))
            return number;
    }
}

static void print_address(bool may_fault)
{
    enum { WIDEST = 64, ALIGNMENT = 16 };
    const unsigned choice = below(16);
    if (choice < 3)
        printf("fs:[thread_memory@tpoff+%u]", below(THREAD_MEMORY_SIZE - WIDEST) & -ALIGNMENT);
    else if (choice < 5 && may_fault)
        printf("[rip+.Lguarded+%u]", below(WIDEST) & -ALIGNMENT);
    else
        printf("[rip+.Lmemory+%u]", below(MEMORY_SIZE - WIDEST) & -ALIGNMENT);
}

static void print_operand(const struct use *use, enum size size, bool is_memory)
{
    if (!is_memory) {
        print_register(free_register(use->taken), size);
        return;
    }
    printf("%s ptr ", (const char *[]){"byte", "word", "dword", "qword"}[size]);
    print_address(true);
}

static void start_instruction(void)
{
    printf("\n.Li%u: ", instructions++);
}

static void print_patterns(unsigned count, unsigned depth, unsigned taken);

static void print_placeholder(const struct use *use, char letter)
{
    static const char *const conditions[] = {"o", "no", "b", "ae", "e", "ne", "be", "a",
                                             "s", "ns", "p", "np", "l", "ge", "le", "g"};
    const unsigned stack = 1 << RSP;
    switch (letter) {
    case 'r':
    case 'm':
    case 'o':
        print_operand(use, use->size, letter == 'm' || (letter == 'o' && !below(3)));
        break;
    case 'R':
    case 'M':
    case 'O':
        print_operand(use, use->wide_size, letter == 'M' || (letter == 'O' && !below(3)));
        break;
    case 'b':
    case 'd':
    case 'q':
        print_operand(use, letter == 'b' ? BYTE : letter == 'd' ? DWORD : QWORD, false);
        break;
    case 'a':
    case 'e':
        print_register(use->own[letter == 'e'], QWORD);
        break;
    case 'A':
    case 'E':
        print_register(use->own[letter == 'E'], DWORD);
        break;
    case 'p':
    case 's':
        print_address(letter == 'p');
        break;
    case 'x':
    case 'y':
        printf("%cmm%u", letter == 'x' ? 'x' : use->avx_width, below(16));
        break;
    case 'z':
        printf("%cmm%u", use->avx512_width, below(32));
        break;
    case 'k':
        printf("k%u", below(8));
        break;
    case 'K':
    case 'J':
        if (below(4)) {
            printf("{k%u}", 1 + below(7));
            fputs(letter == 'K' && below(2) ? "{z}" : "", stdout);
        }
        break;
    case 'c':
        fputs(conditions[below(16)], stdout);
        break;
    case 'i':
        printf("%u", below(128));
        break;
    case 'n':
        printf("%u", below(3) ? below(66) : 32 * below(3) * below(2));
        break;
    case 'B':
    case 'F':
        print_patterns(1 + below(4), use->depth + 1, use->taken | (letter == 'F' ? stack : 0));
        break;
    case '@':
        putchar('@');
        break;
    default:
        printf(".L%u_%c", use->number, letter);
    }
}

/* Returns the bar or the parenthesis that ends the alternative. */
static const char *end_of_alternative(const char *text)
{
    for (int depth = 0; depth || (*text != '|' && *text != ')'); text++)
        depth += (*text == '(') - (*text == ')');
    return text;
}

static void expand(const struct use *use, const char *text, const char *end)
{
    for (; text < end; text++) {
        if (*text == ';') {
            start_instruction();
        } else if (*text != '@') {
            putchar(*text);
        } else if (*++text != '(') {
            print_placeholder(use, *text);
        } else {
            const char *chosen = NULL;
            for (unsigned seen = 1; *text != ')' || seen == 1; seen++) {
                chosen = below(seen) ? chosen : text + 1;
                text = end_of_alternative(text + 1);
            }
            expand(use, chosen, end_of_alternative(chosen));
        }
    }
}

static const struct pattern *choose_pattern(unsigned depth, unsigned taken)
{
    const struct pattern *chosen = patterns;
    unsigned total = 0;
    for (const struct pattern *next = patterns; next < patterns + pattern_count; next++) {
        const bool nests = strstr(next->text, "@B") || strstr(next->text, "@F");
        if (next->level > level || next->fixed & taken || (nests && depth == MAX_DEPTH))
            continue;
        total += next->weight;
        chosen = below(total) < next->weight ? next : chosen;
    }
    return chosen;
}

/* Some instructions read these without naming them, so they must never hold an address. */
enum { READ_IMPLICITLY = 1 << RAX | 1 << RCX | 1 << RDX | 1 << RBX };

static void print_patterns(unsigned count, unsigned depth, unsigned taken)
{
    while (count--) {
        const struct pattern *pattern = choose_pattern(depth, taken);
        const bool nests = strstr(pattern->text, "@B") != NULL;
        struct use use = {.number = uses++, .depth = depth};
        use.taken = taken | (pattern->fixed & ~(1U << RSP));
        for (int i = 0; i < 2; i++) {
            if (strstr(pattern->text, i ? "@e" : "@a") || strstr(pattern->text, i ? "@E" : "@A")) {
                use.own[i] = free_register(use.taken | (nests ? READ_IMPLICITLY : 0));
                use.taken |= 1U << use.own[i];
            }
        }
        use.size = below(4);
        use.wide_size = WORD + below(3);
        use.avx_width = "xy"[below(2)];
        use.avx512_width = "xyzz"[below(4)];
        start_instruction();
        expand(&use, pattern->text, strchr(pattern->text, '\0'));
    }
}

#define AT(member) offsetof(struct data, member)

/* Loads or stores the registers that have a plain move. */
static void print_moves(bool loads)
{
    const char *format =
        loads ? "%1$s %2$s%3$u, [rip+.Ldata+%4$zu]\n" : "%1$s [rip+.Ldata+%4$zu], %2$s%3$u\n";
    const char *vector = (const char *[]){"xmm", "ymm", "zmm"}[level];
    for (unsigned i = 0; i < (level == WITH_AVX512 ? 32 : 16); i++)
        printf(format, level ? "vmovups" : "movups", vector, i, AT(state.vectors) + 64UL * i);
    for (unsigned i = 0; i < 8 && level == WITH_AVX512; i++)
        printf(format, "kmovq", "k", i, AT(state.masks) + 8UL * i);
    for (unsigned i = 0; i < REGISTERS; i++) {
        if (i == RSP)
            continue;
        const size_t offset = AT(state.registers) + 8UL * i;
        printf(loads ? "mov " : "mov [rip+.Ldata+%zu], ", offset);
        print_register(i, QWORD);
        printf(loads ? ", [rip+.Ldata+%zu]\n" : "\n", offset);
    }
    for (unsigned i = 0; i < X87_DEPTH; i++)
        printf("%s tbyte ptr [rip+.Ldata+%zu]\n", loads ? "fld" : "fstp", AT(state.x87) + 16UL * i);
}

static void print_entry(void)
{
    printf("push rbx; push rbp; push r12; push r13; push r14; push r15\n"
           "mov [rip+.Ldata+%zu], rsp; lea rsp, [rip+.Ldata+%zu]\n",
           AT(callers_stack), sizeof(struct data) - 64);
    print_moves(true);
    printf("push qword ptr [rip+.Ldata+%zu]; popfq\n", AT(state.flags));
    printf("mov byte ptr [rip+.Ldata+%zu], 1\n.Lagain:", AT(is_in_sequence));
    start_instruction();
    printf("call qword ptr [rip+.Ldata+%zu]", AT(sequence));
    start_instruction();
    printf("pushfq");
    start_instruction();
    printf("pop qword ptr [rip+.Ldata+%zu]", AT(state.flags));
    start_instruction();
    printf("dec dword ptr [rip+.Ldata+%zu]", AT(repeats));
    start_instruction();
    printf("jnz .Lagain");
    start_instruction();
    printf("mov byte ptr [rip+.Ldata+%zu], 0\n", AT(is_in_sequence));
    printf("stmxcsr [rip+.Ldata+%zu]; fnstcw [rip+.Ldata+%zu]; fnstsw [rip+.Ldata+%zu]\n",
           AT(state.mxcsr), AT(state.x87_control), AT(state.x87_status));
    print_moves(false);
    printf("%s; cld; fninit; ldmxcsr [rip+.Lsse_modes]; mov rsp, [rip+.Ldata+%zu]\n"
           "pop r15; pop r14; pop r13; pop r12; pop rbp; pop rbx; ret\n",
           level ? "vzeroupper" : "nop", AT(callers_stack));
    /* Each rounding mode, then flush-to-zero and denormals-are-zero. Some precisions for x87. */
    puts(".Lsse_modes: .long 0x1f80, 0x3f80, 0x5f80, 0x7f80, 0x9f80, 0x1fc0\n"
         ".Lx87_modes: .short 0x37f, 0x67f, 0x87f, 0xf7f");
}

static void print_table(const char *name, char label, unsigned count)
{
    printf(".globl %1$s_count, %1$s_offsets\n%1$s_count: .long %2$u\n%1$s_offsets:\n", name, count);
    for (unsigned i = 0; i < count; i++)
        printf(".long .L%c%u-generated_code\n", label, i);
}

static enum level level_of_host(void)
{
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") ||
        !__builtin_cpu_supports("bmi2"))
        return BASELINE;
    return __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") ? WITH_AVX512
                                                                                    : WITH_AVX2;
}

int main(int argc, char **argv)
{
    if (argc < 4)
        return EXIT_FAILURE;
    seed = strtoul(argv[1], NULL, 10);
    const unsigned sequences = strtoul(argv[2], NULL, 10), length = strtoul(argv[3], NULL, 10);
    level = argc > 4 ? strtoul(argv[4], NULL, 10) : level_of_host();

    printf(".intel_syntax noprefix\n.section .rodata\n.balign %d\n"
           ".globl generated_code, code_size\ngenerated_code:\n",
           PAGE);
    print_entry();
    for (unsigned i = 0; i < sequences; i++) {
        printf("\n\n# Sequence %u\n.Ls%u:", i, i);
        print_patterns(length, 0, 0);
        start_instruction();
        puts("ret");
    }
    printf(".balign %d\n.Ldata:\n.set .Lguarded, .Ldata+%zu\n.set .Lmemory, .Ldata+%zu\n"
           ".set .Lpointer, .Ldata+%zu\n.set .Ldivisor, .Ldata+%zu\n"
           "code_size: .long .Ldata-generated_code\n",
           PAGE, AT(guarded), AT(state.memory), AT(scratch_pointer), AT(divisor));
    print_table("sequence", 's', sequences);
    print_table("instruction", 'i', instructions);
    puts(".section .note.GNU-stack, \"\", @progbits");
}
