#!/bin/bash
# Regions that are nested, threaded or misused, with perf_event and without.
# shellcheck source=tests/core/cli/roofline/checks.sh
source "$(dirname "$0")/checks.sh"
skip_without simulator
gcc -O2 -fopenmp -o nested "$here/nested.c" "${with_papi[@]}"
shorthands+='def flops_by_path: [.kernels[] | {(.path): (.flops / 2e6)}] | add;'

check_nesting() {
    measure 0 ./nested nest
    holds 'flops_by_path == {"all/outer": 3, "all/outer/inner": 1, "all/inner": 1}' \
        'unjudged("all") | test("inside it")' '.labels.time == "measured"' \
        '[.kernels[].share] | add <= 1' 'all(.kernels[]; .calls == 1 and .threads == 1)'
    OMP_WAIT_POLICY=active measure 0 ./nested openmp
    holds 'flops_by_path == {"step/rows": 2, "team": 2, "serial": 1}' 'warns("differ") | not' \
        "[kernel(\"rows\", \"team\", \"serial\").threads] == [$team, $team, 1]"
}
check_nesting
measure 0 ./nested pthreads
holds 'flops_by_path == {"joined": 2}'
measure 0 sh -c './nested nest; ./nested nest'
holds 'kernel("outer") | .flops == 2 * 6e6 and .threads == 1'
measure 0 ./nested doze
! machine_has page-faults || holds 'kernel("dozing").verdict | test("had no CPU")'
measure 0 ./nested open
holds '.kernels == []'

# The user's settings change nothing, and their files stay as they are.
PAPI_EVENTS=page-faults ./nested nest 2>/dev/null
before=$(find . -type f -exec cksum {} + | sort)
for events in NONE PAPI_NONSENSE page-faults; do
    PAPI_EVENTS=$events PAPI_REPORT=1 PAPILLON_REGION_THREADS=own measure 0 ./nested openmp
    lacks 'event_definitions'
    holds 'kernel("team").flops == 4e6'
done
expect_equal "the user's files" "$(find . -type f -exec cksum {} + | sort)" "$before"
expect_equal "temporary files" "$(ls "$TMPDIR")" ""

build -O2 -DREGIONS "${with_papi[@]}"
measure 0 sh -c 'if [ -e ran ]; then ./workload fill=1 fill=1; else touch ran; ./workload fill=1; fi'
holds 'warns("\"fill\" had 1 call in the first, and 2 in the second")'
if can_test "falling back on functions" page-faults; then
    calibrate chain
    measure 0 env PAPI_EVENTS=page-faults ./workload "${work[@]}"
    holds '.kernels_are == "functions" and warns("sets PAPI_EVENTS itself")' \
        'kernel("chain") | does(2000)'
fi

printf '#!/bin/sh\nexec "%s" "%s" "$@"\n' "$stage/tests/without_perf_event" "$papi" >forbidden
chmod +x forbidden
papi=./forbidden
check_nesting
measure 125 touch first
shows_prose 'marks no regions, and functions cannot be timed' 'PAPI_hl_region_begin'
measure 125 --functions touch never
[[ -e first && ! -e never ]] || fail "--functions was not refused before the run"
