#include "simulator/decoding/arithmetic.h"

/* What a mnemonic says about its arithmetic. The encoding adds the width and the mask. */
struct operation {
    uint8_t kind;
    uint8_t precision;    /* enum sim_fp_precision, or X87 */
    uint8_t element_bits; /* of a result that one bit of a mask chooses, or SCALAR */
    uint8_t lanes;        /* for each such result, and 0 if this is not arithmetic */
};

enum { X87 = SIM_VECTOR_PRECISIONS, SCALAR = 0 };

#define ROW(name, kind, precision, element_bits, lanes)                                            \
    [ZYDIS_MNEMONIC_##name] = {SIM_FP_##kind, precision, element_bits, lanes}

#define PH(stem, kind) ROW(stem##PH, kind, SIM_HALF, 16, 1)
#define PS(stem, kind) ROW(stem##PS, kind, SIM_SINGLE, 32, 1)
#define PD(stem, kind) ROW(stem##PD, kind, SIM_DOUBLE, 64, 1)
#define SH(stem, kind) ROW(stem##SH, kind, SIM_HALF, SCALAR, 1)
#define SS(stem, kind) ROW(stem##SS, kind, SIM_SINGLE, SCALAR, 1)
#define SD(stem, kind) ROW(stem##SD, kind, SIM_DOUBLE, SCALAR, 1)

#define HALVES(stem, kind) PH(stem, kind), SH(stem, kind)
#define SINGLES(stem, kind) PS(stem, kind), SS(stem, kind)
#define DOUBLES(stem, kind) PD(stem, kind), SD(stem, kind)
#define PACKED(stem, kind) PS(stem, kind), PD(stem, kind)
#define PACKED_WITH_HALF(stem, kind) PACKED(stem, kind), PH(stem, kind)
#define FOUR_FORMS(stem, kind) SINGLES(stem, kind), DOUBLES(stem, kind)
#define SIX_FORMS(stem, kind) FOUR_FORMS(stem, kind), HALVES(stem, kind)

#define BASIC(stem, kind) FOUR_FORMS(stem, kind), SIX_FORMS(V##stem, kind)
#define ACROSS_LANES(stem, kind) PACKED(stem, kind), PACKED(V##stem, kind)
#define ESTIMATES(stem)                                                                            \
    SINGLES(stem, RECIPROCAL), SINGLES(V##stem, RECIPROCAL), HALVES(V##stem, RECIPROCAL),          \
        FOUR_FORMS(V##stem##14, RECIPROCAL), FOUR_FORMS(V##stem##28, RECIPROCAL)

/* FMA3 has the order of the operands in its names, and FMA4 has not. */
#define EACH_ORDER(FORMS, stem) FORMS(stem##132, FMA), FORMS(stem##213, FMA), FORMS(stem##231, FMA)
#define FUSED(stem) FOUR_FORMS(stem, FMA), EACH_ORDER(SIX_FORMS, stem)
#define ALTERNATING(stem) PACKED(stem, FMA), EACH_ORDER(PACKED_WITH_HALF, stem)

#define COMPLEX(stem, lanes)                                                                       \
    ROW(stem##CPH, FMA, SIM_HALF, 32, lanes), ROW(stem##CSH, FMA, SIM_HALF, SCALAR, lanes)
#define FOUR_STEPS(stem)                                                                           \
    ROW(stem##PS, FMA, SIM_SINGLE, 32, 4), ROW(stem##SS, FMA, SIM_SINGLE, SCALAR, 4)

#define ON_STACK(stem, kind)                                                                       \
    ROW(F##stem, kind, X87, SCALAR, 1), ROW(F##stem##P, kind, X87, SCALAR, 1),                     \
        ROW(FI##stem, kind, X87, SCALAR, 1)

static const struct operation operations[ZYDIS_MNEMONIC_MAX_VALUE + 1] = {
    BASIC(ADD, ADD), BASIC(SUB, ADD), BASIC(MUL, MULTIPLY), BASIC(DIV, DIVIDE), BASIC(SQRT, SQRT),
    ACROSS_LANES(HADD, ADD), ACROSS_LANES(HSUB, ADD), ACROSS_LANES(ADDSUB, ADD),
    ACROSS_LANES(DP, FMA), ESTIMATES(RCP), ESTIMATES(RSQRT),

    FUSED(VFMADD), FUSED(VFMSUB), FUSED(VFNMADD), FUSED(VFNMSUB), ALTERNATING(VFMADDSUB),
    ALTERNATING(VFMSUBADD), FOUR_STEPS(V4FMADD), FOUR_STEPS(V4FNMADD),
    ROW(VDPBF16PS, FMA, SIM_HALF, 32, 2),

    /* A complex product is six flops, and eight when it is added to something. */
    COMPLEX(VFMUL, 3), COMPLEX(VFCMUL, 3), COMPLEX(VFMADD, 4), COMPLEX(VFCMADD, 4),

    ON_STACK(ADD, ADD), ON_STACK(SUB, ADD), ON_STACK(SUBR, ADD), ON_STACK(MUL, MULTIPLY),
    ON_STACK(DIV, DIVIDE), ON_STACK(DIVR, DIVIDE), ROW(FSQRT, SQRT, X87, SCALAR, 1),

    /* 3DNow!. The steps that refine an estimate belong to a reciprocal that is already counted. */
    ROW(PFADD, ADD, SIM_SINGLE, 32, 1), ROW(PFSUB, ADD, SIM_SINGLE, 32, 1),
    ROW(PFSUBR, ADD, SIM_SINGLE, 32, 1), ROW(PFACC, ADD, SIM_SINGLE, 32, 1),
    ROW(PFNACC, ADD, SIM_SINGLE, 32, 1), ROW(PFPNACC, ADD, SIM_SINGLE, 32, 1),
    ROW(PFMUL, MULTIPLY, SIM_SINGLE, 32, 1), ROW(PFRCP, RECIPROCAL, SIM_SINGLE, SCALAR, 1),
    ROW(PFSQRT, RECIPROCAL, SIM_SINGLE, SCALAR, 1), /* as Zydis spells PFRSQRT */
};

static uint8_t shape_of(const struct operation *operation, unsigned vector_bits)
{
    if (operation->precision == X87)
        return SIM_X87;
    const enum sim_fp_width width = operation->element_bits == SCALAR ? SIM_SCALAR
                                    : vector_bits == 512              ? SIM_512
                                    : vector_bits == 256              ? SIM_256
                                                                      : SIM_128;
    return (uint8_t)SIM_FP_SHAPE(operation->precision, width);
}

static unsigned vector_bits_of(const ZydisDecodedInstruction *instruction)
{
    switch (instruction->encoding) {
    case ZYDIS_INSTRUCTION_ENCODING_LEGACY:
        return 128;
    case ZYDIS_INSTRUCTION_ENCODING_3DNOW:
        return 64;
    default:
        return instruction->avx.vector_length;
    }
}

bool arithmetic_of(const struct decoded *decoded, struct arithmetic *arithmetic)
{
    const ZydisDecodedInstruction *const instruction = &decoded->instruction;
    const struct operation *const operation = &operations[instruction->mnemonic];
    if (operation->lanes == 0)
        return false;

    const unsigned vector_bits = vector_bits_of(instruction);
    const unsigned results =
        operation->element_bits == SCALAR ? 1 : vector_bits / operation->element_bits;
    const uint8_t mask =
        instruction->encoding == ZYDIS_INSTRUCTION_ENCODING_EVEX ? instruction->raw.evex.aaa : 0;
    *arithmetic = (struct arithmetic){
        .kind = operation->kind,
        .shape = shape_of(operation, vector_bits),
        .mask = mask,
        .mask_bits = (uint8_t)(mask ? results : 0),
        .lanes = (uint8_t)(mask ? operation->lanes : operation->lanes * results),
    };
    return true;
}
