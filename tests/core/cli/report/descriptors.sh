#!/bin/bash
# Reports merge by what a file says of each event: its scope, and whether it is a level, a real
# number or an estimate.
# shellcheck disable=SC2016  # the dollars are jq's
# shellcheck source=tests/core/cli/report/checks.sh
source "$(dirname "$0")/checks.sh"

# Ranks 0 and 1 are on host a, and rank 2 is on host b. In each, two threads are in "solve" at once,
# and then in different children of it. T, P and H have the same values, times 1 + the rank.
for rank in 0 1 2; do
    make_file job/$rank.json 'def seen($n): ($n * (1 + $r)) as $v | {T: $v, P: $v, H: $v};
        file($r; [[record("solve"; -1; 1; 2e9; seen(100)), record("left"; 0; 1; 1e9; seen(70))],
            [record("solve"; -1; 1; 2e9; seen(90)), record("right"; 0; 1; 1e9; seen(80))],
            [record("helper"; -1; 1; 2e9; seen(50))]])
        | on_host(if $r < 2 then "a" else "b" end) | described("T"; {})
        | described("P"; {scope: "process", unit: "bytes", component: "io"})
        | described("H"; {scope: "host", unit: "nJ"})' --argjson r $rank
done
printf '%s\n' 'event H' 'metric Power [nW] = H / seconds' >power.group
load_report -g power.group job
expect_json "the descriptor's keys" '.jobs[0].events[3] | del(.coverage)' \
    '{name: "P", "label": "estimated", type: "delta", unit: "bytes", canonical_name: "P",
        component: "io", scope: "process", quantity: "total", number: "integer",
        accuracy: "estimated"}'
expect_json "inclusive values by scope" 'at("solve").values | [.T, .P, .H | .inclusive]' \
    '[190 * (1 + 2 + 3), 100 * (1 + 2 + 3), 100 * (2 + 3)]'
expect_json "exclusive values by scope" 'at("solve").values | [.T, .P, .H | .exclusive]' \
    '[40 * (1 + 2 + 3), 30 * (1 + 2 + 3), 30 * (2 + 3)]'
expect_json "what each process saw" 'at("solve").values.P.per_process | [.min, .max, .imbalance]' \
    '[100, 300, 0.5]'
expect_json "no imbalance among those who share a count" \
    'at("solve").values | [.P.per_thread, .H.per_thread, .H.per_process | [.max, .imbalance]]' \
    '[[300, null], [300, null], [300, null]]'
expect_json "a rate of the hosts" 'at("solve").metrics.Power' '500 / 2'
expect_json "a count that several saw is a lower bound" \
    '[at("solve", "helper").values | [.T, .P, .H | .lower_bound]]' \
    '[[false, true, true], [false, false, true]]'
expect_json "and its metric an estimate" '.jobs[0].metrics[0]["label"]' '"estimated"'
load_report job/2.json job/1.json job/0.json
expect_json "the files in another order" 'at("solve").values.H | [.inclusive, .exclusive]' \
    '[500, 150]'

expect 0 "$papi" report -e P job
shows 'T: measured' 'P: estimated, of the whole process' 'H: estimated, of the whole host'
shows 'P in bytes \(estimated\) seen per thread' 'P in bytes \(estimated\) per rank'
shows 'solve 6 >=600 >=180 30.0%' 'helper 3 300 300 50.0%' '>= Several threads saw'
expect 0 "$papi" report -f csv job
shows '"solve",1,6,.*"H","estimated","nJ",1,500,150,false,100,200,300,,.*host, a lower bound",'
mkdir fewer
for rank in 0 1 2; do
    jq 'del(.threads["1", "2"], .papillon.threads["1", "2"])' job/$rank.json >fewer/$rank.json
done
expect 0 "$papi" diff --fail-above 0 -e P,H fewer job
shows Passed 'solve 3 6 600 >=600 =' '>= Several threads saw'
jq '.threads["1"].regions[].P = "0"' job/0.json >one_writer.json
load_report one_writer.json
expect_json "a count that only one thread saw rise is exact" \
    '[(at("solve").values.P | .inclusive, .lower_bound), .jobs[0].events[3]["label", "accuracy"]]' \
    '[100, false, "measured", "exact"]'
