#!/bin/bash
# What clang makes for this very CPU counts the right flops, and runs in silence.
# shellcheck source=tests/support/checks.sh
source "$(dirname "$0")/../../support/checks.sh"

skip_without_command clang
clang -g -O3 -march=native -mprefer-vector-width=512 "$(dirname "$0")/matrix.c" \
    -o "$scratch/matrix" -Iinclude -Llib -Wl,-rpath,"$PWD/lib" -lpapi
expect 0 "$papi" sim "$scratch/matrix" 75
one_line "^0 $((2 * 75 ** 3)) [0-9]+$"
