#!/bin/bash
# Simulated counts by function and line are those that arithmetic gives.
# shellcheck source=tests/core/cli/profile/checks.sh
source "$(dirname "$0")/checks.sh"
choose_way simulated
build_kernels
chain=$(line_of kernels.c chain) vectors=$(line_of kernels.c vectors)

steps=(chain=1000000 vectors=1000 thread outer=100000 child library=200000)
measure 0 ./kernels "${steps[@]}"
holds '.simulated' adds_up is_in_order '.functions[0].name == "chain"' \
    '[.events[] | [.name, .label, .samples]]
        == [["PAPI_TOT_INS", "simulated", null], ["PAPI_FP_OPS", "simulated", null]]' \
    'event("PAPI_FP_OPS").total == 2000000 + 512000 + 300000 + 400000' \
    '.flops == {double: {scalar: 2700000}, single: {"128": 512000}}' \
    'fn("chain") | .values.PAPI_FP_OPS == 2000000 and .flops == {double: {scalar: 2000000}}' \
    "[fn(\"chain\").lines[] | select(.flops != {}) | [.line, .values.PAPI_FP_OPS]]
        == [[$chain, 2000000]]" \
    "fn(\"chain\").lines[] | select(.line == $chain).text | test(\"chain: 2\")" \
    'fn("vectors").flops == {single: {"128": 512000}}' \
    'fn("helper") | .values.PAPI_FP_OPS == 300000 and .inlined_into == ["outer"]' \
    'fn("outer") | [.values, .with_inlined | .PAPI_FP_OPS] == [0, 300000]' \
    'fn("in_library") | .values.PAPI_FP_OPS == 400000 and .object == "libwork.so"' \
    '[.processes[].values.PAPI_FP_OPS] == [2812000, 400000]' \
    'findings("Scalar") | map(capture(" in (?<name>[a-z_]+)").name)
        == ["chain", "in_library", "helper"]' \
    "findings(\"Scalar\")[0] | test(\"kernels.c:$chain in chain did not vectorise\")" \
    "findings(\"Scalar\")[2] | test(\"inlined at kernels.c:$(line_of kernels.c outer),\")"
query .functions >first
measure 0 ./kernels "${steps[@]}"
expect_equal "a second run" "$(query 'fn("chain", "vectors", "helper")')" \
    "$(jq '(.[] | select(.name | IN("chain", "vectors", "helper")))' first)"

# It is the same under papi sim, and a model's counts are labelled so.
expect 0 "$papi" sim -- "$papi" profile -e PAPI_FP_OPS,PAPI_L1_DCM,page-faults \
    -o "$scratch/profile.json" ./kernels vectors=1000
holds .simulated adds_up '.functions[0] | [.name, .values.PAPI_FP_OPS] == ["vectors", 512000]' \
    '[.events[].label] == ["simulated", "modelled", null]' 'event("page-faults").cause != null' \
    'findings("Scalar") == []'

if grep -qw avx /proc/cpuinfo; then
    holds 'findings("Narrow")[0] | test("this CPU has wider ones")'
    measure 0 ./kernels vectors=1000 wide=2000
    holds 'fn("wide").flops == {double: {"256": 1024000}}' 'findings("Scalar") == []' \
        "findings(\"Narrow\") | length == 1 and
            (.[0] | test(\"at kernels.c:$vectors in vectors uses 128-bit .* 256-bit\"))"
    measure 0 ./kernels wide=2000
    holds '[.findings[][0]] == ["Costliest"]'
else
    skip_part "256-bit vectors" "the CPU has no AVX"
fi

strip --strip-debug -o no_lines kernels
measure 0 ./no_lines chain=1000000
holds 'fn("chain") | .values.PAPI_FP_OPS == 2000000 and .file == null' \
    'findings("No lines")[0] | test("^no_lines has no debugging information.*-g")' \
    'findings("Scalar")[0] | test("of chain did not vectorise")'
strip -o stripped kernels
measure 0 ./stripped chain=1000000 library=1000
start=$(nm kernels | awk '$3 == "chain" { sub(/^0+/, "", $1); print $1 }')
holds adds_up ".functions[0] | [.name, .values.PAPI_FP_OPS] == [\"stripped+0x$start\", 2000000]" \
    'fn("in_library").values.PAPI_FP_OPS == 2000' 'findings("No names") | length == 1'

# An ordered sum of products, long double, and libm.
cat >kinds.c <<'END'
#include <math.h>
double values[100000];
volatile long double extended = 1;
__attribute__((noinline)) double dot(void)
{
    double sum = 0;
    for (int i = 0; i < 100000; i++) sum += values[i] * values[i];
    return sum;
}
__attribute__((noinline)) void in_x87(void) { for (int i = 0; i < 50000; i++) extended += 1; }
int main(void)
{
    for (int i = 0; i < 10000; i++) values[i] = exp(i * 1e-4);
    in_x87();
    return dot() < 0;
}
END
gcc -O3 -g -o kinds kinds.c -lm
measure 0 ./kinds
holds 'fn("dot").flops == {double: {scalar: 100000, "128": 100000}}' \
    'fn("in_x87").flops == {x87: {scalar: 50000}}' \
    'any(findings("Scalar")[]; test("in dot vectorised only in part"))' \
    'any(findings("Scalar")[]; test("in in_x87 did not vectorise.*long double"))' \
    'any(findings("Scalar")[]; test("are in libm"))'
