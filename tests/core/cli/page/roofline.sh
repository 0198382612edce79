#!/bin/bash
# The roofline in Chromium, from figures made to order: where things lie, and what choosing does.
# shellcheck disable=SC2016  # the dollars are jq's
# shellcheck source=tests/core/cli/page/checks.sh
source "$(dirname "$0")/checks.sh"

make_page plain.html '{
    roofline: (roofline([
        kernel("triad"; "memory"; 4; 5e8; [0.0833, 0.0625, 0.0625, 0.0625]),
        kernel("dgemm"; "compute"; 2.25; 60e9; [2, 10, 20, 40]),
        kernel("stencil"; "L2"; 1.234567891; 6e9; [0.05, 0.125, 2, 1e6]),
        (kernel("copy"; "L3"; 1; 1e9; [1, 1, 0.05, 1]) | without_flops),
        (kernel("sweep"; "memory"; 0.5; 4e9; [0.5, 0.5, 0.5, 0.5]) | .threads = 4)])
        | .unjudged = [{name: "setup", path: null, share: 0.02, cause: "it is too short"}]),
    profile: profile([function("triad"; 9; 0), (function("stencil"; 5; 0) | .file = "/other.c"),
        (function("stencil"; 3; 0) | .lines = [source_line(7; 3; "u[i] = v[i];")])])}'
make_page crowded.html '{roofline: (roofline([
    kernel("stray"; "memory"; 1; 3; [1e-9, 1e-9, 1e-9, 1e-9]),
    (kernel("registers"; "compute"; 1; 7e10; [1, 1, 1, 1]) | .intensity = null
        | .traffic[] += {bytes: 0, intensity: null} | .precision = "single"),
    kernel("دالة 12"; "L1"; 1; 1e9; [0.01, 1, 1, 1]),
    (hostile_names[0], long_name(range(20)) | kernel(.; "L2"; 0.1; 5e9; [0.1, 0.1, 1, 1]))])
    | .ceilings[0] |= (.flops[2].per_second = 79e9 | .bandwidths[2].bytes_per_second = 11e9))}'
make_page nothing.html '{roofline: (roofline([]) | .warnings = ["It was short."]
    | .unjudged = [{name: "main", path: null, share: 1, cause: "it has one sample"}])}'

point() { echo "all('.point').find((point) => point.ariaLabel.endsWith('$1'))"; }
disc() { echo "$(point "$1").querySelector('.disc')"; }
verdict() { echo "all('.verdict > button')[$1]"; }
focused='document.activeElement.ariaLabel ?? document.activeElement.textContent'

browser_start
resize 1000 700
browser_open plain.html
expect_page "each point lies at its intensity and rate" 'placesOf(".disc")' \
    '[[0.0625, 0.5], [40, 60], [0.125, 6]]'
expect_page "a dotted line leads to its bound" 'all(".gap").map((line) => endsOf(line)[1])' \
    '[[0.0625, 0.625], [40, 80], [0.125, 10]]'
expect_page "areas go by time" \
    'all(".disc").slice(0, 2).map((disc) => disc.getBBox().width).reduce((a, b) => (b / a) ** 2)' \
    '2.25 / 4'
expect_page "sloping roofs end at the peak, and flat ones begin at the roof of L1" \
    'all(".roof .drawn").map((line, index) => endsOf(line)[index < 4 ? 1 : 0]).slice(0, 7)' \
    '[[0.25, 80], [1, 80], [3.2, 80], [8, 80], [0.25, 80], [0.125, 40], [0.0625, 20]]'
expect_page "each slope is its bandwidth, to 1%" 'all(".roof .drawn").slice(0, 4)
    .map((line) => endsOf(line)[0]).map(([x, y], index) => y / x / [320, 80, 25, 10][index])
    .map((ratio) => Math.abs(ratio - 1) < 0.01)' '[true, true, true, true]'
expect_page "all has a label, and none collides" \
    '[all(".roof text").length, texts(".roof text")[3], texts(".kernel-name"), misplacedLabels()]' \
    '[8, "memory 10.0 GB/s", ["triad", "dgemm", "stencil"], []]'
expect_page "the axes say what is simulated" 'texts(".axis-title")' \
    '["Flop/byte (simulated flops, modelled bytes)", "Gflop/s (simulated flops)"]'
expect_page "the verdicts are in view beside the plot" \
    '[".plot svg", ".verdict"].map((each) => isUncovered(all(each)[0]))' '[true, true]'
expect_page "with their shares of the bound" \
    '[texts(".reach"), texts(".sentence")[0], all(".reach .bar")[0].getAttribute("style")]' \
    '[["80% of the memory bound", "75% of the compute bound", "60% of the L2 bound",
       "80% of the L3 bound", "80% of the memory bound"], "memory bounds triad.",
      "--share: 80%;"]'
expect_page "what has no point is named" '[texts(".off-plot"), texts(".unjudged li")]' \
    '[["Without flops, and so without a point:4copy", "With another number of threads:5sweep"],
      ["setup, 2.0% of the run: it is too short"]]'

