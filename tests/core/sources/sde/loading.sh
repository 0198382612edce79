#!/bin/bash
# libpapi and libsde find each other however they are loaded, and libsde stands by itself.
# shellcheck source=tests/support/checks.sh
source "$(dirname "$0")/../../../support/checks.sh"

host=tests/sde_host
runtime=papi=lib/libpapi.so
plugin() { echo "load=tests/sde_$1.so"; }

for first in shared static_1; do
    events=("add=sde:::$first::"{work,loads})
    expect_outcome 0 '^5 1 read' $host "$(plugin $first)" work $runtime "${events[@]}" \
        start work read
    expect 0 $host $runtime "${events[@]}" start read "$(plugin $first)" work read
    shows_rows '^-1 -1 read' '^5 1 read'

    # A closed plugin stays readable, and is the same one when it is opened again.
    expect 0 $host "$(plugin $first)" unload $runtime "${events[@]}" start read \
        "$(plugin $first)" work unload read
    shows_rows '^0 1 read' '^5 1 read'

    # Whichever copy of libsde comes first holds the events of all.
    expect_outcome 0 '^5 5 10 read' $host $runtime add=sde:::{shared,static_1,static_2}::work \
        start "$(plugin $first)" unload "$(plugin static_2)" work work "$(plugin shared)" work \
        "$(plugin static_1)" work read
done

expect 0 $host "$(plugin shared)" work
expect 0 readelf -d lib/libsde.so
shows 'SONAME.*\[libsde\.so\.1\]'
lacks 'libpapi|libpfm'
declared=$(grep -oE '\b(papi_sde_[a-z_]+\(|_sde_[a-z_]+;)' include/sde_lib.h | tr -d '(;' |
    grep -v hook_list_events | sort -u)
for listing in '-D lib/libsde.so' '-g lib/libsde.a'; do
    # shellcheck disable=SC2086  # two words
    expect_equal "the symbols of $listing" \
        "$(nm --defined-only $listing | awk 'NF == 3 && $3 !~ /asan/ { print $3 }' | sort)" \
        "$declared"
done

# A binary from PAPI's own build asks for libsde.so, and Debian's for libsde.so.1.
expect_outcome 0 '^5 read' $host load=lib/libsde.so $runtime add=sde:::shared::work start \
    "$(plugin shared)" work read

# Its events would read -1 for ever.
expect_outcome 1 "libsde.so.0 is not Papillon's libsde" $host load=tests/libsde.so.0 $runtime \
    add=sde:::lib::name
