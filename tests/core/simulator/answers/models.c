/*
 * Caches, the TLB, the predictor and cycles. With 64-byte lines, L1D has 16 sets of 4, L1I 16 of 2,
 * L2 96 of 4 and L3 256 of 8. Least-recently-used caches miss every time in a sweep too big for
 * them.
 */
#include "answers/expectation.h"

enum access { READ, WRITE, FETCH, ACCESS_KINDS };
enum { LEVELS = 3 };

#define LOOP_END "dec %ecx; jnz 1b"
#define DATA_SWEEP(access, lines, stride)                                                          \
    "mov %rsi, %rdx; mov $" #lines ", %ecx; 1: " access "; add $" #stride ", %rdx;" LOOP_END
#define READS(lines) DATA_SWEEP("mov (%rdx), %rax", lines, 64)
#define WRITES(lines) DATA_SWEEP("mov %rax, (%rdx)", lines, 64)
#define FETCHES(lines) ".rept " #lines " - 1; jmp 1f; .p2align 6; 1: ; .endr"

/* name, body, access, lines, levels missed, whether each line is on a page of its own */
#define SWEEPS(X)                                                                                  \
    X(read_l1, READS(64), READ, 64, 0, false)                                                      \
    X(read_l2, READS(80), READ, 80, 1, false)                                                      \
    X(read_l3, READS(480), READ, 480, 2, false)                                                    \
    X(read_memory, READS(2304), READ, 2304, 3, false)                                              \
    X(write_l1, WRITES(32), WRITE, 32, 0, false)                                                   \
    X(write_l2, WRITES(192), WRITE, 192, 1, false)                                                 \
    X(write_l3, WRITES(1024), WRITE, 1024, 2, false)                                               \
    X(write_memory, WRITES(4096), WRITE, 4096, 3, false)                                           \
    X(read_pages, DATA_SWEEP("mov (%rdx), %rax", 2304, 4160), READ, 2304, 3, true)                 \
    X(fetch_l1, FETCHES(16), FETCH, 16, 0, false)                                                  \
    X(fetch_l2, FETCHES(48), FETCH, 48, 1, false)                                                  \
    X(fetch_l3, FETCHES(480), FETCH, 480, 2, false)                                                \
    X(fetch_memory, FETCHES(2304), FETCH, 2304, 3, false)

#define DEFINE(name, body, ...) KERNEL(name, body);
SWEEPS(DEFINE)

static const struct sweep {
    const char *name;
    kernel *run;
    enum access access;
    long long lines;
    int levels_missed;
    bool misses_tlb;
} sweeps[] = {
#define ROW(name, body, ...) {#name, name, __VA_ARGS__},
    SWEEPS(ROW)};

static const char *const access_names[] = {"READ", "WRITE", "FETCH"};

static long long data_of(const long long *counts)
{
    return counts[READ] + counts[WRITE];
}

static void expect_level(int level, const long long *accesses, const long long *misses)
{
    const long long all_accesses = data_of(accesses) + accesses[FETCH];
    const long long all_misses = data_of(misses) + misses[FETCH];
    expect(all_accesses, "sim::L%d_ACCESSES", level);
    expect(all_misses, "sim::L%d_MISSES", level);
    for (int kind = 0; kind < ACCESS_KINDS; kind++) {
        expect(accesses[kind], "sim::L%d_ACCESSES:%s", level, access_names[kind]);
        expect(misses[kind], "sim::L%d_MISSES:%s", level, access_names[kind]);
    }
    const struct {
        const char *suffix;
        long long count;
    } presets[] = {
        {"DCA", data_of(accesses)},
        {"DCR", accesses[READ]},
        {"DCW", accesses[WRITE]},
        {"DCM", data_of(misses)},
        {"DCH", data_of(accesses) - data_of(misses)},
        {"LDM", misses[READ]},
        {"STM", misses[WRITE]},
        {"ICA", accesses[FETCH]},
        {"ICR", accesses[FETCH]},
        {"ICM", misses[FETCH]},
        {"ICH", accesses[FETCH] - misses[FETCH]},
        {"TCA", all_accesses},
        {"TCR", accesses[READ] + accesses[FETCH]},
        {"TCW", accesses[WRITE]},
        {"TCM", all_misses},
        {"TCH", all_accesses - all_misses},
    };
    for (size_t i = 0; i < COUNT_OF(presets); i++)
        expect(presets[i].count, "PAPI_L%d_%s", level, presets[i].suffix);
}

