#!/bin/bash
# Random instruction sequences end in the same state as in the plain run, and their handlers see
# the same. Usage: sequences.sh quiet|timer|faults [SEQUENCES [PATTERNS_IN_EACH]]
# The program and its assembly stay in the stage folder. Given a sequence's number after the mode,
# it prints the whole state.
# shellcheck source=tests/core/simulator/differential/ways.sh
source "$(dirname "$0")/ways.sh"
# shellcheck source=tests/core/simulator/differential/sequences/build.sh
source "$(dirname "$0")/sequences/build.sh"

build_sequences "$programs/sequences_$1" "${2-150}" "${3-40}"
[[ $1 != timer ]] || "$programs/sequences_$1" trace
same_as_plain "${all_ways[*]}" "$programs/sequences_$1" "$1"
