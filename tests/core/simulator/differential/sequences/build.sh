# shellcheck shell=bash
# Builds a program of random instruction sequences. Source this file after ways.sh.

seed=${PAPILLON_TEST_SEED-1}
echo "PAPILLON_TEST_SEED=$seed"

# build_sequences PROGRAM SEQUENCES PATTERNS_IN_EACH [LEVEL] leaves the assembly in PROGRAM.s.
build_sequences() {
    "${programs:?}/generate" "$seed" "${@:2}" >"$1.s"
    "${CC-cc}" -o "$1" "$1.s" "$programs/libdifferential_sequences.a" -ldl -Wl,-z,now
}