static void expect_cycles(const struct sweep *sweep, long long instructions, long long tlb_misses,
                          long long mispredictions)
{
    static const long long penalties[] = {0, 10, 10 + 30, 10 + 30 + 150};
    long long waits[ACCESS_KINDS] = {0};
    waits[sweep->access] = sweep->lines * penalties[sweep->levels_missed];
    const long long stalls = waits[sweep->access] + 25 * tlb_misses + 15 * mispredictions;

    const char *const totals[] = {"PAPI_TOT_CYC", "PAPI_REF_CYC", "sim::CYCLES", "cycles"};
    for (size_t i = 0; i < COUNT_OF(totals); i++)
        expect(instructions + stalls, "%s", totals[i]);
    expect(stalls, "PAPI_RES_STL");
    expect(stalls, "PAPI_STL_ICY");
    expect(stalls, "PAPI_STL_CCY");
    expect(data_of(waits), "PAPI_MEM_SCY");
    expect(waits[READ], "PAPI_MEM_RCY");
    expect(waits[WRITE], "PAPI_MEM_WCY");
    for (int kind = 0; kind < ACCESS_KINDS; kind++)
        expect(waits[kind], "sim::CYCLES:%s", access_names[kind]);
    expect(instructions, "sim::CYCLES:ISSUE");
    expect(25 * tlb_misses, "sim::CYCLES:TLB");
    expect(15 * mispredictions, "sim::CYCLES:BRANCH");
}

static void expect_predictions(long long conditional, long long wrong)
{
    expect(wrong, "PAPI_BR_MSP");
    expect(wrong, "sim::MISPREDICTIONS");
    expect(wrong, "branch-misses");
    expect(conditional - wrong, "PAPI_BR_PRC");
}

static void check_sweep(const struct sweep *sweep)
{
    const bool is_data = sweep->access != FETCH;
    const long long instructions = is_data ? 4 * sweep->lines + 4 : sweep->lines + 1;
    /* What reaches each level, and then memory. */
    long long traffic[LEVELS + 1][ACCESS_KINDS] = {0};
    for (int level = 0; level <= sweep->levels_missed; level++)
        traffic[level][sweep->access] = sweep->lines;
    traffic[0][FETCH] = instructions;
    for (int level = 1; level <= LEVELS; level++) {
        expect_level(level, traffic[level - 1], traffic[level]);
        expect(traffic[level][WRITE], "sim::L%d_WRITE_BACKS", level);
    }

    const long long tlb_misses = sweep->misses_tlb ? sweep->lines : 0;
    expect(tlb_misses, "PAPI_TLB_DM");
    expect(tlb_misses, "sim::TLB_MISSES");
    /* The inner loop is longer than the predictor's history, so its end is a surprise. */
    expect_predictions(is_data ? sweep->lines + 1 : 1, is_data);
    expect_cycles(sweep, instructions, tlb_misses, is_data);
    check_kernel(sweep->name, sweep->run);
}

void sweeps_through_each_cache(void **state)
{
    for (size_t i = 0; i < COUNT_OF(sweeps); i++)
        check_sweep(&sweeps[i]);
}

