#!/bin/bash
# How the command is run, and sampling within the limits of an ordinary user.
# shellcheck source=tests/core/cli/profiling/sampling/checks.sh
# shellcheck disable=SC2016  # the commands expand their own variables
source "$(dirname "$0")/checks.sh"

sample 7 -e task-clock -- sh -c 'exit 7'
sample 127 -e task-clock -- ./missing
lacks 'refused|warning'
sample 143 -e page-faults -- sh -c 'kill -TERM $$'
shows '^process sh '
# The signal comes from a third process, so it is passed on.
sample 5 -e task-clock -- sh -c \
    'trap "exit 5" TERM; sh -c "kill -TERM \$SAMPLER"; while :; do sleep 0.05; done'

state='ls /proc/self/fd; grep -E "^(Sig(Blk|Ign)|Cpus_allowed:)" /proc/self/status
    ulimit -Sn; ulimit -Sl'
through="prlimit --nofile=100: --memlock=4096:"
# shellcheck disable=SC2086
expect 0 $as_user $through sh -c "$state"
plain=$output
sample 0 -e task-clock -- sh -c "$state"
expect_equal "descriptors, signals, CPUs and limits" "${output%%$'\n'event *}" "$plain"
through=

mkfifo -m 666 release
sample 0 -e task-clock -- sh -c 'cat release >/dev/null 2>&1 &'
echo >release
shows '^warning The command left 1 process running'

# The command is left to finish.
sample 125 -e page-faults -x 5 -- sh -c 'sleep 0.3; touch finished'
shows '^failure the observer has failed'
[[ -e finished ]] || fail "the command was cut short"

# The soft limit is too low, and the hard one is not.
many=$(printf -- '-e page-faults %.0s' {1..16})
# shellcheck disable=SC2086
through="prlimit --nofile=16:" sample 0 $many -- "$workload" places fault=10
expect_equal "the last of many events" "$(count_in toucher 16)" 10

# With too few descriptors for every CPU, it keeps to those of its affinity.
first_cpu=$(awk '/^Cpus_allowed_list/ { print $2 + 0 }' /proc/self/status)
many=$(printf -- '-e task-clock %.0s' {1..30})
through="taskset -c $first_cpu prlimit --nofile=25"
# shellcheck disable=SC2086
sample 125 $many -- true
shows '^failure sampling needs 31 file descriptors, .* `ulimit -n`'
if (($(nproc) > 1)); then
    through="taskset -c $first_cpu prlimit --nofile=55"
    # shellcheck disable=SC2086
    sample 0 $many -- "$workload" cpu=0 spin-one=50000 cpu=1 spin-one=50000 cpu=2 spin-one=50000
    shows '^warning The command spent ([2-9][0-9]|100)% of its CPU time .* not sampled'
    through="taskset -c $first_cpu"
    sample 0 -e task-clock -- "$workload" cpu=0 threads=2 spin-one=20000 \
        cpu=1 children=2 spin-one=20000
    lacks 'not sampled'
    sample 0 -e page-faults -- "$workload" places cpu=0 fault=10 cpu=1 fault=20
    expect_equal "a program that widens its affinity" "$(count_in toucher)" 30
    lacks warning
else
    skip_part "other CPUs" "there is only one"
fi

# Ranks that each have a sampler, and little locked memory. All hold their buffers at once.
ranks=16
for ((rank = 0; rank < ranks; rank++)); do
    # shellcheck disable=SC2046,SC2086
    PMI_RANK=$rank PMI_SIZE=$ranks $as_user $(locking_pages 4) "$driver" -e task-clock -- \
        sh -c 'touch ready.$PMI_RANK; until [ -e go ]; do sleep 0.2; done; exec "$@"' sh \
        "$workload" spin-one=20000 naps=3 >"rank.$rank" 2>&1 || touch "ready.$rank" &
done
for ((rank = 0; rank < ranks; rank++)); do
    await_file "ready.$rank"
done
touch go
wait
for ((rank = 0; rank < ranks; rank++)); do
    output=$(<"rank.$rank")
    shows '^event task-clock estimated samples [1-9]' \
        "^process sampling_workload pid [0-9]+ rank $rank "
done
