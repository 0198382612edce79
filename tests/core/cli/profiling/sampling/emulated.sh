#!/bin/sh
# Samples of the emulated PMU, on which an instruction takes one cycle and one nanosecond.
# shellcheck source=tests/core/cli/profiling/sampling/checks.sh
. tests/sampling_checks.sh
million=1000000

total() {
    rows | awk '$1 == "site" { sum += $4 } END { printf "%.0f\n", sum }'
}

# loops MARGIN OPTION... checks the first event over a thread and a child, to within some millions.
loops() {
    margin=$(($1 * million))
    shift
    sample 0 "$@" -- "$workload" places loop-one=$((50 * million)) \
        threads=1 loop-two=$((100 * million)) children=1 loop-two=$((50 * million))
    expect_near "one loop" "$(count_in one)" $((50 * million)) $margin
    expect_near "the other" "$(count_in two)" $((150 * million)) $margin
}

loops 5 -e PAPI_TOT_CYC
shows '^event PAPI_TOT_CYC estimated samples 2[0-9][0-9] lost 0 coverage 100$'
lacks warning
loops 1 -e cycles:u -c 100000
shows '^event cycles:u estimated samples 20[0-9][0-9] '
loops 5 -e task-clock

# The emulator notices this overflow only at the next entry to the kernel.
loops 25 -e PAPI_TOT_INS
expect_near "all instructions" "$(total)" $((200 * million)) $million
shows '^event PAPI_TOT_INS scaled .* coverage 100$' 'interrupts came late .* scaled up to the count'

# Fourteen events take turns on seven counters.
# shellcheck disable=SC2046  # a list of words
loops 25 $(printf -- '-e r11 %.0s' $(seq 14))
shows '^event r11 scaled .* coverage [45][0-9]$'
lacks 'estimated|warning'

# A lone event takes turns with another program's. The emulator then misses some overflows.
through="$papi stat -o /dev/null -e r11$(printf ',r%x' $(seq 64 72))"
sample 0 -e cycles -c 100000 -- "$workload" threads=2 loop-one=$((100 * million))
expect_near "beside another program" "$(total)" $((200 * million)) $((30 * million))
shows '^event cycles scaled .* coverage [3-8][0-9]$'
through=

# Each thread's period begins at 1.
sample 0 -e cycles -- "$workload" places threads=20 loop-one=$((5 * million))
expect_between "short threads" "$(count_in one)" $((80 * million)) $((105 * million))

sample 0 -e cycles -c 100 -- "$workload" loop-one=$((10 * million))
shows '^warning The kernel paused cycles [0-9]+ times?, .*perf_event_max_sample_rate'

# shellcheck disable=SC2046
sample 0 $(printf -- '-e r11 %.0s' $(seq 31)) -e instructions -- "$workload"
shows '^refused instructions: it never got its turn'

sample 125 -e cycles:k -- true
shows '^refused cycles:k: kernel.perf_event_paranoid is 2, .* `sysctl'
