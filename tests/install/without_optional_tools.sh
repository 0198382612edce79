#!/bin/bash
# Without a Fortran compiler or a JDK, the build says so and makes the rest.
set -euo pipefail

here=$(dirname "$(realpath "$0")")
build=$(mktemp -d)
trap 'rm -rf "$build"' EXIT
messages=$(cmake -S "$here/../.." -B "$build" -DCMAKE_BUILD_TYPE=Debug \
    -DCMAKE_Fortran_COMPILER=NOTFOUND -DCMAKE_DISABLE_FIND_PACKAGE_Java=ON)
grep 'No Fortran compiler' <<<"$messages"
grep 'No JDK' <<<"$messages"
cmake --build "$build" >/dev/null
"$here/installed.sh" "$build"
