#!/bin/bash
# The built-in groups on CPUs that the fake kernel plays. The counts go to the vendors' raw codes,
# and the expected shares come from the vendors' formulas.
# shellcheck source=tests/core/cli/stat/checks.sh
source "$(dirname "$0")/../stat/checks.sh"
unset "${!LIBPFM_@}"
real_papi=$papi papi=$stage/tests/scripted_papi
mkdir -p "$scratch/machine/proc"

x86() {
    printf 'vendor_id\t: %s\ncpu family\t: %d\nmodel\t\t: %d\nstepping\t: 0\n' "$@" \
        >"$scratch/machine/proc/cpuinfo"
}

arm() {
    printf 'CPU implementer\t: 0x41\nCPU part\t: %s\nCPU variant\t: 0x0\nCPU revision\t: %d\n' \
        "$@" >"$scratch/machine/proc/cpuinfo"
}

# run GROUP COUNTERS COUNTS
run() {
    PAPILLON_SYSROOT=$scratch/machine FAKE_COUNTERS=$2 FAKE_COUNTS=$3 \
        measure 0 -g "$1" "$stage/tests/scripted_region"
}

# shares COUNTERS COUNTS RETIRING BAD_SPECULATION FRONT_END BACK_END checks the whole command, its
# region, and that region's file on this machine.
shares() {
    run topdown "$1" "$2"
    local near="map(. * 1e6 | round / 1e6) == [$3, $4, $5, $6]"
    holds "[.metrics[].value] | $near" '[.events[].cause] | all(. == null)' \
        "[.regions.jobs[0].regions[0].metrics[]] | $near"
    expect 0 "$real_papi" report -g topdown --format json papi_hl_output
    output_holds '' "[.jobs[0].regions[0].metrics[]] | $near"
    rm -r papi_hl_output*
}

# Skylake has 4000 slots. Bad speculation is 2200 - 2000 + 4 * 50, and the back end the rest.
x86 GenuineIntel 6 0x55
shares 8 'cycles=1000 19c=600 10e=2200 2c2=2000 10d=50' 50 10 15 25
# Ice Lake: the front end is 2100 - 100, the back end 2500 + 5 * 100, and bad speculation the rest.
x86 GenuineIntel 6 0x6a
shares 8 '1a4=10000 19c=2100 100d=100 2a4=2500 104010d=100 2c2=4500' 45 5 20 30
for model in 0x8f 0xcf 0xad; do
    x86 GenuineIntel 6 $model
    shares 8 '1a4=10000 19c=2100 10ad=100 2a4=2500 2c2=4500' 45 10 20 25
done
# The rest is never negative.
shares 8 '1a4=10000 19c=3000 2a4=2600 2c2=4500' 45 0 30 26
# Sierra Forest has 6000 slots.
x86 GenuineIntel 6 0xaf
shares 8 '3c=1000 71=1200 74=2400 72=1800 73=600' 30 10 20 40

# Five counters are what the watchdog leaves. The sibling thread takes what is missing.
zen='cycles=1000 1000001a0=1200 100001ea0=2400 7aa=1440 c1=1200'
x86 AuthenticAMD 0x19 0xa0
shares 5 "$zen" 20 4 20 40
x86 AuthenticAMD 0x1a 2
shares 5 "$zen" 15 3 15 30

# In Arm's formulas, 0.8 of the operations retire, half of the slots stall, and there is one
# misprediction, or one cycle of a flush, in 100 cycles.
neoverse='cycles=1000 3a=2000 3b=2500 10=10 8162=10'
arm 0xd4f 0
shares 7 "$neoverse 3f=4000 3e=1600 3d=2400" 40 14 19 27
arm 0xd40 0
shares 7 "$neoverse 3f=4000 3e=1600 3d=2400" 40 14 16 30
arm 0xd49 3
shares 7 "$neoverse 3f=2500 3e=1000 3d=1500" 40 14 19 27
arm 0xd49 0 # with one stalled slot too many in each cycle
shares 7 "$neoverse 3f=3500 3e=2000 3d=1500" 40 14 19 27
arm 0xd8e 0
shares 7 "$neoverse 3f=2500 3e=1000 3d=1500" 40 11 19 30
arm 0xd84 0
shares 7 "$neoverse 3f=5000 3e=2000 3d=3000" 40 11 19 30

# The group's own presets are shown, and suggested, as PAPI's are.
PAPILLON_SYSROOT=$scratch/machine expect 0 "$papi" list PAPILLON_SLOTS
shows '^Presets$' 'PAPILLON_SLOTS +hardware'
expect 1 "$papi" list PAPILLON_SLOT
shows 'Did you mean PAPILLON_SLOTS\?'

# A CPU that cannot do it says why, and says nothing of Arm's stand-ins.
x86 AuthenticAMD 0x19 1
run topdown 6 cycles=1000
holds '[.metrics[].value] == [null, null, null, null]' \
    '[.events[] | select(.cause) | .cause | test("does not count dispatch slots")]
        == [true, true, true, true, true]'

# Skylake with Hyper-Threading has too few counters for PAPI_FP_OPS. Of 1000 instructions, 600 are
# fused multiply-adds on eight doubles, which count twice, and 300 are on one single.
x86 GenuineIntel 6 0x55
fma='cycles=3900 instructions=1000 40c7=1200 2c7=300 fcc7=1200 ffc7=1500 1ff1=10 412e=5'
run flops 4 "$fma"
holds '[.events[].name] | index("PAPI_FP_OPS") == null and index("PAPI_DP_OPS") != null' \
    'metric("Flops per cycle").value == (600 * 16 + 300) / 3900' \
    'metric("Vectorisation").value == 80'
run intensity 4 "$fma"
holds 'metric("Intensity beyond L3").value == 9900 / (64 * 5)'

# AMD and Arm reach memory too.
x86 AuthenticAMD 0x1a 2
run intensity 6 'f03=6400 dc44=10 1f72=90'
holds 'metric("Intensity beyond L3").value == 1'
arm 0xd4f 0
run caches 7 '36=400 37=100'
holds 'metric("L3 miss ratio").value == 25'

# A share of topdown::: is a real number: 1000 of 8000 slots. Regions cannot add such shares up.
x86 GenuineIntel 6 0x8f
pmu=$scratch/machine/sys/bus/event_source/devices/cpu
mkdir -p "$pmu/events"
echo 4 >"$pmu/type"
echo config=0x400 >"$pmu/events/slots"
echo config=0x8000 >"$pmu/events/topdown-retiring"
export PAPILLON_SYSROOT=$scratch/machine FAKE_COUNTERS=8 FAKE_COUNTS='400=8000 8000=1000'
measure 0 -e topdown:::TOPDOWN_RETIRING_PERC true
holds '.events[0] | .value == 12.5 and .counts == [12.5] and .number == "real" and .unit == "%"'
expect 0 "$papi" stat -e topdown:::TOPDOWN_RETIRING_PERC true
shows 'TOPDOWN_RETIRING_PERC +12\.5 +% +estimated'
