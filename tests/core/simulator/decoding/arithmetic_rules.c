/* The arithmetic of each instruction, worked out again from its name and its registers. */
#include "decoding/cases.h"
#include "decoding/samples.h"
#include "simulator/decoding/arithmetic.h"
#include "support/testing.h"

static const char *const kinds[SIM_FP_KINDS] = {
    [SIM_FP_ADD] = "v?(h?add|h?sub|addsub)[sp][hsd]|fi?(add|subr?)p?|pf(add|subr?|p?n?acc)",
    [SIM_FP_MULTIPLY] = "v?mul[sp][hsd]|fi?mulp?|pfmul",
    [SIM_FP_DIVIDE] = "v?div[sp][hsd]|fi?divr?p?",
    [SIM_FP_SQRT] = "v?sqrt[sp][hsd]|fsqrt",
    [SIM_FP_FMA] = "v4?f[nc]?m(add|sub|ul).*|v?dp(bf16)?p[sd]",
    [SIM_FP_RECIPROCAL] = "v?(rcp|rsqrt).*|pf(rcp|r?sqrt)",
};

static unsigned precision_of(const struct sample *sample)
{
    if (is_named(sample, ".*(h|bf16ps)"))
        return SIM_HALF;
    return is_named(sample, ".*[sp]d") ? SIM_DOUBLE : SIM_SINGLE;
}

static bool is_scalar(const struct sample *sample)
{
    return is_named(sample, ".*s[hsd]|f.*|pf(rcp|r?sqrt)");
}

static unsigned shape_of(const struct sample *sample)
{
    if (is_named(sample, "f.*"))
        return SIM_X87;
    static const unsigned widths[] = {
        [8] = SIM_128, [16] = SIM_128, [32] = SIM_256, [64] = SIM_512};
    const unsigned size = register_size(&sample->decoded.operands[0]);
    return SIM_FP_SHAPE(precision_of(sample), is_scalar(sample) ? SIM_SCALAR : widths[size]);
}

static unsigned results_of(const struct sample *sample)
{
    if (is_scalar(sample))
        return 1;
    const unsigned size = is_named(sample, ".*pd") ? 8 : is_named(sample, ".*[^c]ph") ? 2 : 4;
    return register_size(&sample->decoded.operands[0]) / size;
}

static unsigned flops_of_each_result(const struct sample *sample)
{
    if (is_named(sample, "v4f.*|vfc?maddc.h"))
        return 8;
    if (is_named(sample, "vfc?mulc.h"))
        return 6;
    if (is_named(sample, "vdpbf16ps"))
        return 4;
    return is_named(sample, kinds[SIM_FP_FMA]) ? 2 : 1;
}

static const char *check(const struct sample *sample)
{
    unsigned kind = 0;
    while (kind < SIM_FP_KINDS && !is_named(sample, kinds[kind]))
        kind++;
    struct arithmetic found;
    if (!arithmetic_of(&sample->decoded, &found))
        return kind == SIM_FP_KINDS ? NULL : "it is arithmetic";
    if (found.kind != kind)
        return "wrong kind";
    if (found.shape != shape_of(sample))
        return "wrong shape";
    if (found.mask != mask_number(sample))
        return "wrong mask";
    if (found.mask_bits != (found.mask ? results_of(sample) : 0))
        return "wrong number of bits in the mask";
    const unsigned flops = found.lanes * (kind == SIM_FP_FMA ? 2U : 1U);
    const unsigned results = found.mask ? 1 : results_of(sample);
    return flops == results * flops_of_each_result(sample) ? NULL : "wrong number of lanes";
}

void arithmetic_follows_from_the_spelling(void **state)
{
    check_every_sample(check);
}
