#!/bin/bash
# The example of the README and the manual gets its four verdicts. GCC may put the loops of the
# two calls of its triad back to back.
# shellcheck source=tests/core/cli/roofline/checks.sh
source "$(dirname "$0")/checks.sh"
skip_without simulator
skip_without page-faults
gcc -O3 -march=native -g -o kernels "$here/../../../../examples/kernels.c"
measure 0 --cache L3=8M,16,64 ./kernels
holds 'kernel("triad") | .bound == "memory" and (.flops | near(8 * 2 * 8e6; 0.001))' \
    'kernel("stencil") | .bound == "L3" and (.flops | near(1200 * 4 * 398 * 398; 0.001))' \
    'kernel("matrix_product") | .bound == "compute" and (.flops | near(240 * 2 * pow(192; 3); 0.01))' \
    'kernel("logistic_map") | .bound == "compute" and (.flops | near(3 * 22e6; 0.001))'
