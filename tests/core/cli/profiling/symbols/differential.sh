#!/bin/bash
# On large real objects, each line is the one that eu-addr2line gives, and so is inlined code.
# shellcheck source=tests/core/cli/profiling/symbols/checks.sh
. "$(dirname "$0")/checks.sh"
skip_without_command eu-addr2line readelf ldd nm
unset DEBUGINFOD_URLS

# compare FILE STEP. Addresses that lie in system headers are left to the other tests.
compare() {
    name_file "$1" "$2"
    awk -F '\t' '$1 == "line" && $3 != "-" { print "0x" $5, $2, $3, $4 }' <<<"$output" >ours
    cut -d ' ' -f 1 ours | eu-addr2line --pretty-print -a -f -i -e "$1" | grep '^0x' >theirs
    output=$(paste -d ' ' ours theirs | awk '
        function base(path) { sub(/.*\//, "", path); return path }
        {
            split($NF, place, ":")
            if (place[1] ~ /\/usr\/(include|lib)\// || !place[2]) next
            compared++
            if (base(place[1]) != base($3) || place[2] != $4) print "differs:", $0
            else if ($7 == "inlined" && $2 != $6 && $6 !~ /^_/) print "differs:", $0
        }
        END { print "compared", compared + 0 }')
    local compared=${output##* }
    expect_between "addresses compared in $1" "$compared" 500 100000
    # Where one sequence of lines begins at the end of another, libdw may give the wrong one's row.
    # That is one address in 20,000.
    expect_between "differences" "$(grep -c differs <<<"$output")" 0 $((compared / 500))
}

if readelf -SW "$papi" | any_matches debug_aranges; then
    compare "$papi" 211
else
    skip_part "the command" "it has no .debug_aranges, which eu-addr2line needs"
fi

libc=$(ldd "$papi" | awk '$1 ~ /^libc\.so/ { print $3 }')
id=$(readelf -n "$libc" | awk '/Build ID/ { print $3 }')
if [[ -f /usr/lib/debug/.build-id/${id:0:2}/${id:2}.debug ]]; then
    compare "$libc" 701
    name_file "$libc" 31
    has_function malloc free printf _int_malloc

    echo "The lines of a library that cost next to nothing stay packed"
    name_input "file 0 - $libc"$'\n'"$(code_of "$libc" 4001)"$'\nunknown\n0 20000 1'
    has_row object libc.so.6 symbols unread -

    echo "With a third of the cost, they are unpacked only if the system's lines are wanted"
    start=$(nm -D "$libc" | awk '$3 ~ /^malloc@/ { print $1 }')
    third="file 0 - $libc"$'\n'"$start $(printf %x $((0x$start + 16))) 1"$'\nunknown\n0 20 1'
    name_input "$third"
    has_row object libc.so.6 symbols lines -
    name_input "$third" --users-lines
    has_row object libc.so.6 symbols unread -
else
    skip_part "the C library" "its debug file is not installed"
fi
