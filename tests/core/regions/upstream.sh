#!/bin/bash
# Upstream's script finds the right totals in our files, and our papi_hl_output_writer prints the same
# as long as each record is one call. PAPILLON_UPSTREAM_WRITER names the script.
# shellcheck source=tests/core/regions/checks.sh
source "$(dirname "$0")/checks.sh"
# The one in PATH may be ours.
{ writer=$(command -v "${PAPILLON_UPSTREAM_WRITER:-papi_hl_output_writer}") &&
    { [[ -v PAPILLON_UPSTREAM_WRITER ]] || grep -qI argparse "$writer"; }; } ||
    skip "set PAPILLON_UPSTREAM_WRITER to upstream's papi_hl_output_writer"
# PAPI 7.0's script has the shorter option.
option=--source
[[ $(python3 "$writer" --help) != *--source_dir* ]] || option=--source_dir

situation "Two ranks with threads, a child, reads, folded calls and mistakes"
for rank in 0 1; do
    PMIX_NAMESPACE=job PMIX_RANK=$rank act +open repeat 50 [ +a faults 10 '?a' -a ] \
        thread [ +a faults 100 -a ] fork [ +b -b +a faults 400 -a ]
done
for notation in derived raw; do
    for type in detail summary; do
        expect 0 python3 "$writer" $option papi_hl_output --type $type --notation $notation
    done
done
all_hold papi_hl_output "map(records | select(.name == \"a\").\"perf::PAGE-FAULTS\" | number) | add
    | between(2000; 2100) and . == $(jq '.a."perf::PAGE-FAULTS".total' papi_sum.json)"

situation "Both writers on two ranks with threads, a child and reads"
for rank in 0 1; do
    PAPI_EVENTS=perf::TASK-CLOCK,perf::PAGE-FAULTS PMIX_NAMESPACE=job PMIX_RANK=$rank \
        act +outer repeat 5 [ +a faults 10 '?a' -a ] -outer thread [ +a faults 100 -a ] fork [ +b -b ]
done
for notation in derived raw; do
    for type in detail summary; do
        arguments=("$option" papi_hl_output --type "$type" --notation "$notation")
        diff <(python3 "$writer" "${arguments[@]}") <("$stage/bin/papi_hl_output_writer" "${arguments[@]}")
    done
done
