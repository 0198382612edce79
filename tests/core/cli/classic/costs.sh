#!/bin/bash
# papi_clockres, papi_cost and papi_multiplex_cost: their layout, and figures that agree with each
# other. No check depends on how fast the machine is.
# shellcheck source=tests/support/checks.sh
. tests/checks.sh
skip_without page-faults
PATH=$stage/bin:$PATH
cd "$scratch"
real='[0-9]+\.[0-9]+'

expect 0 papi_clockres TESTS_QUIET
for timer in {real,virt}_{cyc,usec}; do
    has_line "PAPI_get_$timer: min $real  max $real " "PAPI_get_$timer : +$real   [ <>] *$real"
done
expect_equal "timers whose mean step is within their range, and no coarser than their resolution" \
    "$(tr -d '<' <<<"$output" | awk '$2 == "min" { min = $3; max = $5 } $1 == "average" { mean = $2 }
        $2 == ":" { n += min <= mean && mean <= max && mean > 0 && $3 == mean && $4 >= $3 }
        END { print n }')" 4

export PAPI_USER_EVENTS_FILE=$scratch/derived.csv
printf '%s\n' 'EVENT,BOTH,DERIVED_ADD,major-faults,minor-faults' \
    'EVENT,RATIO,DERIVED_POSTFIX,N0|N1|/|,page-faults,major-faults' >derived.csv
expect 0 papi_cost -t 300 -p -s -d -b 7
for call in start/stop read read_ts accum reset; do
    has_line "Total cost for PAPI_$call \(2 counters\) over 300 iterations"
done
has_line 'Total cost for loop latency over 300 iterations' \
    'Total cost for PAPI_read \(1 derived_postfix counter\) over 300 iterations' \
    'Total cost for PAPI_read \(1 derived_\[add\|sub\] counter\) over 300 iterations' \
    'min cycles   : [0-9]+' "mean cycles  : $real" "std deviation: $real" '99% cycles   : [0-9]+'
expect_equal "tests whose percentiles rise, whose outliers fall, and whose 7 bins hold every call" \
    "$(awk '/^Total cost/ { sound = 1; calls = bins = 0 } /^min cycles/ { last = min = $NF }
        /^max cycles/ { max = $NF } /^mean cycles/ { sound = min <= $NF && $NF <= max }
        /% cycles/ { sound = sound && last <= $NF && $NF <= max; last = $NF }
        /^  [0-9]+\t/ { sound = sound && NF == 10 && $1 <= 150; for (i = 2; i <= NF; i++) sound = sound && $i <= $(i - 1) }
        /^ *[0-9]+:/ { calls += /counts/ ? $2 : gsub(/\*/, ""); if (++bins == 7) n += sound && calls == 300 }
        END { print n }' <<<"$output")" 8
if machine_has instructions; then
    has_line 'Events: PAPI_TOT_CYC, PAPI_TOT_INS'
else
    has_line 'Events: perf::TASK-CLOCK, perf::PAGE-FAULTS' 'Software events stand in .*PAPI_TOT_CYC.+' \
        'Performing DERIVED_POSTFIX PAPI_read\(2 counters\)  test \(RATIO\)\.\.\.'
fi
unset PAPI_USER_EVENTS_FILE

expect 0 papi_cost -t 1 minor-faults
has_line 'Events: minor-faults' 'Total cost for PAPI_read \(1 counter\) over 1 iterations' \
    'std deviation: 0\.000000'
lacks 'DERIVED|% cycles|distribution|Standard Deviations|nan'
expect_outcome 1 nothing papi_cost -t 1 nothing
for option in '-t 0' '-t -5' '-t 1e3' '-t 100000001' '-b 0' '-b 10001'; do
    # shellcheck disable=SC2086  # two words
    expect_outcome 2 'takes a number from 1 to' papi_cost $option
done

# sizes_in FILE prints each row's size, and whether its two halves are timed.
sizes_in() {
    awk -F '\t' 'NR > 2 && NF == 9 && $2 <= $4 && $4 <= $3 && $6 <= $8 && $8 <= $7 {
        print $1 + 0 ":" ($3 > 0) ($7 > 0) }' "$1" | xargs
}
expect 0 papi_multiplex_cost -m 2 -x 4 -t 50
has_line 'Events: [^,]+, [^,]+, [^,]+, [^,]+'
machine_has instructions || shows 'software events stand in' 'Events: perf::TASK-CLOCK'
for call in startstop read read_ts accum reset; do
    expect_equal papi_$call.dat "$(sizes_in papi_$call.dat)" '2:11 3:11 4:11'
done
expect 0 papi_multiplex_cost -s -t 50 page-faults task-clock
expect_equal "without the software half" "$(sizes_in papi_read.dat)" '1:10 2:10'
output=$(cat papi_read.dat)
has_line '###Multiplexed PAPI_read\(\).*perf::PAGE-FAULTS, perf::TASK-CLOCK' \
    "#number of events${tab}min cycles${tab}max cycles${tab}mean cycles${tab}std deviation${tab}sw min .*"
expect 0 papi_multiplex_cost -k --max 1 -t 50
expect_equal "without the other" "$(sizes_in papi_read.dat)" '1:01'
if ! machine_has instructions; then
    expect_outcome 0 'Only [0-9]+ events can be counted together' papi_multiplex_cost -x 200 -t 1
    expect_outcome 1 '-m asks for 100 events' papi_multiplex_cost -m 100 -x 200 -t 1
fi
expect_outcome 2 'leave nothing to time' papi_multiplex_cost -k -s
expect_outcome 2 '-m is 5, which is more than the 4' papi_multiplex_cost -m 5 -x 4
expect_outcome 2 'Without -x, that is 10 or' papi_multiplex_cost -m 11
expect_outcome 2 'from 1 to 256' papi_multiplex_cost -x 257
rm papi_read.dat && mkdir papi_read.dat
expect_outcome 1 'cannot write papi_read.dat' papi_multiplex_cost -x 1 -t 1
