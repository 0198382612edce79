#!/bin/bash
# papi mem's options, formats, CPUs and limits. It runs in the stage folder.
here=$(dirname "$(realpath "$0")")
# shellcheck source=tests/support/checks.sh
source "$here/../../../support/checks.sh"
# shellcheck source=tests/core/pmc/recorded.sh
source "$here/../../pmc/recorded.sh"
mem=(bin/papi mem --seconds 0)
recorded=(env PAPILLON_SYSROOT="$machine" "${mem[@]}")

holds() {
    output_holds '' "$@"
}

# refused WORDS ARGUMENT...
refused() {
    expect 2 "${mem[@]}" "${@:2}"
    shows "$1"
}

refused 'multiple of 512' --max 1000
refused 'multiple of 512' --sizes 4K,,8K
refused 'multiple of 512' --min 99999999999999999999G
refused 'at most 64' --sizes "$(seq -s, -f '%gK' 65)"
refused 'above --max' --min 8K --max 4K
refused 'or else --min' --sizes 4K --max 8K
refused 'name one of these' --tests read.memcpy
shows_below 'name one of these' '^ copy.memcpy$'
refused 'this CPU offers' --vectors mmx
refused 'positive number' --threads 0
refused 'whole number' --seconds -1
refused 'table, csv or json' --format xml
refused '--svg needs a value' --svg
refused 'unexpected argument "--fast"' --fast
refused 'unexpected argument "4K"' 4K
expect 1 "${mem[@]}" --svg "$scratch/missing/plot.svg"
shows 'cannot write'
expect 1 "${mem[@]}" --sizes 4K --tests latency --svg /dev/full
shows 'cannot write /dev/full'

expect 0 "${recorded[@]}" --min=2kb --max '10KiB' --tests 'copy.memcpy, Read' --format json
holds '[.results[].bytes / 1024] | unique == [2, 3, 4, 6, 8, 10]'
holds '[.results[:3][] | .operation + "." + .method] == ["read.unrolled", "read.vector", "copy.memcpy"]'
holds '.caches == [{level: 1, bytes: 49152}, {level: 2, bytes: 1310720}] and .levels == []'

# The figures follow from the cycles, on any number of threads.
for threads in 1 all; do
    expect 0 "${mem[@]}" --sizes 4K --threads $threads --tests vector,latency --format json
    # shellcheck disable=SC2016  # jq's variables
    holds '. as $run | .results | length == 4 and all(
        (.min_cycles * 1000 / $run.clock_mhz) as $ns
        | ({read: 8, write: 8, copy: 16}[.operation] // 0) as $bytes
        | (if $bytes > 0 then $bytes * ($run.cpus | length) / $ns else $ns end) / .best
        | . > 0.999 and . < 1.001)'
done

cpus=$(jq -c .cpus <<<"$output")
last=$(jq '.[-1]' <<<"$cpus")
expect 0 taskset -c "$last" "${mem[@]}" --sizes 4K --tests latency --threads all --format json
holds ".cpus == [$last]"
expect 1 taskset -c "$last" "${mem[@]}" --threads 2
shows 'affinity mask allows 1'
for cpu in /sys/devices/system/cpu/cpu[0-9]*; do
    record "$cpu/topology/thread_siblings_list" 0-4095
done
expect 0 "${recorded[@]}" --sizes 4K --tests latency --threads all --format json
holds '.cpus | length == 1'

expect 0 "${mem[@]}" --sizes 4M --tests latency --small-pages --format json
holds '.huge_page_share == 0 and .cpu_share > 0 and .cpu_share <= 1'

expect 0 "${recorded[@]}" --max 64K --tests read.vector,latency --full --svg "$scratch/plot.svg"
shows 'reported \^48K' 'L2 of 1280K|L2 1280K'
shows_rows '4K 6K 8K 12K$' '( min mean max){4}'
xmllint --noout "$scratch/plot.svg"
[[ $(grep -c '<circle' "$scratch/plot.svg") == 26 ]] || fail "the plots lack points"

# Nothing within a reported cache is called memory, however slow it is.
record_cache 3 3 Unified $((64 << 20))K
expect 0 "${recorded[@]}" --sizes 4K,8K,16K,32K,64K,16M --tests latency --format json
holds '.levels | length > 0 and all(.name != "memory")'
rm -r "$machine/cache/index3"

# Each limit is tighter than the one before.
record proc/meminfo 'MemTotal: 8000000 kB' 'MemAvailable:   102400 kB'
expect 1 "${recorded[@]}" --max 128M
shows "128M does not fit: the machine's free memory leaves 95M"
record proc/self/cgroup '4:memory:/job/step' '3:cpuset:/other' '0::/job/step'
record sys/fs/cgroup/memory/job/step/memory.limit_in_bytes $((60 << 20))
expect 1 "${recorded[@]}" --sizes 64M
shows "cgroup's memory limit leaves 55M"
record sys/fs/cgroup/job/step/memory.max max
record sys/fs/cgroup/job/memory.max $((20 << 20))
record sys/fs/cgroup/job/memory.stat "file $((9 << 20))" "anon $((10 << 20))" 'anon_thp 0'
expect 0 "${recorded[@]}" --min 1M --tests read.vector --format csv
shows "stopping at 2M, not 256M, because of the cgroup's"
[[ ${output##*$'\n'} == 2097152,read* ]] || fail "the last size is not 2M"
for limit in -v -d; do
    (ulimit $limit 200000 && expect 1 "${mem[@]}" --max 256M && shows "ulimit $limit. leaves")
done
