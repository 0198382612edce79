#!/bin/bash
# papi stat --sim counts whole programs exactly, however their processes end.
# shellcheck disable=SC2016  # the inner shells expand these
# shellcheck source=tests/core/cli/stat/checks.sh
source "$(dirname "$0")/checks.sh"
skip_without simulator

# Both numbers have as many digits, so that reading them takes the same instructions.
counts_of() {
    measure 0 --sim -e PAPI_TOT_INS,PAPI_BR_TKN "$workload" "loop=$1" child "loop=$1" \
        victim=9 "loop=$1" victim=15 "loop=$1" exec "loop=$1"
    query '[.events[].counts[0]] | join(" ")'
}
read -r few few_taken <<<"$(counts_of 1000000)"
read -r many many_taken <<<"$(counts_of 3000000)"
# A victim may die anywhere between closing its pipe and its pause.
expect_near "instructions across fork, _exit, signals and exec" $((many - few)) 10000000 60
expect_near "taken branches" $((many_taken - few_taken)) 5000000 20

threaded() {
    measure 0 --sim -e instructions "$workload" thread "loop=$1" thread "loop=$1"
    query '.events[0].counts[0]'
}
expect_near "instructions of threads" $(($(threaded 3000000) - $(threaded 1000000))) 4000000 200

# A program that knows nothing of PAPI, with every model on.
seq 30000 | gzip >input.gz
measure 0 --sim -r 2 -g caches,tlb,branches,ipc,flops,intensity gzip -t input.gz
holds '[.events[] | select(.value) | .stddev] | length > 12 and all(. == 0)' \
    '[event("PAPI_TOT_INS", "PAPI_L1_DCM").label] == ["simulated", "modelled"]' \
    '[metric("Branches", "IPC").label] == ["simulated", "modelled"]' \
    'metric("Flop rate") | [.value, .cause] == [null, "time is not simulated"]' \
    'event("task-clock") | .value == null and (.cause | test("without --sim"))' \
    '[.events[] | select(.cause) | .name] == ["PAPI_TLB_IM", "task-clock"]'
first=$(query '[.events[].counts[0]]')
measure 0 --sim -g caches,tlb,branches,ipc,flops,intensity gzip -t input.gz
expect_equal "counts of another papi stat" "$(query '[.events[].counts[0]]' | xargs)" "$(xargs <<<"$first")"

expect 143 "$papi" stat --sim sh -c 'kill $$'
shows 'Simulated counts' 'signal 15' 'PAPI_TOT_INS [0-9,]+ simulated' 'IPC [0-9.]+ modelled'
lacks 'Not counted'
expect_outcome 2 'none of the events.*page-faults: .*without --sim' "$papi" stat --sim -e page-faults true
measure 0 --sim -e instructions:u,cpu-cycles,perf::PERF_COUNT_HW_INSTRUCTIONS,PAPI_TOT_INS true
holds '[.events[].label] == ["simulated", "modelled", "simulated", "simulated"]' \
    '[.events[0, 2, 3].value] | unique | length == 1 and .[0] > 0'
expect_outcome 2 'instructions:k .*user mode only' "$papi" stat --sim -e instructions:k true
expect_outcome 127 'cannot run "no-such-command"' "$papi" stat --sim no-such-command

# Under papi sim it simulates unasked, and its program's regions do too.
under_sim() {
    rm -rf papi_hl_output
    expect 0 "$papi" sim --cache L1D=4K,4 "$papi" stat -e PAPI_TOT_INS "$workload" begin=r "loop=$1" end=r
    shows 'PAPI_TOT_INS [0-9,]+ simulated' 'Regions'
    stat_instructions
}
many=$(under_sim 5000000)
few=$(under_sim 2000000)
expect_near "instructions of the command" $((many - few)) 3000000 5000
expect_near "instructions in the region" \
    "$(jq -r '.threads["0"].regions["0"].PAPI_TOT_INS' papi_hl_output/*.json)" 2000000 2000
expect_equal "files left in TMPDIR" "$(ls -A "$TMPDIR")" ""
