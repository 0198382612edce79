#!/bin/bash
# The ceilings beside likwid-bench's best kernel, as the best of several interleaved rounds, on one
# thread and on all. It runs in the stage folder of a build, and takes 90 s a round.
# Usage: ceilings.sh [ROUNDS]
set -euo pipefail
# shellcheck source=tests/support/packages.sh
source "$(dirname "$0")/../support/packages.sh"
require_packages likwid
rounds=${1-2}

XDG_CACHE_HOME=$(mktemp -d)
export XDG_CACHE_HOME
unset PAPILLON_CEILINGS
trap 'rm -rf "$XDG_CACHE_HOME"' EXIT
kernels=$(likwid-bench -a | awk '{ print $1 }')
declare -A suffixes=([0]='' [128]=_sse [256]=_avx [512]=_avx512)

# likwid ROW KERNEL BYTES PASSES FIELD FACTOR runs it with so many bytes for each thread.
likwid() {
    grep -qx "$2" <<<"$kernels" || return 0
    likwid-bench -t "$2" -w "N:$(($3 * threads))B:$threads" -i "$4" 2>/dev/null |
        awk -v row="$threads|$1" -v kernel="$2" -v field="$5:" -v factor="$6" '
            $1 == field { print row "|likwid|" $2 / 1000 * factor "|" kernel }'
}

ours() {
    awk -v row="$threads|$1|$2" -v figure="$3" 'BEGIN { print row "|" figure / 1e9 }'
}

# compare_flops PRECISION BITS PEAK FMA_PEAK
compare_flops() {
    local row="GFlop/s, $1, ${2/#0/scalar}" kernel=peakflops
    [[ $1 == double ]] || kernel+=_sp
    suffix=${suffixes[$2]-}
    kernel+=$suffix
    ! grep -qx "${kernel}_fma" <<<"$kernels" || ! grep -qw fma /proc/cpuinfo || kernel+=_fma
    ours "$row" ours "$3"
    ours "$row" fma "$4"
    likwid "$row" "$kernel" 12288 20000 MFlops/s 1
}

# compare_level NAME REPORTED FOUND BANDWIDTH. Beyond L1, a factor adds the lines that stores fetch.
compare_level() {
    local row="GB/s, $1" size passes pair factor
    local pairs=(load:1 store:2 update:1 copy:1.5 daxpy:1 stream:1.3333)
    case $1 in
    L1) size=$(($3 / 2 / siblings)) ;;
    L2) size=$(($3 / 4 / siblings)) ;;
    memory) size=$(((above < 64 << 20 ? 512 << 20 : 1 << 30) / threads)) ;;
    *) size=$((3 * above / siblings)) ;;
    esac
    passes=$((2000000000 / size))
    if [[ $1 == memory ]]; then
        ((size >= 64 << 20)) || size=$((64 << 20))
        passes=4 pairs+=(copy_mem:1 stream_mem:1)
    fi
    above=$2
    ours "$row" ours "$4"
    for pair in "${pairs[@]}"; do
        [[ $1 == L1 ]] && factor=1 || factor=${pair#*:}
        likwid "$row" "${pair%:*}$suffix" "$size" "$passes" MByte/s "$factor"
    done
}

compare() {
    local figures words
    rm -rf "$XDG_CACHE_HOME/papillon"
    figures=$(tests/bench_ceilings "$threads")
    while read -ra words; do
        case ${words[0]} in
        flops) compare_flops "${words[@]:1}" ;;
        level) compare_level "${words[@]:1}" ;;
        *) echo "$threads|${words[0]}|note|${words[1]}" ;;
        esac
    done <<<"$figures"
}

for ((round = 0; round < rounds; round++)); do
    for threads in $(printf '%s\n' 1 "$(nproc)" | uniq); do
        siblings=$((threads > 1 ? $(lscpu -p=core | grep -cx 0) : 1))
        compare
    done
done | awk -F'|' '
    { row = $1 " | " $2 }
    $3 != "note" && !(row in seen) { seen[row]; rows[++count] = row }
    $2 == "disturbed" { disturbed += $4; measurements++ }
    $2 == "seconds" && $4 > longest[$1 > 1] { longest[$1 > 1] = $4 }
    $4 > best[row, $3] { best[row, $3] = $4; kernel[row, $3] = $5 }
    END {
        print "| Threads | Ceiling | Papillon | FMA alone | likwid-bench | Ratio | Target |"
        print "|---|---|---|---|---|---|---|"
        for (i = 1; i <= count; i++) {
            row = rows[i]
            peer = best[row, "likwid"]
            if (!peer)
                continue
            fma = best[row, "fma"]
            ratio = (fma ? fma : best[row, "ours"]) / peer
            printf "| %s | %.1f | %s | %.1f (`%s`) | %.2f | 0.95 %s |\n", row, best[row, "ours"],
                (fma ? sprintf("%.1f", fma) : ""), peer, kernel[row, "likwid"], ratio,
                (ratio >= 0.95 ? "met" : "MISSED")
        }
        printf "\nOne thread took at most %.1f s, and all %.1f s: 20 s for both %s.", longest[0],
            longest[1], (longest[0] + longest[1] < 20 ? "met" : "MISSED")
        printf " %d of %d measurements were disturbed.\n", disturbed, measurements
    }'