/* Lines 1024 bytes apart share a set of L1D. */
#define IN_ONE_SET(lines, access) ".irp line, " lines "; " access "; .endr"
#define READ_LINE "mov \\line*1024(%rsi), %rax"
KERNEL(fills_a_set, IN_ONE_SET("0, 1, 2, 3", READ_LINE));
KERNEL(overfills_a_set, IN_ONE_SET("0, 1, 2, 3, 4", READ_LINE));
KERNEL(keeps_the_busy_line, IN_ONE_SET("0, 1, 0, 2, 0, 3, 0, 4", READ_LINE));
KERNEL(ignores_no_load, IN_ONE_SET("0, 1, 2, 3, 4", READ_LINE "; xor %eax, %eax"));
KERNEL(updates, IN_ONE_SET("0, 1, 2, 3, 4", "incq \\line*1024(%rsi)"));
KERNEL(joins_an_operand, "vfmadd231pd (%rsi), %ymm1, %ymm0");
/* The first access stays in its set's latest line only for its first four bytes. */
KERNEL(crosses_lines,
       "mov 60(%rsi), %rax; add $64, %rsi;" IN_ONE_SET("1, 2, 3, 4", READ_LINE) "; sub $64, %rsi");
KERNEL(masks_lanes, "vpcmpeqd %xmm1, %xmm1, %xmm1; vmaskmovpd (%rsi), %ymm1, %ymm0");
KERNEL(fills_the_tlb, DATA_SWEEP("mov (%rdx), %rax", 1024, 4096));
KERNEL(overfills_the_tlb, DATA_SWEEP("mov (%rdx), %rax", 1152, 4096));

void replacement_and_line_crossings(void **state)
{
    static const struct {
        const char *name;
        kernel *run;
        long long reads, writes, misses, tlb_misses;
    } cases[] = {
        {"fills_a_set", fills_a_set, 4, 0, 0, 0},
        {"overfills_a_set", overfills_a_set, 5, 0, 5, 0},
        {"keeps_the_busy_line", keeps_the_busy_line, 8, 0, 4, 0},
        {"ignores_no_load", ignores_no_load, 5, 0, 5, 0},
        {"updates", updates, 5, 5, 5, 0},
        {"joins_an_operand", joins_an_operand, 1, 0, 0, 0},
        {"crosses_lines", crosses_lines, 5, 0, 5, 0},
        {"masks_lanes", masks_lanes, 2, 0, 0, 0},
        {"fills_the_tlb", fills_the_tlb, 1024, 0, 1024, 0},
        {"overfills_the_tlb", overfills_the_tlb, 1152, 0, 1152, 1152},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect(cases[i].reads, "PAPI_L1_DCR");
        expect(cases[i].writes, "PAPI_L1_DCW");
        expect(cases[i].misses, "PAPI_L1_DCM");
        expect(cases[i].tlb_misses, "PAPI_TLB_DM");
        check_kernel(cases[i].name, cases[i].run);
    }
}

/* Gives each of eight lanes a line of its own, all in one set of L1D. */
#define SET_INDICES                                                                                \
    "movabs $0x0706050403020100, %rax; vmovq %rax, %xmm2; vpmovzxbq %xmm2, %zmm2;"                 \
    "vpsllq $10, %zmm2, %zmm2;"
KERNEL(gathers_four, SET_INDICES SET_MASK(0x55) "vgatherqpd (%rsi, %zmm2), %zmm0{%k1}");
KERNEL(gathers_five, SET_INDICES SET_MASK(0xd5) "vgatherqpd (%rsi, %zmm2), %zmm0{%k1}");
KERNEL(scatters_all, SET_INDICES SET_MASK(0xff) "vscatterqpd %zmm0, (%rsi, %zmm2){%k1}");
KERNEL(loads_three_lanes, SET_MASK(0x83) "vmovupd (%rsi), %zmm0{%k1}");
KERNEL(loads_a_line, "vmovupd (%rsi), %zmm0");

