#!/bin/bash
# Real programs give their plain output, and a count.
# Usage: applications.sh java|numpy|gcc|openblas|openmp|go
# shellcheck source=tests/core/simulator/differential/ways.sh
source "$(dirname "$0")/ways.sh"
sources=$(dirname "$0")/applications

# counts_alike LEAST MOST COMMAND... also checks the flops of each way.
counts_alike() {
    for way in "${counting_ways[@]}"; do
        same_as_plain "$way" "${@:3}"
        expect_between "flops" "$(counted PAPI_FP_OPS)" "$1" "$2"
    done
}

check_java() {
    skip_without_command java javac
    javac -d "$scratch" "$sources/Churn.java"
    # Each of 240 rounds adds up 20,000 areas.
    local flops=$((240 * 20000 * 2))
    counts_alike $flops $((2 * flops)) java -Xmx32m -XX:+UseG1GC -XX:-UsePerfData \
        -XX:ErrorFile="$scratch/crash" -cp "$scratch" Churn
}

check_numpy() {
    local python flops=$((2 * 300 ** 3))
    export OPENBLAS_NUM_THREADS=1
    for python in /usr/bin/python3 python3 ''; do
        [[ -n $python ]] || skip "NumPy is not installed"
        ! "$python" -c 'import numpy' 2>/dev/null || break
    done
    counts_alike $((2 * flops)) $((4 * flops)) "$python" "$sources/arrays.py"
}

check_gcc() {
    skip_without_command gcc
    # shellcheck disable=SC2016  # the simulated shell expands it
    same_as_plain "${counting_ways[*]}" sh -c 'gcc -O2 -o "$0" "$1" && cksum <"$0" && "$0"' \
        "$scratch/team" "$sources/team.c"
    expect_between "the compiler's instructions" "$(counted PAPI_TOT_INS)" 50000000 5000000000
}

check_openblas() {
    "${CC-cc}" -O1 -o "$scratch/dgemm" "$(dirname "$0")/../../../bench/simulator/dgemm.c" \
        -lopenblas 2>/dev/null || skip "OpenBLAS is not installed"
    local kernels flops=$((2 * 480 ** 3))
    for kernels in sse3:Prescott avx2:Haswell avx512vl:SkylakeX; do
        if [[ $kernels != sse3:* ]] && ! grep -qw "${kernels%:*}" /proc/cpuinfo; then
            skip_part "${kernels#*:}" "the CPU has no ${kernels%:*}"
            continue
        fi
        # Scaling each block of the product and adding it in takes a few n^2 more.
        OPENBLAS_CORETYPE=${kernels#*:} OPENBLAS_NUM_THREADS=2 \
            counts_alike $flops $((flops + flops / 50)) "$scratch/dgemm" 480 1
    done
}

check_openmp() {
    "${CC-cc}" -O3 -fopenmp -o "$scratch/team" "$sources/team.c" 2>/dev/null ||
        skip "the compiler has no OpenMP"
    local flops=$((2 * 100000 * 50))
    counts_alike $flops $((flops + 100)) "$scratch/team"
}

check_go() {
    skip_without_command go
    GOCACHE=$scratch/cache GOPATH=$scratch/go \
        go build -o "$scratch/goroutines" "$sources/goroutines.go"
    same_as_plain "${counting_ways[*]}" "$scratch/goroutines"
}

"check_$1"
