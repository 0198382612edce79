#!/bin/bash
# Regions around and inside parallel blocks, on files whose totals are known by construction.
# shellcheck disable=SC2016  # the dollars are jq's
# shellcheck source=tests/core/cli/report/checks.sh
source "$(dirname "$0")/checks.sh"

# "step" covers four threads, of which OpenMP's thread N counts 100 (N + 1) in "loop" inside it. The
# main thread counts 50 more in "step", the others 30 together, and 20 lie outside it. W is an event
# of the process. In the file, the main thread is not the first.
make_file team.json 'def loop($n; $parent):
        record("loop"; $parent; 1; 1e9 * ($n + 1); {E: (100 * ($n + 1)), W: 7});
    file(null; [[loop(3; -1) | under(1; 0)],
        [(record("step"; -1; 1; 5e9; {E: 150, W: 9})
            | noted({all_threads: {E: 1080}})), loop(0; 0)],
        [loop(1; -1) | under(1; 0)], [loop(2; -1) | under(1; 0)]])
    | threads_are([3, 0, 1, 2]) | described("W"; {scope: "process"})
    | whole_run(10e9; {E: 1100})'
load_report team.json
expect_json "one row for the block" '[.jobs[0].regions[] | [.path, .calls, .threads]]' \
    '[["step", 1, [[0, 0]]], ["step/loop", 4, [[0, 3]]]]'
expect_json "the whole, and the thread's own" \
    'at("step").values.E | [.all_threads, .inclusive, .per_process.max, .per_thread.max]' \
    '[true, 1080, 1080, 150]'
expect_json "all threads' children leave a whole count, but not a thread's own value" \
    'at("step").values | [.E, .real_time_nsec, .W | .exclusive]' '[80, 4e9, 2]'
expect_json "the balance of the block" \
    'at("step/loop").values.E | [.all_threads, .inclusive, (.per_thread | .imbalance, .max_in)]' \
    '[false, 1000, 0.6, {rank: null, host: "node", pid: 100, thread: 3, thread_name: null}]'
expect_json "the threads' time is averaged in its shares" \
    '[at("step", "step/loop").values.real_time_nsec | .inclusive, .share]
        + [.jobs[0].whole_run.real_time_nsec.outside_share, .jobs[0].whole_run.E.outside_regions]' \
    '[5e9, 0.25, 10e9, 0.25, 0.5, 20]'
expect 0 "$papi" report team.json
shows_prose 'Imbalance In "step/loop", thread 3 takes longest: 4.00 s, which is 60.0% above' \
    'the mean of 2.50 s. An even split could save 15.0% of the run.' \
    'A region with "all" counts the events of all threads'
expect 0 "$papi" report -e E team.json
shows_below 'E per thread' '^step all$' 'loop #0-3 100 250 400 60.0% thread 3$'
expect_outcome 0 '"step","step",.*"E",.*,1080,80,false,.*,true,' "$papi" report -f csv team.json

printf 'event e = E\nevent f = F\nmetric Rate = e / seconds\nmetric Ratio = e / f\n' >own.group
make_file rates.json 'file(0; [[record("a"; -1; 1; 2e9; {E: 10, F: 5})
    | noted({all_threads: {E: 40}})]])'
load_report rates.json -g ./own.group
expect_json "a rate is of the whole, and no ratio mixes that with one thread" 'at("a").metrics' \
    '{Rate: 20, Ratio: null}'

jq '.papillon.threads["1"].records["0"].all_threads.E = null' team.json >uncovered.json
load_report uncovered.json
expect_json "threads that could not be counted" \
    '[at("step").values.E | .inclusive, .exclusive, .partial]' '[150, 50, true]'

# "inner" began before there were other threads to cover, as far as its records tell.
make_file skipped.json 'file(0; [[(record("outer"; -1; 1; 9; {E: 30})
    | noted({all_threads: {E: 100}})),
    record("inner"; 0; 1; 5; {E: 20})], [record("task"; -1; 1; 3; {E: 60}) | under(0; 1)]])'
load_report skipped.json
expect_json "the nearest region that covers a thread holds its count" \
    '[at("outer", "outer/inner", "outer/inner/task").values.E.exclusive]' '[20, 20, 60]'
make_file grown.json 'file(0; [[record("outer"; -1; 1; 9; {E: 150})]])'
expect_outcome 0 '\(all regions\) .*100 150 \+50' "$papi" diff skipped.json grown.json

# The main thread calls "dot" once for all threads, and then each of two threads calls it once.
make_file both.json 'file(0; [
        [(record("dot"; -1; 1; 9e9; {E: 9000}) | noted({all_threads: {E: 18000}})),
            record("dot"; -1; 1; 1e9; {E: 1000})],
        [record("dot"; -1; 1; 1e9; {E: 1000})]])
    | threads_are([0, 1]) | whole_run(12e9; {E: 30000})'
