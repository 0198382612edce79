#!/bin/bash
# papi diff on profiles that are made to order.
# shellcheck source=tests/core/cli/report/checks.sh
source "$(dirname "$0")/checks.sh"

# make_profile PATH COSTS [CHANGE]: COSTS is an object of each function's instructions.
make_profile() {
    mkdir -p "$(dirname "$1")"
    jq -n "$2"' | {format: 1, kind: "profile", command: ["./solver"], host: "node", rank: null,
        started: "2026-03-01T09:30:00Z", exit_status: 0, signal: null,
        processes: [{rank: null, thread_count: 2}],
        events: [{name: "PAPI_TOT_INS", label: "simulated", total: add}],
        functions: to_entries | map({name: .key, object: "solver",
            has_symbol: (.key | contains("+0x") | not), values: {PAPI_TOT_INS: .value}})} |
        '"${3-.}" >"$1"
}

# One sample stands for a millisecond.
sampled='.events[0] |= {name: "task-clock", label: "estimated", unit: "ns", samples: .total,
    lost_samples: 0, total: (.total * 1e6)} |
    .functions[].values |= {"task-clock": (.PAPI_TOT_INS * 1e6)}'

make_profile old.json '{solve: 900000, setup: 99900, getenv: 100}'
make_profile moved.json '{solve: 890000, setup: 109900, getenv: 100}'
expect 1 "$papi" diff old.json moved.json --fail-above 2% -o result.json
expect_equal regressions "$(jq -c '[.profiles, .old.thread_count,
    (.regressions[] | .path, .old, .new), .all_regions.PAPI_TOT_INS.change]' result.json)" \
    '[true,2,"setup",99900,109900,0]'
expect 1 "$papi" diff old.json moved.json --fail-above 2%
shows 'Regression setup: PAPI_TOT_INS rose from 99,900 to 109,900 \(\+10.0%\)'
shows 'PAPI_TOT_INS \(simulated\)'
lacks '[Rr]egion|Calls|Time'
expect_outcome 0 'No function has risen' "$papi" diff old.json moved.json --fail-above 11%
expect_outcome 0 'No chosen function' "$papi" diff old.json moved.json --fail-above 2% -r solve
expect_outcome 2 'neither job has a function' "$papi" diff old.json moved.json -r nothing

# A small function's rise passes, unless it is chosen or the gate is strict.
make_profile small.json '{solve: 900000, setup: 99900, getenv: 200}'
expect 0 "$papi" diff old.json small.json --fail-above 2%
expect 1 "$papi" diff old.json small.json --fail-above 2% -r getenv
expect 1 "$papi" diff old.json small.json --fail-above 2% --ignore-below 0
expect 1 "$papi" diff old.json small.json --fail-above 0%

make_profile renamed.json '{solve2: 950000, setup: 99900, getenv: 100}'
expect_outcome 1 'Regression .all functions' "$papi" diff old.json renamed.json --fail-above 2%

make_profile stripped1.json '{"solver+0x10": 500, "solver+0x80": 500}'
make_profile stripped2.json '{"solver+0x20": 700, "solver+0x90": 400}'
expect_outcome 1 'solver .no symbol.: PAPI_TOT_INS rose from 1,000 to 1,100' \
    "$papi" diff stripped1.json stripped2.json --fail-above 2%

# The table has the 20 greatest changes, and a regression that is not among them.
make_profile many1.json '[range(100) | {"f\(.)": 1000000}] | add | .rising = 200000'
make_profile many2.json '[range(100) | {"f\(.)": (500000 - .)}] | add | .rising = 400000'
expect 1 "$papi" diff many1.json many2.json --fail-above 2%
shows ' f99 ' ' f80 ' ' rising .*! \+100%' 'and 80 more functions'
lacks ' f79 '

# 4 standard deviations are 4 * sqrt(100 + 150) = 63 samples, and then 68.
make_profile time1.json '{solve: 900, setup: 100}' "$sampled"
make_profile time2.json '{solve: 850, setup: 150}' "$sampled"
make_profile time3.json '{solve: 810, setup: 190}' "$sampled"
expect_outcome 0 'more than sampling' "$papi" diff time1.json time2.json --fail-above 10%
expect_outcome 1 'Regression setup' "$papi" diff time1.json time3.json --fail-above 10%
expect_outcome 1 'Regression setup' "$papi" diff time1.json time3.json --fail-above time=10%

make_profile lost.json '{solve: 800, setup: 100}' "$sampled | .events[0].lost_samples = 100"
expect_outcome 2 'only the old job has it' "$papi" diff time1.json lost.json --fail-above 10%
make_profile missed.json '{solve: 400, setup: 100}' "$sampled | .undercounted = true"
expect_outcome 2 'missed some of its work' "$papi" diff time1.json missed.json --fail-above 10%
expect 0 "$papi" diff time1.json missed.json --fail-above 10% --allow undercounted
make_profile killed.json '{solve: 1}' '.signal = 9 | .exit_status = 137'
expect_outcome 2 'cut short' "$papi" diff old.json killed.json --fail-above 2%
make_profile failed.json '{solve: 1}' '.exit_status = 3'
expect_outcome 2 'exit=3' "$papi" diff old.json failed.json --fail-above 2%
expect 0 "$papi" diff old.json failed.json --fail-above 2% --allow exit=3
expect_outcome 2 'nothing can be compared' "$papi" diff old.json time1.json
expect_outcome 2 'cannot be compared with regions' "$papi" diff old.json "$version1"
expect_outcome 1 'it is a profile' "$papi" report old.json
make_profile later.json '{solve: 1}' '.format = 2'
expect_outcome 2 'later version' "$papi" diff old.json later.json
make_profile damaged.json '{solve: 1}' '.functions[0].values = {}'
expect_outcome 2 'solve has no value' "$papi" diff old.json damaged.json

# The ranks' own profiles add up, and none may be missing or there twice.
for rank in 0 1; do
    make_profile "before/$rank.json" '{solve: 1000}' ".rank = $rank | .size = 2"
    make_profile "after/$rank.json" "{solve: (1000 + 100 * $rank)}" ".rank = $rank | .size = 2"
done
expect_outcome 1 'from 2,000 to 2,100' "$papi" diff before after --fail-above 2%
cp after/0.json after/again.json
expect_outcome 2 'several profiles of one rank' "$papi" diff before after --fail-above 2%
rm after/{again,1}.json
expect_outcome 2 'missing rank 1' "$papi" diff before after --fail-above 2%
make_profile four.json '{solve: 1000}' '.processes = [range(4) | {rank: ., thread_count: 1}]'
make_profile two.json '{solve: 500}' '.processes = [range(2) | {rank: ., thread_count: 1}]'
expect_outcome 2 '4 and 2 ranks' "$papi" diff four.json two.json --fail-above 2%

# Version 1 of the format, as the command wrote it, with its first function.
make_profile today.json '{smooth: 660000}'
expect_outcome 1 'smooth: PAPI_TOT_INS rose from 600,000 to 660,000' \
    "$papi" diff "$here/profile_version1.json" today.json --fail-above 2%
