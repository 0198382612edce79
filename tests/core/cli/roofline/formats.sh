#!/bin/bash
# Each format, and where it goes.
# shellcheck source=tests/core/cli/roofline/checks.sh
source "$(dirname "$0")/checks.sh"
skip_without simulator
build -O2 -DREGIONS "${with_papi[@]}"
hostile=$'<b>\e[31m'
work=(./workload triad=2 dgemm=4 fill=1)
roofline=("$papi" roofline "${caches[@]}")

COLUMNS=80 expect 0 "${roofline[@]}" "${work[@]}"
shows '^Roofline of ./workload triad=2' 'Region Time Share Threads Gflop/s Flop/byte Bound Reached' \
    '^[1-3] triad .* 1 [0-9.]+ 0.062. memory [0-9]+%' '^[1-3] fill .* 0 0 memory' \
    '^[1-3] dgemm .* compute' 'L1 +L2 +L3 +memory' '^ 40.0 \|.*-- 256-bit$' 'flop/byte$'
shows_prose 'flops are simulated, and bytes are modelled with caches of 32K, 256K and 2M' \
    'of the bandwidth of 10.0 GB/s'
expect_equal "lines beyond the width" "$(sed -n '/^Roofline/,$p' <<<"$output" | grep -c '.\{81\}')" 0
# The triad's point lies above the label 1/16.
number=$(awk '$2 == "triad" { print $1; exit }' <<<"$output")
expect_equal "the triad's column" \
    "$(awk -v mark="$number" '{ sub(/[0-9]+-bit$/, ""); gsub(/L[1-3]/, "  ") }
        /\|/ && index(substr($0, 10), mark) { print 9 + index(substr($0, 10), mark) }' <<<"$output")" \
    "$(awk '/ 1\/16 / { print index($0, "1/16") }' <<<"$output")"

"${roofline[@]}" --format json -o - "${work[@]}" >"$scratch/roofline.json"
holds '.format == 1 and .kind == "roofline" and .exit_status == 0 and .seconds > 0' \
    '.caches == ["L1D=32K,8,64", "L1I=32K,8,64", "L2=256K,8,64", "L3=2048K,16,64"]' \
    '.ceilings | length == 1 and .[0].bandwidths[3] == {level: "memory", bytes_per_second: 1e10}
        and any(.[0].flops[]; . == {precision: "single", width: "256", per_second: 8e10})' \
    'kernel("triad").attainable_flops_per_second | near(1e10 / 16; 0.02)'

expect 0 "${roofline[@]}" --format html "${work[@]}"
shows 'wrote papi-roofline.html'
expect 0 "${roofline[@]}" -o page.HTML "${work[@]}" "$hostile=1"
for page in papi-roofline.html page.HTML; do
    output=$(<$page)
    shows '"kind":"roofline"' '"bound":"memory"' '"report":'
    ! machine_has page-faults || shows '"kind":"profile"'
done
! grep -qF "$hostile" page.HTML || fail "a region's name is in the page as it is"
expect 0 "${roofline[@]}" -o text.txt "${work[@]}" "$hostile=1"
! grep -q $'\e' text.txt || fail "a region's name can steer the terminal"

# A guest's L3 is modelled at the size that it got, and an L3 that it did not get is no bound.
ceilings=$PAPILLON_CEILINGS
export PAPILLON_CEILINGS=$scratch/guest.json
# as_guest FACTOR scales the ceilings.
as_guest() {
    jq ".ceilings[] |= (.levels[2] += {reported_bytes: 33554432, found_bytes: 1048576}
        | (.levels[].bytes_per_second, .flops[].single, .flops[].double) *= $1)" "$ceilings" \
        >"$PAPILLON_CEILINGS"
    measure 0 ./workload triad=2
}
# A triad that is far faster than memory has its data in the real L3, unless the user chose a size.
as_guest 1e-6
holds 'kernel("triad").bound == "memory"'
caches=("${caches[@]:0:6}")
as_guest 1e-6
holds 'kernel("triad") | .bound == "L3" and bytes("memory") == null and is_consistent
    and (.verdict | test("too fast for memory"))'
as_guest 1000
holds '.caches[3] | capture("=(?<size>[0-9]+)K").size | tonumber | near(1024; 0.01)' \
    'kernel("triad").bound == "memory"'
jq 'del(.ceilings[].levels[2]) | .ceilings[].disturbed = true' "$ceilings" >"$PAPILLON_CEILINGS"
measure 0 ./workload triad=2
holds 'kernel("triad") | [.traffic[].level] == ["L1", "L2", "memory"]
    and moves("memory"; 32 * 1048576)' 'warns("--measure-again")'
