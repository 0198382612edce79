#!/bin/bash
# With this machine's own ceilings and caches, only what holds on any machine is checked.
# shellcheck source=tests/core/cli/roofline/checks.sh
source "$(dirname "$0")/checks.sh"
skip_without simulator
unset PAPILLON_CEILINGS
export XDG_CACHE_HOME=$scratch/cache
caches=(--sim)
build -O2 -DREGIONS "${with_papi[@]}"

measure 0 ./workload triad_l1=20000 chain=1000 fill=1
holds '.ceilings | length == 1 and (.[0] | .threads == 1 and all(.flops[]; .per_second > 0)
        and ([.bandwidths[].level] | first == "L1" and last == "memory"))' \
    'all(.kernels[]; is_consistent and .share_of_bound > 0)' \
    'kernel("chain").bound == "compute"' 'kernel("fill").bound != "compute"' \
    'kernel("triad_l1") | .bound | IN("L1", "compute")'

# What is kept is used, until it is measured again.
kept=("$XDG_CACHE_HOME"/papillon/*)
expect_equal "kept files" "${#kept[@]}" 1
jq '.ceilings[0] |= (.measured = 1 | .disturbed = false | .levels[-1].bytes_per_second = 1)' \
    "${kept[0]}" >edited
mv edited "${kept[0]}"
memory='.ceilings[0].bandwidths[-1].bytes_per_second'
measure 0 ./workload chain=1000
holds "$memory == 1"
measure 0 --measure-again ./workload chain=1000
holds "$memory > 1"
json_holds "${kept[0]}" '' '.ceilings[0] | .measured > 1 and .levels[-1].bytes_per_second > 1'
