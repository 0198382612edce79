#!/bin/bash
# The library's initialisation stays out of the counts of a whole program.
# shellcheck source=tests/support/checks.sh
source "$(dirname "$0")/../../../support/checks.sh"

instructions_of() {
    expect 0 "$papi" stat --sim -e PAPI_TOT_INS -- "$@"
    stat_instructions
}
expect_between "instructions of two calls" \
    $(($(instructions_of tests/sim_initialiser 1) - $(instructions_of tests/sim_initialiser 0))) 2 24
