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

# Skylake with four counters must multiplex. There are 600 FMAs on eight doubles, which count twice,
# 300 operations on one single, and 5 misses in L3.
mkdir -p machine/proc
printf 'vendor_id\t: GenuineIntel\ncpu family\t: 6\nmodel\t\t: 85\nstepping\t: 0\n' \
    >machine/proc/cpuinfo
export PAPILLON_SYSROOT=$PWD/machine FAKE_COUNTERS=4 FAKE_COUNTS='40c7=1200 2c7=300 412e=5'
papi=$stage/tests/scripted_papi
measure 0 "$stage/tests/scripted_region"
holds '.simulated == false' \
    'kernel("work") | .flops == 600 * 16 + 300 and .precision == "double" and bytes("memory") == 5 * 64'
