#!/bin/bash
# papi_hl_output_writer. The files in writer/ are what PAPI 7.2's script prints for the folder there.
# shellcheck disable=SC2016  # the dollars are jq's
expected=$(realpath "$(dirname "$0")/writer")
# shellcheck source=tests/core/cli/report/checks.sh
source "$(dirname "$0")/../report/checks.sh"
writer=$stage/bin/papi_hl_output_writer
cp -r "$expected/papi_hl_output" .

declare -A files=([summary]=papi_sum.json [detail]=papi.json)
for type in summary detail; do
    for notation in raw derived; do
        "$writer" --source_dir papi_hl_output --format json --type $type --notation=$notation >printed
        diff "$expected/${type}_$notation.json" printed
        diff printed <(cat "${files[$type]}" && echo)
    done
done

# gives_the_default COMMAND...
gives_the_default() {
    "$@" | diff "$expected/summary_derived.json" -
}
gives_the_default "$writer"
gives_the_default "$writer" --source papi_hl_output/
gives_the_default "$writer.py" --source_dir .
mkdir 'a link' && ln -s "$writer.py" 'a link/writer'
gives_the_default 'a link/writer'
cp "$writer.py" copy.py
PATH=$stage/bin:$PATH gives_the_default ./copy.py
expect_outcome 2 'must be summary or detail' "$writer.py" --type 'a b'
if python=$(command -v python3); then
    gives_the_default "$python" "$writer.py" --source_dir=papi_hl_output
    gives_the_default "$python" 'a link/writer'
    expect_outcome 2 'not "a b"' "$python" "$writer.py" --type 'a b'
else
    skip_part "the script under Python" "python3 is not installed"
fi

# writes CONDITION ARGUMENT...
writes() {
    output=$("$writer" "${@:2}") || fail "the writer failed"
    output_holds '' "$1"
}
writes '.ranks | keys == ["papi_hl_output/rank_000012"]' --type detail \
    --source_file papi_hl_output/rank_000012.json
mkdir names
for name in rank_000001.json rank_01.json rank_000001_0000042.json rank_HE6qkU; do
    cp papi_hl_output/rank_000012.json names/$name
done
writes '.ranks | keys_unsorted == ["1", "10000042", "rank_01.json", "3"]' --type detail --source names

make_file batch/rank_0.json 'file(0; [[record("a"; -1; 1; 9; {E: 50}),
    (record("a"; -1; 4; 40; {E: 44}) | noted({least: {E: 2}, greatest: {E: 20}}))]])'
writes '.a | .region_count == 5 and .E == {total: 94, min: 2, median: 11, max: 50}
    and .Labels.E == ["estimated median"]
    and .Labels.real_time_nsec == ["estimated median", "estimated min and max"]' \
    --source batch --notation raw
writes '[.ranks["0"].threads["0"].regions[]["Region count"]] == [null, 4]' --source batch --type detail

make_file gaps/rank_0.json 'file(0; [[
    record("a"; -1; 1; 1e9; {PAPI_FP_OPS: {region_value: 0, uncounted_calls: 1}, R: "-0.5", S: 1}),
    record("a"; -1; 1; 1e9; {PAPI_FP_OPS: 4000000, R: "-1.25", S: "?"}),
    record("b"; -1; 1; 1e9; {PAPI_FP_OPS: {region_value: 0, uncounted_calls: 1}, R: 1, S: 1})]])
    | described("R"; {number: "real"}) | labelled("S"; "simulated")'
writes '.a.PAPI_FP_OPS.min == 4000000 and .b.PAPI_FP_OPS == "n/a"
    and .a.R == {total: -1.75, min: -1.25, median: -0.875, max: -0.5}
    and .a.Labels == {PAPI_FP_OPS: ["partial"], S: ["simulated", "partial"]}' --source gaps --notation raw
writes '[.[]["MFLOPS/s"]] == ["n/a", "n/a"]' --source gaps
writes '.ranks["0"] | .Labels == {S: ["simulated"]}
    and [.threads["0"].regions[]["MFLOPS/s"]] == ["n/a", 4, "n/a"]' --source gaps --type detail

make_file forced/rank_0.json 'file(0; [[record("a"; -1; 1; 1; {E: 1})]])
    | .papillon.pmu_warning = "These are the codes of another CPU."'
expect_outcome 0 'rank_0.json: These are the codes of another CPU' "$writer" --source forced
json_holds papi_sum.json '' '.a.Labels == {E: ["wrong PMU"]}'

writes '.work | .["Region count"] == 3 and .["perf::PAGE-FAULTS"].total == 4300
    and (.Labels.real_time_nsec | index("estimated"))' --source "$here/upstream/6.0/plain"
writes 'has("say \"hi\"")' --source "$here/upstream/7.2/names"

make_file hostile/rank_0.json 'file(0; [[hostile_names[] | record(.; -1; 1; 1; {E: 1})]])'
"$writer" --source hostile >printed
expect_equal "names survive" "$(jq -c keys_unsorted printed)" \
    "$(jq -c '[.threads[].regions[].name]' hostile/rank_0.json)"
! grep -P '[\x00-\x08\x0b-\x1f\x7f-\x9f\x{202e}]' printed || fail "a name can steer the terminal"

echo notes >papi_hl_output/README
expect_outcome 1 'left out papi_hl_output/README: it is not valid JSON' "$writer"
diff "$expected/summary_derived.json" <(cat papi_sum.json && echo)
rm papi_sum.json
expect_outcome 1 'left out missing: No such file' "$writer" --source_dir missing
[[ ! -e papi_sum.json ]] || fail "a result was written from nothing"
mkdir papi_sum.json
expect_outcome 1 'cannot write papi_sum.json' "$writer" --source batch
expect_outcome 2 'name one source' "$writer" --source_dir a --source_file b
expect_outcome 2 'must be json, not "csv"' "$writer" --format csv
expect_outcome 2 'must be raw or derived' "$writer" --notation short
