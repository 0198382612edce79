#!/bin/bash
# A profile covers the ranks below it, and under a launcher each rank writes its own.
# shellcheck source=tests/core/cli/profile/checks.sh
source "$(dirname "$0")/checks.sh"
choose_way "$1"
skip_without_command mpicc jq
allow_any_mpirun
build_kernels
mpicc -O2 -g -x c -o uneven - -x none "$programs/library.c" <<'END'
#include <mpi.h>
#include <stdlib.h>
#include <unistd.h>
void in_library(long rounds);
int main(int argc, char **argv)
{
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    in_library((1 + 2 * rank) * atol(argv[1]));
    if (rank == 1)
        usleep(atoi(argv[2]));
    MPI_Barrier(MPI_COMM_WORLD);
    return MPI_Finalize();
}
END
# Where two MPIs are installed, plain mpirun may belong to the other one.
[[ $(ldd uneven) == *libmpich* ]] && mpi=mpich || mpi=openmpi
mpirun=$(command -v "mpirun.$mpi") || mpirun=mpirun
skip_without_command "$mpirun"
rounds=20000000
! is_simulated || rounds=1000000

# The sampler needs a moment to learn a process's rank.
pause=600000
! is_simulated || pause=0
measure 0 "$mpirun" -n 2 ./uneven $rounds $pause
holds adds_up '[.processes[] | select(.name == "uneven").rank] | sort == [0, 1]' \
    'fn("in_library") | lead > 0' '.rank == null'
! is_simulated || holds "fn(\"in_library\").values.PAPI_FP_OPS == 2 * (1 + 3) * $rounds"

expect 0 "$mpirun" -n 2 "$papi" profile "${way[@]}" -o 'rank%r.json' \
    ./kernels library=$rounds
for rank in 0 1; do
    json_holds rank$rank.json "$shorthands" "[.rank, .size] == [$rank, 2]" 'fn("in_library") | lead > 0'
    ! is_simulated || json_holds rank$rank.json "$shorthands" \
        "fn(\"in_library\").values.PAPI_FP_OPS == 2 * $rounds"
done

if ! is_simulated; then
    expect 0 "$mpirun" -n 2 "$papi" profile --format callgrind true
    expect_equal "a file for each rank" "$(echo callgrind.out*)" \
        "callgrind.out.papi.0 callgrind.out.papi.1"
    OMPI_MCA_mpi_yield_when_idle=0 expect 0 "$papi" profile "$mpirun" -n 2 ./uneven $rounds 1000000
    shows_below '^Processes' ' 0 uneven \(pid ' ' 1 uneven \(pid '
    shows_prose 'Waiting [0-9.]+% of the CPU time is in the MPI runtime'
fi
