#!/bin/bash
# A program prints the same in the simulator as outside. Usage: behaviour.sh PROGRAM [CASE]
# shellcheck source=tests/core/simulator/differential/ways.sh
source "$(dirname "$0")/ways.sh"

same_as_plain "${all_ways[*]}" "$programs/$1" "${@:2}"
