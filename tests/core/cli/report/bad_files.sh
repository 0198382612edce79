#!/bin/bash
# A file that cannot be used is named with its cause, and the others are still reported.
# shellcheck disable=SC2016  # the dollars are jq's
# shellcheck source=tests/core/cli/report/checks.sh
source "$(dirname "$0")/checks.sh"

sound='file($r; [[record("a"; -1; 1; 10; {E: 1}), record("b"; 0; 1; 5; {E: 1})]])'
make_file good.json "$sound" --argjson r 0

# refuses PATTERN [PATH]: the file is left out whole.
refuses() {
    local path=${2-bad.json} status=0
    output=$("$papi" report -f json good.json "$path" 2>&1 >report.json) || status=$?
    ((status == 1)) || fail "the status for $1 is $status"
    shows "left out $path: .*$1"
    expect_json "$1" '[.bad_files[].path, (.jobs[].regions[] | .path, .calls)]' \
        "[\"$path\", \"a\", 1, \"a/b\", 1]"
}

# refuses_change CHANGE PATTERN
refuses_change() {
    make_file bad.json "$sound | $1" --argjson r 1
    refuses "$2"
}

refuses 'No such file' missing.json
mkdir empty && refuses 'holds no file' empty
mkfifo pipe && refuses 'not a regular file' pipe
: >bad.json && refuses 'is empty'
echo 'some notes' >bad.json && refuses 'not valid JSON: line 1'
echo '{"threads": {}, "threads": {}}' >bad.json && refuses 'duplicate'
cp good.json bad.json && refuses 'is a copy'
refuses_change '[.]' 'not a region file'
refuses_change '{name: "package"}' 'not a region file'
refuses_change '.threads.x = .threads["0"]' '"x" is not a thread'
refuses_change '{papillon: {format: 2}}' 'in format 2, and this papi reads up to format 1'
refuses_change '.papillon.format = "1"' 'no valid "format"'
refuses_change 'del(.papillon.run.id)' '"id" is missing'
refuses_change '.papillon.run.rank = -3' 'neither null nor a rank'
refuses_change '.papillon.threads["0"].calls = [1]' 'do not match'
refuses_change '.papillon.threads["0"].calls[1] = -1' 'no valid number of calls'
refuses_change '.papillon.misuse = [{region: "a", problem: "crossed"}]' 'a misuse lacks'
refuses_change '.threads["0"].regions["1"].parent_region_id = "1"' \
    'record 1 of thread 0 has no earlier record'
refuses_change 'del(.threads["0"].regions["1"].name)' 'has no name'
refuses_change 'labelled("E"; "simulated")' "E is simulated, but measured in the job's other files"

mkdir cut
text=$(jq -c . "$version1")
for ((length = 1; length < ${#text}; length++)); do printf %s "${text:0:length}" >cut/$length; done
expect 1 "$papi" report good.json cut
expect_equal "every cut is named" \
    "$(grep -c '^papi report: left out cut/[0-9]*: it is cut short' <<<"$output")" $((${#text} - 1))
for format in csv html; do
    "$papi" report -f $format good.json cut/9 2>/dev/null >page && fail "a cut file passes"
    grep -q 'cut/9.*cut short' page || fail "$format does not name the file"
done
expect_outcome 1 'nothing to report' "$papi" report

mkdir usual usual/folder
echo x >usual/.hidden
printf '\xef\xbb\xbf' >usual/a
jq '.papillon.later = 1 | .threads["0"].regions["0"].E = 1' good.json | sed 's/$/\r/' >>usual/a
expect_outcome 0 '└ b' "$papi" report usual
make_file idle.json 'file(0; [[]])'
for format in text json csv html; do expect 0 "$papi" report -f $format idle.json; done
expect_outcome 0 'None has finished' "$papi" report idle.json
