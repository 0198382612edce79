#!/bin/bash
# Shares of the whole run, and what lies outside all regions.
# shellcheck disable=SC2016  # the dollars are jq's
# shellcheck source=tests/core/cli/report/checks.sh
source "$(dirname "$0")/checks.sh"

make_file brief.json 'file(0; [[record("a"; -1; 1; 66e6; {E: 250, F: 1})]])
    | whole_run(1e9; {E: 1000})'
load_report brief.json
expect_json "shares" '[.jobs[0].regions[].values[].share]' '[0.066, 0.066, 0.25, 1]'
expect_json "the whole run" '.jobs[0].whole_run | [.E, .cycles.total, .F]' \
    '[{total: 1000, outside_regions: 750, outside_share: 0.75, since_first_region: false}, 2e9,
        null]'
expect 0 "$papi" report brief.json
shows_rows '^a 1 66.0 ms 6.6% ' '^\(outside regions\) 934 ms 93.4% '
shows '^\(outside regions\) 750$'
shows_prose "Largest \"a\" has 6.6% of the run's time, and 93.4% lies outside all regions"
lacks Shares
expect_outcome 0 "Shares They are of the regions' total" "$papi" report -e F brief.json
expect_outcome 0 '^"job","outside",.*"E","measured",,1,,.*,0.75,750,' "$papi" report -f csv \
    brief.json

jq '.event_definitions.E["label"] = "simulated"' brief.json >simulated.json
expect_outcome 0 "25.0% of the run's E \(simulated\)" "$papi" report -e E simulated.json

jq '.papillon.whole_run.values.E = 200' brief.json >short.json
load_report short.json
expect_json "regions that exceed the whole do not tell what lies outside" \
    '.jobs[0].whole_run.E | [.total, .outside_regions]' '[250, null]'

make_file older.json 'file(1; [[record("a"; -1; 1; 5; {E: 5})]])'
load_report brief.json older.json
expect_json "a process that does not tell its whole" \
    '[.jobs[0].whole_run.E, at("a").values.E.share]' '[null, 1]'

for before in 10 400; do
    jq ".papillon.whole_run += {since_first_region: [\"E\"], cpu_time_before_nsec: $before}" \
        brief.json >late$before.json
done
expect 0 "$papi" report -e E late400.json
shows_prose 'E is counted only from the first region on. 40.0% of the CPU time came before it'
expect 0 "$papi" report -e E late10.json
lacks 'first region'

# Three threads are in different regions for all of "main", and one of them outlasts it.
make_file sections.json 'file(0; [[record("main"; -1; 1; 600; {E: 10})
    | noted({all_threads: {E: 50}})],
    ({a: [600, 10], b: [600, 10], c: [1200, 70]} | to_entries[]
        | [record(.key; -1; 1; .value[0]; {E: .value[1]}) | under(0; 0)])])
    | whole_run(1000; {E: 100})'
load_report sections.json
expect_json "regions side by side fit their parent's time" \
    '[.jobs[0].regions[].values.real_time_nsec.share]' '[0, 0.15, 0.15, 0.3]'
expect_json "and no count is in two shares" \
    '[.jobs[0].regions[].values.E.share, .jobs[0].whole_run.E.outside_share]' \
        '[null, 0.1, 0.1, 0.7, 0.1]'

make_file pair.json 'file(0; [[record("main"; -1; 1; 600; {}), record("a"; 0; 1; 600; {})],
    [record("b"; -1; 1; 600; {}) | under(0; 0)]]) | whole_run(1000; {})'
load_report pair.json
expect_json "a region of the main thread weighs no more than one beside it" \
    '[.jobs[0].regions[].values.real_time_nsec.share]' '[0, 0.3, 0.3]'

make_file overlap.json 'file(0; ["a", "b" | [record(.; -1; 1; 800; {})]]) | whole_run(1000; {})'
load_report overlap.json
expect_json "outermost regions that overlap do not tell what lies outside" \
    '[.jobs[0].regions[].values.real_time_nsec.share,
        .jobs[0].whole_run.real_time_nsec.outside_share]' \
    '[0.5, 0.5, null]'

make_file open.json 'file(0; [[record("main"; -1; 0; 0; {}), record("a"; 0; 1; 200; {})]])
    | whole_run(1000; {})'
load_report open.json
expect_json "the time of a region that never ended is not outside it" \
    '[.jobs[0].regions[].values.real_time_nsec.share,
        .jobs[0].whole_run.real_time_nsec.outside_share]' \
    '[null, 0.2, null]'
