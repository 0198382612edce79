#!/bin/bash
# The page holds the profile, the source around its costly lines, and the program's regions.
# shellcheck source=tests/core/cli/profile/checks.sh
source "$(dirname "$0")/checks.sh"
choose_way "$1"
build_kernels
chain=$(line_of kernels.c chain)

expect 0 "$papi" profile "${way[@]}" -o page.html ./kernels chain=100000000
read_page page.html
holds '.report == null' '.profile | .events[0].total == ([.functions[] | lead] | add)' \
    '.profile.functions[0].name == "chain"' \
    ".profile.functions[0].lines | map(select(.text).line) | contains([range($chain - 2; $chain + 2)])" \
    '.profile.functions[0].lines | map(.line) | . == unique'
holds '.profile | findings("Left out") == []'

expect 0 "$papi" profile "${way[@]}" -o page.html \
    "$stage/tests/stat_workload" begin=marked loop=1000000 end=marked
read_page page.html
holds '[.report.jobs[0].regions[].path] == ["marked"]' '.profile.kind == "profile"'

expect 0 "$papi" profile "${way[@]}" -o page.html true '</script><script>alert(1)</script>'
read_page page.html
holds '.profile.command[1] == "</script><script>alert(1)</script>"'
