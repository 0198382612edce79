#!/bin/bash
# Wrong options cost no run, and each format goes where the manual says.
# shellcheck source=tests/core/cli/profile/checks.sh
source "$(dirname "$0")/checks.sh"
skip_without_command jq

# refuses STATUS PATTERN OPTION...
refuses() {
    expect_outcome "$1" "$2" "$papi" profile "${@:3}" -- touch ran
    [[ ! -e ran ]] || fail "the command ran despite ${*:3}"
}

expect_outcome 2 'name a command' "$papi" profile
expect_outcome 0 '^Usage: papi profile' "$papi" profile --help
refuses 2 'unexpected argument "--fast"' --fast
refuses 2 'must be text, json, html or callgrind, not "csv"' --format csv
refuses 2 'names no event' -e ,
refuses 2 'no-such-event' -e task-clock,no-such-event
refuses 2 'at most 32 events' -e "r$(seq -s ,r 10 42)"
for rate in 0 -5 1.5 100001 fast ''; do
    refuses 2 'rate takes a number from 1 to 100000' --rate "$rate"
done
refuses 2 'period takes a number' --period 0
refuses 2 'top takes a number' --top 0
refuses 2 'either --rate or --period' -F 100 -c 100000
refuses 2 'takes no samples. Leave out --rate' --sim --rate 100

if can_test "the simulator's refusals" simulator; then
    refuses 2 'no-such-event' --sim -e no-such-event
    refuses 2 'cannot simulate page-faults: ' --sim -e page-faults
    if ! machine_has instructions; then
        refuses 2 'papi profile --sim. simulates' -e PAPI_TOT_INS
    fi
fi

choose_way sampled
refuses 2 'cannot sample memory:::peak: ' -e memory:::peak
PAPI_DISABLE_COMPONENTS=perf_event refuses 125 'cannot sample task-clock: PAPI_DISABLE_COMPONENTS'
refuses 125 'cannot write to missing/file: No such file' -o missing/file
expect_outcome 125 'cannot write the profile: No space' "$papi" profile -o /dev/full true
measure 0 -e 'memory:::peak, task-clock' -e task-clock true
holds '[.events[].name] == ["memory:::peak", "task-clock"]' \
    'event("memory:::peak") | .cause != null and .total == null and .label == null'
expect 0 "$papi" profile -e memory:::peak,task-clock true
shows '^Not counted: memory:::peak$'

format_of() {
    case $(head -c 20 "$1" | tr -d '\n') in
    'Profile of'*) echo text ;;
    '{'*) echo json ;;
    '<!'*) echo html ;;
    '# callgrind format'*) echo callgrind ;;
    esac
}

mkdir folder.json
for pair in a:text a.txt:text folder.json/a:text a.json:json a.JSON:json a.html:html \
    a.callgrind:callgrind callgrind.out:callgrind folder.json/callgrind.out.7:callgrind; do
    expect 0 "$papi" profile -o "${pair%:*}" true
    expect_equal "the format of ${pair%:*}" "$(format_of "${pair%:*}")$output" "${pair#*:}"
done
"$papi" profile --format text -o b.json true
expect_equal "--format before the name" "$(format_of b.json)" text

for format in text json html callgrind; do
    "$papi" profile --format $format -o - true >out 2>errors
    expect_equal "$format to stdout" "$(format_of out)$(<errors)" $format
done
for format in text json; do
    "$papi" profile --format $format true >out 2>errors
    expect_equal "$format to stderr" "$(format_of errors)$(<out)" $format
done
for pair in papi-profile.html:html callgrind.out.papi:callgrind; do
    expect 127 "$papi" profile --format "${pair#*:}" no-such-command
    [[ ! -e ${pair%:*} ]] || fail "an empty ${pair%:*} is left"
    expect 0 "$papi" profile --format "${pair#*:}" true
    one_line "wrote ${pair%:*}"
    expect_equal "the format of ${pair%:*}" "$(format_of "${pair%:*}")" "${pair#*:}"
done

# The outer command stands for a rank that is still running.
as_rank=(env PMI_RANK=0 PMI_SIZE=2 "$papi" profile -o)
expect 0 "${as_rank[@]}" shared "${as_rank[@]}" shared true
one_line 'another rank also writes shared, .* Put %r'
expect 0 "${as_rank[@]}" one "${as_rank[@]}" other true
expect_equal "ranks with a file each" "$output" ""
