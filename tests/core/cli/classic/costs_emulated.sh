#!/bin/sh
# On the emulated PMU, the cost utilities take hardware events, and multiplex more than fit.
# shellcheck source=tests/support/checks.sh
. tests/checks.sh
cd "$scratch"

expect 0 "$stage/bin/papi_cost" -t 20
has_line 'Events: PAPI_TOT_CYC, PAPI_TOT_INS' \
    'Total cost for PAPI_read \(1 derived_\[add\|sub\] counter\) over 20 iterations'
lacks 'stand in'

expect 0 "$stage/bin/papi_multiplex_cost" -m 9 -t 5
lacks 'stand in|TASK-CLOCK'
expect_equal "the sizes" "$(awk 'NR > 2 && $2 > 0 && $6 > 0 { print $1 }' papi_accum.dat | xargs)" "9 10"
