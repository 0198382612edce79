#!/bin/bash
# C++ names, which are the same with and without DWARF, and the code of the standard library.
# shellcheck source=tests/core/cli/profiling/symbols/checks.sh
. "$(dirname "$0")/checks.sh"
skip_without_command g++ readelf objcopy nm

check_names() {
    has_function main dot label visit ns::Matrix::Matrix 'ns::Matrix::~Matrix' \
        ns::Matrix::multiply 'ns::Matrix::at(int)' 'ns::Matrix::at(int) const' \
        'ns::Matrix::operator<' 'ns::Matrix::operator()' 'ns::Matrix::operator unsigned int' \
        'ns::twice<int>' 'ns::twice<double>' Hidden::work 'local(int)' 'local(char const*)' \
        'scale(double)' 'scale(float)' 'lengthy<...>' 'ns::operator<< <int>' \
        'ns::operator==<std::vector<int, std::allocator<int> > >'
    has_function 'operator""_km' 'int (&triple<int>(int)) [3]' Both::second
    same "a function with its thunk" "$(with_inlined Both::second)" "$(size_of '4Both6second')"
    shows '^function.call<pass\(\)::\{lambda#[0-9]\}>.prog'
    shows '^function.visit::\{lambda#[12]\}.prog'
    lacks_function '^_Z|anonymous|abi:|__cxx11|[$]_[0-9]'
    same "a signature" "$(field function ns::Matrix::multiply 9)" \
        'ns::Matrix::multiply(ns::Matrix const&)'
}

for compiler in g++ clang++; do
    has_command $compiler || continue
    build $compiler -g -O2 "$programs/classes.cpp"
    check_names
    has_function ns::Matrix::inlined Hidden::inlined 'visit::{lambda#1}' 'visit::{lambda#2}'
    has_marked ns::Matrix::inlined classes.cpp inlined
    has_marked dot classes.cpp product
    same "dot with std::vector's code" "$(own dot)" "$(size_of '^_Z3dot')"
    same "the files of its lines" "$(field line dot 3 | sort -u)" "$programs/classes.cpp"
    lambda=$(awk -F '\t' '$1 == "inlined" && $3 == "visit" { print $2; exit }' <<<"$output")
    has_marked "$lambda" classes.cpp lambda
    has_row inlined "$lambda" visit "$programs/classes.cpp" "$(line_of classes.cpp for_each)"

    objcopy --strip-debug prog
    name_file prog
    check_names

    echo "An overload has its parameters even if the other did not run"
    address=$(nm prog | awk '$3 == "_Z5scaled" { print $1 }')
    name_input "file 0 - $scratch/prog"$'\n'"$(printf '%x %x 1' "0x$address" $((0x$address + 1)))"
    has_function 'scale(double)'
done

if has_command clang++; then
    build clang++ -gline-tables-only -O2 "$programs/classes.cpp"
    check_names
    has_marked dot classes.cpp product
    lacks_function '^(_M_|for_each|deallocate)'
fi
