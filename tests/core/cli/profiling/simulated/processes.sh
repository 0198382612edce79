#!/bin/bash
# Threads, children, programs that end badly, and those that count themselves.
# shellcheck source=tests/core/cli/profiling/simulated/sites.sh
source "$(dirname "$0")/sites.sh"

# Of each program, its rank, its threads and its count.
programs() {
    listed process | cut -d' ' -f1,3- | sort | paste -sd,
}

count PAPI_DP_OPS "$workload" threads
expect_arithmetic short_add "double/scalar 8000000 8000000"
expect_equal "threads" "$(programs)" "workload -1 9 8000000"

count PAPI_DP_OPS "$workload" family
expect_arithmetic short_add "double/scalar 16001023 16001023"
expect_equal "a fork and an exec" "$(programs)" \
    "workload -1 1 1000,workload -1 9 8000003,workload -1 9 8000020"
expect_equal "their processes" "$(listed process | cut -d' ' -f2 | sort -u | wc -l)" 2

# The first is collected while the command is still running.
# shellcheck disable=SC2016  # for the inner shell
count PAPI_DP_OPS sh -c '"$0" once; sleep 1.5; "$0" once' "$workload"
expect_arithmetic short_add "double/scalar 2000 2000"
expect_equal "warnings" "$(listed warning)" ""

expect 137 "$list_sites" PAPI_DP_OPS "$listing" "$workload" killed
expect_arithmetic short_add "double/scalar 1000 1000"
expect_equal "warnings of exact counts" "$(listed warning)" ""
expect 137 "$list_sites" PAPI_DP_OPS,PAPI_L1_DCM "$listing" "$workload" killed
output=$(listed warning)
one_line '^Process [0-9]+ \(workload\) was killed'

mkfifo "$scratch/input"
"$list_sites" PAPI_DP_OPS "$listing" "$workload" abandoned <"$scratch/input" &
exec 3>"$scratch/input"
wait $!
exec 3>&-
expect_arithmetic short_add "double/scalar 1000 1000"
output=$(listed warning)
one_line '^Process [0-9]+ \(workload\) had not ended'

expect 0 "$list_sites" --after-plain-run PAPI_DP_OPS "$listing" "$workload" once
expect_arithmetic short_add "double/scalar 1000 1000"

own=$stage/tests/sites_own_counts
export PAPI_EVENTS=PAPI_FP_OPS PAPI_OUTPUT_DIRECTORY=$scratch
count PAPI_DP_OPS,sim::STORES "$own"
read -r flops bytes <<<"$output"
expect_equal "the flops of the program's set" "$flops" 70000
expect_near "its bytes, with those of the calls" "$bytes" $((8 * 70000)) 1000
expect_arithmetic short_add "double/scalar 75300 75300 0" "$own"
expect_counts short_store "0 75300" "$own"
in_library=$(at PAPI_start "$(realpath "$stage/lib/libpapi.so")")
expect_equal "Papillon's own work" "$in_library" ""
# The whole run began before the library first needed the totals.
json_holds "$scratch"/papi_hl_output/*.json '' '.threads."0".regions."0".PAPI_FP_OPS == "300"' \
    '.papillon.whole_run.values.PAPI_FP_OPS == 75300' '.papillon.whole_run.since_first_region == []'
