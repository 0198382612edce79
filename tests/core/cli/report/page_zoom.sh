#!/bin/bash
# The HTML report in Chromium: the heat map of a large job, its zoom, and the size of the page.
# shellcheck disable=SC2016  # the dollars are jq's
# shellcheck source=tests/core/cli/report/page_checks.sh
source "$(dirname "$0")/page_checks.sh"

# Rank 777 is slow, and its neighbours, which are idle, lie further from the mean.
make_files large 'range(2000) as $r | file($r; [[record("a"; -1; 1; 1000; {}),
    record("b"; -1; 1; {"776": 1, "777": 1500, "778": 1}["\($r)"] // 1000; {})]])'
"$papi" report -o large.html large

browser_start
browser_open large.html
evaluate "$(red_cells 1)"
expect_equal "one slow rank among 2,000 is painted in its place, beside fast ones" \
    "$(jq 'map(. * 2000 - 777 | fabs < 10)' -c <<<"$value")" '[true]'
point_at "$canvas" "${value}[0]" 0.75
expect_page "and is named as the slowest" \
    "[${tip}[1], /^The slowest of \d ranks/.test(${tip}[3]),
        /shows the slowest of \d ranks/.test(all('.zoom')[0].innerText)]" \
    '["rank 777 on node", true, true]'
in_sight="const ticks = $ticks.map(Number), step = ticks[1] - ticks[0];"
for most in 200 20; do
    click_again
    expect_page "a zoom to $most ranks keeps it under the mouse" \
        "$in_sight [${tip}[1], $(red_cells 1).length, ticks.at(-1) - ticks[0] < $most]" \
        '["rank 777 on node", 1, true]'
done
click "$(heading Inclusive)"
expect_page "sorting keeps the zoom" "$ticks.includes('777')" true
click "$(labelled_button ›)"
click "$(labelled_button ›)"
expect_page "a button pans" "$in_sight ticks[0] > 777 && ticks[0] <= 797" true
click "$(labelled_button 'Show all')"
expect_page "and another shows all" "$in_sight [ticks[0], ticks.at(-1) > 1800]" '[0, true]'

for share in 0.0005 0.37 0.9995; do
    point_at "$canvas" $share 0.25
    evaluate "${tip}[1]"
    chosen=$value
    click_again
    click_again
    expect_page "two zooms at $share of the width keep $chosen" "${tip}[1]" "$chosen"
    press 0
done

browser_open large.html
evaluate "$(red_cells 1)[0]"
click "$canvas" "$value" 0.75
press 0
press +
press Enter
expect_page "the keys zoom in on it too" "[${tip}[1], $ticks.length]" '["rank 777 on node", 20]'
for _ in {1..21}; do press ArrowRight; done
expect_page "an arrow pans at the edge" "[${tip}[1], $ticks.at(-1)]" '["rank 798 on node", "798"]'
press Home
expect_page "Home leads to the first rank" "[${tip}[1], ${ticks}[0]]" '["rank 0 on node", "0"]'
press End
expect_page "and End to the last" "${tip}[1]" '"rank 1999 on node"'

browser_open large.html
click "$(labelled_button 'Zoom in')"
click_again
expect_page "with none marked, the button finds the slow rank" \
    "[$ticks.includes('777'), all('.zoom .hint')[0].innerText]" '[true, "Marked: rank 777."]'

# 250 events leave each a small part of the page's values, which 40 ranks and 400 regions exceed.
# Rank 33 is slow in the smallest region.
make_files crowded 'range(40) as $r | file($r; [[
    record("events"; -1; 1; 1; [range(250) | {"E\(.)": 1}] | add),
    (range(399) | record("r\(.)"; -1; 1;
        1e6 * (399 - .) + $r + (if . == 398 and $r == 33 then 5e5 else 0 end); {}))]])'
"$papi" report -o crowded.html crowded
browser_open crowded.html
click 'all("input")[0]'
type_text r0
point_at "$canvas" '5.5 / 40'
expect_page "beyond the budget, a large region has each value" "$tip.slice(0, 3).join(' ')" \
    '"r0 rank 5 on node 399,000,005 ns (399 ms), 0.0% below the mean"'
press Escape
type_text r398
point_at "$canvas" '33.5 / 40'
expect_page "and a small one the slowest of each group, which it says" \
    "[$heat_names, ${tip}[1], ${tip}[2].split(' ')[0], ${tip}[4]]" \
    '[["≈ r398"], "rank 33 on node", "1,500,033",
        "To stay small, the page has no finer values of this region."]'
expect_page "its neighbours are not painted as slow" \
    "$(red_cells 0).map((share) => Math.round(80 * share) / 2)" '[33.5]'
