#!/bin/bash
# Each miss, write-back and misprediction is charged to the instruction that caused it.
# shellcheck source=tests/core/cli/profiling/simulated/sites.sh
source "$(dirname "$0")/sites.sh"

events=sim::BYTES:READ,sim::BYTES:WRITE,sim::L1_ACCESSES:READ:WRITE,sim::TLB_MISSES
for level in 1 2 3; do
    events+=,sim::L${level}_MISSES:READ,sim::L${level}_MISSES:WRITE,sim::L${level}_WRITE_BACKS
done
lines=65536 pages=1024

thrice() {
    echo "$* $* $*"
}

# The second machine has too many ways for the models' fast paths.
for shapes in "L1D=32K,8,64 L1I=32K,8,64 L2=256K,8,64 L3=1M,16,64" \
    "L1D=32K,32,64 L1I=32K,32,64 L2=256K,32,64 L3=1M,32,64"; do
    sim=("$papi" sim)
    for shape in $shapes; do
        sim+=(--cache "$shape")
    done
    expect 0 "${sim[@]}" -- "$list_sites" $events "$listing" "$workload" models
    expect_counts sweep_load "$((8 * lines)) 0 $lines $pages $(thrice $lines 0 0)"
    expect_counts sweep_store "0 $((8 * lines)) $lines $pages $(thrice 0 $lines $lines)"
    expect_counts sweep_stream "0 $((8 * lines)) $lines $pages $(thrice 0 0 $lines)"
    expect_counts sweep_hit "$((4 * lines)) 0 $lines 0 $(thrice 0 0 0)"
    copied="$((64 * lines)) $((64 * lines)) $((16 * lines)) $((2 * pages))"
    expect_counts copy_string "$copied $(thrice $lines $lines $lines)"
done

count branch-misses,sim::CYCLES:BRANCH "$workload" models
read -r _ _ misses cycles < <(at toss_branch)
expect_near "mispredictions of a coin" "$misses" 50000 2000
expect_equal "their cycles" "$cycles" $((15 * misses))
# The coin spoils the history, so the loop's branch shares its counters with that one.
expect_between "mispredictions of the loop" "$(at toss_again | cut -d' ' -f3)" 1 25000
expect_counts sweep_load "0 0"

# A library's code has never been fetched when it is first called.
"$CC" -shared -Wl,-Bsymbolic -o "$scratch/library.so" "$sources/kernels.S"
count sim::L1_MISSES:FETCH "$workload" libraries "$scratch/library.so"
expect_counts toss_coins 1 "$scratch/library.so"
