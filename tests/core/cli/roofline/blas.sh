#!/bin/bash
# OpenBLAS's dgemm is bound by compute, as a region and as the library's own function.
# shellcheck source=tests/core/cli/roofline/checks.sh
source "$(dirname "$0")/checks.sh"
skip_without simulator
build -O2 -DBLAS -DREGIONS -lopenblas "${with_papi[@]}" 2>/dev/null ||
    skip "OpenBLAS is not installed"
flops='2 * 384 * 384 * 384'

# Its kernels also scale each block of the result. Each pass over 96 or more columns adds under 2%.
for threads in 1 2; do
    OPENBLAS_NUM_THREADS=$threads measure 0 ./workload blas=4
    holds "kernel(\"blas\") | .bound == \"compute\" and (.flops | near(4 * $flops; 0.02))" \
        "kernel(\"blas\").threads == $((threads < team ? threads : team))"
done

can_test functions page-faults || exit 0
export OPENBLAS_NUM_THREADS=1
calibrate blas
measure 0 --functions ./workload "${work[@]}"
holds '.kernels_are == "functions"' \
    ".kernels | max_by(.flops) | .bound == \"compute\" and (.name | test(\"gemm|openblas\"))
        and (.flops | near(rounds(\"blas\") * $flops; 0.02))"
