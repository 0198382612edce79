#!/bin/bash
# The exact counts equal those of single-stepping. Usage: stepping.sh [PART...]
# shellcheck source=tests/core/simulator/differential/ways.sh
source "$(dirname "$0")/ways.sh"
# shellcheck source=tests/core/simulator/differential/sequences/build.sh
source "$(dirname "$0")/sequences/build.sh"

stepper=$programs/stepper status=0
"$stepper" "$programs/freestanding" '' >/dev/null || status=$?
((status != 77)) || skip "ptrace is not allowed"

letters=csf
! grep -qw avx2 /proc/cpuinfo || letters+=v
if grep -qw avx512f /proc/cpuinfo; then
    letters+=m
else
    skip_part "masks" "the CPU has no AVX-512"
fi

declare -A expected actual
differences=0

# step SIGN COMMAND... adds the stepper's counts to the expected ones, or takes them off.
step() {
    local event count
    "${@:2}" | grep '^PAPI_' >"$scratch/stepped"
    while read -r event count; do
        expected[$event]=$((${expected[$event]-0} + $1 * count))
    done <"$scratch/stepped"
}

# simulate SIGN WAY COMMAND... does so for the simulator's.
simulate() {
    local event
    run_in "${@:2}" >"$scratch/output" || fail "${*:3} failed when counting $2"
    for event in ${events_of[$2]//,/ }; do
        [[ $event != PAPI_TOT_CYC ]] || continue
        actual[$event]=$((${actual[$event]-0} + $1 * $(counted "$event")))
    done
}

# compare WHAT [PERCENT] also clears the simulator's counts.
compare() {
    local event gap verdict=ok
    for event in "${!actual[@]}"; do
        gap=$((actual[$event] - expected[$event]))
        ((100 * ${gap#-} > ${2-0} * expected[$event])) || continue
        echo "$event is ${actual[$event]}, not ${expected[$event]}"
        verdict=differs differences=$((differences + 1))
    done
    ((expected[PAPI_TOT_INS] > 100)) || fail "$1 did next to nothing"
    echo "$verdict: $1: ${expected[PAPI_TOT_INS]} instructions, ${expected[PAPI_FP_OPS]} flops"
    actual=()
}

# whole_run COMMAND...
whole_run() {
    expected=()
    step 1 "$stepper" "$@"
    for way in "${counting_ways[@]}"; do
        simulate 1 "$way" "$@"
        compare "$way: $*"
    done
}

# beyond_idle_run IDLE BUSY COMMAND... compares what the last argument BUSY adds to IDLE. The two
# are equally long, so both runs start alike.
beyond_idle_run() {
    expected=()
    step 1 "$stepper" --from-mark "${@:3}" "$2"
    step -1 "$stepper" --from-mark "${@:3}" "$1"
    for way in "${counting_ways[@]}"; do
        simulate 1 "$way" "${@:3}" "$2"
        simulate -1 "$way" "${@:3}" "$1"
        compare "$way: ${*:3} $2"
    done
}

freestanding() {
    local letter
    for letter in $(fold -w1 <<<"$letters"); do
        whole_run "$programs/freestanding" "$letter"
    done
    whole_run "$programs/freestanding_pie" "$letters"
}

dynamic() {
    beyond_idle_run "x${letters//?/x}" "l$letters" "$programs/marked"
    beyond_idle_run "x${letters//?/x}" "l$letters" "$programs/marked_pie"
}

# The stack lies elsewhere, which moves the string functions' paths by well under the 1% allowed.
start_up() {
    local environment
    export GLIBC_TUNABLES=glibc.pthread.rseq=0
    mapfile -d '' environment < <(run_in models env -0)
    expected=()
    step 1 env -i "${environment[@]}" "$stepper" "$programs/linked"
    simulate 1 models "$programs/linked"
    compare "a dynamic program from its first instruction" 1
    unset GLIBC_TUNABLES
}

sequences() {
    build_sequences "$programs/sequences_stepped" 24 30
    beyond_idle_run 0 1 "$programs/sequences_stepped" marked
}

# Signals that arrive anywhere add their handler's counts and nothing else.
timer() {
    local ticks
    build_sequences "$programs/sequences_tallied" 36 30
    for way in "${counting_ways[@]}"; do
        simulate -1 "$way" "$programs/sequences_tallied" tally 0
        simulate 1 "$way" "$programs/sequences_tallied" tally 1
        ticks=$(od -An -td4 "$scratch/output" | tr -d ' ')
        expected=([PAPI_TOT_INS]=$((4 * ticks)) [PAPI_LD_INS]=$((2 * ticks)) [PAPI_SR_INS]=$ticks
            [PAPI_BR_UCN]=$ticks [PAPI_BR_TKN]=0 [PAPI_BR_NTK]=0 [PAPI_FP_OPS]=0)
        compare "$way: $ticks signals of a timer"
    done
}

(($#)) || set -- freestanding dynamic start_up sequences timer
for part; do "$part"; done
((!differences)) || fail "$differences counts differ"
