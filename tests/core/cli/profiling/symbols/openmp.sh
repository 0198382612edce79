#!/bin/bash
# OpenMP's outlined bodies count under the function that they were written in.
# shellcheck source=tests/core/cli/profiling/symbols/checks.sh
. "$(dirname "$0")/checks.sh"
skip_without_command gcc readelf objcopy

# check PARENT: that function has the body of the one that was inlined.
check() {
    lacks_function 'omp_(fn|outlined|task_entry)'
    has_function nesting "$1"
    same "the parallel part of serial code" "$(parallel serial)" 0
    same "the parallel parts" $(($(parallel nesting) + $(parallel "$1"))) \
        "$(size_of '\\._?omp_')"
    same "the serial part of nesting" $(($(own nesting) - $(parallel nesting))) \
        "$(size_of '^nesting$')"
    (($(parallel "$1") > 0)) || fail "$1 has no parallel part"
}

# try PARENT_WITHOUT_DWARF COMPILER OPTION... needs no runtime, since nothing runs.
try() {
    local parent=$1 compiler=$2
    shift 2
    "$compiler" -g2 -fopenmp "$@" -c "$programs/parallel.c" -o parallel.o
    echo "$compiler $*"
    build "${linker[@]}" -Wl,--unresolved-symbols=ignore-all parallel.o
    check inlined_parent
    for mark in outer_body nested_body task; do has_marked nesting parallel.c $mark; done
    has_marked inlined_parent parallel.c inlined_loop
    has_row body nesting "$programs/parallel.c" "$(line_of parallel.c outer_pragma)"
    has_row body inlined_parent "$programs/parallel.c" "$(line_of parallel.c inlined_pragma)"
    objcopy=objcopy
    [[ ${linker[0]} != aarch64* ]] || objcopy=aarch64-linux-gnu-objcopy
    $objcopy --strip-debug prog
    name_file prog
    check "$parent"
}

linker=(gcc -fopenmp)
try inlined_parent gcc -O0
try inlined_parent gcc -O2
try inlined_parent gcc -O2 -flto
try inlined_parent gcc -O2 -g1
if has_command clang; then
    # From LLVM 17 on, a body's symbol has its parent's name.
    parent=main
    (($(clang -dumpversion | cut -d. -f1) < 17)) || parent=inlined_parent
    try $parent clang -O0
    try $parent clang -O2
    linker=(gcc -no-pie)
    try $parent clang -O2 -fno-pie
    if has_command aarch64-linux-gnu-gcc; then
        linker=(aarch64-linux-gnu-gcc)
        try $parent clang -O2 --target=aarch64-linux-gnu
    fi
fi