void lanes_of_avx512(void **state)
{
    skip_because(cpu_lacks(AVX512));
    static const struct {
        const char *name;
        kernel *run;
        long long reads, writes, misses;
    } cases[] = {
        {"gathers_four", gathers_four, 4, 0, 0}, {"gathers_five", gathers_five, 5, 0, 5},
        {"scatters_all", scatters_all, 0, 8, 8}, {"loads_three_lanes", loads_three_lanes, 3, 0, 0},
        {"loads_a_line", loads_a_line, 1, 0, 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect(cases[i].reads, "PAPI_L1_DCR");
        expect(cases[i].writes, "PAPI_L1_DCW");
        expect(cases[i].misses, "PAPI_L1_DCM");
        check_kernel(cases[i].name, cases[i].run);
    }
}

#define SCALE "movsd (%rdx), %xmm0; addsd %xmm0, %xmm0; movsd %xmm0, (%rdx)"
KERNEL(scales_in_place, DATA_SWEEP(SCALE, 32768, 8));
KERNEL(scales_within_l3, DATA_SWEEP(SCALE, 8192, 8));
KERNEL(copies, DATA_SWEEP("mov (%rdx), %rax; mov %rax, 0x100000(%rdx)", 32768, 8));
KERNEL(copies_past_the_caches,
       DATA_SWEEP("mov (%rdx), %rax; movnti %rax, 0x100000(%rdx)", 32768, 8));
KERNEL(scales_every_fifth_line, DATA_SWEEP(SCALE, 4096, 320));
/* Four passes over each block of 32 lines, which fits in L1D. */
KERNEL(scales_in_blocks,
       "mov %rsi, %r8; mov $128, %r9d; 2: .rept 4;" DATA_SWEEP(
           SCALE, 256, 8) "; .endr; add $2048, %rsi; dec %r9d; jnz 2b; mov %r8, %rsi");

void lines_written_back(void **state)
{
    static const struct {
        const char *name;
        kernel *run;
        long long misses, write_backs;
        int levels_missed;
    } cases[] = {
        {"scales_in_place", scales_in_place, 4096, 4096, 3},
        {"scales_within_l3", scales_within_l3, 1024, 1024, 2},
        {"copies", copies, 8192, 4096, 3},
        {"copies_past_the_caches", copies_past_the_caches, 4096, 4096, 3},
        {"scales_every_fifth_line", scales_every_fifth_line, 4096, 4096, 3},
        {"scales_in_blocks", scales_in_blocks, 4096, 4096, 3},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (int level = 1; level <= LEVELS; level++) {
            const bool is_missed = level <= cases[i].levels_missed;
            expect(is_missed * cases[i].misses, "PAPI_L%d_DCM", level);
            expect(is_missed * cases[i].write_backs, "sim::L%d_WRITE_BACKS", level);
        }
        check_kernel(cases[i].name, cases[i].run);
    }
}

KERNEL(alternates, "mov $2, %ecx; 1: dec %ecx; jnz 1b");
KERNEL(never_jumps, "xor %eax, %eax; jnz 1f; test %rdi, %rdi; jz 1f; nop; 1:");
/* Branches on the top bit of a linear congruential generator, whose state is in memory. */
KERNEL(tosses_a_coin, "movabs $6364136223846793005, %rax; imul (%rsi), %rax; inc %rax;"
                      "mov %rax, (%rsi); js 1f; nop; 1:");

void branch_patterns(void **state)
{
    expect_predictions(3, 0);
    check_kernel("alternates", alternates);
    expect_predictions(3, 0);
    check_kernel("never_jumps", never_jumps);

    enum { TOSSES = 200000 };
    const int set = set_of("PAPI_BR_MSP");
    uint64_t seed = 1;
    long long wrong;
    assert_ok(PAPI_start(set));
    tosses_a_coin(TOSSES, &seed);
    assert_ok(PAPI_stop(set, &wrong));
    assert_between(wrong, 0.49 * TOSSES, 0.51 * TOSSES);
}
