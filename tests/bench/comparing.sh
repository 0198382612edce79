# shellcheck shell=bash
# Times a program in several ways, and prints rows of ratios. Source this file after checks.sh, with
# the arguments [RUNS [ROW...]], and define run_in WAY COMMAND...
# shellcheck source=tests/bench/simulator/workloads.sh
source "$(dirname "${BASH_SOURCE[0]}")/simulator/workloads.sh"

runs=${1-5}
chosen=("${@:2}")
declare -A cpu elapsed # the best microseconds of each way

# row_is_wanted NAME PROGRAM also prepares the program.
row_is_wanted() {
    local start
    for start in "${chosen[@]-}"; do
        [[ $1 == "$start"* ]] || continue
        cpu=() elapsed=()
        [[ -z ${2-} ]] || prepare "$2" || { skip_part "$1" "$reason" && return 1; }
        return 0
    done
    return 1
}

# try_to_measure WAY COMMAND...
try_to_measure() {
    local TIMEFORMAT='%3U %3S' start=${EPOCHREALTIME//[.,]/} user system spent
    { time run_in "$@"; } 2>"${scratch:?}/time" || return 1
    spent=$((${EPOCHREALTIME//[.,]/} - start))
    ((${elapsed[$1]-spent} < spent)) || elapsed[$1]=$spent
    read -r user system <"$scratch/time"
    spent=$((1000 * (10#${user//[.,]/} + 10#${system//[.,]/})))
    ((${cpu[$1]-spent} < spent)) || cpu[$1]=$spent
}

# shellcheck disable=SC2034  # fail prints the output
measure() {
    try_to_measure "$@" || { output=$(<"$scratch/errors") && fail "the run failed: $*"; }
}

# measure_ways WAY... runs $command in each, after the plain run, whose output it must have.
measure_ways() {
    local run way
    for ((run = 0; run < runs; run++)); do
        for way in plain "$@"; do
            measure "$way" "${command[@]}"
            cmp -s "$scratch/output."{plain,"$way"} || fail "wrong output: $way ${command[*]}"
        done
    done
}

# ratio NUMERATOR DENOMINATOR
ratio() {
    awk -v a="$1" -v b="$2" 'BEGIN { printf "%.2f", a / b }'
}

# row NAME FIGURE TARGET REMARK
row() {
    awk -v name="$1" -v figure="$2" -v target="$3" -v remark="$4" 'BEGIN {
        verdict = target == "none" ? "" : figure <= target ? "met" : "MISSED"
        printf "%-18s %7s %7s %-7s %s\n", name, figure, target, verdict, remark }'
}

heading() {
    printf '\n%s\n%-18s %7s %7s\n' "$1" Row Figure Target
}
