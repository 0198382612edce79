# shellcheck shell=bash
# What the tests of the report's page share. The variables and most functions give JavaScript.
# shellcheck disable=SC2016,SC2034  # the dollars are jq's, and the variables are for those tests
# shellcheck source=tests/core/cli/report/checks.sh
source "$(dirname "${BASH_SOURCE[0]}")/checks.sh"
# shellcheck source=tests/core/cli/report/browser.sh
source "$here/browser.sh"

skip_without_command chromium

# make_small_job FOLDER: two ranks, of which the second takes twice as long in "c".
make_small_job() {
    make_files "$1" 'range(2) as $r | file($r; [[record("b"; -1; 1; 900; {E: 1}),
        record("b2"; 0; 1; 90; {E: 0}),
        record("b10"; 0; 1; 700; {E: 0}), record("c"; -1; 1; 2000 + 2000 * $r; {E: 7}),
        record("a"; -1; 1; 100; {E: {region_value: 0, uncounted_calls: 1}})]])
        | labelled("E"; "scaled")'
}

names='all("#tree tbody td.name").map((cell) => cell.textContent)'
heat_names='all(".names div").map((name) => name.textContent)'
ticks='all("#heat .axis span").map((tick) => tick.textContent)'
canvas='all("canvas")[0]'
tip='all(".tip:not([hidden]) > *").map((line) => line.textContent)'
tip_is_inside='all(".tip").map((tip) => tip.getBoundingClientRect()).every((box) =>
    box.width > 0 && box.left >= 0 && box.top >= 0 &&
    box.right <= document.documentElement.clientWidth && box.bottom <= innerHeight)'

heading() { echo "all('th button').find((button) => button.firstChild.textContent === '$1')"; }
labelled_button() { echo "all('button').find((button) => button.textContent === '$1')"; }
menu() { echo "all('label').find((label) => label.firstChild.textContent === '$1').control"; }

# cells ROW FIRST END
cells() { echo "[...all('tbody tr')[$1].cells].slice($2, $3).map((cell) => cell.textContent)"; }

# red_cells ROW: the middle of each red stretch in the heat map, as a share of the width.
red_cells() {
    echo "(() => {
        const {width, height} = $canvas, y = height * ($1 + 0.5) / all('.names div').length;
        const pixels = $canvas.getContext('2d').getImageData(0, Math.floor(y), width, 1).data;
        const line = Array.from({length: width}, (_, x) =>
            pixels[4 * x] > pixels[4 * x + 2] + 40 ? 'r' : ' ').join('');
        const digits = line.includes('r'.repeat(100)) ? 2 : 5;
        return [...line.matchAll(/r+/g)].map((run) =>
            +((run.index + run[0].length / 2) / width).toFixed(digits));
    })()"
}

# choose_next MENU
choose_next() {
    evaluate "$(menu "$1").focus()"
    press ArrowDown
}
