#!/bin/bash
# Sampled CPU time goes to the functions, lines, objects and processes that used it.
# shellcheck source=tests/core/cli/profile/checks.sh
source "$(dirname "$0")/checks.sh"
choose_way sampled
build_kernels

measure 0 ./kernels chain=600ms thread outer=150ms child library=150ms
holds '[.format, .kind, .simulated, .flops, .command[0]] == [1, "profile", false, null, "./kernels"]' \
    '.events | length == 1 and (.[0] | [.name, .label] == ["task-clock", "estimated"])' \
    '.events[0] | (.total | about(900)) and .samples > 450 and .samples < 1800' \
    adds_up is_in_order '.functions[0].name == "chain"' \
    'fn("chain") | (lead | about(600)) and .object == "kernels" and .flops == null' \
    "fn(\"chain\").lines | max_by(lead) | .line - $(line_of kernels.c chain) | IN(-1, 0)" \
    'fn("chain").lines | max_by(lead).text | test("round < rounds|chain: 2")' \
    'fn("helper") | (lead | about(150)) and .inlined_into == ["outer"]' \
    'fn("outer").with_inlined["task-clock"] | about(150)' \
    'fn("in_library") | (lead | about(150)) and .object == "libwork.so"' \
    'object("libwork.so") | .has_symbols and .has_lines' \
    '[.processes[] | [.name, .thread_count]] == [["kernels", 2], ["kernels", 1]]' \
    'findings("Costliest")[0] | test("of the CPU time is in chain, whose .* is kernels.c:")'

measure 0 --rate 200 ./kernels chain=200ms
holds '.events[0] | .samples >= 20 and .samples <= 80 and (.total | about(200))' \
    'any(.warnings[]; test("With only [0-9]+ samples of task-clock"))'
measure 0 --period 2000000 ./kernels chain=500ms
holds '.events[0] | .total == 2000000 * .samples and (.total | about(500))' \
    'all(.warnings[]; test("With only") | not)'
measure 0 --rate 1 true
holds '.functions == []' 'any(.warnings[]; test("No sample of task-clock"))'
measure 0 sh -c './kernels chain=30ms; sleep 0.3'
holds 'findings("Unseen") | length == 1'

strip -o stripped kernels
measure 0 ./stripped chain=200ms library=50ms
holds adds_up '.functions[0] | (.name | test("^stripped\\+0x")) and (.has_symbol | not)' \
    '.functions[0].lines[0] | .file == null and (.address | test("^0x[0-9a-f]+$"))' \
    'fn("in_library").object == "libwork.so"' \
    'findings("No names") | length == 1 and (.[0] | test("^stripped is stripped.*-g"))'

workload=$stage/tests/sampling_workload
measure 0 -e page-faults "$workload" generated=2000
holds 'any(findings("No names")[]; test("^Generated code .*perf-PID.map"))'
holds '.undercounted == false'
# Each thread takes a tenth of a period.
measure 0 --rate 100 "$workload" threads=400 spin-one=1000
holds '.undercounted'

# Only its name makes this a runtime, and its page faults are no waiting.
cp "$stage/tests/libsampling_plugin.so" libgomp.so.0
measure 0 -e page-faults "$workload" library=10000,./libgomp.so.0
holds '.objects[0].name == "libgomp.so.0"' 'findings("Waiting") == []' \
    'all(findings("No names")[]; test("^Generated") | not)'

cp kernels gone
measure 0 sh -c './gone chain=100ms; rm gone'
holds adds_up 'findings("Unread") | length == 1 and (.[0] | test("^gone lacks names or lines, because"))'
