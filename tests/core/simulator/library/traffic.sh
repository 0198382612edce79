#!/bin/bash
# The group intensity agrees with arithmetic on compiled kernels, at every level.
# shellcheck disable=SC2016  # for jq
# shellcheck source=tests/support/checks.sh
source "$(dirname "$0")/../../../support/checks.sh"

"$CC" -O2 "$(dirname "$0")/traffic.c" -o "$scratch/traffic" -Iinclude -Llib \
    -Wl,-rpath,"$PWD/lib",-z,now -lpapi
cd "$scratch"
sim=("$papi" sim --cache "L1D=32K,8,64" --cache "L2=256K,8,64" --cache "L3=1M,16,64" --)

expect 0 "${sim[@]}" "$papi" stat -g intensity --format json -o counts.json -- ./traffic
definitions='def has_intensity($name; $flops; $bytes):
    .regions.jobs[0].regions[] | select(.name == $name) | .metrics
    | [.["Intensity at L2", "Intensity beyond L2", "Intensity beyond L3"]]
    | all(. * $bytes / $flops - 1 | fabs < 0.001);'
# The flops and the bytes for each element. A store reads its line first, unless it is non-temporal.
json_holds counts.json "$definitions" \
    'has_intensity("scale"; 1; 16)' 'has_intensity("strided"; 1; 128)' \
    'has_intensity("blocked"; 4; 16)' 'has_intensity("sum"; 1; 8)' \
    'has_intensity("triad"; 2; 32)' 'has_intensity("streamed"; 2; 24)' \
    'all(.metrics[], .regions.jobs[0].metrics[]; .left_out == null)'

# Without the write-backs, as on a CPU's counters, every output says what is missing.
events=PAPI_FP_OPS,PAPI_L1_DCM,PAPI_L2_TCM,PAPI_L3_TCM
expect 0 "${sim[@]}" "$papi" stat -e $events -- ./traffic
shows 'Intensity beyond L3 .* modelled, without sim::L3_WRITE_BACKS' \
    'Incomplete Intensity at L2: without sim::L1_WRITE_BACKS'
expect 0 "$papi" report --format csv
shows 'scale.*Intensity beyond L2.*without sim::L2_WRITE_BACKS'
expect 0 "${sim[@]}" "$papi" stat -e $events --format json -o counts.json -- ./traffic
json_holds counts.json "$definitions" 'has_intensity("scale"; 1; 8)' \
    '[.metrics[], .regions.jobs[0].metrics[] | select(.name == "Intensity beyond L3") | .left_out]
        == ["sim::L3_WRITE_BACKS", "sim::L3_WRITE_BACKS"]'
