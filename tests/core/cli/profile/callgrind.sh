#!/bin/bash
# callgrind_annotate reads the callgrind format, and finds in it what the program did.
# shellcheck source=tests/core/cli/profile/checks.sh
source "$(dirname "$0")/checks.sh"
choose_way "$1"
skip_without_command callgrind_annotate
build_kernels
mkdir elsewhere

# annotate OPTION... leaves its report without the shares and the commas, and wants no complaint.
annotate() {
    env -C elsewhere callgrind_annotate --show-percs=no --threshold=100 "$@" ../callgrind.out \
        >report 2>errors
    output=$(<errors)
    [[ -z $output ]] || fail "callgrind_annotate complained"
    output=$(sed -E 's/([0-9]),([0-9])/\1\2/g; s/^/ /' report)
}

# The sums of all cost lines but those of calls.
sums() {
    awk '/^calls=/ { getline; next } /^events:/ { count = NF }
        /^[0-9]/ { for (i = 2; i <= NF; i++) sum[i] += $i }
        END { for (i = 2; i <= count; i++) printf " %.0f", sum[i] }' callgrind.out
}

record() {
    expect 0 "$papi" profile "${way[@]}" -o callgrind.out "$@"
    expect_equal "the totals" "$(grep -E '^(summary|totals):' callgrind.out | xargs)" \
        "summary:$(sums) totals:$(sums)"
    output=$(grep '^events:' callgrind.out)
    has_line 'events:( [A-Za-z][A-Za-z0-9_]*)+'
}

if ! is_simulated; then
    record -e task-clock,task-clock:u,perf::TASK-CLOCK,perf::TASK-CLOCK:u ./kernels chain=300ms library=50ms
    annotate --auto=no
    shows '^ task_clock: task-clock in ns \(estimated\)' 'Events recorded: task_clock task_clock_u ' \
        "/library.c:in_library \[$PWD/libwork.so\]"
    shows_rows 'file:function' '---' "/kernels.c:chain \[$PWD/kernels\]"
    record --rate 1 true
    annotate
    exit
fi

record -e PAPI_FP_OPS,PAPI_L1_DCM ./kernels chain=1000000 vectors=1000 outer=100000 library=200000
annotate --show=PAPI_FP_OPS,flops_single_128 --auto=yes
shows '^ PAPI_FP_OPS: PAPI_FP_OPS \(simulated\)' '^ PAPI_L1_DCM: PAPI_L1_DCM \(modelled\)' \
    '^ 3212000 512000 PROGRAM TOTALS' "^ 2000000 [.0] $PWD/kernels.c:chain \[$PWD/kernels\]" \
    "^ 400000 [.0] $PWD/library.c:in_library \[$PWD/libwork.so\]" \
    '^ 300000 [.0] .*/kernels.c:helper' '^ 512000 512000 singles.* vectors: 512'
shows_rows 'outer: 0' '^ 300000 [.0] => .*kernels.c:helper \(1x\)'
annotate --show=PAPI_FP_OPS --auto=no --inclusive=yes
shows '^ 300000 .*/kernels.c:outer' '^ 300000 .*/kernels.c:helper'

# A function with lines in another file, one that is both inlined and called, and hostile names.
echo 'for (long i = 0; i < 1000; i++) value += 1;' >body.inc
cat >mixed.c <<'END'
volatile double value;
static inline __attribute__((always_inline)) void twice(long n) { while (n--) value *= 2; }
void (*volatile pointer)(long) = twice;
void hostile(void);
int main(void)
{
#include "body.inc"
    twice(300);
    pointer(50);
    hostile();
}
#line 1 "(1) x\nfn=forged\n1 99999\n\033[2J.c"
__attribute__((noinline)) void hostile(void) { for (int i = 0; i < 70; i++) value -= 1; }
END
gcc -O1 -g -o mixed mixed.c
objcopy --strip-debug --redefine-sym hostile=$'(2) y\ntotals: 1\n#' mixed $'plain\nob=z'
record -e PAPI_FP_OPS ./mixed
annotate --show=PAPI_FP_OPS --auto=no
shows '^ 1420 PROGRAM TOTALS' '^ 1000 .*/body.inc:main' '^ 350 .*/mixed.c:twice' \
    '^ 70 .*\(1\) x\\nfn=forged\\n1 99999\\n\\x1b\[2J.c:hostile'
annotate --show=PAPI_FP_OPS --auto=no --inclusive=yes
shows '^ 350 .*/mixed.c:twice' '^ 300 .*/mixed.c:main'
record -e PAPI_FP_OPS $'./plain\nob=z' $'\nevents: forged'
annotate --show=PAPI_FP_OPS --auto=no
shows '^ 1420 PROGRAM TOTALS' '^ 70 \?\?\?:\(2\) y\\ntotals: 1\\n# \[.*/plain\\nob=z\]'
