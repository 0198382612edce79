# shellcheck shell=bash
# What the tests of names share. They give each byte of a file's code a count of 1, so a function's
# cost is its size. In the programs, a comment "at NAME" marks a line that a test asks for.
# shellcheck source=tests/support/checks.sh
. tests/checks.sh
programs=$(realpath "$(dirname "$0")/programs")
cd "$scratch" || exit

# Prints the offsets of a file's code, as name_addresses takes them.
code_of() {
    local offset size
    readelf -SW "$1" | sed 's/^.*\]//' | awk '$7 ~ /X/ { print $4, $5 }' |
        while read -r offset size; do
            printf '%x %x %x\n' "0x$offset" $((0x$offset + 0x$size)) "${2-1}"
        done
}

# name_input TEXT [OPTION]
name_input() {
    output=$("$stage/tests/name_addresses" "${@:2}" <<<"$1" 2>&1) || fail "name_addresses failed"
}

# name_file FILE [STEP]
name_file() {
    name_input "file 0 - $(realpath "$1")"$'\n'"$(code_of "$@")"
}

# build COMPILER ARGUMENT... makes ./prog, and names its code.
build() {
    echo "$*"
    "$@" -o prog
    name_file prog
}

has_command() {
    command -v "$1" >/dev/null || { skip_part "$1" "it is not installed" && return 1; }
}

# field KIND NAME COLUMN prints that column of the rows of this kind and name.
field() {
    awk -F '\t' -v kind="$1" -v name="$2" -v column="$3" \
        '$1 == kind && $2 == name { print $column }' <<<"$output"
}

own() { field function "$1" 6; }
with_inlined() { field function "$1" 7; }
parallel() { field function "$1" 8; }

same() {
    [[ $2 == "$3" ]] || fail "$1: got \"$2\", expected \"$3\""
}

# has_function NAME... checks that exactly one function has each name.
has_function() {
    local name
    for name; do same "functions named $name" "$(own "$name" | wc -l)" 1; done
}

# lacks_function PATTERN
lacks_function() {
    same "functions like $1" "$(awk -F '\t' '$1 == "function" { print $2 }' <<<"$output" |
        grep -E -e "$1")" ""
}

# has_row FIELD... checks that a row begins with these fields.
has_row() {
    local IFS=$tab
    awk -v row="$*$tab" 'index($0 "\t", row) == 1 { found = 1 } END { exit !found }' \
        <<<"$output" || fail "no row: $*"
}

# line_of FILE MARK
line_of() {
    grep -nE "(/\*|//|!) at $2( |$)" "$programs/$1" | cut -d: -f1
}

# has_marked FUNCTION FILE MARK checks that the function has a cost on that line.
has_marked() {
    has_row line "$1" "$programs/$2" "$(line_of "$2" "$3")"
}

# size_of PATTERN adds up the sizes of the functions of ./prog whose symbols match.
size_of() {
    local size sum=0
    for size in $(readelf -sW prog | awk -v pattern="$1" \
        '/^Symbol table/ { full = /symtab/ } full && $4 == "FUNC" && $8 ~ pattern { print $3 }'); do
        sum=$((sum + size))
    done
    ((sum)) || fail "no symbol matches $1"
    echo "$sum"
}
