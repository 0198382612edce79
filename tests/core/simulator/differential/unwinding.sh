#!/bin/bash
# Exceptions and backtraces in a C++ program, which the build has no compiler for.
# shellcheck source=tests/core/simulator/differential/ways.sh
source "$(dirname "$0")/ways.sh"
skip_without_command g++

g++ -std=c++17 -O1 -fnon-call-exceptions -pthread -o "$scratch/unwinding" \
    "$(dirname "$0")/behaviour/unwinding.cpp" "$programs/libdifferential_cases.a" -ldl
same_as_plain "${all_ways[*]}" "$scratch/unwinding" "$@"
