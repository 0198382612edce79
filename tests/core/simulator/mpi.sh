#!/bin/bash
# Each rank of an MPI job counts its own work, in its own share of the last cache.
# shellcheck source=tests/support/checks.sh
source "$(dirname "$0")/../../support/checks.sh"
[[ -x tests/sim_ranks && $(command -v mpiexec.mpich) ]] || skip "MPICH is not installed"

# The recorded host is empty, so it is taken to have one L3.
mkdir "$scratch/root"
sim=(env PAPILLON_SYSROOT="$scratch/root" "$papi" sim --cache "L2=64K,8,64" --cache "L3=1536K,16,64" --)

# The sweep covers 16,384 lines, which fit in all of L3 but not in half of it.
expect_equal "flops and misses of a single rank" \
    "$(mpiexec.mpich -n 1 "${sim[@]}" tests/sim_ranks | xargs)" "$((2 * 10 ** 3)) 0"
expect_equal "flops and misses of each of two" \
    "$(mpiexec.mpich -n 2 "${sim[@]}" tests/sim_ranks | xargs)" \
    "$((2 * 10 ** 3)) 16384 $((2 * 20 ** 3)) 16384"

expect_equal "the same with the launcher inside the simulator" \
    "$("${sim[@]}" mpiexec.mpich -n 2 tests/sim_ranks | xargs)" \
    "$((2 * 10 ** 3)) 16384 $((2 * 20 ** 3)) 16384"

if command -v mpiexec.openmpi >/dev/null; then
    allow_any_mpirun
    expect 0 mpiexec.openmpi -n 3 "${sim[@]}" env -u PAPILLON_SYSROOT "$papi" doctor
    expect_equal "ranks of Open MPI with a third of L3" "$(grep -c L3=512K,16,64 <<<"$output")" 3
else
    skip_part "the shares of Open MPI's ranks" "it is not installed"
fi
