#!/bin/bash
# The cost of papi profile beside perf's, and of papi profile --sim beside that of papi stat --sim,
# as the best of several interleaved runs. It runs in the stage folder of a build.
# Usage: profile.sh [RUNS [ROW...]], where a ROW is the start of a row's name, such as report.
# shellcheck source=tests/support/checks.sh
source "$(dirname "$0")/../support/checks.sh"
# shellcheck source=tests/support/packages.sh
source "$(dirname "$0")/../support/packages.sh"
# shellcheck source=tests/bench/comparing.sh
source "$(dirname "$0")/comparing.sh"
require_packages g++
command -v perf >/dev/null || require_packages linux-perf
# Neither tool may ask a server for debugging data.
export DEBUGINFOD_URLS=

# The best microseconds of each way: for the program itself, and from its end to that of the tool.
declare -A inside after

# run_in WAY COMMAND... takes the $rate, or the simulated $events.
run_in() {
    # shellcheck disable=SC2016  # the inner shell expands these
    local timed=(bash -c 'start=$EPOCHREALTIME; "$@" && echo "$start $EPOCHREALTIME" >"$0"'
        "$scratch/span" "${@:2}")
    case $1 in
    plain) "${timed[@]}" ;;
    ours) "$papi" profile --rate "$rate" -- "${timed[@]}" ;;
    peer) perf record -q --no-buildid-cache --no-bpf-event -e task-clock:u -F "$rate" \
        -o "$scratch/perf.data" -- "${timed[@]}" ;;
    report) perf report --stdio -i "$scratch/perf.data" ;;
    stat | profile) "$papi" "$1" --sim -e "$events" -- "${@:2}" ;;
    esac >"$scratch/output.$1" 2>"$scratch/errors"
}

# Runs $command plainly and under both samplers, each of which goes first in every other run.
sample_in_turns() {
    local run way start end now ways=(ours peer)
    inside=() after=()
    for ((run = 0; run < runs; run++)); do
        for way in plain "${ways[@]}"; do
            measure "$way" "${command[@]}"
            now=${EPOCHREALTIME//[.,]/}
            read -r start end < <(tr -d ., <"$scratch/span")
            ((${inside[$way]-end} < end - start)) || inside[$way]=$((end - start))
            ((${after[$way]-now} < now - end)) || after[$way]=$((now - end))
            cmp -s "$scratch/output."{plain,"$way"} || fail "wrong output: $way ${command[*]}"
        done
        measure report
        ways=("${ways[1]}" "${ways[0]}")
    done
}

# slowdown NAME PROGRAM RATE [ARGUMENT...]
slowdown() {
    row_is_wanted "$1_$3" "$2" || return 0
    local rate=$3
    command+=("${@:4}")
    sample_in_turns
    row "$1_$3" "$(ratio "${inside[ours]}" "${inside[peer]}")" 1.0 \
        "of the plain run: ours $(ratio "${inside[ours]}" "${inside[plain]}"), perf's $(
            ratio "${inside[peer]}" "${inside[plain]}")"
}

# report PROGRAM
report() {
    row_is_wanted "report_$1" "$1" || return 0
    local rate=1000
    sample_in_turns
    row "report_${1%_avx2}" "$(ratio "${after[ours]}" "${elapsed[report]}")" 1.0 \
        "$((after[ours] / 1000)) ms against $((elapsed[report] / 1000)), and $((after[peer] / 1000)) more in perf record"
}

# simulated NAME PROGRAM EVENTS
simulated() {
    row_is_wanted "$1_$2" "$2" || return 0
    local events=$3 run way
    for ((run = 0; run < runs; run++)); do
        for way in stat profile; do measure $way "${command[@]}"; done
        cmp -s "$scratch/output."{stat,profile} || fail "wrong output: ${command[*]}"
    done
    row "$1_${2%_avx2}" "$(ratio "${elapsed[profile]}" "${elapsed[stat]}")" 1.1 \
        "$((elapsed[profile] / 1000)) ms against $((elapsed[stat] / 1000))"
}

if can_test sampling page-faults; then
    heading "Sampling: the program's elapsed time over that under perf record, at each rate"
    for rate in 1000 4000 20000; do slowdown single multigrid_avx2 $rate; done
    for rate in 1000 20000; do slowdown threads matrix_avx2 $rate "$(nproc)"; done
    slowdown children compiler 4000

    heading "From the program's end to the report, over the time of perf report --stdio"
    for name in multigrid_avx2 patterns python compiler; do report $name; done
fi

if can_test "the simulator" simulator; then
    heading "Elapsed time of papi profile --sim over that of papi stat --sim"
    for name in {matrix,multigrid}_avx2 calls patterns python; do
        simulated exact "$name" PAPI_TOT_INS,PAPI_FP_OPS
    done
    for name in product gzip; do
        simulated caches $name PAPI_TOT_INS,PAPI_L1_TCM,PAPI_L3_TCM
        simulated cycles $name PAPI_TOT_CYC
    done
fi
