# shellcheck shell=bash
# Holds the C interface of the installation in $ours against the older one in $theirs. It writes
# into the current folder. Source this file after support/checks.sh.
# shellcheck disable=SC2154  # the script that sources it sets those two

layout_awk=$(dirname "${BASH_SOURCE[0]}")/layout.awk

# Each of these prints facts about the installation in $1.

debug_information() {
    gcc -I"$1/include" -g -fno-eliminate-unused-debug-types "${includes[@]}" -c -x c /dev/null -o h.o
    readelf --debug-dump=info h.o | awk -f "$layout_awk"
}

layouts() {
    # Its size is an argument of the call that fills it, so it may grow.
    debug_information "$1" | grep -v ^enumerator | sed -E 's/(papillon_machine) [0-9]+/\1/'
}

macros() {
    gcc -I"$1/include" "${includes[@]}" -dM -E -x c /dev/null | awk '$2 !~ /^_/ { print $2 }' |
        sed 's/(.*/()/'
}

# The value and the size of each of their constants. PAPI_END moves on with each new preset.
constants() {
    {
        printf '%s\n' \
            '#define SHOW(x) __builtin_printf(#x " %lld %zu\n", (long long)(x), sizeof(x));'
        echo 'int main(void) {'
        {
            macros "$theirs"
            debug_information "$theirs" | sed -n 's/^enumerator //p'
        } | sed -nE '/_H$|^PAPILLON_BOUND|^PAPI_END(_idx)?$/d; s/^((PAPI|USER|PMC)[A-Za-z0-9_]*)$/SHOW(\1)/p'
        echo '}'
    } >constants.c
    gcc -I"$1/include" "${includes[@]}" constants.c -o constants
    ./constants
}

# compare FACTS LEAST: we share every fact of theirs, and they have at least so many.
compare() {
    "$1" "$theirs" | sort -u >their_facts
    "$1" "$ours" | sort -u >our_facts
    output=$(comm -23 their_facts our_facts)
    [[ -z $output ]] || fail "these $1 of theirs are missing or different"
    (($(wc -l <their_facts) >= $2)) || fail "too few $1 were found"
    echo "$(wc -l <their_facts) $1 agree"
}

# compare_headers HEADER...
compare_headers() {
    local header includes=()
    for header; do includes+=(-include "$header"); done
    compare layouts 200
    compare macros 300
    compare constants 500

    # A prototype of theirs that differs from ours does not compile after it.
    gcc -I"$theirs/include" "${includes[@]}" -aux-info declared -fsyntax-only -x c /dev/null
    grep -oE 'extern .*(PAPI|papillon|pmc)_.*' declared >prototypes.c
    (($(wc -l <prototypes.c) >= 89)) || fail "too few prototypes were found"
    gcc -I"$ours/include" "${includes[@]}" -fsyntax-only prototypes.c
    echo "$(wc -l <prototypes.c) prototypes agree"
}
