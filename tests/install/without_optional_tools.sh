#!/bin/bash
# Without a Fortran compiler, a JDK or Valgrind, the build says so and makes the rest.
set -euo pipefail

here=$(dirname "$(realpath "$0")")
build=$(mktemp -d)
trap 'rm -rf "$build"' EXIT
messages=$(cmake -S "$here/../.." -B "$build" -DCMAKE_BUILD_TYPE=Debug \
    -DCMAKE_Fortran_COMPILER=NOTFOUND -DCMAKE_DISABLE_FIND_PACKAGE_Java=ON -DVALGRIND_LAUNCHER=OFF)
grep 'No Fortran compiler' <<<"$messages"
grep 'No JDK' <<<"$messages"
grep 'without .papi sim' <<<"$messages"
cmake --build "$build" >/dev/null
refusal=$("$build/stage/bin/papi" sim true 2>&1) && exit 1
grep -E 'built without Valgrind|x86-64 only' <<<"$refusal"
"$here/installed.sh" "$build"
