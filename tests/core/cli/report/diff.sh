#!/bin/bash
# papi diff: what is a regression, what gates, and what cannot be compared.
# shellcheck source=tests/core/cli/report/checks.sh
source "$(dirname "$0")/checks.sh"

# run NAME NANOSECONDS INSTRUCTIONS [CHANGE]: these are in solve/work, beside a steady io/work.
run() {
    make_file "$1/rank_0.json" "file(0; [[
        record(\"solve\"; -1; 1; 1e9 + $2; {PAPI_TOT_INS: (1e6 + $3), faults: 10}),
        record(\"work\"; 0; 5; $2; {PAPI_TOT_INS: $3, faults: 0}),
        record(\"io\"; -1; 1; 2e3; {PAPI_TOT_INS: 500, faults: 0}),
        record(\"work\"; 2; 1; 1e3; {PAPI_TOT_INS: 100, faults: 0})]]) | ${4-.}"
}

# gate STATUS PATTERN OLD NEW [OPTION...]
gate() {
    expect "$1" "$papi" diff --fail-above 2% "${@:3}"
    shows "$2"
    echo "ok: $2"
}

records='.threads["0"].regions'
run old 1e7 10000
run edge 5e7 10200
run worse 1e7 10201
gate 0 Passed old edge
shows_below 'Gate PAPI_TOT_INS' '\+2.00%'
gate 1 'Regression solve/work: PAPI_TOT_INS rose from 10,000 to 10,201 \(\+2.01%\)' old worse
lacks 'io/work:|solve:|Passed'
gate 0 '-1.97%' worse old
gate 0 Passed old worse --ignore-below 202
gate 1 'Regression solve/work' old worse --ignore-below 201
gate 1 'Regression solve/work: Time rose from 10.0 ms to 50.0 ms' old edge -e faults,time
gate 1 'Regression solve: PAPI_TOT_INS' old edge --fail-above 0
expect_outcome 0 '10,000 10,201 \+2.01%' "$papi" diff old worse

run faulting 1e7 10000 "${records}[\"1\"].faults = \"1\""
gate 0 Passed old faulting
gate 1 'rose from 0 to 1' old faulting -e perf::PAGE-FAULTS

echo "A limit for each event"
expect 1 "$papi" diff old edge --fail-above PAPI_TOT_INS=1.9%,time=400%
shows 'Gate Time, on a rise of more than 400%' 'Gate PAPI_TOT_INS.* 1.9%' 'Regression solve/work: PAPI_TOT_INS'
lacks 'work: Time'
expect 1 "$papi" diff old worse --fail-above time=0 --fail-above 'faults = 0' --fail-above 2%
shows 'Gate Time' 'Gate faults' 'Regression solve/work: PAPI_TOT_INS'
expect_outcome 0 Passed "$papi" diff old worse --fail-above time=2%
gate 0 Passed old worse --fail-above PAPI_TOT_INS=3%
gate 1 'Regression solve/work: Time' old edge -e PAPI_TOT_INS --fail-above time=399%
gate 0 Passed old edge --fail-above time=399% --ignore-below time=5e7
gate 1 'work: PAPI_TOT_INS' old worse -e time,PAPI_TOT_INS --ignore-below time=5e7
gate 2 'names Time, which is not in the gate' old worse --ignore-below time=5
expect_outcome 2 'gives it no percentage' "$papi" diff old worse --fail-above time=2% -e faults
gate 2 'neither job has the event "tmie"' old worse --fail-above tmie=2%
for event in 'INST_RETIRED:ANY_P:c=1' 'cpu/event=0xc0,umask=0/' mem:0x1000/8:w; do
    rename="walk(if type == \"object\" then with_entries(.key |= sub(\"PAPI_TOT_INS\"; \"$event\")) else . end)"
    run odd_old 1e7 10000 "$rename"
    run odd_new 1e7 10300 "$rename"
    expect_outcome 1 'Regression solve/work' "$papi" diff odd_old odd_new --fail-above "$event=2%,time=1%"
    expect_outcome 0 Passed "$papi" diff odd_old odd_new --fail-above "time=1%,$event=3%"
done

echo "A choice of regions"
run far_worse 1e7 90000
for region in work solve/work 'solve/*' 'w?r[k]'; do
    gate 1 'Regression solve/work' old far_worse -r "$region"
    lacks 'Regression (solve:|\(all)'
done
gate 0 'Passed No chosen region' old far_worse -r io --region io/work
lacks ' solve '
gate 1 'Regression solve:' old far_worse -r io -r solve
lacks 'solve/work'
gate 2 'neither job has a region that matches "wrok"' old old -r work -r wrok
for side in old:10000 new:20000; do
    run "bracket_${side%:*}" 1e7 "${side#*:}" "${records}[\"1\"].name = \"ai\" | ${records}[\"3\"].name = \"a[i]\""
done
gate 0 Passed bracket_old bracket_new -r 'a[i]'
gate 1 'Regression solve/ai' bracket_old bracket_new -r 'a[ij]'

echo "The work outside MPI"
# ranks NAME WORK WAITING [CHANGE]: rank 0 works, and rank 1 does a tenth of that and waits.
ranks() {
    local rank
    for rank in 0 1; do
        make_file "$1/rank_$rank.json" "($2 / (1 + 9 * $rank)) as \$work | ($3 * $rank) as \$wait
            | file($rank; [[record(\"step\"; -1; 1; 1e4 * (\$work + \$wait); {PAPI_TOT_INS: (\$work + \$wait)})
                | noted({in_mpi: {real_time_nsec: (1e4 * \$wait), PAPI_TOT_INS: \$wait}})]])
            | ${4-.papillon.marks_mpi = true}"
    done
}
ranks mpi_old 1000 5000
ranks mpi_noisy 1000 9000
ranks mpi_worse 1100 2000
ranks mpi_unmarked 1000 5000 'del(.papillon.threads[].records)'
gate 0 'Gate PAPI_TOT_INS outside MPI' mpi_old mpi_noisy --fail-above time=2%
shows 'MPI The work outside MPI is compared' 'step 2 2 .* 1,100 1,100 ='
gate 1 'step: PAPI_TOT_INS outside MPI rose from 1,100 to 1,210' mpi_old mpi_worse
gate 1 'step: PAPI_TOT_INS rose from 6,100 to 10,100' mpi_old mpi_noisy --with-mpi
lacks 'outside MPI'
gate 0 'Only the new job tells work from waiting' mpi_unmarked mpi_old
shows '6,100 6,100 ='
expect 0 "$papi" diff mpi_old mpi_worse -f json
output_holds '' '.events | all(.outside_mpi)' '.all_regions.PAPI_TOT_INS | [.old, .new] == [1100, 1210]'

echo "The result as JSON"
expect 1 "$papi" diff old worse --fail-above 2%,time=20% -f json
output_holds '' '.result == "regression" and .status == 1 and .troubles == []' \
    '.regressions | map([.path, .event, .old, .new]) == [["solve/work", "PAPI_TOT_INS", 10000, 10201]]' \
    '.regressions[0].change - 0.0201 | fabs < 1e-9' \
    '.events | map([.name, .fail_above_percent, .ignore_below]) ==
        [["real_time_nsec", 20, 1e6], ["PAPI_TOT_INS", 2, 0], ["faults", null, null]]' \
    '.regions | map(.path) == ["solve", "solve/work", "io", "io/work"]' \
    '.regions[1] | .calls == {old: 5, new: 5} and (.values | map(.verdict)) == ["passed", "regression", null]' \
    '.all_regions.PAPI_TOT_INS.new == 1010701' '.old.id == "job"'
expect 0 "$papi" diff old edge --fail-above 2% -o result.json
json_holds result.json '' '.result == "passed" and .status == 0'
expect 0 "$papi" diff old worse -f json -o result
json_holds result '' '.result == "compared"'
expect 2 "$papi" diff old missing --fail-above 2% -o result.json
json_holds result.json '' '.result == "trouble" and .status == 2 and .new == null and .regions == []' \
    '.troubles[0] | contains("missing")'
expect_outcome 1 'regression, which result.txt shows' "$papi" diff old worse --fail-above 2% -o result.txt
grep -q '^Regression' result.txt || fail "the file lacks the regression"
gate 2 'would overwrite its input' missing worse -o worse/rank_0.json
gate 2 'cannot write /dev/full' old old -o /dev/full

run renamed 1e7 10000 "${records}[\"2\"].name = \"output\""
run renamed_worse 1e7 90000 "${records}[\"0\"].name = \"solver\""
gate 0 Passed old renamed
shows_below 'io 1 absent' 'output absent 1'
gate 1 'Regression \(all regions\)' old renamed_worse
gate 2 'no region that matches "io" is in both jobs' old renamed -r io
gate 2 'the new run lacks the chosen region solve/work' old renamed_worse -r work
run unrelated 1e7 10000 "${records}[].name += \"2\""
gate 2 'no region in common' old unrelated

timed='del(.event_definitions.PAPI_TOT_INS)'
run timed 1e7 0 "$timed"
run timed_blip 1e7 0 "$timed | ${records}[\"3\"].real_time_nsec = \"2000\""
run timed_worse 2e7 0 "$timed | as_upstream"
gate 0 'Gate Time.*at least 1.00 ms. Times vary' timed timed_blip
gate 1 'Regression solve/work: Time' timed timed_worse
shows 'faults: unlabelled'
gate 2 'PAPI_TOT_INS cannot be compared: only the old job has it' old timed

run simulated 1e7 10000 'labelled("PAPI_TOT_INS"; "simulated")'
run scaled 1e7 10000 'labelled("PAPI_TOT_INS"; "scaled")'
run modelled 1e7 0 "$timed | labelled(\"faults\"; \"modelled\")"
run instant 1e7 10000 '.event_definitions.faults.type = "instant"'
gate 2 'one job was simulated, and the other measured' old simulated
gate 2 'one job was simulated' old simulated -e time
expect_outcome 2 'nothing can be compared' "$papi" diff old simulated
gate 0 'is an estimate' old scaled
shows_below 'is an estimate' 'PAPI_TOT_INS \(scaled\)'
gate 0 'Gate faults' modelled modelled
lacks 'Gate Time'
gate 2 'an instant event has no total' instant instant -e faults

run uncounted 1e7 10000 \
    "${records}[\"1\"].PAPI_TOT_INS = {region_value: \"8000\", uncounted_calls: \"1\"}"
gate 2 'Unknown solve/work: PAPI_TOT_INS was not counted' old uncounted
run misused 1e7 10000 \
    '.papillon.misuse = [{thread: "0", region: "wrok", problem: "not open", times: 1}]'
gate 0 'Misuse "wrok"' old misused

cp -r old wider
jq '.papillon.run.rank = 1' old/rank_0.json >wider/rank_1.json
gate 2 'these have 2 and 1 ranks' wider old
expect 0 "$papi" diff wider old
shows_below 'The jobs differ in processes' '-50.0%'

cp -r old two
jq '.papillon.run.id = "second"' worse/rank_0.json >two/second.json
gate 2 'two holds 2 jobs, among them job and second. Choose one with --new-job' old two
gate 1 Regression two two --old-job job --new-job second
gate 2 'no file in two belongs to the job "third"' old two --new-job third
head -c 100 old/rank_0.json >edge/rank_1.json
gate 2 'edge/rank_1.json: it is cut short' old edge
shows 'nothing is compared'
gate 2 'No such file' old missing
gate 2 'neither job has the event "PAPI_FP_OPS"' old worse -e PAPI_FP_OPS
gate 2 'name two runs' old
for limit in 0.5 -1% nan% % 2%% '' 0,5% time=2 time= =2%; do gate 2 'takes a percentage' old worse --fail-above \
    "$limit"; done
expect_outcome 2 'need --fail-above' "$papi" diff old worse -e time
status=0
"$papi" diff old old >/dev/full 2>&1 || status=$?
expect_equal "a full disk is no regression" $status 2
