#!/bin/bash
# The exact events of each instruction, whichever way the engine instruments the code.
# shellcheck source=tests/core/cli/profiling/simulated/sites.sh
source "$(dirname "$0")/sites.sh"

exact=instructions,sim::LOADS,sim::STORES,PAPI_BR_TKN,PAPI_BR_NTK,PAPI_BR_UCN
rounds=$((100 * 101 / 2))

# An inner watcher has the totals kept as well, and the first of them has records written.
for inner in "" cycles instructions; do
    prefix=()
    [[ -z $inner ]] || prefix=("$papi" stat --sim -e "$inner" -o /dev/null)
    count $exact "${prefix[@]}" "$workload" exact
    expect_counts short_loop "$rounds $rounds 0 0 0 0"
    expect_arithmetic short_add "double/scalar $rounds $rounds 0 0 0 0 0"
    expect_counts short_store "$rounds 0 $rounds 0 0 0"
    expect_counts short_branch "$rounds 0 0 $((rounds - 100)) 100 0"
    expect_counts short_return "100 100 0 0 0 100"
    expect_counts system_call "100 0 0 0 0 0"
    expect_counts uneven_branch "3000 0 0 2000 1000 0"
    expect_arithmetic uneven_multiply "single/128 4000 1000 0 0 0 0 0"
    expect_arithmetic uneven_root "x87/scalar 1000 1000 0 0 0 0 0"
    expect_counts copy_string "2 1000 1000 0 0 0"
    expect_counts faulting_loop "111 0 0 0 0 0"
    expect_counts faulting_load "11 11 0 0 0 0"
    expect_counts faulting_rest "111 0 0 0 0 0"
    expect_equal "warnings" "$(listed warning)" ""
done

for events in $exact $exact,cycles; do
    count "$events" "$workload" interrupted
    calls=$output
    expect_equal "a loop under signals" "$(at short_branch | cut -d' ' -f3-8)" \
        "$((45 * calls)) 0 0 $((44 * calls)) $calls 0"
    expect_equal "its flops" "$(at short_add | cut -d' ' -f2)" $((45 * calls))
    expect_equal "a branch under signals" "$(at uneven_branch | cut -d' ' -f3-8)" \
        "$((30 * calls)) 0 0 $((20 * calls)) $((10 * calls)) 0"
done

count sim::STORES "$workload" once
expect_arithmetic short_add "double/scalar 1000 0"

if grep -qw avx512f /proc/cpuinfo; then
    count PAPI_DP_OPS,sim::FP_INSTRUCTIONS:512 "$workload" masked
    expect_arithmetic masked_multiply "double/512 $((1000 * 3 * 2)) $((1000 * 3 * 2)) 1000"
    count sim::L1_ACCESSES:READ,sim::BYTES "$workload" masked
    expect_arithmetic masked_multiply "double/512 $((1000 * 3 * 2)) 3000 $((3000 * 8))"
else
    skip_part "masked lanes" "the CPU has no AVX-512"
fi
