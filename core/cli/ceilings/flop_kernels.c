/* In assembly, so that no compiler or option changes them. */
#include "cli/ceilings/flop_kernels.h"

#include <string.h>
#include <sys/auxv.h>

#define COPY_LIST(to, list) (memcpy(to, list, sizeof(list)), sizeof(list) / sizeof *(list))

/* Repeats the instructions for each of the numbers, which \i stands for. */
#define EACH(numbers, instructions) ".irp i, " numbers "\n" instructions "\n.endr\n"

#if defined(__x86_64__)

/* Twelve sums are more than two units can have under way, at five cycles each. */
enum { SUMS = 12 };
#define ALL "0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11"

static const float ones_s[] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
static const double ones_d[] = {1, 1, 1, 1, 1, 1, 1, 1};

/* Register 15 stays 1, and 14 takes results that nothing waits for. */
#define KERNEL(name, type, load, reg, turn, after)                                                 \
    static void name(size_t turns)                                                                 \
    {                                                                                              \
        __asm__ volatile(                                                                          \
            EACH(ALL ", 15", load " %[ones], %%" reg "\\i") ".p2align 6\n1:\n" turn                \
                                                            "dec %[turns]; jnz 1b\n" after         \
            : [turns] "+r"(turns)                                                                  \
            : [ones] "m"(ones_##type)                                                              \
            : "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", "xmm9",      \
              "xmm10", "xmm11", "xmm14", "xmm15", "cc");                                           \
    }

#define AVX(operation, form, reg, result)                                                          \
    operation form " %%" reg "15, %%" reg "15, %%" reg result "\n"
#define FMA(form, reg) AVX("vfmadd231", form, reg, "\\i")
#define ADD(form, reg) AVX("vadd", form, reg, "14")
#define AVX_KERNEL(name, type, reg, turn) KERNEL(name, type, "vmovups", reg, turn, "vzeroupper")

/* AMD's Zen has an adder beside each FMA unit, and Intel's Golden Cove one beside two. */
#define FMA_KERNELS(name, type, form, reg)                                                         \
    AVX_KERNEL(fma_##name, type, reg, EACH(ALL, FMA(form, reg)))                                   \
    AVX_KERNEL(fma_half_add_##name, type, reg,                                                     \
               EACH(ALL, FMA(form, reg) ".if \\i & 1\n" ADD(form, reg) ".endif"))                  \
    AVX_KERNEL(fma_add_##name, type, reg, EACH(ALL, FMA(form, reg) ADD(form, reg)))
#define FMA_ROWS(name, bits, is_double)                                                            \
    {fma_##name, bits, is_double, SUMS, 0},                                                        \
        {fma_half_add_##name, bits, is_double, SUMS, SUMS / 2},                                    \
    {                                                                                              \
        fma_add_##name, bits, is_double, SUMS, SUMS                                                \
    }

FMA_KERNELS(ss, s, "ss", "xmm")
FMA_KERNELS(sd, d, "sd", "xmm")
FMA_KERNELS(ps128, s, "ps", "xmm")
FMA_KERNELS(pd128, d, "pd", "xmm")
FMA_KERNELS(ps256, s, "ps", "ymm")
FMA_KERNELS(pd256, d, "pd", "ymm")
FMA_KERNELS(ps512, s, "ps", "zmm")
FMA_KERNELS(pd512, d, "pd", "zmm")

/* Without FMA, a multiplier and an adder work side by side. */
#define SSE_KERNEL(name, type, form)                                                               \
    KERNEL(name, type, "movups", "xmm",                                                            \
           EACH(ALL, ".if \\i & 1\nadd" form " %%xmm15, %%xmm\\i\n.else\nmul" form                 \
                     " %%xmm15, %%xmm\\i\n.endif"),                                                \
           "")

SSE_KERNEL(sse_ss, s, "ss")
SSE_KERNEL(sse_sd, d, "sd")
SSE_KERNEL(sse_ps, s, "ps")
SSE_KERNEL(sse_pd, d, "pd")
AVX_KERNEL(avx_ps, s, "ymm", EACH(ALL, AVX("vmul", "ps", "ymm", "\\i") ADD("ps", "ymm")))
AVX_KERNEL(avx_pd, d, "ymm", EACH(ALL, AVX("vmul", "pd", "ymm", "\\i") ADD("pd", "ymm")))

static size_t list_without_fma(struct flop_kernel *kernels)
{
    static const struct flop_kernel sse[] = {{sse_ss, 0, false, 0, SUMS},
                                             {sse_sd, 0, true, 0, SUMS},
                                             {sse_ps, 128, false, 0, SUMS},
                                             {sse_pd, 128, true, 0, SUMS}};
    static const struct flop_kernel avx[] = {{avx_ps, 256, false, 0, 2 * SUMS},
                                             {avx_pd, 256, true, 0, 2 * SUMS}};
    const size_t count = COPY_LIST(kernels, sse);
    return __builtin_cpu_supports("avx") ? count + COPY_LIST(kernels + count, avx) : count;
}

size_t list_flop_kernels(bool with_fma, struct flop_kernel kernels[MAX_FLOP_KERNELS])
{
    static const struct flop_kernel fma[] = {
        FMA_ROWS(ss, 0, false),     FMA_ROWS(sd, 0, true),       FMA_ROWS(ps128, 128, false),
        FMA_ROWS(pd128, 128, true), FMA_ROWS(ps256, 256, false), FMA_ROWS(pd256, 256, true)};
    static const struct flop_kernel avx512[] = {FMA_ROWS(ps512, 512, false),
                                                FMA_ROWS(pd512, 512, true)};
    if (!with_fma || !__builtin_cpu_supports("fma"))
        return list_without_fma(kernels);
    const size_t count = COPY_LIST(kernels, fma);
    return __builtin_cpu_supports("avx512f") ? count + COPY_LIST(kernels + count, avx512) : count;
}

#elif defined(__aarch64__)

/* Enough for four units of four cycles, and for the A64FX's two of nine. The same units add. */
enum { SUMS = 24 };
#define ALL "0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23"

/* Register 31 stays 1. Only SVE's kernels use p0, which no caller expects to be kept. */
#define KERNEL(name, before, set_to_one, fma)                                                      \
    static void name(size_t turns)                                                                 \
    {                                                                                              \
        __asm__ volatile(before EACH(ALL ", 31", set_to_one) ".p2align 5\n1:\n" EACH(              \
                             ALL, fma) "subs %[turns], %[turns], 1; b.ne 1b"                       \
                         : [turns] "+r"(turns)                                                     \
                         :                                                                         \
                         : "v0", "v1", "v2", "v3", "v4", "v5", "v6", "v7", "v8", "v9", "v10",      \
                           "v11", "v12", "v13", "v14", "v15", "v16", "v17", "v18", "v19", "v20",   \
                           "v21", "v22", "v23", "v31", "cc");                                      \
    }

#define WITH_SVE ".arch_extension sve\n"
#define KERNELS(type, lanes)                                                                       \
    KERNEL(scalar_##type, "", "fmov " #type "\\i, 1.0",                                            \
           "fmadd " #type "\\i, " #type "31, " #type "31, " #type "\\i")                           \
    KERNEL(neon_##type, "", "fmov v\\i\\()." lanes ", 1.0",                                        \
           "fmla v\\i\\()." lanes ", v31." lanes ", v31." lanes)                                   \
    KERNEL(sve_##type, WITH_SVE "ptrue p0.b\n", "fmov z\\i\\()." #type ", 1.0",                    \
           "fmla z\\i\\()." #type ", p0/m, z31." #type ", z31." #type)

KERNELS(s, "4s")
KERNELS(d, "2d")

static uint32_t sve_bits(void)
{
    uint64_t bytes = 0;
    if (getauxval(AT_HWCAP) & HWCAP_SVE)
        __asm__ volatile(WITH_SVE "cntb %0" : "=r"(bytes));
    return (uint32_t)bytes * 8;
}

size_t list_flop_kernels(bool with_fma, struct flop_kernel kernels[MAX_FLOP_KERNELS])
{
    static const struct flop_kernel neon[] = {{scalar_s, 0, false, SUMS, 0},
                                              {scalar_d, 0, true, SUMS, 0},
                                              {neon_s, 128, false, SUMS, 0},
                                              {neon_d, 128, true, SUMS, 0}};
    const uint32_t bits = sve_bits();
    const struct flop_kernel sve[] = {{sve_s, bits, false, SUMS, 0}, {sve_d, bits, true, SUMS, 0}};
    if (!with_fma)
        return 0;
    const size_t count = COPY_LIST(kernels, neon);
    return bits ? count + COPY_LIST(kernels + count, sve) : count;
}

#else

size_t list_flop_kernels(bool with_fma, struct flop_kernel kernels[MAX_FLOP_KERNELS])
{
    (void)with_fma;
    (void)kernels;
    return 0;
}

#endif
