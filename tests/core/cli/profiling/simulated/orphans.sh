#!/bin/bash
# If papi is killed and another process gets its number, the orphans leave that one's files alone.
# shellcheck source=tests/support/checks.sh
source "$(dirname "$0")/../../../../support/checks.sh"

# Only in a namespace of its own can the test choose the next process's number.
if [[ ${1-} != inside ]]; then
    namespace=(unshare --user --map-root-user --pid --fork --kill-child --mount-proc)
    "${namespace[@]}" sh -c 'echo 9 >/proc/sys/kernel/ns_last_pid' 2>/dev/null ||
        skip "this user cannot choose the numbers of processes in a namespace"
    "${namespace[@]}" "$0" inside
    exit
fi

cd "$scratch" || exit
mkfifo ready go ended
# It begins as the profile's directory does, with room for parts.
printf '\0\1\0\0\0\0\0\0' | tee expected >other
truncate -s 1G other

# shellcheck disable=SC2016  # for the inner shell
TMPDIR=$scratch "$papi" profile --sim -- \
    bash -c '(echo >ready; read <go; sleep 0 2>errors; echo $? >ended) & wait' &
watcher=$!
read -r <ready
kill -KILL $watcher
wait $watcher 2>/dev/null || true

echo $((watcher - 1)) >/proc/sys/kernel/ns_last_pid
{ echo >go && sleep 600; } 3<>other 4<>other 5<>other 6<>other 7<>other 8<>other 9<>other &
expect_equal "the other process's number" $! $watcher
expect_equal "the status of the orphan's program" "$(<ended)" 125
output=$(<errors)
one_line 'papi must still be running'
cmp -n 8 expected other || fail "the other process's file has changed"
