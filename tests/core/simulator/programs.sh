#!/bin/bash
# Compiled programs: flops under any options, OpenMP, exec, and runs that repeat exactly.
# shellcheck source=tests/core/simulator/whole_program.sh
source "$(dirname "$0")/whole_program.sh"
grep -qw avx2 /proc/cpuinfo || skip "the CPU has no AVX2"
unset OMP_WAIT_POLICY
export OMP_NUM_THREADS=1

for options in -O0 -O1 "-O1 -mfpmath=387" "-O3 -mavx2 -mfma" \
    "-O3 -march=native -mprefer-vector-width=512"; do
    read -ra flags <<<"$options"
    "$CC" -fopenmp "${flags[@]}" "$(dirname "$0")/matrix.c" -o "$scratch/matrix" -Iinclude -Llib \
        -Wl,-rpath,"$PWD/lib" -lpapi
    read -r _ flops _ < <("$papi" sim "$scratch/matrix" 75)
    expect_equal "flops with $options" "$flops" $((2 * 75 ** 3))
done

# shellcheck disable=SC2016  # the simulated shell expands it
read -r _ flops _ < <("$papi" sim sh -c 'env -i OMP_NUM_THREADS=1 "$0" 20; true' "$scratch/matrix")
expect_equal "flops of a grandchild with an empty environment" "$flops" $((2 * 20 ** 3))

OMP_NUM_THREADS=2 "$papi" sim "$scratch/matrix" 160 | sort >"$scratch/threads"
expect_equal "flops of each thread" "$(cut -d' ' -f1,2 "$scratch/threads" | xargs)" \
    "0 $((2 * 160 ** 3)) 1 $((2 * 80 ** 3))"
while read -r thread _ waiting; do
    ((waiting < 10000)) || fail "thread $thread spent $waiting instructions waiting"
done <"$scratch/threads"

# The lists of events have one length, since string functions depend on where the stack lies.
events=PAPI_TOT_INS,PAPI_LD_INS,PAPI_SR_INS,PAPI_BR_TKN,PAPI_BR_NTK,PAPI_BR_UCN
first=$(count_program $events,PAPI_LST_INS gzip -c "$papi")
[[ $(grep -c ' [1-9][0-9]\{4,\}$' <<<"$first") == 7 ]] || fail "gzip gave \"$first\""
expect_equal "a second run of gzip" "$(count_program $events,PAPI_LST_INS gzip -c "$papi")" "$first"
expect_equal "the same with every model on" \
    "$(count_program $events,PAPI_TOT_CYC gzip -c "$papi" | head -6)" "$(head -6 <<<"$first")"
