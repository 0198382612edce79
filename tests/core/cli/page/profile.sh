#!/bin/bash
# A profile in Chromium, from figures made to order: its tables, its lines, and its names.
# shellcheck disable=SC2016  # the dollars are jq's
# shellcheck source=tests/core/cli/page/checks.sh
source "$(dirname "$0")/checks.sh"

make_page plain.html '{profile: (profile([
    (function("solve"; 5000000001; 10) | .flops = {double: {scalar: 100, "256": 300}}
        | .with_inlined.I = 8e9 | .parallel = {I: 4e9, M: 0}
        | .lines = [source_line(3; 1000000001; "\tfor (;;)"), source_line(4; 4e9; "\t\tx++;"),
                    (source_line(9; 1; null) | del(.text) | .file = "/src/b.h")]),
    (function("norm"; 2999999999; 20) | .flops = {single: {scalar: 600}}
        | .inlined_into = ["solve"]
        | .lines = [range(1; 100) | source_line(.; if . == 90 then 2e9 else 1 end; "line \(.)")]),
    (function("libz.so+0x40"; 2e9; 70) + {object: "libz.so", has_symbol: false, file: null}
        | .lines = [{file: null, line: null, address: "0x40"} + costs(2e9; 70)])])
    | .flops = {double: {scalar: 100, "256": 300}, single: {scalar: 600}}
    | .warnings = ["Some was lost."] | .findings = [["Scalar", "norm is scalar."]]
    | .events += [event("X"; null; null) | .cause = "there is no PMU"]
    | .objects = [.objects[0] + costs(8e9; 30),
                  .objects[0] + {name: "libz.so", has_symbols: false} + costs(2e9; 70)]
    | .processes = [.processes[0] + ({rank: 0} + costs(4e9; 90), {rank: 1} + costs(6e9; 10))])}'
make_page large.html '{profile: profile([
    (function(long_name("big"); 1e12; 0)
        | .lines = [range(1; 700) | source_line(.; if . == 650 then 9e11 else 1 end; "x")]),
    (function("دالة 12"; 9e11; 0) | .lines = [source_line(1; 9e11; "أ = ب - 1;")]),
    (hostile_names[0] as $name | function($name; 8e11; 0) + {file: $name, object: $name}
        | .lines = [source_line(1; 8e11; $name + "\u202e")]),
    function("a_plain_name_of_no_fewer_than_41_letters_"; 7e11; 0),
    (function(""; 1; 0) as $plain | range(20000) as $n
        | $plain | .name = "f\($n)" | .values.M = $n)])}'
make_page nothing.html '{profile: profile([])}'

opener() { echo "all('.functions td button')[$1]"; }
first_names='texts(".functions td.name bdi").slice(0, 3)'

browser_start
resize 1000 700
browser_open plain.html
expect_page "warnings and findings come first" \
    '[texts("#profile .events li"), [".notices", ".findings", ".functions"].map((part) =>
        all("#profile " + part)[0].offsetTop).every((top, i, tops) => !i || top > tops[i - 1]),
      texts("#profile :is(.notices, .findings) span")]' \
    '[["I simulated, 10,000,000,000", "M modelled, 100", "X not counted"], true,
      ["Some was lost.", "norm is scalar."]]'
expect_page "the functions" \
    'rowsOf(".functions", "Function", "Share", "Count", "With inlined", "Vector width", "Place")' \
    '[["solve OpenMP", "50.0%", "5,000,000,001", "80.0%", "75.0% 256-bit double", "a.c:1"],
      ["norm inlined", "30.0%", "2,999,999,999", "30.0%", "100% scalar single", "a.c:1"],
      ["libz.so+0x40", "20.0%", "2,000,000,000", "20.0%", "", "libz.so"]]'
expect_page "the bars of flops are in proportion, and only scalar ones are hatched" \
    'all(".flop-overview .flop-bar > *").map((part) =>
        [Math.round(10 * part.offsetWidth / part.parentNode.offsetWidth),
         getComputedStyle(part).backgroundImage !== "none"])' '[[1, true], [6, true], [3, false]]'
