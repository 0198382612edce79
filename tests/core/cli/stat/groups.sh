#!/bin/bash
# Groups: where they are found, how their files read, and what their metrics come to.
clean=$(realpath "$(dirname "$0")/groups/version1.group")
# shellcheck source=tests/core/cli/stat/checks.sh
source "$(dirname "$0")/checks.sh"

# The built-in ones need no file beside the command, and each prints as a file that reads again.
cp "$papi" alone
expect_equal "built-in groups" "$(./alone groups | cut -d' ' -f1 | xargs)" \
    "branches caches flops intensity ipc os tlb topdown"
for name in branches caches flops intensity ipc os tlb topdown; do
    ./alone groups "${name^^}" >copy.group
    "$papi" groups copy.group | cmp - copy.group
done
expect_outcome 1 'no group "flop".*papi groups' "$papi" groups flop
expect_outcome 1 'cannot read the group no/file: No such file' "$papi" groups no/file
expect_outcome 2 'no group "flop"' "$papi" stat -g os,flop touch ran
[[ ! -e ran ]] || fail "the command ran"

mkdir first second
printf 'about First\nevent faults\n' >first/ipc.group
printf 'about Second\nevent faults\n' | tee second/ipc.group >second/Mine.group
echo 'wrong' >second/bad.group
export PAPILLON_GROUP_PATH=missing::first:second
expect_outcome 0 'about First' "$papi" groups ipc
expect_outcome 0 'about Second' "$papi" groups mine
expect 1 "$papi" groups
shows 'second/bad.group:1: ' 'Mine Second' 'tlb Misses'
shows_rows '^ipc First$' '^ first/ipc.group'
lacks 'Instructions per cycle'
unset PAPILLON_GROUP_PATH

# refuses ROW PATTERN
refuses() {
    printf 'event a = faults\n\n%b\n' "$1" >bad.group
    expect_outcome 1 "bad.group:3: .*$2" "$papi" groups bad.group
}
refuses 'metrics x = a' 'begins with about, .* not with "metrics"'
refuses 'event' 'name of an event is missing'
refuses 'event b =' 'name of an event is missing'
refuses 'event b = faults or' 'name of an event is missing'
refuses 'event faults, cs' 'row of its own'
refuses 'event (cs + faults)' 'needs a name'
refuses 'event b = (cs + faults' 'never closed'
refuses 'event b = cs or (2)' 'names 1 to 8 events'
refuses 'event b = (cs + cs + cs + cs + cs + cs + cs + cs + cs)' 'names 1 to 8 events'
refuses 'event 2b = faults' 'not "2b"'
refuses 'event A = cs' '"A" is taken'
refuses 'event seconds = cs' '"seconds" is taken'
refuses 'metric x' 'metric NAME = FORMULA'
refuses 'metric = a' 'metric NAME = FORMULA'
refuses 'metric x [s = a' 'metric NAME = FORMULA'
refuses 'metric x [s] y = a' 'metric NAME = FORMULA'
refuses 'metric x =' 'missing at the end'
refuses 'metric x = (a' 'never closed'
refuses 'metric x = 1,5 * a' "not ','"
refuses 'metric x = page-faults' 'names "page".*braces'
refuses 'metric x\033[2J = a' 'control character'
refuses 'metric Gr\xf6\xdfe = a' 'not in UTF-8'
printf 'event a\nmetric x = a\nmetric X = a\n' >bad.group
expect_outcome 1 'bad.group:3: .*"X" already' "$papi" groups bad.group
echo '# nothing' >bad.group
expect_outcome 1 'bad.group names no event' "$papi" groups bad.group
echo 'optional faults' >bad.group
expect_outcome 1 'bad.group has only optional events' "$papi" groups bad.group
iconv -t UTF-16 "$clean" >bad.group
expect_outcome 1 'bad.group is in UTF-16' "$papi" groups bad.group

skip_without page-faults
reads_rightly() {
    measure 0 -g "$1" "$workload" faults=100
    holds '[.events[].name] == ["page-faults", "major-faults", "emulation-faults:u=1", "no-such-event"]' \
        'metric("Memory touched").value == 4 * event("page-faults").value' \
        'metric("Memory touched") | [.unit, .note] == ["KiB", "Pages of 4 KiB, #1 among sizes."]' \
        'metric("Precedence") | (.value - 4.4 | fabs) < 1e-12 and .label == "measured"' \
        'metric("Minor").value == event("page-faults").value - event("major-faults").value' \
        '(metric("Rate").value * .seconds.elapsed.value - event("page-faults").value | fabs) < 1e-6' \
        'metric("By zero") | [.value, .cause] == [null, "divides by zero"]' \
        'metric("Lacking") | [.value, .cause] == [null, "needs no-such-event"]'
}
reads_rightly "$clean"
# shellcheck disable=SC2016  # for sed
for change in 's/$/\r/' '1s/^/\xef\xbb\xbf/' 's/ /\t/g' 's/ /\xc2\xa0/g' 's/.*/  & \n/' 's/ = /=/' \
    's/^[a-z]\+/\U&:/; s/ or / OR /; s/\* faults/* FAULTS/' '1s/$/ \xe9/'; do
    LC_ALL=C sed "$change" "$clean" >'a variant, saved.txt'
    reads_rightly './a variant, saved.txt'
done
reads_rightly <(tr '\n' '\r' <"$clean" | head -c -1)

printf '%s\n' 'event a = page-faults' 'optional b = no-such-event or minor-faults' \
    'optional c = sim::L3_WRITE_BACKS' 'metric Both = a + b' 'metric Short = a + c' >optional.group
measure 0 -g optional.group "$workload" faults=100
holds '[.events[].name] == ["page-faults", "minor-faults"]' \
    '(metric("Both") | [.value, .left_out]) == [([.events[].value] | add), null]' \
    '(metric("Short") | [.value, .left_out]) == [.events[0].value, "sim::L3_WRITE_BACKS"]'
expect 0 "$papi" stat -g optional.group true
shows 'Short [0-9.]+ without sim::L3_WRITE_BACKS'
lacks 'Not counted'

printf '%s\n' 'event a = no-such-event or (nor_this + cs) or ({minor-faults} + 2 * faults) or cs' \
    'event b = (faults / {emulation-faults})' 'metric Sum = a' 'metric Ratio = b' >formulas.group
measure 0 -g formulas.group "$workload" faults=100
holds '[.events[].name] == ["minor-faults", "faults", "emulation-faults"]' \
    'metric("Sum").value == .events[0].value + 2 * .events[1].value' \
    'metric("Ratio").cause == "divides by zero"'

expect 0 "$papi" stat -g "$clean" true
shows 'By zero - divides by zero' 'Lacking - needs no-such-event' 'For the whole group' \
    'Memory touched: Pages of 4 KiB' 'Not counted: no-such-event'
