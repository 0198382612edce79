# shellcheck shell=bash
# Builds the workload, and looks up what list_sites says of it. Source this file.
sources=$(dirname "${BASH_SOURCE[0]}")
# shellcheck source=tests/support/checks.sh
source "$sources/../../../../support/checks.sh"

skip_without_command objdump
ulimit -c 0
list_sites=$stage/tests/list_sites listing=$scratch/listing workload=$scratch/workload

# build FILE OPTION...
build() {
    "$CC" -O1 -D_GNU_SOURCE -pthread -o "$1" "$sources"/{workload.c,kernels.S} "${@:2}"
}
build "$workload" -ldl

# count EVENTS COMMAND... expects it to succeed.
count() {
    expect 0 "$list_sites" "$1" "$listing" "${@:2}"
}

# listed PREFIX prints the rest of each line that begins so.
listed() {
    sed -n "s/^$1 //p" "$listing"
}

# at LABEL [FILE] prints the instruction's shape, its flops, and its count of each event.
at() {
    local file=${2:-$workload} offset
    offset=$(objdump -dF "$file" | sed -n "s/^[0-9a-f]* <$1> (File Offset: \(.*\)):\$/\1/p")
    [[ -n $offset ]] || fail "$file has no label $1"
    listed "site ${file##*/} $((offset))"
}

# expect_counts LABEL COUNTS [FILE] is for an instruction without flops.
expect_counts() {
    expect_equal "$1" "$(at "$1" "${3-}" | cut -d' ' -f2-)" "0 $2"
}

# expect_arithmetic LABEL SHAPE_FLOPS_AND_COUNTS [FILE]
expect_arithmetic() {
    expect_equal "$1" "$(at "$1" "${3-}")" "$2"
}
