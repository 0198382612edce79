#!/bin/bash
# The share of L3 that a rank gets, by the variables of each launcher.
# shellcheck source=tests/support/checks.sh
source "$(dirname "$0")/../../../support/checks.sh"

# A host with 8 CPUs, whose first L3 of 24 MiB serves the given ones.
record_host() {
    local cpus=$scratch/root/sys/devices/system/cpu
    local cache=$cpus/cpu0/cache/index0
    mkdir -p "$cache"
    echo 0-7 >"$cpus/online"
    echo 3 >"$cache/level"
    echo Unified >"$cache/type"
    echo 24576K >"$cache/size"
    echo 12 >"$cache/ways_of_associativity"
    echo 64 >"$cache/coherency_line_size"
    echo "$1" >"$cache/shared_cpu_list"
}

# gets SHAPE VARIABLE=VALUE... The array options goes to papi sim.
options=()
gets() {
    expect 0 env PAPILLON_SYSROOT="$scratch/root" "${@:2}" "$papi" sim "${options[@]}" -- \
        env -u PAPILLON_SYSROOT "$papi" doctor
    shows_prose "in use, with these caches: .* L3=$1( |$)"
}

open_mpi=(OMPI_COMM_WORLD_RANK=1 OMPI_COMM_WORLD_SIZE=64)
slurm=(SLURM_PROCID=9 SLURM_STEP_ID=0 SLURM_STEP_NUM_TASKS=18 "SLURM_STEP_TASKS_PER_NODE=4(x2),8,2")
record_host 0-7
gets 24576K,12,64
gets 6144K,12,64 "${open_mpi[@]}" OMPI_COMM_WORLD_LOCAL_SIZE=4
gets 12288K,12,64 I_MPI_HYDRA_UUID=x PMI_RANK=0 PMI_SIZE=4 MPI_LOCALNRANKS=2
gets 1536K,12,64 PMI_RANK=0 PMI_SIZE=16 MV2_COMM_WORLD_LOCAL_SIZE=16
gets 3072K,12,64 PALS_RANKID=5 PALS_LOCAL_SIZE=8
gets 6144K,12,64 "${slurm[@]}" SLURM_NODEID=1
gets 3072K,12,64 "${slurm[@]}" SLURM_NODEID=2
gets 12288K,12,64 "${slurm[@]}" SLURM_NODEID=3
# The innermost launcher decides, and the sets are rounded down.
sets=$((32768 / 7))
gets $((sets * 12 * 64)),12,64 "${slurm[@]}" SLURM_NODEID=1 "${open_mpi[@]}" \
    OMPI_COMM_WORLD_LOCAL_SIZE=7

# A batch script is no rank, and a number that cannot be right is ignored.
gets 24576K,12,64 SLURM_PROCID=0 SLURM_NODEID=0 SLURM_STEP_TASKS_PER_NODE=4
gets 24576K,12,64 "${slurm[@]}" SLURM_NODEID=4
gets 24576K,12,64 "${slurm[@]}" SLURM_NODEID=0 "SLURM_STEP_TASKS_PER_NODE=4(2)"
for wrong in 0 65 -2 many ''; do
    gets 24576K,12,64 "${open_mpi[@]}" OMPI_COMM_WORLD_LOCAL_SIZE="$wrong"
done

# With two caches, the fuller one decides.
record_host 0-1,4-5
gets 24576K,12,64 "${open_mpi[@]}" OMPI_COMM_WORLD_LOCAL_SIZE=2
gets 6144K,12,64 "${open_mpi[@]}" OMPI_COMM_WORLD_LOCAL_SIZE=7
options=(--cache "L3=8M,16")
gets 2048K,16,64 "${open_mpi[@]}" OMPI_COMM_WORLD_LOCAL_SIZE=8
options=(--cache "L3=2K,16")
gets 1K,16,64 "${open_mpi[@]}" OMPI_COMM_WORLD_LOCAL_SIZE=64

expect 0 env PAPILLON_SYSROOT="$scratch/root" "${open_mpi[@]}" OMPI_COMM_WORLD_LOCAL_SIZE=8 \
    "$papi" doctor
shows_prose '4 ranks share each L3, so the simulator gives each L3=6144K,12,64'
