/* One floating-point instruction at a time: its kind, precision, width and flops. */
#include <string.h>

#include "answers/expectation.h"

#define SSE " %xmm1, %xmm0"
#define AVX " %xmm2, %xmm1, %xmm0"
#define YMM " %ymm2, %ymm1, %ymm0"
#define ZMM " %zmm2, %zmm1, %zmm0"
#define ON_X87(instruction) "fld1; fld1; " instruction "; fstp %st; fstp %st"

#define FORMS(X)                                                                                   \
    X(addss, "addss" SSE, "ADD", "SINGLE", "SCALAR", 1)                                            \
    X(subsd, "subsd (%rsi), %xmm0", "ADD", "DOUBLE", "SCALAR", 1)                                  \
    X(addps, "addps" SSE, "ADD", "SINGLE", "128", 4)                                               \
    X(addsubpd, "addsubpd" SSE, "ADD", "DOUBLE", "128", 2)                                         \
    X(vhaddps, "vhaddps" YMM, "ADD", "SINGLE", "256", 8)                                           \
    X(unused_sum, "addsd" SSE "; pxor %xmm0, %xmm0", "ADD", "DOUBLE", "SCALAR", 1)                 \
    X(vmulss, "vmulss" AVX, "MULTIPLY", "SINGLE", "SCALAR", 1)                                     \
    X(vmulpd, "vmulpd" YMM, "MULTIPLY", "DOUBLE", "256", 4)                                        \
    X(divsd, "divsd" SSE, "DIVIDE", "DOUBLE", "SCALAR", 1)                                         \
    X(vdivps, "vdivps" YMM, "DIVIDE", "SINGLE", "256", 8)                                          \
    X(sqrtss, "sqrtss" SSE, "SQRT", "SINGLE", "SCALAR", 1)                                         \
    X(sqrtpd, "sqrtpd" SSE, "SQRT", "DOUBLE", "128", 2)                                            \
    X(rcpps, "rcpps" SSE, "RECIPROCAL", "SINGLE", "128", 4)                                        \
    X(rsqrtss, "rsqrtss" SSE, "RECIPROCAL", "SINGLE", "SCALAR", 1)                                 \
    X(vfmaddsd, "vfmadd213sd" AVX, "FMA", "DOUBLE", "SCALAR", 2)                                   \
    X(vfnmsubps, "vfnmsub132ps" YMM, "FMA", "SINGLE", "256", 16)                                   \
    X(vfmaddsubpd, "vfmaddsub231pd" AVX, "FMA", "DOUBLE", "128", 4)                                \
    X(dpps, "dpps $0xf1," SSE, "FMA", "SINGLE", "128", 8)                                          \
    X(fadd, ON_X87("fadd %st(1), %st"), "ADD", "X87", "SCALAR", 1)                                 \
    X(fimul, ON_X87("fimull (%rsi)"), "MULTIPLY", "X87", "SCALAR", 1)                              \
    X(fdivr, ON_X87("fdivr %st, %st(1)"), "DIVIDE", "X87", "SCALAR", 1)                            \
    X(fsqrt, ON_X87("fsqrt"), "SQRT", "X87", "SCALAR", 1)                                          \
    X(no_arithmetic,                                                                               \
      "maxpd" SSE "; ucomisd" SSE "; cvtsd2ss" SSE "; xorps" SSE "; paddd" SSE                     \
      "; " ON_X87("fcom"),                                                                         \
      "", "", "", 0)

#define AVX512_FORMS(X)                                                                            \
    X(wide_sum, "vaddpd" ZMM, "ADD", "DOUBLE", "512", 8)                                           \
    X(wide_fma, "vfmadd231ps" ZMM, "FMA", "SINGLE", "512", 32)                                     \
    X(wide_root, "vsqrtpd %zmm1, %zmm0", "SQRT", "DOUBLE", "512", 8)                               \
    X(wide_estimate, "vrcp14ps %zmm1, %zmm0", "RECIPROCAL", "SINGLE", "512", 16)                   \
    X(broadcast, "vmulpd (%rsi){1to8}, %zmm1, %zmm0", "MULTIPLY", "DOUBLE", "512", 8)              \
    X(rounded, "vdivpd {rz-sae}," ZMM, "DIVIDE", "DOUBLE", "512", 8)                               \
    X(high_registers, "vaddps %ymm17, %ymm18, %ymm19", "ADD", "SINGLE", "256", 8)                  \
    X(masked, SET_MASK(0x8015) "vaddps" ZMM "{%k1}", "ADD", "SINGLE", "512", 4)                    \
    X(masked_fma, SET_MASK(0xff07) "vfmadd213pd" ZMM "{%k1}{z}", "FMA", "DOUBLE", "512", 6)        \
    X(masked_narrow, SET_MASK(0xfffe) "vaddpd" AVX "{%k1}", "ADD", "DOUBLE", "128", 1)             \
    X(masked_scalar, SET_MASK(0xfffe) "vmulsd" AVX "{%k1}", "MULTIPLY", "DOUBLE", "SCALAR", 0)     \
    X(masked_off, SET_MASK(0) "vmulps" ZMM "{%k1}", "MULTIPLY", "SINGLE", "512", 0)                \
    X(wide_others, "vmaxpd" ZMM "; vpaddd" ZMM "; vcvtps2dq %zmm1, %zmm0", "", "", "", 0)

