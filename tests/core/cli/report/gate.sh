#!/bin/bash
# The gate of docs/diff.md: simulated instructions do not vary, and a small rise fails.
# shellcheck source=tests/core/cli/report/checks.sh
source "$(dirname "$0")/checks.sh"

# simulate FOLDER INSTRUCTIONS
simulate() {
    mkdir "$1"
    PAPI_EVENTS=PAPI_TOT_INS PAPI_OUTPUT_DIRECTORY=$1 "$papi" sim -- "$workload" 1 "$2"
}

simulate old 100000
simulate same 100000
simulate worse 103000
expect 0 "$papi" diff old same --fail-above 0%
shows_below 'PAPI_TOT_INS \(simulated\)' Passed
expect_outcome 0 Passed "$papi" diff same old --fail-above 0%
expect_outcome 0 Passed "$papi" diff old worse --fail-above 3%
expect 1 "$papi" diff old worse --fail-above 2%
shows 'Regression step/spin: PAPI_TOT_INS rose from 4,00[0-9,]+ to 4,12[0-9,]+ \(\+3.00%\)'
lacks 'Regression step/touch'

mkdir counted
PAPI_OUTPUT_DIRECTORY=counted "$papi" stat --sim -e PAPI_TOT_INS -o counts -- "$workload" 1 100000
expect_outcome 0 Passed "$papi" diff old counted --fail-above 0.1%
expect_outcome 1 'Regression step/spin' "$papi" diff counted worse --fail-above 2%
expect 0 "$papi" report old
shows_rows '^ PAPI_TOT_INS \(simulated\) ─' 'Calls Inclusive Exclusive Share'

# The same gate without regions.
for run in old:100000 same:100000 worse:103000; do
    PAPI_OUTPUT_DIRECTORY=$PWD "$papi" profile --sim -o "${run%:*}.json" -- "$workload" 1 "${run#*:}"
done
expect_outcome 0 Passed "$papi" diff old.json same.json --fail-above 0.1%
expect_outcome 0 Passed "$papi" diff old.json worse.json --fail-above 3.1%
expect 1 "$papi" diff old.json worse.json --fail-above 2%
shows 'Regression run_known_loop: PAPI_TOT_INS rose from 4,00[0-9,]+ to 4,12[0-9,]+ \(\+3.00%\)'
