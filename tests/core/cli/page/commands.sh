#!/bin/bash
# The pages that papi profile and papi roofline write of a real program, in Chromium.
# shellcheck source=tests/core/cli/page/checks.sh
source "$(dirname "$0")/checks.sh"

skip_without_command gcc
skip_without page-faults
gcc -O1 -g -o horner "$folder/horner.c"
statement='"sum = sum * x + terms[i];"'
source_lines='texts(".source code").map((line) => line.trim())'

"$papi" profile -e task-clock -o sampled.html -- ./horner
browser_start
browser_open sampled.html
expect_page "a sampled profile opens its most costly function" \
    "[texts('.functions h2, .source h2'), $source_lines.includes($statement), $foreign_elements]" \
    '[["task-clock (estimated) by function", "horner"], true, [0, 0, 0]]'
expect_page "a page of one part has no links" 'all("nav, .part").length' 0

"$papi" profile -e page-faults -o marked.html -- "$workload" 10 1000
browser_open marked.html
expect_page "a program's regions join its profile, under one title" \
    "[texts('nav a'), $names, all('h1').length, document.title.endsWith('papi profile')]" \
    '[["Profile", "Regions"], ["step", "touch", "spin"], 1, true]'
follow_link Regions

can_test "simulated flops, and the roofline" simulator || exit 0
"$papi" profile --sim -e PAPI_FP_OPS -o simulated.html -- ./horner
browser_open simulated.html
expect_page "a simulated one has exact flops, on their line" \
    "[rowsOf('.functions', 'Function', 'Count', 'Vector width')[0],
      texts('.hottest code')[0].trim()]" \
    "[[\"horner\", \"80,000,000\", \"100% scalar double\"], $statement]"

# With these ceilings, L1 allows the kernel 5 Gflop/s, and is its bound on any machine.
jq -n '{format: 1, ceilings: [{threads: 1, flops: [{bits: 0, single: 1e10, double: 1e10}],
    levels: [{name: "L1", bytes_per_second: 2e10}, {name: "memory", bytes_per_second: 5e9}]}]}' \
    >ceilings.json
expect 0 env PAPILLON_CEILINGS=ceilings.json "$papi" roofline --sim -o roofline.html -- ./horner
browser_open roofline.html
expect_page "the kernel lies at 80 Mflop over its time, below the roof of L1, to 1%" \
    'const {seconds} = JSON.parse(texts("#data")).roofline.kernels[0];
     const figures = [...placesOf(".disc")[0], ...endsOf(all(".gap")[0])[1]];
     [0.25, 0.08 / seconds, 0.25, 5].map((wanted, i) => Math.abs(figures[i] / wanted - 1) < 0.01)' \
    '[true, true, true, true]'
click 'all(".disc")[0]'
click 'all(".chosen .link")[0]'
expect_page "and leads to its source" \
    "[texts('.chosen b, .chosen .bounding td:first-child'), $source_lines.includes($statement),
      isUncovered(all('.hottest code')[0])]" '[["horner", "L1"], true, true]'
