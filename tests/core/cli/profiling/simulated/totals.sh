#!/bin/bash
# In one run, the sites add up to what papi stat counts.
# shellcheck source=tests/core/cli/profiling/simulated/sites.sh
source "$(dirname "$0")/sites.sh"

events=instructions,PAPI_FP_OPS,sim::FP_INSTRUCTIONS,sim::LOADS,sim::STORES,PAPI_BR_TKN,PAPI_BR_NTK
events+=,PAPI_BR_UCN,cycles,sim::TLB_MISSES,branch-misses
for level in 1 2 3; do
    events+=,sim::L${level}_MISSES,sim::L${level}_WRITE_BACKS
done

# same_totals EVENTS COMMAND... leaves out what the inner papi itself did.
same_totals() {
    expect 0 "$list_sites" --totals "$1" "$listing" \
        "$papi" stat --sim -e "$1" -o "$scratch/counts" -- "${@:2}"
    local event totals=()
    for event in ${1//,/ }; do
        totals+=("$(awk -v event="$event" '$1 == event { gsub(",", "", $2); print $2; exit }' \
            "$scratch/counts")")
    done
    expect_equal "${*:2}" "$(sum_of_processes papi)" "${totals[*]}"
    expect_equal "sites and processes" "$(listed total)" "$(sum_of_processes "")"
}

# sum_of_processes NAME leaves out those of that name.
sum_of_processes() {
    listed process | awk -v name="$1" '
        $1 != name { for (i = 5; i <= NF; i++) sum[i] += $i; last = NF }
        END { for (i = 5; i <= last; i++) printf "%.0f%s", sum[i], i < last ? " " : "\n" }'
}

export PAPI_OUTPUT_DIRECTORY=$scratch
with_accesses=$events,sim::BYTES,sim::L1_ACCESSES
for way in exact interrupted models family generated; do
    same_totals $with_accesses "$workload" $way
done
same_totals $with_accesses "$stage/tests/sites_own_counts"
for program in floating_point odd_mappings rare_addressing; do
    same_totals $with_accesses "$stage/tests/differential/$program"
done
# Some of their processes are killed, and papi stat then lacks their last accesses.
for program in changing_code faults; do
    same_totals $events "$stage/tests/differential/$program"
done
same_totals instructions,PAPI_BR_TKN "$stage/tests/differential/full_cache"

# Alone, a profile keeps no totals. This program's counts do not depend on its environment.
freestanding=$stage/tests/differential/freestanding
exact=${events%%,cycles*}
same_totals "$exact" "$freestanding" csf
with_totals=$(sum_of_processes papi)
count "$exact" "$freestanding" csf
expect_equal "without totals" "$(listed total)" "$with_totals"