#define HALF_FORMS(X)                                                                              \
    X(vaddph, "vaddph" ZMM, "ADD", "HALF", "512", 32)                                              \
    X(vmulsh, "vmulsh" AVX, "MULTIPLY", "HALF", "SCALAR", 1)                                       \
    X(masked_half, SET_MASK(0x0f01) "vfmadd231ph" YMM "{%k1}", "FMA", "HALF", "256", 10)

#define DEFINE(name, body, ...) KERNEL(fp_##name, body);
FORMS(DEFINE)
AVX512_FORMS(DEFINE)
HALF_FORMS(DEFINE)

struct form {
    const char *name;
    kernel *run;
    const char *kind, *precision, *width;
    long long flops;
};

#define ROW(name, body, ...) {#name, fp_##name, __VA_ARGS__},
static const struct form forms[] = {FORMS(ROW)};
static const struct form avx512_forms[] = {AVX512_FORMS(ROW)};
static const struct form half_forms[] = {HALF_FORMS(ROW)};

static bool is(const struct form *form, const char *mask)
{
    return !strcmp(mask, form->kind) || !strcmp(mask, form->precision) ||
           !strcmp(mask, form->width);
}

static void expect_natives(const struct form *form)
{
    static const char *const masks[] = {"ADD",        "MULTIPLY", "DIVIDE", "SQRT", "FMA",
                                        "RECIPROCAL", "SINGLE",   "DOUBLE", "X87",  "SCALAR",
                                        "128",        "256",      "512",    "HALF"};
    expect(*form->kind != 0, "sim::FP_INSTRUCTIONS");
    expect(form->flops, "sim::FP_OPERATIONS");
    for (size_t i = 0; i < COUNT_OF(masks); i++) {
        expect(is(form, masks[i]), "sim::FP_INSTRUCTIONS:%s", masks[i]);
        expect(is(form, masks[i]) * form->flops, "sim::FP_OPERATIONS:%s", masks[i]);
    }
    const bool matches =
        (is(form, "ADD") || is(form, "FMA")) && is(form, "DOUBLE") && is(form, "128");
    expect(matches * form->flops, "SIM::fp_operations:128:add:Double:fma");
}

static void expect_presets(const struct form *form)
{
    const bool is_vector = is(form, "128") || is(form, "256") || is(form, "512");
    expect(form->flops, "PAPI_FP_OPS");
    expect(form->flops * is(form, "SINGLE"), "PAPI_SP_OPS");
    expect(form->flops * is(form, "DOUBLE"), "PAPI_DP_OPS");
    expect(form->flops * is(form, "HALF"), "PAPI_HP_OPS");
    expect(*form->kind != 0, "PAPI_FP_INS");
    expect(is(form, "ADD"), "PAPI_FAD_INS");
    expect(is(form, "MULTIPLY"), "PAPI_FML_INS");
    expect(is(form, "DIVIDE"), "PAPI_FDV_INS");
    expect(is(form, "SQRT"), "PAPI_FSQ_INS");
    expect(is(form, "FMA"), "PAPI_FMA_INS");
    expect(is(form, "RECIPROCAL"), "PAPI_FNV_INS");
    expect(is_vector, "PAPI_VEC_INS");
    expect(is_vector, "PAPILLON_VEC_FP_INS");
    expect(is_vector && is(form, "HALF"), "PAPI_VEC_HP");
    expect(is_vector && is(form, "SINGLE"), "PAPI_VEC_SP");
    expect(is_vector && is(form, "DOUBLE"), "PAPI_VEC_DP");

    const long long stall = is(form, "DIVIDE") || is(form, "SQRT") ? 12 : 0;
    expect(stall, "PAPI_FP_STAL");
    expect(stall, "sim::CYCLES:DIVIDE");
}

static void check_forms(const struct form *list, size_t count)
{
    for (const struct form *form = list; form < list + count; form++) {
        expect_natives(form);
        expect_presets(form);
        check_kernel(form->name, form->run);
    }
}

void floating_point_of_every_form(void **state)
{
    check_forms(forms, COUNT_OF(forms));
}

void floating_point_of_avx512(void **state)
{
    skip_because(cpu_lacks(AVX512));
    check_forms(avx512_forms, COUNT_OF(avx512_forms));
}

void floating_point_in_half_precision(void **state)
{
    skip_because(cpu_lacks(AVX512_FP16));
    check_forms(half_forms, COUNT_OF(half_forms));
}
