#!/bin/bash
# The three examples fault once per page of their 32 MiB, or per huge page where those are used.
set -euo pipefail

table=$("$(dirname "$0")/../examples/compare" .)
echo "$table"
grep -q 'software' <<<"$table"
awk -v pages=$((32 * 1024 * 1024 / $(getconf PAGESIZE))) \
    -v huge="$(grep -sc '\[always\]' /sys/kernel/mm/transparent_hugepage/enabled)" '
    $1 == "page-faults" {
        for (i = 2; i <= 4; i++)
            right += $i >= (huge ? 1 : 0.8 * pages) && $i <= pages + 200
    }
    END { exit right != 3 }' <<<"$table"
