#!/bin/bash
# Functions, inlined code and lines of a C program, however it was compiled, linked and packed.
# shellcheck source=tests/core/cli/profiling/symbols/checks.sh
. "$(dirname "$0")/checks.sh"
skip_without_command gcc readelf objcopy
sources=("$programs/first.c" "$programs/second.c")

check_symbols() {
    has_function main outer second cloned trailing_ public_name
    lacks_function '^(cloned|helper|main)\.|__private_name|@@|@GLIBC'
    same "static functions named helper" "$(own helper | wc -l)" 2
    same "the cost of outer" "$(with_inlined outer)" "$(size_of '^outer($|\\.)')"
    same "the cost of cloned" "$(own cloned)" "$(size_of '^cloned($|\\.)')"
}

check_lines() {
    check_symbols
    has_row object prog symbols lines -
    has_row function outer prog "$programs/first.c" "$(line_of first.c outer)"
    has_function middle innermost
    has_marked helper first.c first_helper
    has_marked helper second.c second_helper
    has_marked middle first.c middle
    has_marked innermost shared.h innermost
    has_row inlined middle outer "$programs/first.c" "$(line_of first.c call_of_middle)"
    has_row inlined innermost middle "$programs/first.c" "$(line_of first.c call_of_innermost)"
    has_row inlined innermost second
    same "outer with what it inlines" "$(with_inlined outer)" \
        $(($(own outer) + $(with_inlined middle)))
    lacks_function '^_mm_'
    if readelf -h prog | any_matches X86-64; then has_marked vectors first.c intrinsics; fi
}

try() {
    build "$@" "${sources[@]}"
    check_lines
}

for options in -O0 "-O3 -no-pie" "-O2 -gdwarf-4" "-O2 -gdwarf-2" "-O2 -gdwarf64" "-O2 -gz" \
    "-O2 -flto" "-O2 -gsplit-dwarf" "-O2 -gsplit-dwarf -gdwarf-4" \
    "-O2 -Wl,--compress-debug-sections=zlib-gnu"; do
    read -ra words <<<"$options"
    try gcc -g "${words[@]}"
done
for linker in gold lld; do
    ! has_command "ld.$linker" || try gcc -g -O2 "-fuse-ld=$linker"
done
if has_command clang; then
    try clang -g -O2
    try clang -g -O2 -gdwarf-4 -no-pie
    clang -g -O2 -gsplit-dwarf -c "${sources[@]}"
    build clang first.o second.o
    check_lines
fi
! has_command aarch64-linux-gnu-gcc || try aarch64-linux-gnu-gcc -g -O2

echo "A static program, whose C library has no lines"
gcc -g -O2 -static "${sources[@]}" -o prog
name_file prog
has_marked middle first.c middle
has_function malloc
has_row line malloc - 0

echo "A shared library"
try gcc -g -O2 -shared -fPIC

echo "Code that the linker dropped"
try gcc -g -O2 -ffunction-sections -Wl,--gc-sections
lacks_function '^unused$'
same "rows on its line" "$(grep -c "first.c$tab$(line_of first.c unused)$tab" <<<"$output")" 0

echo "A function that is inlined into itself"
echo 'int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }' >fib.c
build gcc -g -O3 -shared fib.c
has_row inlined fib fib
same "its cost with inlined code" "$(with_inlined fib)" "$(size_of '^fib')"

echo "Several objects give what each gives alone"
input='' alone=''
for level in 0 1 2 3; do
    gcc -g -O$level "${sources[@]}" -o level$level
    name_file level$level
    input+="file 0 - $scratch/level$level"$'\n'"$(code_of level$level)"$'\n'
    alone+=$output$'\n'
done
name_input "${input%?}"
same "the rows" "$(sort <<<"$output")" "$(sort <<<"${alone%?}")"

echo "Paths that are relative and have detours"
mkdir -p project/build project/source
cp "$programs"/{first.c,second.c,shared.h} project/source
(cd project/build && gcc -g -O2 ../source/first.c ./../source/second.c -o ../../prog)
name_file prog
has_row line innermost "$scratch/project/source/shared.h"

echo "Without DWARF, lines are addresses"
for options in -O3 "-O3 -flto"; do
    read -ra words <<<"$options"
    build gcc "${words[@]}" "${sources[@]}"
    check_symbols
    has_row object prog symbols - -
    has_row line outer - 0 "$(nm prog | awk '$3 == "outer" { sub(/^0+/, "", $1); print $1 }')" 1
done

echo "Separate debug files"
for id in sha1 none; do
    gcc -g -O2 "-Wl,--build-id=$id" "${sources[@]}" -o prog
    name_file prog
    whole=$output
    objcopy --only-keep-debug --compress-debug-sections prog prog.debug
    objcopy --strip-all --add-gnu-debuglink=prog.debug prog
    name_file prog
    same "beside the program" "$output" "$whole"
    mkdir -p .debug
    mv prog.debug .debug
    name_file prog
    same "in .debug" "$output" "$whole"
    gcc -g -O1 "-Wl,--build-id=$id" "${sources[@]}" -o .debug/prog.debug
    name_file prog
    has_row object prog - - -
done

if has_command dwz; then
    echo "What dwz has moved to a common file"
    gcc -g -O2 "${sources[@]}" -o prog
    cp prog twin
    dwz -m common.debug -M common.debug prog twin
    name_file prog
    check_lines
    rm common.debug
    name_file prog
    shows "^object.prog.symbols.-.its debug information needs common.debug, which is missing"
    check_symbols
fi
