#!/bin/bash
# Times software-defined events beside Debian's PAPI 7.0 and its libsde. Build for the host first.
set -euo pipefail
root=$(realpath "$(dirname "$0")/../..")
work=$root/build/bench/sde
lib=$work/usr/lib/$(gcc -print-multiarch)
rounds=9

mkdir -p "$work"
[[ -f $work/usr/include/sde_lib.h ]] || (
    cd "$work" && apt-get -qq -o APT::Sandbox::User="$(id -un)" download libpapi-dev libpapi7.0 libsde1
    for package in *.deb; do dpkg -x "$package" .; done
)
gcc -O2 -D_GNU_SOURCE -pthread "$root/tests/bench/sde.c" -I"$work/usr/include" -L"$lib" \
    -Wl,-rpath,"$lib",--disable-new-dtags -lsde -lpapi -o "$work/upstream"

echo "Software-defined events: nanoseconds beside Debian's PAPI 7.0, best of $rounds rounds."
for ((round = 0; round < rounds; round++)); do
    "$root/build/host/stage/tests/bench_sde" | sed 's/^/ours /'
    "$work/upstream" | sed 's/^/upstream /'
done | awk '
    !($2 in seen) { seen[$2]; order[++count] = $2 }
    !(($1, $2) in best) || $3 < best[$1, $2] { best[$1, $2] = $3 }
    END {
        printf "%-20s %8s %8s %6s\n", "", "Papillon", "PAPI", "Ratio"
        for (i = 1; i <= count; i++) {
            ours = best["ours", order[i]]
            theirs = best["upstream", order[i]]
            printf "%-20s %8.1f %8.1f %6.2f\n", order[i], ours, theirs, ours / theirs
        }
    }'
