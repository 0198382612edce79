#!/bin/bash
# The HTML report in Chromium: the heat map follows the reader, and tells exact counts.
# shellcheck disable=SC2016  # the dollars are jq's
# shellcheck source=tests/core/cli/report/page_checks.sh
source "$(dirname "$0")/page_checks.sh"

make_small_job job
"$papi" report -o job.html job
# The files are not in the order of their ranks, nor the threads in that of their numbers.
make_files hybrid '(2, 0, 1) as $r | file($r; [(3, 0, 1, 9) as $t
        | [record("loop"; -1; 1; if [$r, $t] == [1, 3] then 13000 else 1000 end; {})]])
    | threads_are([3, 0, 1, "writer"])'
"$papi" report -o hybrid.html hybrid
make_file threads.json 'file(0; [range(300) as $t
    | [record("loop"; -1; 1; if $t == 211 then 900 else 100 end; {})]])'
"$papi" report -o threads.html threads.json
# Time falls from the first region to the last, and E rises.
make_files many 'range(2) as $r
    | file($r; [[range(300) | record("r\(.)"; -1; 1; 1000 - .; {E: (. + $r)})]])'
"$papi" report -o many.html many
make_files exact '["16777217", "9007199254740993", "3", "4611686018427387905", null, "-70001"] as $e
    | range(6) as $r | file($r; [[record("a"; -1; 1; 1;
        {R: "\($r).125"} + if $e[$r] then {E: $e[$r]} else {} end)]])
    | described("R"; {number: "real"})'
"$papi" report -o exact.html -e R exact

browser_start
browser_open job.html
point_at "$canvas" 0.75 0.7
expect_page "a cell" "$tip" '["c", "rank 1 on node", "4,000 ns (4.00 µs), 33.3% above the mean"]'
expect_page "is red for the slow rank" "$(red_cells 3)" '[0.75]'
click "$(heading Inclusive)"
expect_page "the map follows the order" "[$heat_names, $(red_cells 0)]" \
    '[["c", "b", "b10", "b2", "a"], [0.75]]'
click 'all(".toggle")[0]'
expect_page "the folding" "$heat_names" '["c", "b", "a"]'
click 'all("input")[0]'
type_text b1
expect_page "and the search" "$heat_names" '["b", "b10"]'
grey="[...$canvas.getContext('2d').getImageData(0, 0, 1, 1).data]"
expect_page "an even cell is light" "$grey" '[240, 242, 245, 255]'
colour_scheme dark
expect_page "or dark" "$grey" '[35, 42, 53, 255]'
colour_scheme light

browser_open hybrid.html
choose_next 'Balance per'
point_at "$canvas" '6.5 / 12'
expect_page "the map follows the scope" \
    "[all('#heat h2')[0].textContent, $tip, $ticks.slice(4, 9)]" \
    '["Time by thread",
        ["loop", "rank 1, thread 3 on node", "13,000 ns (13.0 µs), 550% above the mean"],
        ["1:0", "1:1", "1:3", "1:4", "2:0"]]'
point_at "$canvas" '7.5 / 12'
expect_page "a thread has its name" "${tip}[1]" '"rank 1, thread 4 (writer) on node"'

browser_open threads.html
evaluate "$(red_cells 0)[0]"
point_at "$canvas" "$value"
expect_page "the threads of one process have a map" "[${tip}[1], ${tip}[3]]" \
    '["thread 211 on node", "The slowest of 2 threads here."]'

browser_open many.html
expect_page "of many regions, it has the largest" "$heat_names" '[range(200) | "r\(.)"]'
choose_next Show
expect_page "and those of another event" "$heat_names" '[range(100; 300) | "r\(.)"]'
click "$(heading Imbalance)"
expect_page "or those that are sorted to the top" "$heat_names" '[range(200) | "r\(.)"]'
click "$(labelled_button 'Show more regions')"
expect_page "and the rest when asked" "$heat_names.length" 300

browser_open exact.html
count="${tip}[2].split(', ')[0]"
point_at "$canvas" '4.5 / 6'
expect_page "a real value" "$count" '"4.125"'
choose_next Show
rank=0
for expected in 16,777,217 9,007,199,254,740,993 3 4,611,686,018,427,387,905 'no count' -70,001; do
    point_at "$canvas" "$((rank++)).5 / 6"
    expect_page "the exact count $expected" "$count" "\"$expected\""
done

for size in '1200 900' '390 300'; do
    # shellcheck disable=SC2086  # two numbers
    resize $size
    browser_open many.html
    for corner in '1, 1' 'innerWidth, 1' '1, innerHeight' 'innerWidth, innerHeight'; do
        evaluate "$canvas.scrollIntoView({block: 'center'});
            const box = $canvas.getBoundingClientRect(), [x, y] = [$corner];
            const top = all('.map-head')[0].getBoundingClientRect().bottom;
            ({type: 'mouseMoved', x: Math.min(Math.max(x, box.left + 1), box.right - 1),
                y: Math.min(Math.max(y, top + 1), innerHeight - 1)})"
        request Input.dispatchMouseEvent "$value"
        expect_page "the tooltip is inside a window of $size at $corner" "$tip_is_inside" true
    done
done
expect_page "the ranks' numbers stay in view" 'isUncovered(all("#heat .axis span")[0])' true
