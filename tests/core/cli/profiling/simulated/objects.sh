#!/bin/bash
# Sites are offsets in files, whatever lay at their addresses before.
# shellcheck source=tests/core/cli/profiling/simulated/sites.sh
source "$(dirname "$0")/sites.sh"

for name in first second; do
    "$CC" -shared -Wl,-Bsymbolic -o "$scratch/$name.so" "$sources/kernels.S"
done
count instructions "$workload" libraries "$scratch"/{first,second,first}.so
expect_equal "addresses of the libraries" "$(sort -u <<<"$output" | wc -l)" 1
expect_counts toss_branch $((200 + 400)) "$scratch/first.so"
expect_counts toss_branch 300 "$scratch/second.so"

# The second copy keeps the inode of the first, and has its code under another name.
objcopy --redefine-sym short_add=renamed "$workload" "$scratch/renamed"
touch -d yesterday "$scratch/renamed"
# shellcheck disable=SC2016  # for the inner shell
expect 0 "$papi" profile --sim -e PAPI_DP_OPS -o "$scratch/profile.json" -- \
    sh -c 'for each; do cp -p "$each" "$0" && "$0" once; done' "$scratch"/{copy,workload,renamed}
json_holds "$scratch/profile.json" '' '[.functions[].values.PAPI_DP_OPS][:2] == [1000, 1000]' \
    '[.functions[:2][].name] | index("short_add") == null and index("renamed") != null'

for linking in -no-pie -static; do
    if build "$scratch/fixed" -DIS_STATIC $linking; then
        count instructions "$scratch/fixed" once
        expect_counts short_branch 1000 "$scratch/fixed"
    else
        skip_part "$linking" "the compiler cannot link so"
    fi
done

count instructions "$workload" generated
expect_equal "rewritten code" "$(listed "site generated $output" | sort | paste -sd,)" \
    "double/128 1000 500,double/scalar 501 501"
expect_equal "its return" "$(listed "site generated $((output + 4))" | cut -d' ' -f3)" 1001

if grep -q '\[vdso\]' /proc/self/maps; then
    count instructions "$workload" clock
    expect_between "instructions of the vDSO that each call runs" \
        "$(listed "site vdso" | awk '$1 < 65536 && $4 == 777' | wc -l)" 1 1000
else
    skip_part "the vDSO" "the kernel has none"
fi
