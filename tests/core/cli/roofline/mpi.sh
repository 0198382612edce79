#!/bin/bash
# The ranks on this host are a kernel's threads, and their time inside MPI is left out.
# shellcheck source=tests/core/cli/roofline/checks.sh
source "$(dirname "$0")/checks.sh"
skip_without simulator
skip_without_command mpicc
allow_any_mpirun
compiler=mpicc build -O2 -DRANKS -DREGIONS "${with_papi[@]}"
# Where two MPIs are installed, plain mpirun may belong to the other one.
[[ $(ldd workload) == *libmpich* ]] && mpi=mpich || mpi=openmpi
mpirun=$(command -v "mpirun.$mpi") || mpirun=mpirun
skip_without_command "$mpirun"

measure 0 "$mpirun" -n 2 ./workload triad=2
holds "kernel(\"triad\") | .threads == $team and .calls == 2 and .bound == \"memory\"
    and does(2 * 2 * 1048576) and moves(\"memory\"; 2 * 32 * 1048576)" '.warnings == []'

# One rank waits for the other for two seconds, and spins.
mpicc -O2 -x c -o late - "${with_papi[@]}" <<'END'
#include <mpi.h>
#include <papi.h>
#include <unistd.h>
int main(int argc, char **argv)
{
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    if (rank == 1)
        sleep(2);
    PAPI_hl_region_begin("outer");
    volatile double x = 0;
    for (int i = 0; i < 1000000; i++)
        x = 0.5 * x + 1;
    PAPI_hl_region_begin("exchange");
    MPI_Barrier(MPI_COMM_WORLD);
    PAPI_hl_region_end("exchange");
    PAPI_hl_region_end("outer");
    return MPI_Finalize();
}
END
measure 0 "$mpirun" -n 2 ./late
holds 'kernel("outer") | (.flops | near(2 * 2e6; 0.01)) and (bytes("L1") | near(2 * 16e6; 0.1))' \
    'unjudged("exchange") | test("inside MPI")'

# A launcher's variables say that a second rank runs elsewhere.
gcc -O2 -fopenmp -o nested "$here/nested.c" "${with_papi[@]}"
measure 0 env PMI_RANK=0 PMI_SIZE=2 ./nested nest
holds 'warns("other hosts") and kernel("outer").threads == 1'

output=$("$mpirun" -n 2 "$papi" roofline touch never 2>&1) && fail "a rank was not refused"
shows 'cannot run as one of several ranks.*papi roofline -- mpirun'
[[ ! -e never ]] || fail "the refusal came after the run"

can_test functions page-faults || exit 0
compiler=mpicc build -O2 -DRANKS
mapfile -t work < <("$mpirun" -n 1 ./workload chain)
measure 0 "$mpirun" -n 2 ./workload chain=$((5 * ${work[0]#*=}))
holds "kernel(\"chain\") | .threads == $team and does(2 * 2000)"
