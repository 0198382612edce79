#!/bin/bash
# The JSON has every function of a huge program, and its page says which it leaves out.
# shellcheck source=tests/core/cli/profile/checks.sh
source "$(dirname "$0")/checks.sh"
choose_way simulated
skip_without_command gcc jq
count=30000

awk -v count=$count 'BEGIN {
    print ".file 1 \"many.c\"\n.text"
    for (i = 0; i < count; i++)
        printf ".type f%d, @function\nf%d:\n.loc 1 %d\naddsd %%xmm0, %%xmm0\nret\n.size f%d, . - f%d\n",
            i, i, i + 1, i, i
    print ".globl main\n.type main, @function\nmain:"
    for (i = 0; i < count; i++)
        printf ".loc 1 %d\ncall f%d\n", count + i + 1, i
    print "xor %eax, %eax\nret\n.size main, . - main\n.section .note.GNU-stack"
}' >many.s
gcc -g -o many many.s

measure 0 ./many
holds "[.functions[] | select(.name | test(\"^f[0-9]+\$\")).values]
    | length == $count and unique == [{PAPI_TOT_INS: 2, PAPI_FP_OPS: 1}]"
all=$(query '.functions | length')

expect 0 "$papi" profile --sim -o page.html ./many
expect_between "the page's megabytes" $(($(wc -c <page.html) >> 20)) 1 4
read_page page.html
left_out=$((all - $(query '.profile.functions | length')))
expect_between "the functions left out" $left_out 1 $count
holds '.profile | fn("main").values.PAPI_TOT_INS == '$((count + 2)) \
    "any(.profile | findings(\"Left out\")[] | gsub(\",\"; \"\"); test(\"cheapest $left_out of $all functions\"))" \
    'any(.profile | findings("Left out")[]; test("leaves out [0-9,]+ lines"))'

expect 0 "$papi" profile --sim ./many
expect_between "the text's lines" "$(wc -l <<<"$output")" 10 100
