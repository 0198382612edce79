#!/bin/bash
# Usage: installed.sh BUILD_FOLDER [fortran] [java] [simulator]. Installs, moves the result, and
# uses it as a stranger would. It must have the optional parts that are named.
# shellcheck source=tests/support/checks.sh
source "$(dirname "$0")/../support/checks.sh"

here=$(dirname "$(realpath "$0")")
client=$here/client.c
cmake --install "$1" --prefix "$scratch/first" >/dev/null
mv "$scratch/first" "$scratch/moved"
cd "$scratch/moved"

ls include/{papi,papillon,papiStdEventDefs}.h lib/libpapi.{a,so,so.7.2,so.7.2.0.0} bin/papi
ls include/papi_components_config_event_defs.h
ls lib/libpapi_mpi.so lib/pkgconfig/papi{,-mpi,-7.2,-7.2.0.0}.pc
for soname in libpapi.so.{5,5.7,6.0,7.0,7.1}; do
    expect_outcome 0 "SONAME.*\[$soname\]" readelf -d "lib/$soname"
    expect_outcome 0 "libpapi.so.7.2 => $PWD/lib/" ldd "$PWD/lib/$soname"
done
# A libpfm4 inside the archive comes with its licence.
output=$(nm lib/libpapi.a)
! matches ' t pfm_terminate$' ||
    grep 'Permission is hereby granted' share/doc/papillon/LICENSE.libpfm4
ls include/pmc_{lib,private}.h lib/libpmc.a bin/pmc_options
ls share/doc/papillon/{LICENSE,docs/building.md}
ls share/man/man1/{papi,papi_avail}.1 share/bash-completion/completions/papi
version=$(bin/papi --version | cut -d ' ' -f 2)
for part in "${@:2}"; do
    case $part in
    fortran) ls include/{papi.mod,papi.f90,fpapi.h,{,papillon/integer4/}f{77,90}papi.h} ;;
    java) "$here/jar.sh" share/java "$version" ;;
    simulator) ls libexec/papillon/papillon-engine ;;
    esac
done
[[ $(bin/papi_version) == "PAPI Version: 7.2.0.0" && $(readlink bin/papi_avail) == papi ]]
dynamic=$(readelf -d lib/libpapi.so)
grep 'SONAME.*\[libpapi.so.7.2\]' <<<"$dynamic"
if grep NEEDED <<<"$dynamic" | grep -vE '\[(libpfm|libc|libpthread|ld-linux.*)\.so'; then
    echo "libpapi needs more than libc and libpfm4" >&2
    exit 1
fi

symbols=$(nm -D --defined-only lib/libpapi.so && nm -g --defined-only lib/libpapi.a)
if grep ' [A-Z] ' <<<"$symbols" | grep -vE ' (PAPI_|PAPIF_|papif_|papillon_)'; then
    echo "libpapi exports these symbols too" >&2
    exit 1
fi
declared=$(grep -ohE '\b(PAPI|papillon)_[a-z][a-z_]+\(' include/papi.h include/papillon.h |
    tr -d '(' | grep -vx PAPI_descr_error | sort -u)
diff <(echo "$declared") <(grep -oE '\b(PAPI|papillon)_\w+$' <<<"$symbols" |
    grep -v ^papillon_adapters_ | sort -u)

strict=(-Wall -Wextra -Wpedantic -Werror -Iinclude -o ../client)
gcc -std=c99 "${strict[@]}" "$client" -Llib -lpapi
LD_LIBRARY_PATH=lib ../client
g++ -std=c++11 "${strict[@]}" -x c++ "$client" -Llib -lpapi
LD_LIBRARY_PATH=lib ../client
gcc -std=c99 "${strict[@]}" "$client" lib/libpapi.a -pthread -ldl
../client

"$here/main_job.sh" . "${@:2}"