expect_page "the most costly function is open" \
    '[rowsOf(".source", "Line", "Share", "Count", "Source"),
      texts(".source .footnotes li").slice(1)]' \
    '[[["3", "20.0%", "1,000,000,001", "for (;;)"], ["4", "80.0%", "4,000,000,000", "    x++;"],
       ["b.h:9", "0.0%", "1", ""]],
      ["With inlinedI (simulated): 8,000,000,000, 80.0% of the run",
       "In OpenMPI (simulated): 4,000,000,000, 40.0% of the run", "Inlinesnorm"]]'
click 'all(".source .link")[0]'
expect_page "a link opens what it inlined, at the most costly line" \
    'const scroller = all(".source .scroller")[0];
     scrollBy(0, scroller.getBoundingClientRect().top);
     [texts(".source h2"), texts("[aria-selected=true] bdi"), texts(".hottest code"),
      isUncovered(all(".hottest code")[0])]' \
    '[["norm"], ["norm"], ["line 90"], true]'
point_at 'all(".functions .flop-mix")[0]'
expect_page "a bar tells its exact flops" "[$tip, $tip_is_inside]" \
    '[["400 flops (simulated)", "scalar double: 100, 25.0%", "256-bit double: 300, 75.0%"], true]'
click "$(heading "Vector width")"
expect_page "the most scalar flops can come first" "$first_names" \
    '["norm", "solve", "libz.so+0x40"]'

browser_open plain.html
choose_next Event
expect_page "every table follows the event" \
    '[texts(".heading h2"), rowsOf(".functions", "Function", "Count")[0],
      rowsOf(".objects", "File", "Share", "Note"), rowsOf(".processes", "Process", "Share")]' \
    '[["M (modelled) by function", "M (modelled) by library", "M (modelled) by rank"],
      ["libz.so+0x40", "70"], [["libz.so", "70.0%", "no symbols"], ["solver", "30.0%", ""]],
      [["rank 0: solver", "90.0%"], ["rank 1: solver", "10.0%"]]]'
evaluate 'all(".functions th button").at(-1).focus()'
press Tab
press Enter
expect_page "the keyboard opens a function, which keeps the focus, with its addresses in view" \
    "[document.activeElement.textContent, isUncovered(document.activeElement),
      rowsOf('.source', 'Address', 'Count'), isUncovered(all('.source td')[0])]" \
    '["libz.so+0x40", true, [["0x40", "70"]], true]'

resize 390 700
browser_open large.html
expect_page "long names leave the numbers in view in a narrow window" \
    "[${first_names}[0], texts('.source h2')[0].length > 500, $fits_window,
      all('.functions tbody tr').slice(0, 4).every((row) => isUncovered(row.cells[2], true))]" \
    '["big::Table<…>::operator<(…) const", true, true, true]'
point_at "$(opener 0)" 0.9 0.5
expect_page "their tooltip has them whole" "[${tip}[0].length > 500, $tip_is_inside]" '[true, true]'
expect_page "a long function begins with its most costly line" \
    'rowsOf(".source", "Line")[0]' '["650"]'
resize 1000 700
click "$(opener 1)"
expect_page "Arabic source text keeps the order of the code" \
    'boxesOf(all(".source code")[0], ["أ", "=", "ب", "-", "1"]).map((box) => box.left)
        .every((left, i, lefts) => !i || left > lefts[i - 1])' true
click "$(opener 2)"
expect_page "names and source text stay text" \
    "[texts('.source code')[0].replace(texts('.source h2')[0], ''),
      texts('.source h2')[0].slice(0, 13), $foreign_elements]" \
    '["\\u202e", "</script><img", [0, 0, 0]]'
expect_page "the headings stay in view" 'all(".functions tbody tr")[300].scrollIntoView();
    isUncovered(all(".functions th")[0], true) && all(".functions .scroller")[0].scrollTop > 0' true
choose_next Event
expect_page "another event shows its own largest of 20,000, from the top" \
    "[$first_names, isUncovered($(opener 0), false)]" '[["f19999", "f19998", "f19997"], true]'
evaluate "$(menu Search).focus()"
request Input.insertText '{"text": "PAIR<INT big"}'
expect_page "a search reads whole names, in any case" \
    "[$first_names, texts('.functions .hint'), document.activeElement.type]" \
    '[["big::Table<…>::operator<(…) const"],
      ["Found 1 of 20,004 functions, with 0.0% of the run."], "search"]'

browser_open nothing.html
expect_page "an empty profile says so" 'texts(".empty")' '["No function has any count."]'
