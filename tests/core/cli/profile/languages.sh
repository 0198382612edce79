#!/bin/bash
# Functions of C, C++ and Fortran have their names as written, and own their OpenMP bodies.
# shellcheck source=tests/core/cli/profile/checks.sh
source "$(dirname "$0")/checks.sh"
choose_way "$1"
skip_without_command jq
export OMP_NUM_THREADS=2 OMP_WAIT_POLICY=passive
rounds=20000000
! is_simulated || rounds=500000

# check COMPILER FILE NAME
check() {
    command -v "$1" >/dev/null || { skip_part "$2" "$1 is not installed" && return; }
    cp "$programs/$2" .
    "$1" -O2 -g -fopenmp -o relax "$2"
    local line
    line=$(line_of "$2" relax)
    measure 0 ./relax $rounds
    holds adds_up ".functions[0] | (.name | test(\"^$3\$\")) and (.file | endswith(\"/$2\"))" \
        ".functions[0] | .parallel[\"$lead\"] > 0.9 * lead" \
        ".functions[0].lines | max_by(lead) | .line - $line | IN(-1, 0)" \
        'all(.functions[].name; test("_omp_fn|^_Z|_MOD_") | not)' '.processes[0].thread_count == 2'
    ! is_simulated || holds ".functions[0].flops == {double: {scalar: (4 * 2 * $rounds)}}" \
        "findings(\"Scalar\")[0] | test(\"at $2:$line in $3 did not vectorise\")"
}

check gcc relax.c relax
check g++ relax.cpp 'physics::Grid<double>::relax(.long.)?'
check gfortran relax.f90 '(physics::)?relax'

# One thread spins at the barrier while the other works.
skip_without_command gcc
gcc -O2 -g -fopenmp -x c -o serial - <<'END'
#include <time.h>
int main(void)
{
#pragma omp parallel num_threads(2)
#pragma omp master
    nanosleep(&(struct timespec){.tv_nsec = 300000000}, 0);
}
END
OMP_WAIT_POLICY=active GOMP_SPINCOUNT=infinite measure 0 ./serial
if (($(env -u OMP_NUM_THREADS nproc) > 1)); then
    holds 'findings("Waiting")[0] | test("in the OpenMP runtime")'
else
    skip_part "waiting" "OpenMP does not spin on one core"
fi
