#!/bin/bash
# The cost of the simulator beside the plain run, the former Valgrind tool and cachegrind, as the
# best of several interleaved runs. The former tool runs once, and PAPILLON_FORMER_TOOL=none leaves
# it out. It runs in the stage folder of a build.
# Usage: simulator.sh [RUNS [ROW...]], where a ROW is the start of a row's name, such as dgemm.
# shellcheck source=tests/support/checks.sh
source "$(dirname "$0")/../support/checks.sh"
# shellcheck source=tests/bench/comparing.sh
source "$(dirname "$0")/comparing.sh"
# shellcheck source=tests/core/simulator/differential/former_tool.sh
source "$(dirname "$0")/../core/simulator/differential/former_tool.sh"

# run_in WAY COMMAND...
run_in() {
    local cachegrind=(valgrind --tool=cachegrind --cachegrind-out-file=/dev/null --cache-sim=yes)
    case $1 in
    plain*) "${@:2}" ;;
    ours*) "$papi" stat --sim -e PAPI_TOT_INS,PAPI_FP_OPS -- "${@:2}" ;;
    former) "$former" stat --sim -e PAPI_TOT_INS,PAPI_FP_OPS -- "${@:2}" ;;
    launched) "$papi" sim -- "${@:2}" ;;
    caches) "$papi" stat --sim -e PAPI_TOT_INS,PAPI_L1_TCM,PAPI_L3_TCM -- "${@:2}" ;;
    cycles) "$papi" stat --sim -e PAPI_TOT_CYC -- "${@:2}" ;;
    peer_caches) "${cachegrind[@]}" "${@:2}" ;;
    peer_cycles) "${cachegrind[@]}" --branch-sim=yes "${@:2}" ;;
    esac >"$scratch/output.$1" 2>"$scratch/errors"
}

# slowdown PROGRAM TARGET
slowdown() {
    row_is_wanted "$1" "$1" || return 0
    measure_ways ours
    local remark
    remark="plain $(ratio "${cpu[plain]}" 1e6) s"
    if [[ -n $former && $1 != *_native ]] && try_to_measure former "${command[@]}"; then
        remark+=", former tool $(ratio "${cpu[former]}" "${cpu[plain]}")"
    fi
    row "$1" "$(ratio "${cpu[ours]}" "${cpu[plain]}")" "$2" "$remark"
}

# model caches|cycles PROGRAM TARGET
model() {
    row_is_wanted "$1_$2" "$2" || return 0
    command -v valgrind >/dev/null || { skip_part "$1_$2" "valgrind is not installed" && return; }
    measure_ways "$1" "peer_$1"
    row "$1_$2" "$(ratio "${cpu[$1]}" "${cpu[peer_$1]}")" "$3" \
        "$(ratio "${cpu[$1]}" "${cpu[plain]}") times the plain run"
}

threads() {
    row_is_wanted threads matrix_avx2 || return 0
    (($(nproc) > 1)) || { skip_part threads "there is only one core" && return; }
    local run way
    for ((run = 0; run < runs; run++)); do
        for way in {plain,ours}{1,2}; do measure "$way" "${command[@]}" "${way: -1}"; done
    done
    row threads "$(ratio "${elapsed[ours2]}" "${elapsed[ours1]}")" 0.6 \
        "of one thread's elapsed time; plain $(ratio "${elapsed[plain2]}" "${elapsed[plain1]}")"
}

start_up() {
    row_is_wanted start_sim || row_is_wanted start_stat || return 0
    local runs=$((4 * runs))
    command=("$(type -P true)")
    measure_ways launched ours
    row start_sim "$(ratio "${elapsed[launched]}" 1000)" 20 \
        "ms for papi sim; plain $(ratio "${elapsed[plain]}" 1000)"
    row start_stat "$(ratio "${elapsed[ours]}" 1000)" 20 "ms for papi stat --sim"
}

# read_after NAME BLOCKS
read_after() {
    row_is_wanted "$1" || return 0
    compile reads reads.c -I"$stage/include" -L"$stage/lib" -Wl,-rpath,"$stage/lib" -lpapi
    measure launched "$scratch/reads" "$2"
    row "$1" "$(ratio "$(<"$scratch/output.launched")" 1000)" 2 "microseconds after $2 blocks"
}

build_former_tool || skip_part "the former tool" "$reason"

heading "Counting instructions and flops: CPU time over the plain run's"
for name in {matrix,vector,dgemm}_{avx2,native}; do slowdown "$name" 1.2; done
for name in {multigrid,blast}_{avx2,native} gzip; do slowdown "$name" 1.5; done
for name in python calls; do slowdown $name 2.5; done
for name in masked_native compiler; do slowdown $name none; done

heading "With the models: CPU time over cachegrind's"
for name in product gzip; do
    model caches $name 0.3
    model cycles $name none
done

heading "Threads, start and reads"
threads
start_up
read_after read_early 10
read_after read_late 500000
