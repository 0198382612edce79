#!/bin/bash
# The HTML report in Chromium, with the keyboard alone.
# shellcheck disable=SC2016  # the dollars are jq's
# shellcheck source=tests/core/cli/report/page_checks.sh
source "$(dirname "$0")/page_checks.sh"

make_small_job job
make_files calls 'range(2) as $r | file($r; [[range(2) | record("p"; -1; 1; 10; {}),
    record("q"; 2 * .; 1; 5; {})]]) | .papillon.run.id = "calls"'
"$papi" report -o job.html job calls

focus='(document.activeElement.ariaLabel ?? document.activeElement.dataset.key ?? "nothing")'
is_marked='getComputedStyle(document.activeElement).outlineStyle !== "none"'
# tab_to TEXT: presses Tab until the name of the focused element begins so.
tab_to() {
    local presses
    for ((presses = 0; presses < 60; presses++)); do
        press Tab
        evaluate "[$focus, document.activeElement === document.body || $is_marked]"
        [[ $value == *',true]' ]] || fail "the focus is invisible on $value"
        [[ $value != "[\"$1"* ]] || return 0
    done
    fail "Tab does not reach $1"
}

browser_start
browser_open job.html
tab_to 'b 22.5%'
expect_page "a bar of the breakdown has its tooltip" "$tip" '["b", "1,800 ns (1.80 µs), 22.5%"]'
press ArrowDown
press ArrowRight
expect_page "arrows go down and along" "${tip}[0]" '"b/b10"'
press ArrowUp
press ArrowRight
expect_page "and up" "${tip}[0]" '"c"'
press Escape
expect_page "Escape hides the tooltip" 'all(".tip")[0].hidden' true

tab_to 'tree heading Inclusive'
press Enter
expect_page "sorting keeps the focus" "[$focus, $names]" \
    '["tree heading Inclusive", ["c", "b", "b10", "b2", "a"]]'
tab_to 'tree 3 Region'
press ArrowDown
press ' '
expect_page "so does folding" "[$focus, document.activeElement.ariaExpanded, $names]" \
    '["Regions inside b", "false", ["c", "b", "a"]]'
for _ in 1 2 3; do press ArrowRight; done
expect_page "a cell tells its exact count" "$tip" '["1,800 ns"]'
press Shift+Tab
press Tab
expect_page "the table is one stop, which remembers its cell" "$focus" '"tree 0 Inclusive"'

tab_to 'Time by rank'
press ArrowRight
cell='["c", "rank 1 on node", "4,000 ns (4.00 µs), 33.3% above the mean"]'
expect_page "a cell of the heat map is shown and spoken" \
    "[$tip, all('.spoken')[0].textContent, $tip_is_inside]" "$cell | [., join(\". \"), true]"
press ArrowDown
resize 390 400
expect_page "a narrower window keeps the focus" "$focus.startsWith('Time by rank')" true
press ArrowLeft
expect_page "and the cell" "[$tip.slice(0, 2), $tip_is_inside]" '[["b", "rank 0 on node"], true]'

press Shift+Tab
press End
expect_page "the last column comes into view" 'isUncovered(document.activeElement)' true
press Home
press ArrowRight
expect_page "and the first one from under the names" 'isUncovered(document.activeElement)' true

resize 1200 900
tab_to Show
press ArrowDown
expect_page "the menu of events keeps the focus" "[$focus, all('h2')[0].textContent]" \
    '["Show", "E (scaled) breakdown"]'
press Shift+Tab
press ArrowDown
expect_page "and so does that of jobs" "[$focus, $names]" '["One of 2 jobs", ["p", "q"]]'
tab_to 'calls heading Least'
press Tab
press Tab
press Tab
press Tab
press Enter
expect_page "a fold in the second table keeps it too" \
    "[document.activeElement.closest('section').id, $focus, $names]" \
    '["calls", "Regions inside p", ["p"]]'
