#!/bin/bash
# An event or a value that cannot be read is named, and takes nothing else with it.
# shellcheck disable=SC2016  # the dollars are jq's
# shellcheck source=tests/core/cli/report/checks.sh
source "$(dirname "$0")/checks.sh"

sound='file(0; [[record("a"; -1; 1; 10; {E: 100, F: 7}), record("a"; -1; 1; 20; {E: 20, F: 8}),
                 record("b"; 1; 1; 5; {E: 3, F: 9})]])'
make_file sound.json "$sound"

# loses CHANGE EVENT CAUSE FIGURES checks the note, E's figures in "a" and "a/b", and all the rest.
loses() {
    make_file bad.json "$sound | $1"
    load_report bad.json
    expect_json "$1" "[.jobs[0].dropped[] | .event, (.cause | contains(\"$3\"))]" "[\"$2\", true]"
    expect_json "what is left of E" '[.jobs[0].regions[].values.E | values | .inclusive, .partial]' "$4"
    expect_json "the rest" '[.bad_files, (.jobs[0].regions[] | .calls,
        (.values | .real_time_nsec.inclusive, .F.inclusive, .F.exclusive))]' \
        '[[], 2, 30, 15, 6, 1, 5, 9, 9]'
}

for type in '"gauge"' null 1; do
    loses ".event_definitions.E.type = $type" E 'the type of E is neither' '[]'
done
loses 'as_upstream | .event_definitions.E.type = "gauge"' E 'the type of E is neither' '[]'
loses 'as_upstream | .event_definitions.E.component = "topdown"' E 'the bits of its real values' '[]'
loses '.event_definitions.E = "delta?"' E 'the type of E is neither' '[]'
loses 'labelled("E"; "guessed")' E 'unknown label \"guessed\"' '[]'
loses 'described("E"; {scope: "socket"})' E 'E has the unknown scope \"socket\"' '[]'
loses 'described("E"; {number: "complex"})' E 'E has the unknown number \"complex\"' '[]'
loses 'described("E"; {unit: ("x" * 100)})' E 'the \"unit\" of E is not a text' '[]'
loses 'described("E"; {}) | .event_definitions.E.quantity = "level"' E 'E is a level, but' '[]'
loses '.event_definitions.cycles = .event_definitions.E' cycles 'cannot be told from the clock' \
    '[120, false, 3, false]'

second='.threads["0"].regions["1"].E'
for value in '"12abc"' '""' 1.5 null '{}' '"9223372036854775808"'; do
    loses "$second = $value" E 'not a 64-bit integer' '[100, true, 3, false]'
done
for value in nan inf 1e999 0x10 1,5 ''; do
    loses "described(\"E\"; {number: \"real\"}) | $second = \"$value\"" E 'not a decimal number' \
        '[100, true, 3, false]'
done
loses "$second = \"9223372036854775807\"" E 'beyond 64 bits' '[100, true, 3, false]'
loses '.papillon.threads["0"].records["1"].all_threads.E = []' E 'not a 64-bit integer' \
    '[100, true, 3, false]'
loses 'described("E"; {number: "integer"}) | .threads["0"].regions["1"].E = "0.5"' E \
    'not a 64-bit integer' '[100, true, 3, false]'
loses '.threads["0"].regions[].E = "?"' E 'not a 64-bit integer' '[null, false, null, false]'
loses 'whole_run(100; {E: "much", F: 30})' E 'its total for the whole run' '[120, false, 3, false]'

make_file time.json "$sound"' | .threads["0"].regions["0"].real_time_nsec = "soon"'
load_report time.json
expect_json "a time that cannot be read" \
    '[.jobs[0].dropped[].event, (at("a").values | .real_time_nsec.partial, .E.inclusive)]' \
    '["real_time_nsec", true, 120]'

make_file job/0.json "$sound"
make_file job/1.json "$sound"' | .papillon.run += {rank: 1, pid: 5} | .event_definitions.E.type = "gauge"'
load_report job
expect_json "one rank's loss marks the job's total" \
    '[.jobs[0].dropped[].ranks, (at("a").values | .E.inclusive, .E.partial, .F.inclusive)]' \
    '[[[1, 1]], 120, true, 30]'
expect 0 "$papi" report job
shows_prose 'Dropped E \(rank 1\): The report leaves it out, because the type of E is neither'
for format in csv html; do
    expect_outcome 0 'The report leaves it out' "$papi" report -f $format job
done

# Rank 1 has twice the counts of F, whose column follows that of E.
other_rank='.papillon.run += {rank: 1, pid: 5} | .threads["0"].regions[].F |= (tonumber * 2 | tostring)'
for clash in '.event_definitions.E.type = "instant"' 'described("E"; {scope: "process"})' \
    'described("E"; {unit: "bytes"})'; do
    make_file clash/0.json "$sound"
    make_file clash/1.json "$sound | $other_rank | $clash"
    for view in '' --flat; do
        load_report ${view:+"$view"} clash
        expect_json "an event that differs between ranks: $clash $view" \
            '[.bad_files, (.jobs[0].dropped[] | .event, .ranks), (at("a") | .calls, (.values |
              .E.inclusive, .E.partial, (.F | .inclusive, .exclusive, .partial, .per_call.max)))]' \
            '[[], "E", [[1, 1]], 4, 120, true, 45, 18, false, 16]'
    done
done
expect_outcome 2 'cannot judge regions that lack counts' "$papi" diff --fail-above 1% -e E clash clash

# What is missing must not pass for a saving.
make_file value.json "$sound | $second = \"?\""
expect_outcome 2 'cannot judge regions that lack counts' "$papi" diff --fail-above 1% -e E sound.json value.json
expect_outcome 2 'only the old job has it' "$papi" diff --fail-above 1% -e E sound.json job/1.json
expect_outcome 0 'Dropped E:' "$papi" diff --fail-above 1% -e F sound.json value.json
