#!/bin/bash
# Which events are sampled, and how their samples become counts.
# shellcheck source=tests/core/cli/profiling/sampling/checks.sh
source "$(dirname "$0")/checks.sh"
millisecond=1000000

# A busy host takes interrupts away, and time that it steals passes on the samples' clock.
for clock in "task-clock" "perf::CPU-CLOCK:u -F 4000" "task-clock -c 300000"; do
    # shellcheck disable=SC2086
    sample 0 -e $clock -- "$workload" places spin-one=100000 threads=2 spin-two=150000 sleep=50
    expect_between "100 ms by $clock" "$(count_in one)" $((60 * millisecond)) $((190 * millisecond))
    expect_between "300 ms" "$(count_in two)" $((200 * millisecond)) $((550 * millisecond))
    shows '^event [^ ]+ estimated '
done

# Each CPU has its own period under way.
sample 0 -e page-faults -c 7 -- "$workload" cpu=0 places fault=700
expect_equal "every seventh fault" "$(count_in toucher)" 700

cat >events.csv <<'END'
EVENT,WEIGHTED,DERIVED_INFIX,2*N0+N1/2,page-faults,minor-faults
EVENT,DIFFERENCE,DERIVED_SUB,page-faults,minor-faults
EVENT,RATIO,DERIVED_INFIX,N0/N1,page-faults,task-clock
END
chmod a+r events.csv
PAPI_USER_EVENTS_FILE=events.csv sample 0 -e DIFFERENCE -e faults -e WEIGHTED -e RATIO \
    -e io:::read_bytes -e page-fualts -e major-faults -- "$workload" places fault=100
expect_equal "beside events that are refused" "$(count_in toucher 2)" 100
expect_equal "a weighted sum" "$(count_in toucher 3)" 250
shows '^refused DIFFERENCE: it is a difference' '^refused RATIO: its formula is no sum' \
    '^refused io:::read_bytes: .* with .papi stat' '^refused page-fualts: .*page-faults' \
    '^event major-faults estimated'

sample 125 -e io:::read_bytes -- touch ran
shows '^failure none of the events can be sampled'
[[ ! -e ran ]] || fail "the command ran without any event"
sample 125 -e page-faults -c 9223372036854775808 -- true
shows '^refused page-faults: the period must be below'
through="$workload sandbox" sample 125 -e task-clock -- true
shows '^refused task-clock: a seccomp filter forbids perf_event_open. .*--cap-add PERFMON'

machine_has instructions || {
    sample 0 -e PAPI_TOT_INS -e task-clock -- true
    shows '^refused PAPI_TOT_INS: .*no PMU'
}

# shellcheck disable=SC2086
if ! $as_user ./probe kernel-mode >/dev/null; then
    sample 125 -e context-switches -- true
    shows '^refused context-switches: kernel.perf_event_paranoid is'
fi
if can_test "events in the kernel" kernel-mode; then
    as_user='' sample 0 -e context-switches -- "$workload" sleep=50
    libc=$(rows | awk '$1 == "object" && $3 ~ /\/libc[.-]/ { print $3 }')
    expect_between "switches where the program sleeps" "$(most_in "$libc")" 25 150
    as_user='' sample 0 -e task-clock:u:k -- "$workload" spin-kernel=100000
    shows '^object kernel'
    lacks 'do not see'
fi

if can_test "a CPU's counters" instructions; then
    sample 0 -e PAPI_TOT_INS -- "$workload" places loop-one=1000000000 loop-two=3000000000
    expect_near "a billion instructions" "$(count_in one)" 1000000000 400000000
    expect_near "three billion" "$(count_in two)" 3000000000 1200000000
fi