expect_outcome 1 'Regression solve: T' "$papi" diff --fail-above 0 -e T fewer job

make_file falls.json 'file(0; [
        [record("both"; -1; 1; 9; {P: -4512}), record("one"; -1; 1; 9; {P: -7}),
         record("alone"; -1; 1; 9; {P: -3})],
        [record("both"; -1; 1; 9; {P: -1}), record("one"; -1; 1; 9; {P: 0})]])
    | described("P"; {scope: "process"})'
load_report falls.json
expect_json "a count that falls has a value only if one thread saw it change" \
    '[at("both", "one", "alone").values.P.inclusive]' '[null, -7, -3]'
expect 0 "$papi" report falls.json
expect 0 "$papi" diff falls.json falls.json

# levels NAME BYTES: two ranks, whose first thread has two records of "step".
levels() {
    for rank in 0 1; do
        make_file "$1/$rank.json" 'def at($n): {M: ($n + $r), C: ($n + $r)};
            file($r; [[record("step"; -1; 1; 1e9; at(900)), record("step"; -1; 5; 1e9; at($b)),
                    record("inner"; 1; 1; 1e8; at(100))],
                [record("step"; -1; 1; 1e9; at(200))]])
            | described("M"; {scope: "process", quantity: "level", unit: "bytes",
                accuracy: "estimated"})
            | described("C"; {scope: "process", quantity: "level", unit: "K"})' \
            --argjson r $rank --argjson b "$2"
    done
}
levels small 300
levels large 600
printf '%s\n' 'event M' 'metric Words = M / 8' 'metric Growth = M / seconds' >level.group
load_report -g level.group small
expect_json "memory adds up over processes only" \
    'at("step").values.M | [.inclusive, .exclusive, .per_process.max]' '[300 + 301, null, 301]'
expect_json "a level is no lower bound" 'at("step").values.M.lower_bound' false
expect_json "other levels do not add up" 'at("step").values.C | [.inclusive, .per_thread.max]' \
    '[null, 301]'
expect_json "a level has no rate" '[at("step").metrics, .jobs[0].metrics[1].unavailable]' \
    '[{Words: (601 / 8), Growth: null}, "a level has no rate"]'
expect_json "an estimate is labelled, and so is its metric" \
    '.jobs[0] | [.events[2]["label", "accuracy"], .metrics[0]["label"]]' \
    '["estimated", "estimated", "estimated"]'
expect 0 "$papi" report small
shows 'M: estimated, of the whole process, a level' 'M in bytes \(estimated\)'
shows 'Highest Total Highest'
sed 's/"M"/"io:::cancelled_write_bytes"/' small/0.json >long_name.json
expect_outcome 0 'io:::cancelled_write_bytes in bytes \(estimated\) seen per thread' \
    "$papi" report -e io:::cancelled_write_bytes long_name.json
expect_outcome 1 'step: M rose from 601 to 1,201' "$papi" diff --fail-above 1% -e M small large
expect_outcome 2 'C cannot be compared' "$papi" diff --fail-above 1% -e C small large

make_file real.json 'file(0; [[record("a"; -1; 1; 5; {R: "0.1"}), record("a"; -1; 1; 5; {R: "0.2"}),
        record("b"; 1; 1; 5; {R: "0.3"}), record("c"; -1; 1; 5; {R: "12.5"})],
        [record("c"; -1; 1; 5; {R: "-0.25"})]]) | described("R"; {number: "real"})'
load_report real.json
expect_json "real values" '[at("c").values.R | .inclusive, .per_thread.min]' '[12.25, -0.25]'
expect_json "reals that cancel" 'at("a").values.R | [.inclusive, .exclusive]' '[0.3, 0]'
expect_outcome 0 ' 12\.25 12\.25' "$papi" report real.json
expect_outcome 0 ',12\.25,12\.25,false' "$papi" report -f csv real.json

jq '.event_definitions.P.scope = "thread"' job/2.json >other.json
expect 0 "$papi" report job/0.json other.json
shows_prose 'Dropped P \(rank 2\): The report leaves it out, because its type, scope or unit'
