#!/bin/bash
# The files in upstream/ were written by PAPI 6.0.0, 7.0.0 and 7.2.0 themselves. In their program,
# "outer" holds two calls of "work", each with 2,000 page faults and a read halfway, and a second
# thread calls "work" with 300. The other names have 10 each.
# shellcheck disable=SC2016  # the dollars are jq's
# shellcheck source=tests/core/cli/report/checks.sh
source "$(dirname "$0")/checks.sh"
cp -r "$here/upstream"/* .
faults='.values["perf::PAGE-FAULTS"]'

for folder in 7.0/plain 7.2/names 7.2/idle_thread; do
    load_report $folder
    expect_json $folder "[at(\"outer/work\", \"work\") | .calls, $faults.inclusive, .threads]" \
        '[2, 4000, [[0, 0]], 1, 300, [[1, 1]]]'
    expect_json "nothing is dropped" '.jobs[0].dropped' '[]'
done
load_report 7.2/instant
expect_json "an instant event" '[.jobs[0].events[2:][].type]' '["delta", "instant"]'

load_report 6.0/plain
expect_json "6.0 has one record for a name" \
    "at(\"work\") | [.calls, .thread_count, ($faults | .inclusive, .per_thread.max)]" '[3, 2, 4300, 4000]'
expect_json "its rank" '.jobs[0].ranks' '[[0, 0]]'
expect_json "its nesting is unknown" "[.jobs[0].regions[] | $faults | .exclusive, .share] | unique" '[null]'
expect_json "and so are its single calls" "at(\"work\") | $faults.per_call | [.min, .max]" '[null, null]'
expect_json "it says so" '[.jobs[0].dropped[].event]' '["real_time_nsec", "nesting"]'
load_report 6.0/idle_thread
expect_json "6.0 with a thread without regions" "[.jobs[0].regions[] | .path, $faults.inclusive]" \
    '["work", 300]'

for release in 6.0 7.2; do
    load_report $release/names
    expect_json "names that $release does not escape" \
        "[.jobs[0].regions[] | select($faults.inclusive < 20).name]" \
        '["say \"hi\"", "C:\\dir\\new", "caf\\xe9", "tab\there", "two\nlines", "größe"]'
done
mkdir backslash
sed 's/"outer"/"a\\new"/' 7.0/plain/* >backslash/rank_000000.json
load_report backslash
expect_json "a backslash that could be an escape" '.jobs[0].regions[0].name' '"a\\new"'

# With PAPI_EVENTS=cycles, a record has that key twice.
for release in 6.0 7.0; do
    mkdir cycles$release
    sed 's/perf::PAGE-FAULTS/cycles/' $release/plain/* >cycles$release/rank_0000
    load_report --flat cycles$release
    expect_json "an event named cycles in $release" \
        'at("work").values | [.["perf::CYCLES"].inclusive, .cycles.inclusive > 1e6]' '[4300, true]'
done

cat 7.0/plain/* 7.0/plain/* >forked.json
expect_outcome 1 "second document begins at line $(($(cat 7.0/plain/* | wc -l) + 1)), as when PAPI" \
    "$papi" report forked.json
for file in 6.0/names/* 7.2/names/*; do
    for lines in 1 2 20 60 67; do
        head -n $lines "$file" >cut.json
        expect_outcome 1 'cut.json: it is cut short' "$papi" report cut.json
    done
done

# six PATH CYCLES [CHANGE] makes a file of PAPI 6.0 at 2 GHz, in which "a" was called four times.
six() {
    make_file "$1" '{"cpu in mhz": "2000", threads: [{id: "7", regions: [
        {a: {region_count: "4", $cycles, E: $cycles}}]}]} | '"${3-.}" --arg cycles "$2"
}
six old/rank_0000 6000000
six old/rank_0001 2000000
load_report old
expect_json "the time comes from the cycles" \
    '[.jobs[0].events[0]["label"], (at("a").values.real_time_nsec | .inclusive, .per_call.mean)]' \
    '["estimated", 4000000, 500000]'
expect 0 "$papi" report old
shows 'Time \(estimated\)' '2 ranks \(0-1\)'
for format in csv html; do
    expect_outcome 0 'PAPI 6.0 does not record which regions lie inside' "$papi" report -f $format old
done
six new/rank_0000 9000000
six new/rank_0001 3000000
expect_outcome 1 'a: E rose from 8,000,000 to 12,000,000' "$papi" diff --fail-above 49% -e E old new
expect 0 "$papi" diff --fail-above 51% -e E old new

for runs in '6.0/plain 7.0/plain' '7.0/plain 6.0/plain'; do
    # shellcheck disable=SC2086  # two paths
    expect 0 "$papi" diff --fail-above 1% -e perf::PAGE-FAULTS $runs
    shows 'work .*4,300 4,300 ='
    lacks 'absent|8,30'
done
jq '.threads["0"].regions["1"]["perf::PAGE-FAULTS"] = "3000"' 7.0/plain/* >rank_000000.json
expect_outcome 1 'work: perf::PAGE-FAULTS rose from 4,300 to 5,300' \
    "$papi" diff --fail-above 1% -e perf::PAGE-FAULTS 6.0/plain rank_000000.json

six unranked/rank_HE6qkU 100
six unranked/rank_0x9ZZa 900
load_report unranked
expect_json "processes without ranks are numbered" 'at("a").values.E.per_process | [.max, .max_in.rank]' \
    '[900, 0]'
expect_json "from 0" '.jobs[0] | [.ranks, .missing_ranks]' '[[[0, 1]], []]'

six slow.json 100 '.["cpu in mhz"] = "0"'
load_report slow.json
expect_json "without a clock rate" 'at("a").values | [.real_time_nsec.inclusive, .E.inclusive]' '[null, 100]'
six value.json 100 '.threads[0].regions[0].a.F = "x"'
load_report value.json
expect_json "a value that cannot be read" '[.jobs[0].dropped[0].event, at("a").values.E.inclusive]' '["F", 100]'

# damaged CHANGE PATTERN
damaged() {
    six damaged.json 1 "$1"
    expect_outcome 1 "$2" "$papi" report damaged.json
}
damaged '.threads[0].regions[0].a.region_count = "-1"' 'no valid number of calls'
damaged '.threads[0].regions[0].a.region_count = "x"' 'no valid number of calls'
damaged '.threads[0].regions[0].b = {}' 'region 0 of a thread is not one name'
damaged '.threads[0].regions = [5]' 'region 0 of a thread is not one name'
damaged '.threads = [{id: "1"}]' 'one of its threads has no "regions"'
