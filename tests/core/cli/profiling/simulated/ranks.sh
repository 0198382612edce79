#!/bin/bash
# Each rank of a launcher is counted, and known by its number. Usage: ranks.sh mpich|openmpi
# shellcheck source=tests/core/cli/profiling/simulated/sites.sh
source "$(dirname "$0")/sites.sh"

skip_without_command "mpiexec.$1"
allow_any_mpirun
expect 0 "$list_sites" PAPI_DP_OPS "$listing" \
    "mpiexec.$1" -n 1 "$workload" once : -n 2 "$workload" threads
expect_arithmetic short_add "double/scalar 16001000 16001000"
expect_equal "ranks" "$(listed "process workload" | cut -d' ' -f2- | sort | paste -sd,)" \
    "0 1 1000,1 9 8000000,2 9 8000000"
