#!/bin/bash
# Software-defined events in regions, in papi stat and under the simulator.
# shellcheck source=tests/support/checks.sh
source "$(dirname "$0")/../../../support/checks.sh"
skip_without_command jq

host=(tests/sde_host papi=lib/libpapi.so)
load=load=tests/sde_shared.so
# shellcheck disable=SC2016  # jq expands them
definitions='def region($name): .threads[].regions[] | select(.name == $name);
    def value($name; $event): region($name)["sde:::shared::" + $event];
    def batch: [.papillon.threads[].records[]] | last;
    def why: .papillon.threads[].uncounted_because;'

# record EVENTS STEP... leaves the regions' file in $file.
record() {
    rm -rf "$scratch/papi_hl_output"
    PAPI_OUTPUT_DIRECTORY=$scratch PAPI_EVENTS=$1 expect 0 "${host[@]}" "${@:2}"
    file=$(echo "$scratch"/papi_hl_output/*.json)
}

steps=(begin=inner work end=inner work begin=inner work work end=inner end=outer)
record sde:::shared::work,sde:::shared::loads,sde:::shared::set $load work begin=outer "${steps[@]}"
shows 'not counting sde:::shared::set.* no sum'
json_holds "$file" "$definitions" 'value("outer"; "work") == "20"' \
    '[value("inner"; "work")] == ["5", "10"]' '[value("inner"; "loads")] == ["1", "1"]' \
    '.event_definitions["sde:::shared::loads"].type == "instant"' \
    '.event_definitions["sde:::shared::work"] | .component == "sde" and .scope == "process"'

record sde:::shared::half $load begin=outer "${steps[@]}"
json_holds "$file" "$definitions" 'value("outer"; "half") == "10"' \
    '[value("inner"; "half")] == ["2.5", "5"]' \
    '.event_definitions["sde:::shared::half"].number == "real"'
expect 0 "$papi" report "$file"
shows 'inner .* 7\.5'

record sde:::shared::work,sde:::shared::half begin=outer begin=before end=before $load "${steps[@]}"
json_holds "$file" "$definitions" 'value("outer"; "work") == "20"' \
    '[value("inner"; "work")] == ["5", "10"]' 'value("before"; "work") == "0"' \
    'value("outer"; "half").uncounted_calls == "1"' \
    'why | test("registered after the first region")'
expect 0 "$papi" report "$file"
shows 'inner .*15'
shows_prose 'registered after the first region'

falls=()
for _ in {1..20}; do
    falls+=(begin=fall undo end=fall begin=fall undo undo end=fall)
done
PAPILLON_REGION_RECORDS=1 record sde:::shared::work,sde:::shared::half $load "${falls[@]}"
json_holds "$file" "$definitions" \
    'batch | [.least, .greatest] | map(.["sde:::shared::work"]) == [-10, -5]' \
    'batch | [.least, .greatest] | map(.["sde:::shared::half"]) == [-5, -2.5]'

record sde:::shared::wrok $load begin=outer work end=outer
json_holds "$file" "$definitions" 'value("outer"; "wrok").uncounted_calls == "1"' \
    'why | test("No library registered")'

if can_test "papi stat" page-faults; then
    expect 0 "$papi" stat -e page-faults,sde:::shared::work -- tests/sde_host $load work
    shows_prose 'only the process that registers it'
fi

if can_test "the simulator" simulator; then
    # The first read's callback adds three times, and the work divides once.
    expect 0 "$papi" sim -- "${host[@]}" $load add=sde:::shared::{work,loads} add=PAPI_FP_OPS \
        start read work read
    shows_rows '^0 1 0 read' '^5 1 4 read'
    expect 0 "$papi" stat --sim -e PAPI_TOT_INS,sde:::shared::work -- tests/sde_host $load work
    shows_prose 'only the process that registers it'
fi
