/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Valgrind 3.19 computes a fused multiply-add in software, a hundred times slower than the CPU.
 * The link sends its two helpers here; later versions use the instruction and seldom call them.
 */
#include <cpuid.h>

#include "simulator/valgrind_api.h"

static bool host_has_fma(void)
{
    static enum { UNKNOWN, ABSENT, PRESENT } fma;
    if (fma == UNKNOWN) {
        unsigned unused;
        unsigned features = 0;
        __get_cpuid(1, &unused, &unused, &features, &unused);
        VexArchInfo host;
        VG_(machine_get_VexArchInfo)(NULL, &host);
        fma = (features & bit_FMA) && (host.hwcaps & VEX_HWCAPS_AMD64_AVX) ? PRESENT : ABSENT;
    }
    return fma == PRESENT;
}

#define REPLACE(helper, type, instruction)                                                         \
    typedef void helper##_function(type(*), const type *, const type *, const type *);             \
    helper##_function __real_##helper, __wrap_##helper;                                            \
    void __wrap_##helper(type(*result), const type *left, const type *right, const type *addend)   \
    {                                                                                              \
        if (!host_has_fma()) {                                                                     \
            __real_##helper(result, left, right, addend);                                          \
            return;                                                                                \
        }                                                                                          \
        type sum = *addend;                                                                        \
        __asm__(instruction " %2, %1, %0" : "+x"(sum) : "x"(*left), "x"(*right));                  \
        *result = sum;                                                                             \
    }

REPLACE(h_generic_calc_MAddF32, float, "vfmadd231ss")
REPLACE(h_generic_calc_MAddF64, double, "vfmadd231sd")
