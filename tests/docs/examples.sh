#!/bin/bash
# The three examples fault once per page of their 32 MiB, or per huge page where those are used.
set -euo pipefail

table=$("$(dirname "$0")/../../examples/compare" .)
echo "$table"
grep -q 'software' <<<"$table"
awk -v pages=$((32 * 1024 * 1024 / $(getconf PAGESIZE))) \
    -v huge="$(grep -sc '\[always\]' /sys/kernel/mm/transparent_hugepage/enabled)" '
    $1 == "page-faults" {
        for (i = 2; i <= 4; i++)
            right += $i >= (huge ? 1 : 0.8 * pages) && $i <= pages + 200
    }
    END { exit right != 3 }' <<<"$table"

# The same set counts the 8,192 doubles that each writes.
grep -qE '^io:::wchar \(bytes\)( +65536){3}$' <<<"$table"

# Halving 1 to below 0.001 takes ten steps, and leaves 1/1024.
[[ $(examples/solver_events) == '10 iterations left a residual of 0.000976562' ]]

# Where the simulator stands in: one addition for each element, and one miss for each line in each
# of the two passes. Fortran's sum may add its lanes together at the end, and its write copies
# 1,024 lines into as many of a buffer.
if grep -q 'under `papi sim' <<<"$table"; then
    awk -v elements=4194304 '
        function near(count, exact) { return count >= exact && count <= exact * 1.001 }
        /^PAPI_FP_OPS .* simulated exactly$/ { right += $2 == elements && near($3, elements) }
        /^PAPI_L1_DCM .* modelled$/ { right += near($2, elements / 4) && near($3, elements / 4 + 2048) }
        END { exit right != 2 }' <<<"$table"
else
    [[ ! -d libexec/papillon ]] || grep -q 'has hardware counters' <<<"$table"
fi
