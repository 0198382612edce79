#!/bin/bash
# The codes of another CPU are flagged wherever counts are shown or stored.
# shellcheck source=tests/support/checks.sh
. tests/checks.sh
skip_without page-faults
skip_without_command jq

export PAPILLON_SYSROOT=$scratch/root
mkdir -p "$PAPILLON_SYSROOT/proc"
be_cpu() {
    printf 'vendor_id\t: %s\ncpu family\t: %s\nmodel\t\t: %s\nstepping\t: 4\n' "$@" \
        >"$PAPILLON_SYSROOT/proc/cpuinfo"
}
fake=tests/fake_papi
for utility in avail native_avail command_line xml_event_info; do
    ln -s "$stage/$fake" "$scratch/papi_$utility"
done
regions() {
    PAPI_OUTPUT_DIRECTORY=$scratch/$1 PAPI_EVENTS=page-faults expect 0 tests/report_workload 10 2
}

be_cpu GenuineIntel 6 85
export LIBPFM_FORCE_PMU=skx
expect 0 $fake list L1D:REPLACEMENT
lacks 'Wrong PMU|another CPU'
regions own
lacks LIBPFM
json_holds "$scratch"/own/*/*.json '' '.papillon | has("pmu_warning") | not' '.papillon.domain == "user"'
expect 0 bin/papi stat --format json -e page-faults -- true
output_holds '' '.pmu_warning == null' '.domain == "user"'

be_cpu AuthenticAMD 25 1
warning='LIBPFM_FORCE_PMU has forced the event codes of skx, but this CPU is amd64_fam19h_zen3'
expect 1 $fake doctor
shows_prose "Wrong PMU $warning"
expect 0 $fake list PAPI_L1_DCM
shows_prose "\(another CPU's code\)" "$warning"
expect 0 $fake list page-faults
lacks 'another CPU'
expect 0 bin/papi stat -e page-faults -- true
shows_prose "Wrong PMU $warning"
expect 0 bin/papi stat --format json -e page-faults -- true
output_holds '' ".pmu_warning | startswith(\"$warning\")"
expect_outcome 0 "^Wrong PMU : $warning" "$scratch/papi_avail"
expect_outcome 0 "^Wrong PMU : $warning" "$scratch/papi_command_line" L1D:REPLACEMENT
expect_outcome 0 "<pmuWarning string=\"$warning" "$scratch/papi_xml_event_info" -p
expect_outcome 0 "^Description: .* \(another CPU's code\)$" "$scratch/papi_native_avail" -e L1D:REPLACEMENT

regions foreign
shows "$warning"
unset LIBPFM_FORCE_PMU
expect 0 bin/papi report "$scratch/foreign"
shows_prose "Wrong PMU $warning"
expect 0 bin/papi report --format json "$scratch/foreign"
output_holds '' ".jobs[0].wrong_pmu[0].cause | startswith(\"$warning\")"
expect_outcome 0 "wrong_pmu.*$warning" bin/papi report --format csv "$scratch/foreign"
expect_outcome 0 "$warning" bin/papi report --format html "$scratch/foreign"
expect 0 bin/papi diff "$scratch/own" "$scratch/foreign"
shows_prose "Wrong PMU $warning"
expect 0 bin/papi diff --format json "$scratch/own" "$scratch/foreign"
output_holds '' '.old.pmu_warning == null' ".new.pmu_warning | startswith(\"$warning\")"

# This variable only allows other CPUs' names, so it takes one of them to be flagged.
export LIBPFM_ENCODE_INACTIVE=1
expect 0 "$scratch/papi_command_line" amd64_fam19h_zen3::RETIRED_OPS
lacks 'Wrong PMU'
be_cpu AuthenticAMD 26 2
expect_outcome 0 'LIBPFM_ENCODE_INACTIVE has let in the event codes of knl' \
    "$scratch/papi_command_line" knl::BACLEARS:ALL
unset LIBPFM_ENCODE_INACTIVE

be_cpu GenuineIntel 99 1
LIBPFM_FORCE_PMU=skx expect_outcome 0 'this CPU is not known to have them' "$scratch/papi_avail"
LIBPFM_FORCE_PMU=nothing expect 0 "$scratch/papi_avail"
lacks 'Wrong PMU'
