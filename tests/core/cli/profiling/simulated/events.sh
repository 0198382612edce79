#!/bin/bash
# Which events can be counted by address, and what is refused.
# shellcheck source=tests/core/cli/profiling/simulated/sites.sh
source "$(dirname "$0")/sites.sh"

export PAPI_USER_EVENTS_FILE=$scratch/events.csv
cat >"$PAPI_USER_EVENTS_FILE" <<'END'
EVENT,BOTH,DERIVED_ADD,sim::LOADS,PAPI_TOT_INS
EVENT,OTHERS,DERIVED_SUB,PAPI_TOT_INS,sim::LOADS
EVENT,WEIGHED,DERIVED_INFIX,(6*N0-N1*4)/2,sim::LOADS,sim::STORES
EVENT,FIRST,DERIVED_CMPD,sim::STORES,sim::LOADS
EVENT,RATIO,DERIVED_INFIX,N0/N1,sim::LOADS,sim::INSTRUCTIONS
EVENT,PRODUCT,DERIVED_INFIX,N0*N1,sim::LOADS,sim::INSTRUCTIONS
EVENT,SHIFTED,DERIVED_INFIX,N0+1,sim::LOADS
EVENT,HALVED,DERIVED_INFIX,N0/2,sim::LOADS
EVENT,MIXED,DERIVED_ADD,sim::LOADS,page-faults
END
count BOTH,OTHERS,WEIGHED,FIRST,perf::INSTRUCTIONS:u,RATIO "$workload" once
expect_counts short_loop "2000 0 3000 0 1000 0"
expect_counts short_store "1000 1000 -2000 1000 1000 0"

count RATIO,PRODUCT,SHIFTED,HALVED,MIXED,task-clock,instructions:k,PAPI_TOT_INS,PAPI_L1_DCM \
    "$workload" once
output=$(listed event)
shows '^'{RATIO,PRODUCT,SHIFTED,HALVED}' it is not a sum' '^'{MIXED,task-clock}' .*without --sim' \
    '^instructions:k .*user mode only' '^PAPI_TOT_INS simulated$' '^PAPI_L1_DCM modelled$'

run_limited() (
    ulimit -f $(($1 << 10))
    "$list_sites" instructions "$listing" "$workload" "$2"
)
expect_outcome 125 'ulimit -f' run_limited 1 once
expect_outcome 125 'ulimit -f' run_limited 100 once
expect 0 run_limited $((3 * 128)) once
expect_outcome 3 'no room for another process or thread. Raise .ulimit -f' \
    run_limited $((3 * 128)) threads

expect_outcome 125 'more code than a profile has room for' \
    "$list_sites" --totals PAPI_L1_DCM "$listing" "$workload" vast
output=$(listed warning)
one_line 'was stopped, because it ran more code'

expect_outcome 125 'TMPDIR' env TMPDIR="$scratch/missing" "$list_sites" instructions "$listing" true
expect_outcome 125 'being profiled in the simulator already' \
    "$list_sites" instructions "$listing" "$list_sites" instructions "$scratch/inner" true
expect 127 "$list_sites" instructions "$listing" "$scratch/missing"
