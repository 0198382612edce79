#!/bin/bash
# Which functions are kernels, and how many threads they have.
# shellcheck source=tests/core/cli/roofline/checks.sh
source "$(dirname "$0")/checks.sh"
skip_without simulator
skip_without page-faults

build -O2
calibrate chain squares fill
measure 0 ./workload "${work[@]}"
holds 'all(.kernels[], .unjudged[]; .name | IN("at", "square") | not)' \
    'kernel("squares") | does(2 * 512) and moves("L1"; 16 * 512) and (.file | endswith("workload.c"))' \
    'kernel("chain") | .bound == "compute" and .precision == "single" and does(2 * 1000)
        and (.flops_by_width | keys == ["single"] and (.single | keys == ["scalar"]))' \
    'kernel("fill") | .bound == "memory" and .flops == 0 and .intensity == 0
        and moves("memory"; 16 * 1048576) and (.verdict | test("no flops"))'

# Programs that follow each other are one thread, and those side by side are several.
calibrate chain
# shellcheck disable=SC2016  # for the inner shell
measure 0 sh -c './workload "$0"; ./workload "$0"' "${work[0]}"
holds 'kernel("chain") | .threads == 1 and does(2 * 2 * 1000)'
longer=chain=$((5 * ${work[0]#*=}))
# shellcheck disable=SC2016
measure 0 sh -c './workload "$0" & ./workload "$0"; wait' "$longer"
holds "kernel(\"chain\") | .threads == $team and does(2 * 2 * 1000)"

# A stripped program's code is still a kernel.
strip workload
measure 0 ./workload "${work[0]}"
holds '.kernels[0] | (.name | startswith("workload+0x")) and (.flops | near(rounds("chain") * 2000; 0.001))'

measure 0 true
holds '.kernels == [] and .ceilings == [] and warns("No function can be judged")'

# A thread that spins in OpenMP's runtime is no kernel, and leaves a serial phase its one thread.
build -O2 -fopenmp
OMP_NUM_THREADS=2 OMP_WAIT_POLICY=active measure 0 ./workload dgemm=1 "$longer"
holds 'kernel("chain").threads == 1' 'all(.kernels[].name; test("omp|wait") | not)'
((cpus < 2)) || holds "unjudged(\"OpenMP's runtime\") | test(\"waits\")"

# LLVM takes the address of a parallel body outside the function that it inlined.
if compiler=clang build -O2 -fopenmp 2>/dev/null; then
    calibrate triad dgemm
    OMP_NUM_THREADS=1 measure 0 ./workload "${work[@]}"
    holds 'kernel("triad") | does(2 * 1048576)' 'kernel("dgemm").flops > 0'
else
    skip_part "LLVM's OpenMP" "clang or libomp is not installed"
fi

# Time in the system changes no function's verdict.
measure 0 dd if=/dev/zero of=/dev/null bs=1M count=5000
holds 'warns("in the kernel") | not'

# Two parallel loops of one function are two kernels.
cat >two.c <<'END'
#include <stdlib.h>
int main(int argc, char **argv)
{
    const long rounds = 1000 * atol(argv[1]);
    float x = 0;
    double y = 0;
#pragma omp parallel for reduction(+ : x)
    for (long i = 0; i < rounds; i++)
        x = x * x + 0.125F;
#pragma omp parallel for reduction(+ : y)
    for (long i = 0; i < rounds; i++)
        y = y * y + 0.125;
    return x + y < 0;
}
END
gcc -O2 -g -fopenmp -o two two.c
OMP_NUM_THREADS=2 OMP_WAIT_POLICY=passive measure 0 ./two "${longer#*=}"
holds '[kernel("main") | [.line, .precision]] | sort == [[7, "single"], [10, "double"]]'