point_at "$(disc stencil)"
expect_page "a point tells exact figures, and marks its verdict" "[$tip, texts('.pointed b')]" \
    '[["stencil", "1,234,567,891 ns, 12.3% of the run", "7,407,407,346 flops (simulated)",
       "6,000,000,000 flop/s (simulated flops)",
       "0.125 flop/byte (simulated flops, modelled bytes)",
       "60.0% of the L2 bound, 10.0 Gflop/s"], ["stencil"]]'
click_again
expect_page "choosing it shows its other intensities" \
    '[placesOf(".levels circle"), all(".levels path").length, texts(".levels text"),
      misplacedLabels(), texts(".chosen .bounding td")]' \
    '[[[0.05, 6], [0.125, 6], [2, 6]], 1, ["L1", "L2", "L3", "memory"], [],
      ["L2", "0.125", "48.0 GB/s", "60.0%"]]'
click 'all(".chosen .link")[0]'
expect_page "its link leads to the lines of the function in its file" \
    '[texts(".source code"), isUncovered(all(".source code")[0]),
      document.activeElement.className]' '[["u[i] = v[i];"], true, "source"]'
click "$(verdict 4)"
point_at "$(verdict 4)" 0.2 0.5
expect_page "a verdict leads to its point, below the roofs of its threads" \
    "[$(menu "Roofs for").value, placesOf('.pointed[aria-pressed=true] .disc'),
      endsOf(all('.roof .drawn')[3])[1]]" '["4 threads", [[0.5, 4]], [8, 320]]'

evaluate "$(menu "Roofs for").focus()"
press ArrowUp
press Tab
press End
expect_page "the keyboard changes the threads, and reaches the roofs" "[$tip, $tip_is_inside]" \
    '[["scalar double", "10,000,000,000 flop/s", "Measured with 1 thread, 2026-03-01T09:00:00Z"],
      true]'
press Tab
press Home
press ArrowRight
press Enter
expect_page "it chooses a point, which keeps the focus" "[$focused, texts('.chosen b')]" \
    '["2, dgemm", ["dgemm"]]'
press Tab
press " "
expect_page "and a kernel without flops" "[$focused, texts('.chosen .bounding td')]" \
    '["4copy", ["L3", "0", "20.0 GB/s", "80.0%"]]'

evaluate "$(disc triad).scrollIntoView(); window.light = getComputedStyle($(disc triad)).fill"
colour_scheme dark
resize 390 700
point_at "$(disc dgemm)"
expect_page "a narrow, dark window has the same plot, with text of the same size" \
    "[placesOf('.disc'), misplacedLabels(), $fits_window, $tip_is_inside,
      Math.round(10 * all('svg')[0].getScreenCTM().a),
      light !== getComputedStyle($(disc triad)).fill]" \
    '[[[0.0625, 0.5], [40, 60], [0.125, 6]], [], true, true, 10, true]'

browser_open plain.html
expect_page "the parts have links" 'texts("nav a")' '["Roofline", "Profile"]'
follow_link Profile

browser_open crowded.html
for width in 390 700 1400; do
    resize $width 900
    expect_page "close roofs and points have labels that do not collide, at $width px" \
        "[misplacedLabels(), all('.roof text').length >= (innerWidth > 390 ? 9 : 7), $fits_window,
          all('.reach span:last-child').every((words) => isUncovered(words, true))]" \
        '[[], true, true, true]'
done
expect_page "kernels beyond the axes say so, and squeeze no other" \
    '[texts(".beyond .kernel-name"), placesOf(".disc")[2], placesOf(".disc")[0][0] > 1e-3]' \
    '[["stray (off the scale)", "registers (off the scale)"], [0.01, 1], true]'
expect_page "an Arabic name keeps its number, and its share stands after it" \
    "const [name, number, share] = boxesOf($(verdict 2), ['دالة', '12', '10.0%']);
     [number.right <= name.left, share.left >= name.right]" '[true, true]'
expect_page "names stay text, and long ones are folded" \
    "[texts('.verdict b').slice(3, 5), $foreign_elements]" \
    '[["</script><img src=x onerror=\"document.title='\''run'\''\">",
       "0::Table<…>::operator<(…) const"], [0, 0, 0]]'
click "$(verdict 1)"
expect_page "the flat roofs are those of the chosen kernel's precision" \
    'all(".roof.by-compute").map((roof) => roof.ariaLabel.split(",")[0])' \
    '["512-bit single", "512-bit double", "256-bit single", "128-bit single", "scalar single"]'
click "$(labelled_button "Show more (12 left)")"
expect_page "the other kernels can be shown" \
    "[all('.point').length, document.activeElement === $(verdict 12)]" '[24, true]'

browser_open nothing.html
expect_page "without kernels, it says why" '[texts(".notices span"), texts(".unjudged[open] li")]' \
    '[["It was short."], ["main, 100% of the run: it has one sample"]]'
