# shellcheck shell=bash
# Builds the programs of the simulator's benchmark in $scratch. Source this file after checks.sh.

workload_sources=$(dirname "${BASH_SOURCE[0]}")

# compile NAME SOURCE OPTION...
compile() {
    local compiler=gcc
    [[ $2 != *.cpp ]] || compiler=g++
    [[ -x ${scratch:?}/$1 ]] ||
        "$compiler" -O3 -g -pthread -o "$scratch/$1" "$workload_sources/$2" "${@:3}"
}

# prepare NAME sets the array $command, or fails and sets $reason. A name that ends in _avx2 uses
# nothing newer, and one that ends in _native uses all that the host has.
# shellcheck disable=SC2034  # for the scripts that source this file
prepare() {
    local target=(-march=x86-64-v3) program=$scratch/$1
    reason="the CPU has no AVX2"
    grep -qw avx2 /proc/cpuinfo || return 1
    [[ $1 != *_native ]] || target=(-march=native -mprefer-vector-width=512)
    reason="it cannot be built"
    case $1 in
    matrix_*) command=("$program" matrix 600) && compile "$1" dense.c "${target[@]}" ;;
    vector_*) command=("$program" vector 10000000) && compile "$1" dense.c "${target[@]}" ;;
    masked_*) command=("$program" masked 10000000) && compile "$1" dense.c "${target[@]}" ;;
    dgemm_*)
        reason="OpenBLAS is not installed"
        command=(env OPENBLAS_NUM_THREADS=1 "$program" 1000 10)
        # OpenBLAS falls back on its oldest kernels on a CPU that is newer than itself.
        if [[ $1 == *_native ]] && grep -qw avx512vl /proc/cpuinfo; then
            command=(env OPENBLAS_CORETYPE=SkylakeX "${command[@]:1}")
        else
            command=(env OPENBLAS_CORETYPE=Haswell "${command[@]:1}")
        fi
        compile "$1" dgemm.c -lopenblas 2>/dev/null
        ;;
    multigrid_*) command=("$program" 300) && compile "$1" multigrid.c "${target[@]}" ;;
    blast_*) command=("$program" 300) && compile "$1" blast.c "${target[@]}" -lm ;;
    calls) command=("$program" 5000) && compile "$1" calls.cpp -O2 ;;
    patterns) command=("$program" 20000) && compile "$1" patterns.cpp -O2 ;;
    product) command=("$program") && compile "$1" product.c -O2 ;;
    gzip)
        command=(gzip -c "$scratch/input")
        cat "$(gcc -print-file-name=libc.so.6)"{,,} >"$scratch/input"
        ;;
    compiler)
        command=(gcc -O2 -S -o - "$workload_sources/blast.c")
        ;;
    python)
        reason="python3 is not installed"
        # The python3 on the path may be a script that chooses an interpreter.
        program=$(python3 -c 'import sys; print(sys.executable)' 2>/dev/null) &&
            command=(env PYTHONHASHSEED=0 "$program" -S "$workload_sources/recursion.py" 32)
        ;;
    *) fail "there is no program $1" ;;
    esac
}
