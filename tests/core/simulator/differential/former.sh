#!/bin/bash
# Compares exact counts with those of the former Valgrind tool, which it builds from history.
# No test runs it, since that takes minutes. It runs in the stage folder of a build with tests.
# shellcheck source=tests/core/simulator/differential/ways.sh
source "$(dirname "$0")/ways.sh"
# shellcheck source=tests/core/simulator/differential/former_tool.sh
source "$(dirname "$0")/former_tool.sh"
# shellcheck source=tests/bench/simulator/workloads.sh
source "$(dirname "$0")/../../../bench/simulator/workloads.sh"

grep -qw avx2 /proc/cpuinfo || skip "the CPU has no AVX2"
build_former_tool || skip "$reason"

flops=PAPI_FP_OPS,PAPI_FP_INS,PAPI_SP_OPS,PAPI_DP_OPS,PAPI_FMA_INS,PAPI_FDV_INS,PAPI_VEC_INS

# counts_of PAPI EVENTS COMMAND...
counts_of() {
    "$1" stat --sim -e "$2" -o "$scratch/counts" -- "${@:3}" >/dev/null
    for event in ${2//,/ }; do echo -n "$event=$(counted "$event") "; done
}

# agree EVENTS COMMAND...
agree() {
    local ours theirs
    ours=$(counts_of "$papi" "$@")
    theirs=$(counts_of "$former" "$@")
    [[ $theirs =~ =[1-9] ]] || fail "the former tool counted nothing in ${*:2}"
    expect_equal "${*:2}" "$ours" "$theirs"
}

# The former tool lost counts at a fault, and had no AVX-512.
for letters in c v s; do
    agree "${events_of[accesses]},${flops#*,}" "$programs/freestanding" $letters
done

# It showed the C library another CPU and preloaded a library, so here only arithmetic can agree.
for name in matrix_avx2:10 vector_avx2:10000 dgemm_avx2:1 {multigrid,blast}_avx2:5 python:20; do
    if prepare "${name%:*}"; then
        command[-1]=${name#*:}
        agree $flops "${command[@]}"
    else
        skip_part "${name%:*}" "$reason"
    fi
done
