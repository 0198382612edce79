#!/bin/bash
# Usage: languages.sh c++ | java JAVA. The header for C++, and reading the events from Java.
# shellcheck source=tests/support/checks.sh
source "$(dirname "$0")/../../../support/checks.sh"
here=$(dirname "$0")

if [[ $1 == java ]]; then
    expect 0 "$2" -cp share/java/papi.jar "$here/Reader.java" "$stage/tests/sde_shared.so"
    counter='^counter 3 5 8 10, sde:::shared::half: 10.0$'
    shows_rows '^work 10, half 5.0$' '^added early 5.0$' '^sums 7.5 1$' "$counter" "$counter"
    exit
fi

skip_without_command c++
# Two objects, since whatever the header defines must not clash.
strict=(-Wall -Wextra -Wpedantic -Werror -O2 -Iinclude)
expect 0 c++ -std=c++11 "${strict[@]}" "$here/classes.cpp" -x c++ include/sde_lib.hpp -Llib -lsde \
    -lpapi "-Wl,-rpath,$stage/lib" -o "$scratch/classes"
expect_outcome 0 '^1 2 3.5 40 6 3 8 2$' "$scratch/classes"
expect 0 cc -std=c99 "${strict[@]}" -fsyntax-only -x c include/sde_lib.h
