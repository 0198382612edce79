#!/bin/bash
# Fortran's names and OpenMP bodies. Without DWARF, a file has no name for the program or a host.
# shellcheck source=tests/core/cli/profiling/symbols/checks.sh
. "$(dirname "$0")/checks.sh"
skip_without_command gfortran readelf objcopy

check_names() {
    has_function solver::step solver::far solver::private_part free_standing "$1"
    lacks_function 'MOD|MAIN__|_Q|omp_(fn|par)|^free_standing_'
    same "the parallel part" "$(parallel solver::step)" "$(size_of 'step.*omp_')"
    same "the program's parallel part" "$(parallel "$1")" "$(size_of '(MAIN__|QQmain).*omp_')"
}

check_lines() {
    check_names "$1"
    has_function "$1::inner"
    has_marked solver::step solver.f90 loop
    has_marked solver::step::inner solver.f90 inner
    has_marked free_standing solver.f90 free_standing
}

for level in -O0 -O2; do
    build gfortran -g $level -fopenmp "$programs/solver.f90"
    check_lines demo
done
build gfortran -O0 -fopenmp "$programs/solver.f90"
check_names MAIN
same "contained procedures named inner" "$(own inner | wc -l)" 2

echo "Beside Fortran, DWARF tells a C function that ends in an underscore"
echo 'volatile double sink;' >sink.c
build gfortran -g "$programs/solver.f90" "$programs/second.c" sink.c
has_function trailing_ free_standing

flang=$(compgen -c flang | grep -E '^flang(-new)?(-[0-9]+)?$' | sort | tail -1) || true
if has_command "${flang:-flang}"; then
    # Its runtimes are not needed, since nothing runs.
    "$flang" -g -fopenmp -fPIC -c "$programs/solver.f90" -o flang.o 2>/dev/null
    build gcc -shared flang.o
    program=MAIN
    [[ -z $(own demo) ]] || program=demo
    check_lines $program
    objcopy --strip-debug prog
    name_file prog
    check_names MAIN
    has_function solver::step::inner
fi
