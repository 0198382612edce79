#!/bin/bash
# As behaviour.sh, for a static program, which cannot load the library that asks for overflows.
# shellcheck source=tests/core/simulator/differential/ways.sh
source "$(dirname "$0")/ways.sh"
[[ -x $programs/$1 ]] || skip "there is no static C library"

same_as_plain "${counting_ways[*]}" "$programs/$1" "${@:2}"
