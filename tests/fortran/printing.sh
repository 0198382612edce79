#!/bin/sh
# Usage: printing.sh PROGRAM. Checks the lines that printing.f90 writes to stderr.
set -eu

output=$("$1" 2>&1 >/dev/null)
expect_line() {
    echo "$output" | sed -n "$1p" | grep -Eq "$2" && return
    printf 'Line %s should match %s:\n%s\n' "$1" "$2" "$output" >&2
    exit 1
}

expect_line 1 '^prefix: .*first'
expect_line 2 '^(x{250}){20}: .*first'
expect_line 3 'name is too long'
[ "$(echo "$output" | wc -l)" -eq 3 ]
