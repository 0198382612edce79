#!/bin/bash
# The text fits the terminal, labels its counts, and shows only source that is safe and current.
# shellcheck source=tests/core/cli/profile/checks.sh
source "$(dirname "$0")/checks.sh"
choose_way simulated
build_kernels
chain=$(line_of kernels.c chain)
steps=(chain=1000000 vectors=1000 outer=100000 child library=200000)

expect 0 "$papi" profile --sim ./kernels "${steps[@]}"
shows '^Simulated profile of ./kernels chain=1000000' '^ PAPI_FP_OPS: 3,212,000, simulated$'
shows_rows '^Functions$' '^ PAPI_TOT_INS PAPI_FP_OPS$' '^ simulated simulated Object Function$' \
    ' 2.00 M 62.3% kernels chain$'
shows ' 300 k 9.3% kernels helper \(inlined into outer\)$' 'libwork.so in_library$' \
    '\([0-9,]+ other functions\)$'
shows_below '^Costliest lines$' "2.00 M 62.3% kernels.c:$chain value = value \* factor \+ factor;"
shows_rows '^Flops by precision and vector width$' '^ Flops single double$' \
    '^ simulated 128-bit scalar Function$' '^ 2.00 M 62.3% - 2.00 M chain$' \
    '^ 512 k 15.9% 512 k - vectors$'
shows_below '^Programs and libraries$' '400 k 12.5% libwork.so$'
shows_below '^Processes$' '400 k 12.5% kernels \(pid [0-9]+\)$'
shows_prose "Scalar The code at kernels.c:$chain in chain did not vectorise" 'Remedy .*vec-missed'

expect 0 "$papi" profile --sim --top 1 ./kernels "${steps[@]}"
shows_rows 'Object Function$' ' chain$' 'other functions\)$'

events=PAPI_TOT_INS,PAPI_FP_OPS,PAPI_BR_INS,PAPI_LD_INS,PAPI_SR_INS,PAPI_L1_DCM
for width in 40 60 80 132; do
    COLUMNS=$width LC_ALL=C expect 0 "$papi" profile --sim -e $events ./kernels "${steps[@]}"
    expect_between "the longest line within $width" "$(wc -L <<<"$output")" 1 $width
    shows_below '^Functions$' modelled ${events//,/ }
done

# The text is that of the file, whatever ends its lines, and cannot steer a terminal.
{
    printf '\357\273\277volatile long sum; int main(void) { for (long i = 0; i < 1000000; i++) /* one */\r\n'
    printf '\tsum += i; /* \033[2J \377 %s */\r\n}' "$(printf 'x%.0s' {1..5000})"
} >odd.c
gcc -O1 -g -o odd odd.c
expect 0 "$papi" profile --sim ./odd
shows 'odd.c:1 volatile long sum;.* one \*/$' 'odd.c:2 sum \+= i; /\* \\x1b\[2J \\xff x'
lacks $'\033|\r'

touch -d '+1 minute' odd.c
expect 0 "$papi" profile --sim ./odd
shows 'odd.c:2$'
shows_prose 'Changed odd.c is newer than odd'
rm odd.c
mkfifo odd.c
expect 0 "$papi" profile --sim ./odd
shows 'odd.c:2$'
lacks Changed

# A name that does not fit loses its template arguments first.
skip_without_command g++
g++ -O1 -g -x c++ -o long - <<'END'
#include <map>
#include <string>
volatile long sum;
template <typename Key> struct Table {
    __attribute__((noinline)) void operator<<(long rounds) { while (rounds--) sum = sum + 1; }
};
int main() { Table<std::map<std::string, std::string>>() << 10000000; }
END
COLUMNS=80 expect 0 "$papi" profile --sim ./long
shows ' long Table<\.\.\.>::operator<<$'
