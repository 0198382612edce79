#!/bin/bash
# Usage: kernels.sh regions|functions plain|native|openmp
# A triad at three levels, a stencil and a blocked dgemm land where arithmetic says. As functions,
# they are all inlined into main, and so are the small functions in the triad's loop.
# shellcheck source=tests/core/cli/roofline/checks.sh
source "$(dirname "$0")/checks.sh"
skip_without simulator
options=(-O2) threads=1
[[ $2 != native ]] || options=(-O3 -march=native)
if [[ $2 == openmp ]]; then
    options+=(-fopenmp) threads=$team
    export OMP_NUM_THREADS=2
fi
if [[ $1 == regions ]]; then
    build "${options[@]}" -DREGIONS "${with_papi[@]}"
    work=(triad=4 stencil=4 dgemm=20 triad_l1=20000 triad_l2=2000)
else
    skip_without page-faults
    build "${options[@]}"
    calibrate triad stencil dgemm triad_l1 triad_l2
fi

measure 0 ./workload "${work[@]}"
holds ".kernels_are == \"$1\"" 'all(.kernels[]; is_consistent)' \
    '[.kernels[].seconds] | . == (sort | reverse)' \
    '.simulated and .labels.flops == "simulated" and .labels.bytes == "modelled"' \
    '[.kernels[].threads] - [.ceilings[].threads] == []' 'warns("differ") | not' \
    'all(.kernels[], .unjudged[]; .name | IN("at", "triad_element") | not)' \
    'kernel("triad") | .bound == "memory" and does(2 * 1048576) and moves("memory"; 32 * 1048576)' \
    'kernel("triad").intensity | near(2 / 32; 0.02)' \
    'kernel("triad_l2") | .bound == "L2" and does(2 * 4096) and moves("L2"; 32 * 4096)' \
    'kernel("triad_l1") | .bound == "L1" and does(2 * 512) and moves("L1"; 24 * 512)' \
    'kernel("triad_l1").intensity | near(2 / 24; 0.02)' \
    'kernel("stencil") | .bound == "memory" and does(4 * 1024 * 1024)' \
    'kernel("stencil").intensity | near(4 / 24; 0.02)' \
    'kernel("dgemm") | .bound == "compute" and does(2 * 96 * 96 * 96)' \
    "[kernel(\"triad\", \"stencil\", \"dgemm\").threads] | all(. == $threads)" \
    '[kernel("triad_l1", "triad_l2").threads] == [1, 1]'
