#!/bin/bash
# Page faults are sampled one by one, so each place must get exactly those that it caused.
# shellcheck source=tests/core/cli/profiling/sampling/checks.sh
source "$(dirname "$0")/checks.sh"

for kernel in "" -o; do
    # The workload changes its CPU between loading and using, so the buffers must be merged.
    sample 0 $kernel -e page-faults -- "$workload" places fault=100 cpu=1 threads=2 fault=20 \
        cpu=0 children=2 fault=3 library=70,./first.so cpu=1 library=90,./second.so cpu=0 \
        library=10,./first.so exec cpu=1 fault=1
    expect_equal "threads, children and an exec" "$(count_in toucher)" 147
    expect_equal "the addresses of the libraries" "$(rows | grep '^loaded' | sort -u | wc -l)" 1
    expect_equal "the first library" "$(most_in "$scratch/first.so")" 80
    expect_equal "the one in its place" "$(most_in "$scratch/second.so")" 90
    shows '^event page-faults estimated samples [0-9]+ lost 0 coverage 100$' \
        '^process sampling_workload pid [0-9]+ rank -1 threads 3 '
    lacks 'warning|object unknown'
    expect_equal "processes" "$(rows | grep -c '^process')" 4
    expect_equal "the processes' sum" "$(rows | awk '/^process/ { s += $NF } END { print s }')" \
        "$(field ^event samples)"
    expect_equal "what the observer got" "$(field ^observed observed)" "$(field ^event samples)"
    id=$(readelf -n first.so | awk '/Build ID/ { print $3 }')
    shows "^object file $scratch/first.so pid 0 inode (0 id $id|$(stat -c %i first.so) id )$"
done
lacks 'inode 0 id [0-9a-f]'

sample 0 -e page-faults -- "$workload" deleted=60,first.so generated=50 vdso=40
expect_equal "a deleted library" "$(most_in "$scratch/deleted.so")" 60
expect_equal "generated code" "$(most_in generated)" 50
expect_equal "the vDSO" "$(most_in vdso)" 40
expect_between "an offset in the vDSO" "$(field '^site vdso .* 40$' vdso)" 1 200000
shows "^object generated - pid $(field ^process pid) "

sample 0 -e page-faults -- "$workload" memfd-generated=30 children=1 memfd-generated=35 \
    memfd-library=45,first.so
shows '^site generated [0-9]+ 30$' '^site generated [0-9]+ 35$' \
    '^site (/memfd:plugin|generated) [0-9]+ 45$'
expect_equal "processes with generated code" "$(rows | grep -c '^object generated')" 2

sample 0 -e page-faults -- "$workload" moved=55 naps=3
expect_equal "code that has moved without a record" "$(most_in generated)" 55

# A thread that is not the first executes a program.
sample 0 -e page-faults -- "$workload" places threads=1 exec fault=25
expect_equal "an exec in a thread" "$(count_in toucher)" 25
lacks 'warning|object unknown'

namespace="unshare --user --map-root-user --pid --fork --mount-proc"
# shellcheck disable=SC2086
if $as_user $namespace sh -c 'echo 99 >/proc/sys/kernel/ns_last_pid' 2>/dev/null; then
    # shellcheck disable=SC2016
    through=$namespace sample 0 -e page-faults -- sh -c '
        for step in library=11,./first.so library=22,./second.so; do
            echo 99 >/proc/sys/kernel/ns_last_pid
            "$0" $step
        done' "$workload"
    expect_equal "programs with one pid" "$(rows | grep -c '^process sampling_workload pid 100 ')" 2
    expect_equal "the first" "$(most_in "$scratch/first.so")" 11
    expect_equal "the second" "$(most_in "$scratch/second.so")" 22
else
    skip_part "a pid that is used again" "this user cannot choose pids in a namespace"
fi
