# shellcheck shell=bash
# What the tests of profiles and rooflines on the page share. They build on those of the report.
# shellcheck disable=SC2034  # the variables are for those tests
folder=$(realpath "$(dirname "${BASH_SOURCE[0]}")")
# shellcheck source=tests/core/cli/report/page_checks.sh
source "$folder/../report/page_checks.sh"

probes+=$(<"$folder/probes.js")

# make_page FILE PROGRAM: the command's page, with data from a program that may use documents.jq.
make_page() {
    local opening='<script id="data" type="application/json">'
    [[ -e empty.html ]] || "$papi" report -o empty.html "$version1"
    {
        sed "\\|^$opening|,\$d" empty.html
        echo "$opening"
        jq -nc -L "$folder" -L "$here" "include \"documents\"; include \"files\"; $2" |
            sed 's/</\\u003c/g'
        echo '</script>'
        sed '1,\|</script>$|d' empty.html
    } >"$1"
}

# follow_link TITLE: chooses a part of the page with the keyboard, and goes on to its first control.
follow_link() {
    evaluate "all('nav a').find((link) => link.textContent === '$1').focus()"
    press Enter
    await_frame
    expect_page "the link shows the part $1" \
        "all('main > section[aria-label=$1] > h2').map((title) =>
            [title.textContent, isUncovered(title)])" "[[\"$1\", true]]"
    press Tab
    expect_page "and Tab goes on inside it" 'document.activeElement.closest("main > *").ariaLabel' \
        "\"$1\""
}

fits_window='document.documentElement.scrollWidth <= document.documentElement.clientWidth'
foreign_elements='[all("img").length, all("script").length - 2,
    performance.getEntriesByType("resource").length]'
