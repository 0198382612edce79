#!/bin/bash
# The HTML report in Chromium: the figures of its tables and its breakdown.
# shellcheck disable=SC2016  # the dollars are jq's
# shellcheck source=tests/core/cli/report/page_checks.sh
source "$(dirname "$0")/page_checks.sh"

for rank in 0 1; do
    make_file shared/$rank.json 'file($r; [[record("a"; -1; 1; 9; {W: 800, M: 50})],
            [record("b"; -1; 1; 9; {W: 400, M: (10 + 20 * $r)})]])
        | described("W"; {scope: "process", unit: "bytes"})
        | described("M"; {scope: "process", unit: "bytes", quantity: "level",
            accuracy: "estimated"})' --argjson r $rank
done
"$papi" report -o shared.html -e W shared
jq '.threads["1"].regions["0"].name = "a"' shared/0.json >bounded.json
"$papi" report -o bounded.html -e W bounded.json
# Rank 1 has most work. In "loop", whose calls grow, each of two threads takes 800 ms of 1 s.
for rank in 0 1; do
    make_file hybrid/$rank.json \
        'def loops($parent): 2e8, 6e8 | record("loop"; $parent; 1; .; {E: 1});
        file($r; [[(record("step"; -1; 1; 1e9; {E: 5})
                | noted({all_threads: {E: 9}, in_mpi: {real_time_nsec: (2e8 - 2e8 * $r)}})),
                    loops(0)],
            [loops(-1) | under(0; 0)]])
        | threads_are([0, 1]) | whole_run(2e9; {E: 10}) | .papillon.marks_mpi = true' --argjson r \
            $rank
done
"$papi" report -o hybrid.html hybrid
"$papi" report --flat -o flat.html hybrid
make_file both.json 'def dot: record("dot"; -1; 1; 1e9; {E: 1});
    file(0; [[(dot | noted({all_threads: {E: 2}})), dot], [dot]]) | threads_are([0, 1])'
"$papi" report -o both.html both.json

browser_start
browser_open shared.html
expect_page "regions that ran at once have shares of one count" \
    "[all('h2')[1].textContent, $(cells 0 4 7), $(cells 1 4 7)]" \
    '["W in bytes by call path", ["1,600", "1,600", "100%"], ["800", "800", "50.0%"]]'
choose_next Show
expect_page "a level has its highest value, and memory a total" \
    "[all('h2')[1].textContent, $(cells 1 4 6), all('.icicle div').length]" \
    '["M in bytes (estimated) by call path", ["30", "40"], 0]'

browser_open bounded.html
expect_page "a count that two threads saw is a lower bound" \
    "[all('h2')[1].textContent, $(cells 0 3 5)]" \
    '["W in bytes (estimated) by call path", ["≥800", "≥800"]]'

browser_open hybrid.html
widths='all(".icicle div").map((bar) =>
    [bar.textContent, Math.round(100 * bar.offsetWidth / bar.parentNode.offsetWidth)])'
expect_page "threads fit in their parent, beside what is in no region" "$widths" \
    '[["step 50.0%", 50], ["loop 40.0%", 40], ["(outside regions) 50.0%", 50]]'
expect_page "the row for that" 'all("tfoot td").slice(4, 7).map((cell) => cell.textContent)' \
    '["2.00 s", "2.00 s", "50.0%"]'
point_at 'all("tfoot td")[4]'
expect_page "and its exact count" "$tip" '["2,000,000,000 ns"]'
expect_page "all threads, the work and the waiting" "[$(cells 0 3 4), $(cells 0 7 13)]" \
    '[["all"], ["800 ms", "900 ms", "1.00 s", "11.1%", "rank 1", "100 ms"]]'
expect_page "the findings" 'all("#findings span").map((item) => item.textContent.slice(0, 24))' \
    '["\"step/loop\" has 40.0% of", "In \"step\", rank 1 has th"]'
expect_page "the calls, and their chart" \
    "[$(cells 3 2 6), all('.trend span').map((bar) => Math.round(3 * bar.offsetHeight / 14))]" \
    '[["200 ms", "400 ms", "600 ms", "+200%"], [1, 3]]'
point_at 'all("canvas")[0]' 0.25 0.25
expect_page "the heat map shows work" "$tip" \
    '["step", "rank 0 on node", "800,000,000 ns (800 ms), 11.1% below the mean"]'
choose_next 'Balance per'
point_at "$canvas" 0.1 0.25
expect_page "a thread that began a region for all is not blamed" \
    "[/one thread began for all/.test(${tip}[3]), $(red_cells 0)]" '[true, []]'

browser_open both.html
expect_page "a call for all threads makes no imbalance among them" \
    "[$(cells 0 2 3), $(cells 0 -5 99)]" '[["all, #0–1"], ["1.00 s", "1.50 s", "2.00 s", "", ""]]'

browser_open flat.html
expect_page "the flat view" "[all('h2')[1].textContent, $widths]" \
    '["Time by region", [["loop 40.0%", 40], ["step 10.0%", 10], ["(outside regions) 50.0%", 50]]]'

# Neither is a number of JavaScript's.
make_file huge.json 'file(0; [[record("a"; -1; 1; 5; {E: "9223372036854775807"}),
    record("b"; 0; 1; 5; {E: "9007199254740993"})]])'
"$papi" report -o huge.html -e E huge.json
browser_open huge.html
point_at 'all("tbody tr")[0].cells[3]'
expect_page "a cell tells every digit" "$tip" '["9,214,364,837,600,034,814"]'
point_at 'all(".icicle div")[0]'
expect_page "and so does a bar" "$tip" '["a", "9,223,372,036,854,775,807, 100%"]'
