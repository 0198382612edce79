#!/bin/bash
# The HTML report in Chromium: sorting, folding, the search, the flat list and the menus.
# shellcheck disable=SC2016  # the dollars are jq's
# shellcheck source=tests/core/cli/report/page_checks.sh
source "$(dirname "$0")/page_checks.sh"

make_small_job job
make_file other.json 'file(0; [[record("x"; -1; 1; 1; {})]])
    | .papillon.run += {id: "other", command: ("./mesh " + "-v " * 60 + "fine.in")}'
"$papi" report -o job.html job "$version1" other.json
# 700 regions. Each of 20 chains is 35 deep, and a link takes 1,000 ns more than the next one, but
# link 30 of chain 17 takes a million more.
make_file deep.json 'file(0; [[range(20) as $chain | range(35) as $link
    | record("Chain\($chain)_link\($link)"; if $link == 0 then -1 else 35 * $chain + $link - 1 end;
        1; 1000 * (35 - $link) + (if $chain == 17 and $link <= 30 then 1e6 else 0 end); {})]])'
"$papi" report -o deep.html deep.json
make_file idle.json 'file(0; [[]])'
"$papi" report -o idle.html idle.json

browser_start
browser_open job.html
expect_page "the program's order" "$names" '["b", "b2", "b10", "c", "a"]'
expect_page "a row" 'all("tbody tr")[3].innerText.split("\t")' \
    '["c", "2", "#0–1", "6.00 µs", "6.00 µs", "75.0%",
        "2.00 µs", "3.00 µs", "4.00 µs", "33.3%", "rank 1"]'
click "$(heading Inclusive)"
expect_page "a click sorts siblings by value" "$names" '["c", "b", "b10", "b2", "a"]'
click "$(heading Inclusive)"
expect_page "a second click reverses" "$names" '["a", "b", "b2", "b10", "c"]'
click "$(heading Inclusive)"
expect_page "a third click restores" "$names" '["b", "b2", "b10", "c", "a"]'
click "$(heading Region)"
expect_page "names sort naturally" "$names" '["a", "b", "b2", "b10", "c"]'
click 'all(".toggle")[0]'
expect_page "a region folds" "$names" '["a", "b", "c"]'
expect_page "the breakdown's widths" \
    'all(".icicle div").map((bar) =>
        Math.round(400 * bar.offsetWidth / bar.parentNode.offsetWidth))' '[90, 9, 70, 300, 10]'
choose_next Show
expect_page "another event, with its label" \
    '[all("h2")[1].textContent, all("tbody tr")[0].cells[3].textContent]' \
    '["E (scaled) by call path", "no count"]'
expect_page "the menu of jobs has their commands" \
    'all("#controls select")[0].innerText.split("\n").map((job) => job.split(" · ")[0])' \
    "[\"./solver\", $(jq .papillon.run.command "$version1"),"'
        ("./mesh " + "-v " * 60 + "fine.in" | .[:50] + "…" + .[-50:])]'
choose_next 'One of 3 jobs'
expect_page "the other job's warnings" 'all(".notices b").map((word) => word.textContent)' \
    '["Dropped", "Misuse", "Misuse", "Threads"]'

browser_open deep.html
expect_page "a long table begins with 500 rows" "$names.length" 500
click "$(labelled_button 'Show more (200 left)')"
expect_page "and shows the rest" "[$names.length, document.activeElement.closest('tr').rowIndex]" \
    '[700, 501]'
point_at 'all("tbody tr")[400]'
expect_page "the headings stay in view" "isUncovered($(heading Exclusive))" true

click "$(labelled_button 'Fold all')"
expect_page "all regions fold" "$names.length" 20
click 'all("input")[0]'
type_text 'LINK2 chain19'
expect_page "a search unfolds what it finds, with the way there" \
    "[$names, all('#tree .region:not(.context)').length, all('#tree [role=status]')[0].innerText]" \
    '[[range(30) | "Chain19_link\(.)"], 11, "Found 11 of 700 regions."]'
type_text ' link29'
choose_next Layout
expect_page "the flat list has only what is found" "$names" '["Chain19_link29 in Chain19_link28"]'
click 'all("input")[0]'
press End
type_text x
expect_page "a search may find nothing" "[$names, all('#tree [role=status]')[0].innerText]" \
    '[[], "Found 0 of 700 regions."]'
press Escape
expect_page "the flat list begins with the costliest" "[${names}[0], $names.length]" \
    '["Chain17_link30 in Chain17_link29", 500]'
click "$(heading Inclusive)"
expect_page "it sorts across the levels" "$names.slice(30, 32)" \
    '["Chain17_link30 in Chain17_link29", "Chain0_link0"]'
evaluate "$(menu Layout).focus()"
press ArrowUp
expect_page "the tree has kept its folds" "$names.length" 20
click 'all("input")[0]'
type_text 'chain3_link0/chain3_link1/'
expect_page "a path finds what lies inside it" "all('#tree .region:not(.context)').length" 33

browser_open idle.html
expect_page "a run without regions gets advice, and no empty table" \
    '[/PAPI_hl_region_begin.*papi profile/.test(document.body.innerText),
        all(".notices code")[0].textContent,
        all("table").filter((table) => table.offsetHeight).length]' \
    '[true, "papi profile -- COMMAND", 0]'