for view in '' --flat; do
    for event in E time; do
        expect 0 "$papi" report -e $event $view both.json
        shows '^dot all, #0-1 '
        lacks '^Imbalance|thread 0$'
    done
done

# The main thread was in no team, two threads in turn were OpenMP's thread 1, and one is the
# program's own.
make_file mixed.json 'file(0; [range(4) as $t
    | [record("a"; -1; 1; 1; {E: [1, 5, 3, 4][$t], F: [1, 9, 1, 1][$t]})]])
    | threads_are(["solver", "writer", 1, 1]) | .papillon.threads["0"].tid = 100
    | .papillon.run.threads = 6
    | .papillon.misuse = [{thread: "3", region: "a", problem: "not open", times: 1}]'
load_report mixed.json
expect_json "workers" '[at("a") | .threads, .thread_count, (.values.E, .values.F | .per_thread
    | [.max, .max_in.thread, .max_in.thread_name])] + [.jobs[0].misuse[0].threads]' \
    '[[[0, 1], [6, 6]], 3, [7, 1, null], [9, 6, "writer"], [[1, 1]]]'
expect_outcome 0 '^a .* thread 6 \(writer\)$' "$papi" report -e F mixed.json

# Six threads take 1 s each, one after another, while the main thread waits for them.
make_file relay.json 'file(0; [[record("run"; -1; 1; 6e9; {E: 0}) | noted({all_threads: {E: 600}})],
        (range(6) | [record("work"; -1; 1; 1e9; {E: 100}) | under(0; 0)])])
    | threads_are(["solver", (range(6) | "a_worker_thread")]) | whole_run(6e9; {})
    | .papillon.run.threads = 2'
for view in '' --flat; do
    load_report relay.json -g ./own.group $view
    expect_json "threads that follow one another" '.jobs[0].regions[] | select(.name == "work")
        | [.metrics.Rate, (.values.real_time_nsec | .share, .per_process.max)]' '[100, 1, 6e9]'
done
jq '.threads["1"].regions["0"].E = "101"' relay.json >named.json
widest=$(COLUMNS=80 "$papi" report -e E named.json | wc -L)
((widest <= 80)) || fail "a thread's name takes the report to $widest of 80 columns"

# other_threads COUNT reports on a region in which threads that have none counted so much.
other_threads() {
    make_file helped.json 'file(0; [[record("a"; -1; 1; 9; {E: 10000})
        | noted({all_threads: {E: (10000 + $n)}})]])
        | whole_run(10; {}) | .papillon.run.threads = 3' --argjson n "$1"
    expect 0 "$papi" report helped.json
}
other_threads 200
lacks Threads
other_threads 2000
shows '^a 1 all ' 'A region with "all"'

jq '.papillon.whole_run.real_time_nsec = 1000e9' team.json >brief.json
expect 0 "$papi" report brief.json
shows_prose 'thread 3 takes longest' 'An even split could save 0.[12]% of the run'

# missing_time NANOSECONDS reports on a process with idle threads.
missing_time() {
    jq ".papillon.run.threads = 64 | .papillon.whole_run += {uncovered_cpu_time_nsec: $1,
        uncovered_because: \"No descriptor was left.\"}" team.json >missed.json
    expect 0 "$papi" report "${@:2}" missed.json
}
missing_time 9
lacks 'Regions cover|no region could count'
for format in text html; do
    missing_time 430 -f $format
    shows_prose 'no region could count used 43.0% of the CPU time\. No descriptor was left\.'
    lacks 'left\.\.'
done
missing_time 5000
shows_prose 'used 100% of the CPU time'
missing_time 430 -f csv
shows '^"job","uncovered",.*,430,.*"No descriptor was left\.",0.43,'
jq 'del(.papillon.whole_run) | .papillon.run.threads = 64' team.json >older.json
expect_outcome 0 'Regions cover 4 of 64 threads' "$papi" report older.json

damage() {
    jq ".papillon.threads[\"0\"] |= ($1)" team.json >damaged.json
    expect_outcome 1 "$2" "$papi" report damaged.json
}
damage '.records["0"].under.region = "2"' 'is "under" a record that cannot hold it'
damage '.records["0"].under.thread = "0"' 'is "under" a record that cannot hold it'
damage '.records["0"].under.thread = "9"' 'is "under" a record that cannot hold it'
damage '.records["5"] = {}' 'thread 0 has no record "5"'
for key in all_threads in_mpi least greatest; do
    damage ".records[\"0\"].$key = 7" 'that are not an object'
done
damage '.records = [1]' 'the "records" of thread 0 are not an object'
damage '.records["0"] = 1' 'thread 0 has no record "0"'
damage '.openmp_number = -1' 'no valid "openmp_number"'
