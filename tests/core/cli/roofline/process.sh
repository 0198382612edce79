#!/bin/bash
# How the two runs get their input, show their output, and end.
# shellcheck source=tests/core/cli/roofline/checks.sh
source "$(dirname "$0")/checks.sh"
skip_without simulator
skip_without page-faults

measure 0 sh -c 'echo out; echo err >&2; echo ran >>runs'
shows_rows 'run 1 of 2' '^out$' '^err$' 'run 2 of 2.*simulator'
expect_equal "lines and runs" "$(wc -l <<<"$output") $(wc -l <runs)" "4 2"

seq 100000 >input
sum=$(tail -n +2 input | cksum)
{ read -r && measure 0 sh -c 'cksum >>sums'; } <input
measure 0 sh -c 'cksum >>sums' < <(tail -n +2 input)
expect_equal "the input of a file and of a pipe" "$(uniq -c sums | tr -s ' ')" " 4 $sum"
# Neither a pipe without an end nor one that stays silent holds it up.
measure 0 sh -c 'head -n 1 >>heads' < <(yes)
expect_equal "the endless input" "$(xargs <heads)" "y y"
mkfifo silent
measure 0 true 0<>silent
"$papi" roofline "${caches[@]}" sh -c '[ ! -e /proc/self/fd/0 ]' <&- || fail "stdin was opened"
(
    ulimit -f 100
    measure 125 sh -c 'cksum' < <(cat input)
    shows 'cannot keep the input for the second run'
)

# No descriptor of papi's reaches the program.
list='ls /proc/self/fd | wc -l >>descriptors'
echo | sh -c "$list"
echo | measure 0 sh -c "$list"
expect_equal "descriptors" "$(uniq descriptors | wc -l)" 1

rm runs
measure 3 sh -c 'echo ran >>runs; exit 3'
shows 'the first run ended with status 3, so there is no verdict'
expect_equal "runs after a failure" "$(wc -l <runs)" 1
measure 127 ./missing
shows 'cannot run "./missing"'
measure 126 ./input
measure $((128 + 15)) sh -c 'kill $$'

# in_second_run STATUS SCRIPT
in_second_run() {
    rm -f first
    measure "$1" sh -c "[ -e first ] || { touch first; exit 0; }; $2"
}
in_second_run 4 'echo it broke >&2; exit 4'
shows 'the second run said: it broke'
holds '.exit_status == 4 and warns("the first ended with status 0, and the second with 4")'
in_second_run 125 'kill -KILL $$'
shows 'the second run ended by signal 9'

# A signal is passed on, and ends it all even if the program exits with 0.
for run in 'touch ready' '[ -e first ] || { touch first; exit 0; }; touch ready'; do
    rm -f first ready
    "$papi" roofline "${caches[@]}" sh -c "trap 'echo >>trapped; exit 0' TERM; $run
        while :; do sleep 0.1; done" 2>errors &
    await_file ready
    kill $!
    wait $! && status=0 || status=$?
    expect_equal "the status after SIGTERM" "$status" $((128 + 15))
done
expect_equal "signals passed on" "$(wc -l <trapped)" 2
expect_equal "temporary files" "$(ls "$TMPDIR")" ""

expect_outcome 2 'name a command' "$papi" roofline
expect_outcome 2 'text, json or html' "$papi" roofline --format callgrind true
expect_outcome 2 'cannot model the cache' "$papi" roofline --cache L4=1M true
expect_outcome 125 'cannot write to no/folder' "$papi" roofline -o no/folder touch never
expect_outcome 125 'cannot run inside .papi sim' "$papi" sim -- "$papi" roofline touch never
PAPILLON_CEILINGS=input expect_outcome 125 'cannot use the ceilings' "$papi" roofline touch never
[[ ! -e never ]] || fail "a refusal came after the run"
expect_outcome 125 'cannot write the roofline' "$papi" roofline "${caches[@]}" -o /dev/full true
