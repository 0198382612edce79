#!/bin/bash
# The command runs under papi profile as it would alone: streams, signals and status.
# shellcheck disable=SC2016  # the inner shells expand these
# shellcheck source=tests/core/cli/profile/checks.sh
source "$(dirname "$0")/checks.sh"
choose_way "$1"
skip_without_command jq
profile=("$papi" profile "${way[@]}")

expect_equal "stdin and stdout" "$(echo text | "${profile[@]}" cat 2>/dev/null)" text
expect_equal "stderr beside -o" "$("${profile[@]}" -o costs sh -c 'echo text >&2' 2>&1)" text
expect_equal "descriptors" "$("${profile[@]}" -o costs ls /proc/self/fd)" "$(ls /proc/self/fd)"
if ! is_simulated; then
    settings=('--ignore-signal=INT,CHLD,HUP' '--block-signal=USR1,TERM')
    expect_equal "signals" \
        "$(env "${settings[@]}" "${profile[@]}" -o costs grep -E '^Sig(Blk|Ign)' /proc/self/status)" \
        "$(env "${settings[@]}" grep -E '^Sig(Blk|Ign)' /proc/self/status)"
fi

expect 3 "${profile[@]}" sh -c 'exit 3'
shows_below 'ended with status 3' '^Total'
expect 3 env --ignore-signal=CHLD "${profile[@]}" sh -c 'exit 3'
expect 127 "${profile[@]}" no-such-command
one_line 'cannot run "no-such-command": No such file'
echo 'exit 4' >script
expect_outcome 126 'Permission denied' "${profile[@]}" ./script
measure 139 sh -c 'ulimit -c 0; kill -SEGV $$'
holds '[.exit_status, .signal] == [139, 11]' adds_up
# papi dies of the signal too, which an exit status of 128 + N does not show.
expect_outcome 125 'terminated by signal 9' xargs "${profile[@]}" -o costs sh -c 'kill -9 $$' </dev/null
exec {closed}> >(true)
wait $!
expect 3 bash -c '"${@:2}" sh -c "exit 3" 2>&"$1"' - "$closed" "${profile[@]}"

"${profile[@]}" -o costs sh -c ': >ready; exec sleep 1000' &
await_file ready
rm ready
kill -TERM $!
status=0
wait $! || status=$?
expect_equal "status after SIGTERM" "$status" 143
expect 0 cat costs
shows_below 'It ended by signal 15' '^Total'

# Ctrl-C on a real terminal reaches the program once, and the profile still comes.
skip_without_command script
workload=$stage/tests/stat_workload
status=0
output=$({ await_file ready && printf '\3'; } | SHELL=$BASH script -qec \
    "exec env --default-signal ${profile[*]@Q} ${workload@Q} await=ready" /dev/null) || status=$?
expect_equal "status after Ctrl-C" "$status" 0
shows '1 interrupts' 'rofile of ' "$lead: "
expect_equal "files left in TMPDIR" "$(ls -A "$TMPDIR")" ""
