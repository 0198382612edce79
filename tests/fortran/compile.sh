#!/bin/bash
# Usage: compile.sh COMPILER [LINKER_OPTION...]. Makes both modules from their installed sources, as
# the user of another compiler would. Right calls must then link and run, and wrong ones must fail to
# compile.
# shellcheck source=tests/support/checks.sh
source "$(dirname "$0")/../support/checks.sh"

compiler=$1
skip_without_command "$compiler"
here=$(dirname "$(realpath "$0")")
cd "$scratch"

write_program() {
    cat >main.f90 <<PROGRAM
program main
  use papi
  implicit none
  integer :: set = PAPI_NULL, status = PAPI_VER_CURRENT, code
  integer(selected_int_kind(18)) :: values(1)
  integer(selected_int_kind(9)) :: narrow_values(1)
  character(20) :: name
  call PAPIf_library_init(status)
  call PAPIf_create_eventset(set, status)
  call PAPIf_event_code_to_name(PAPI_L1_DCM, name, status)
  call PAPIf_event_name_to_code(name, code, status)
  if (name /= 'PAPI_L1_DCM' .or. code /= PAPI_L1_DCM) stop 1
  call $1
  if (status /= PAPI_ENOTRUN) stop 2
end program
PROGRAM
}

standard=()
! "$compiler" --version | any_matches '^GNU' || standard=(-std=f2008)
"$compiler" "${standard[@]}" -c "$stage/include/papi.f90"
write_program 'PAPIf_stop(set, values, status)'
for option in -O0 -fdefault-integer-8; do
    "$compiler" "$option" main.f90 -L"$stage/lib" -lpapi "${@:2}" -o main
    LD_LIBRARY_PATH=$stage/lib ./main
done

for mistake in 'PAPIf_stop(set, values)' 'PAPIf_stop(set, narrow_values, status)' \
    'PAPIf_stop(set, values, PAPI_OK)' 'PAPIf_add_event(set, name, status)' \
    'PAPIf_library_init(PAPI_VER_CURRENT)'; do
    write_program "$mistake"
    if "$compiler" -c main.f90 2>/dev/null; then
        echo "This compiled: $mistake" >&2
        exit 1
    fi
done

echo "The tests of arrays and of module papillon"
skip_without page-faults
# shellcheck disable=SC2016  # it is Fortran
printf '%s\n' '!$omp parallel' '!$omp end parallel' end >parallel.f90
programs=(papillon/lifetime) openmp=()
if "$compiler" --version | any_matches '^GNU Fortran .*\) ([0-9]|1[01])\.'; then
    skip_part "short arrays" "gfortran tells the size of an array reliably only since version 12"
else
    "$compiler" -c "$stage/include/papillon/checked/papi.f90"
    programs+=(arrays)
fi
if "$compiler" -fopenmp parallel.f90 -o parallel &>/dev/null; then
    programs+=(papillon/counting) openmp=(-fopenmp)
else
    skip_part "sets in threads" "$compiler cannot link a program with OpenMP"
fi
for part in probe workloads; do
    expect 0 "${CC:-cc}" -D_GNU_SOURCE -DBUILD_HAS_SIMULATOR=0 -I"$here/.." \
        -c "$here/../support/$part.c" -o "${part}_c.o"
done
for option in -O2 -fdefault-integer-8; do
    expect 0 "$compiler" "$option" -c "$stage/share/papillon/fortran/src/papillon.f90"
    expect 0 "$compiler" "$option" -DFOR_VM=0 -c "$here"/{checks.f90,fixtures.F90,workloads.f90}
    for program in "${programs[@]}"; do
        expect 0 "$compiler" "$option" "${openmp[@]}" "$here/$program.f90" papillon.o checks.o \
            fixtures.o workloads.o ./*_c.o -L"$stage/lib" -lpapi "${@:2}" -o main
        expect 0 env LD_LIBRARY_PATH="$stage/lib:${LD_LIBRARY_PATH-}" ./main
    done
done
