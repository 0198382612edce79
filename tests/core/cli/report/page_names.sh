#!/bin/bash
# The HTML report in Chromium: names stay text, keep to their place, and leave room for the numbers.
# shellcheck disable=SC2016  # the dollars are jq's
# shellcheck source=tests/core/cli/report/page_checks.sh
source "$(dirname "$0")/page_checks.sh"

for rank in 0 1; do
    make_file hostile/$rank.json \
        'hostile_names[0] as $name
        | file($r; [[hostile_names[] | record(.; -1; 1; 5; {($name): 1})]])
        | .papillon.run += {command: $name, host: $name, id: $name}
        | .papillon.dropped = [{event: $name, cause: $name}]' --argjson r $rank
done
"$papi" report -o hostile.html hostile
make_files arabic 'range(2) as $r | file($r; [[record("حل 12"; -1; 1; 4e6; {"حدث7": 5}),
        record("ضرب3"; 0; 1; 1e6 + 2e6 * $r; {"حدث7": 1}), record("b"; -1; 1; 4e6; {"حدث7": 1})]])
    | .papillon.run += {command: "./برنامج 64", host: "عقدة2"}
    | .papillon.dropped = [{event: "حدث8", cause: "45 are too many"}]'
"$papi" report -o arabic.html arabic
make_files long 'range(4) as $r | file($r; [[range(30) as $depth
        | record("compute_the_boundary_fluxes_of_the_mesh\(10 + $depth)"; $depth - 1; 2;
            1e6 * (30 - $depth + $r); {("E" * 70): 1})]])
    | .papillon.run.command = "./solver --input=" + "x" * 200'
"$papi" report -o long.html long "$version1"
make_file advice.json 'file(0; [[record("`papi x`", "y"; -1; 1; 5e6; {})]])
    | .papillon.dropped = [{event: "a`b",
        cause: "try `sysctl kernel.nmi_watchdog=0`, `lscpu` or (`--cap-add PERFMON`)"}]'
"$papi" report -o advice.html advice.json

browser_start
browser_open hostile.html
point_at 'all("canvas")[0]' 0.5 0.01
hostile=$(jq -nc -L "$here" 'include "files"; hostile_names')
expect_page "names stay text" "$names" \
    "$hostile"' | .[6] = "\\u0009=1" | .[7] = "a,\"b\"\\u000ac"
        | .[8] = "\\u001b[2J\\u009b\\u007f\\u202e"'
expect_page "so does all else" "[document.title, all('h1')[0].textContent, ${tip}[0]]" \
    "$hostile"'[0] | [. + " · papi report", ., sub("/"; "\\/")]'
expect_page "no element is added, and nothing is fetched" \
    '[all("img").length, all("script").length, performance.getEntriesByType("resource").length]' \
        '[0, 2, 0]'

browser_open advice.html
expect_page "commands become code, and names keep their backquotes" \
    '[all("code").map((code) => code.textContent),
        document.querySelector("main").innerText.match(/a`b|"`papi x`"/g)]' \
    '[["sysctl kernel.nmi_watchdog=0", "lscpu", "--cap-add PERFMON"], ["a`b", "\"`papi x`\""]]'

# expect_in_order WHAT ELEMENT PIECE...: each piece of its text lies wholly right of the one before.
expect_in_order() {
    expect_page "$1" "const boxes = boxesOf($2, $(jq -nc '$ARGS.positional' --args "${@:3}"));
        boxes.slice(1).map((box, i) => box.left >= boxes[i].right - 0.5)" "[range($# - 3) | true]"
}

browser_open arabic.html
expect_in_order "a share stands after an Arabic name" 'all(".icicle div")[0]' 'حل 12' 50.0 %
expect_in_order "an argument after the program" 'all("h1")[0]' ./ برنامج 64
expect_in_order "the date after the host" 'all("#overview p")[0]' عقدة2 2026 03
expect_in_order "a cause after its event" 'all(".notices span")[0]' حدث8 0-1 45
expect_in_order "a region after its parent, in a finding" 'all("#findings span")[1]' \
    'حل 12' / ضرب3 rank
point_at "$canvas" 0.75 0.5
expect_in_order "and in a tooltip" 'all(".tip b")[0]' 'حل 12' / ضرب3

resize 390 800
browser_open long.html
expect_page "a narrow window needs no scrolling sideways" \
    'document.documentElement.scrollWidth <= innerWidth' true
for row in 0 29; do
    point_at "all('#tree tbody tr')[$row].cells[0]"
    expect_page "the totals are in view beside the whole name, at depth $row" \
        "const row = all('#tree tbody tr')[$row], name = row.querySelector('.region');
        [...[...row.cells].slice(1, 4).map((cell) => isUncovered(cell) && cell.textContent),
            name.scrollHeight <= name.clientHeight && name.scrollWidth <= name.clientWidth]" \
        "[if $row == 0 then \"126 ms\", \"4.00 ms\", \"3.2%\"
            else \"10.0 ms\", \"10.0 ms\", \"7.9%\" end, true]"
done
last='[...all("#tree tbody tr")[0].cells].at(-1)'
point_at "$last"
expect_page "the last column scrolls into view" "isUncovered($last)" true
expect_page "the heat map has most of the width" "$canvas.clientWidth > innerWidth / 2" true
expect_page "a bar keeps its share" 'isUncovered(all(".icicle span")[11], "scroll")' true
choose_next Show
expect_page "a long event does not widen the page" \
    'document.documentElement.scrollWidth <= innerWidth' true
