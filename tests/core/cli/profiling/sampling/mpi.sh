#!/bin/bash
# The ranks under mpirun are sampled, and each is known by its number.
# shellcheck source=tests/core/cli/profiling/sampling/checks.sh
source "$(dirname "$0")/checks.sh"
allow_any_mpirun
export HOME=$scratch TMPDIR=$scratch

for mpirun in mpirun.mpich mpirun.openmpi; do
    command -v $mpirun >/dev/null || { skip_part $mpirun "it is not installed" && continue; }
    sample 0 -e page-faults -- $mpirun -n 2 "$workload" places fault=100 naps=3 : \
        -n 1 "$workload" fault=1000 threads=1 fault=1000 naps=3
    expect_between "the faults under $mpirun" "$(count_in toucher)" \
        $((2200 - $(field ^event lost))) 2200
    shows '^process sampling_workload pid [0-9]+ rank 0 threads 1 [0-9]{3}$' \
        '^process sampling_workload pid [0-9]+ rank 1 threads 1 [0-9]{3}$' \
        '^process sampling_workload pid [0-9]+ rank 2 threads 2 [0-9]{4}$' \
        "^process $mpirun pid [0-9]+ rank -1 "
done
