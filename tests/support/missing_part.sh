#!/bin/bash
# Stands for the tests of an optional part that was not built, so that they do not vanish unseen.
# Usage: missing_part.sh FORTRAN|JAVA|SIMULATOR OPTION_VALUE, where the value is 0 or 1.
# shellcheck source=tests/support/checks.sh
source "$(dirname "$0")/checks.sh"

(($2)) || skip "the build was configured with PAPILLON_$1=OFF"
case $1 in
FORTRAN) skip_without_command gfortran ;;
JAVA) skip_without_command javac ;;
SIMULATOR)
    [[ $(uname -m) == x86_64 ]] || skip "the simulator runs only on x86-64"
    [[ -f /usr/include/Zydis/Disassembler.h ]] || skip "Zydis 4 is not installed"
    ;;
esac
fail "this machine has the tools for PAPILLON_$1, but the build left that part out"
