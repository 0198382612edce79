#!/bin/sh
# papi profile on the emulated PMU.
# shellcheck source=tests/support/checks.sh
. tests/checks.sh
export COLUMNS=200

expect 0 "$papi" profile -e PAPI_TOT_INS,task-clock tests/profile_kernels chain=30000000 \
    child library=5000000
shows 'PAPI_TOT_INS: [0-9.]+ M, estimated from [0-9,]+ samples'
shows_rows 'Object Function$' ' (7|8|9)[0-9]\.[0-9]% .* chain$' ' in_library$'
shows_below '^Processes' 'profile_kernels \(pid'
