#!/bin/bash
# Without a Fortran compiler, a JDK or Zydis, the build says so and makes the rest.
# It does so inside another project, so that one build from source also tests FetchContent.
set -euo pipefail
# shellcheck source=tests/install/checks.sh
source "$(dirname "$0")/checks.sh"

# First without a build type, which must stay so.
expect 0 cmake -S "$here/consumer" -B build "-DFETCH=SOURCE_DIR;$(realpath "$here/../..")" \
    -DCMAKE_Fortran_COMPILER=NOTFOUND -DCMAKE_DISABLE_FIND_PACKAGE_Java=ON -DZYDIS_LIBRARY=OFF \
    -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
shows 'No Fortran compiler' 'No JDK' 'without .papi sim'
grep -q -e '-O2.*papillon_core' build/compile_commands.json || fail "the core is not optimised"

expect 0 cmake build -DCMAKE_BUILD_TYPE=Debug
expect 0 cmake --build build
check_consumer build
expect 125 build/_deps/papillon-build/stage/bin/papi sim true
shows 'built without the simulator|x86-64 only'
"$here/installed.sh" "$scratch/build"
