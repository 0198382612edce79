#!/bin/bash
# The component nvml in the commands and in regions, on the stand-in, and where it is looked for.
# shellcheck source=tests/support/checks.sh
source "$(dirname "$0")/../../../support/checks.sh"

stand_in=$stage/tests/stand_in
energy=nvml:::device_0:total_energy_consumption
export STAND_IN_ENERGY=$scratch/energy
unset PAPI_NVML_MAIN PAPI_CUDA_ROOT
cd "$scratch"

# Only the toolkit's library lacks this reading.
sample=nvml:::device_0:gpu_inst_power
LD_LIBRARY_PATH=$stand_in PAPI_CUDA_ROOT=$stand_in expect 0 "$papi" stat -e "$sample" true
shows "gpu_inst_power 260,000 mW estimated"
LD_LIBRARY_PATH=$stand_in PAPI_NVML_MAIN=$stand_in/lib64/libnvidia-ml.so \
    expect 2 "$papi" stat -e "$sample" true
shows_prose "driver is too old"
if PATH=$PATH:/sbin ldconfig -p | any_matches 'libnvidia-ml\.so\.1'; then
    skip_part PAPI_CUDA_ROOT "the driver's own library comes first here"
else
    PAPI_CUDA_ROOT=$stand_in expect 0 "$papi" stat -e nvml:::device_1:power true
    shows "power 250,001 mW"
    PAPI_CUDA_ROOT=$scratch expect 0 "$stage/bin/papi_component_avail"
    shows_rows "Name: nvml" "Disabled: .*libnvidia-ml.so.1: cannot open"
fi

export PAPI_NVML_MAIN=$stand_in/libnvidia-ml.so.1
# shellcheck disable=SC2016  # the command expands it
expect 0 "$papi" stat -r 2 -e "$energy,nvml:::device_0:temperature" -- \
    sh -c 'echo $(($(cat energy 2>/dev/null) + 6000)) >next && mv next energy'
shows "total_energy_consumption 6,000 mJ .*estimated" "temperature 55 degrees C"

# regions STATUS [ARGUMENT]
regions() {
    rm -rf papi_hl_output "$STAND_IN_ENERGY"
    PAPI_EVENTS=$energy,nvml:::device_0:allocated_memory expect "$1" \
        "$stage/tests/gpu_regions" "${@:2}"
    json_holds papi_hl_output/*.json \
        "def kernels: .threads[].regions[] | select(.name == \"kernel\");" \
        "[kernels[\"$energy\"]] == [\"2000\", \"2000\", \"2000\"]" \
        "[kernels[\"nvml:::device_0:allocated_memory\"]] | unique == [\"$((5 << 30))\"]" \
        ".event_definitions[\"$energy\"] | .accuracy == \"estimated\" and .scope == \"host\""
}
regions 0
regions $((128 + 15)) dies
