#!/bin/bash
# Flops and bytes from counters. Page faults stand in for the presets, and then a fake kernel plays
# a CPU that has too few counters.
# shellcheck source=tests/core/cli/roofline/checks.sh
source "$(dirname "$0")/checks.sh"
skip_without page-faults
unset "${!LIBPFM_@}"
caches=()
build -O2 -DREGIONS "${with_papi[@]}"
calibrate faults

printf 'PRESET,%s,NOT_DERIVED,%s\n' PAPI_SP_OPS page-faults PAPI_DP_OPS alignment-faults \
    PAPI_L1_DCM minor-faults PAPI_L2_TCM minor-faults PAPI_L3_TCM emulation-faults >presets.csv
export PAPI_CSV_EVENT_FILE=$PWD/presets.csv
# shellcheck disable=SC2016  # the dollar is jq's
shorthands+='def has_faults($share): (100 * rounds("faults")) as $faults
    | (.flops | near($faults; $share)) and (bytes("L3") | near($faults * $line; $share));'
line=$(cat /sys/devices/system/cpu/cpu0/cache/index2/coherency_line_size 2>/dev/null || echo 64)
shorthands="$line as \$line | $shorthands"

measure 0 ./workload "${work[@]}"
lacks simulator
holds '.simulated == false and .caches == null and warns("leave out write-backs")' \
    '.labels == {time: "measured", flops: "measured", bytes: "estimated"}' \
    'kernel("faults") | has_faults(0.05) and .bound == "L3" and .precision == "single"
        and bytes("L1") == null and bytes("memory") == 0 and .flops_by_width == null'
measure 0 --functions ./workload faults=$((10 * ${work[0]#*=}))
holds '.simulated == false and .labels.flops == "estimated" and .labels.time == "estimated"' \
    'kernel("faults") | has_faults(0.5)'
expect 0 "$papi" roofline ./workload faults=1
shows_prose 'the counters gave the flops \(measured\) and the bytes \(estimated\)'
if can_test "--sim" simulator; then
    measure 0 --sim ./workload chain=100
    holds '.simulated and (kernel("chain") | does(2000))'
fi
unset PAPI_CSV_EVENT_FILE

# Neither way: a copy of the command has no simulator beside it.
mkdir bin
cp "$papi" bin
expect 125 "$stage/tests/without_perf_event" bin/papi roofline touch never
shows 'the counters cannot count flops and bytes' 'cannot be simulated'
[[ ! -e never ]] || fail "the refusal came after the run"

# Zen 5, whose events do not fit in its counters together.
mkdir -p machine/proc
printf 'vendor_id\t: AuthenticAMD\ncpu family\t: 26\nmodel\t\t: 2\nstepping\t: 0\n' \
    >machine/proc/cpuinfo
export PAPILLON_SYSROOT=$PWD/machine
FAKE_COUNTERS=6 FAKE_COUNTS='f03=6400 dc44=10 1f72=90' papi=$stage/tests/scripted_papi \
    measure 0 "$stage/tests/scripted_region"
cat "$scratch/roofline.json"
