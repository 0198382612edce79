#!/bin/bash
# The classic utilities on software events: their columns, escapes and exit statuses.
# shellcheck source=tests/support/checks.sh
. tests/checks.sh
skip_without page-faults

for name in avail command_line component_avail decode event_chooser mem_info native_avail \
    version xml_event_info; do
    expect 0 "bin/papi_$name" -h
    shows "^Usage: papi_$name"
    expect 2 "bin/papi_$name" --no-such-option
done
expect 0 bin/papi_version
has_line 'PAPI Version: 7\.2\.0\.0'
expect 1 sh -c 'bin/papi_version >/dev/full'

export PAPI_USER_EVENTS_FILE=tests/user_events/release_0.1.csv
expect 0 bin/papi_avail
has_line 'PAPI version             : 7\.2\.0\.0' 'Number Hardware Counters : [0-9]+' \
    '    Name        Code    Avail Deriv Description \(Note\)' \
    'PAPI_CSR_FAL 0x8000001f  No    No   .+' '  User Defined Events' \
    'ALIAS        0xc0000000  Yes   No   Faults, of "any" kind \(A note\)' \
    'Of 118 possible events, [0-9]+ are available, of which [0-9]+ are derived\.'
expect 0 bin/papi_avail -a --tlb
has_line 'PAPI_TLB_SD  0x8000001e  Yes  .+'
lacks 'PAPI_CSR_FAL|PAPI_TOT_INS|ALIAS'
expect 0 bin/papi_avail -d
has_line "SUM${tab}0xc0000001${tab}2${tab}\|.*\|" ' Native Code\[1\]: 0x4[0-9a-f]+ \|perf::PAGE-FAULTS\|'
expect 0 bin/papi_avail -e sum
has_line 'Event name:                   SUM' 'Derived Type:                \|DERIVED_ADD\|'
expect 1 bin/papi_avail -e PAPI_CSR_FAL
shows 'is NOT available' 'cannot be counted'
expect 1 bin/papi_avail -e PAPI_TOT_INZ
shows 'Did you mean PAPI_TOT_INS'

expect 0 bin/papi_native_avail -c -i FAULTS -x major
has_line ' Native Events in Component: perf_event' '\| perf::PAGE-FAULTS {60}\|' 'Total events reported: [1-9][0-9]?'
lacks 'MAJOR-FAULTS|TASK-CLOCK'
expect 0 bin/papi_native_avail -e perf::TASK-CLOCK
has_line 'Event name:     perf::TASK-CLOCK'
expect 1 bin/papi_native_avail -e nothing
if [[ $(uname -m) == x86_64 ]]; then
    for event in L1D skx::L1D; do
        LIBPFM_FORCE_PMU=skx PAPI_USER_EVENTS_FILE='' expect 0 bin/papi_native_avail -e $event
        has_line 'Event name:     L1D' '      Info:   :REPLACEMENT -- .+'
    done
fi
expect 0 bin/papi_component_avail -d
has_line 'Name:   perf_event              .+' ' {32}Native: [1-9][0-9]*, Preset: [1-9][0-9]*, Counters: [0-9]+'

expect 0 bin/papi list DIFFERENCE
shows_rows '^User-defined events' 'DIFFERENCE software ' 'N0 = major-faults' 'N1 = perf::MINOR-FAULTS' \
    'N2 = perf::PAGE-FAULTS' '= N0\|N1\|N2\|\+\|-\|'

expect 1 bin/papi_command_line page-faults nothing SUM
has_line 'Successfully added: SUM' 'Failed adding: nothing' "SUM : ${tab}[0-9]+ "
(($(count_of page-faults) > 0 && $(count_of SUM) == 2 * $(count_of page-faults))) || fail "SUM"
expect 0 bin/papi_command_line -x page-faults
has_line "page-faults : ${tab}0X[0-9A-F]+ "
expect 2 bin/papi_command_line
PAPI_USER_EVENTS_FILE=/dev/stdin expect 1 bin/papi_command_line NOTHING faults \
    <<<'EVENT,NOTHING,DERIVED_INFIX,N0/(N0-N0),page-faults'
has_line "NOTHING : ${tab}no value" "faults : ${tab}[1-9][0-9]* "

expect 0 bin/papi_event_chooser PRESET SUM
has_line 'ALIAS        0xc0000000  No   .+' 'Total events reported: [1-9][0-9]*'
lacks ' SUM |PAPI_CSR_FAL'
expect 0 bin/papi_event_chooser NATIVE page-faults
has_line "perf::TASK-CLOCK${tab}0x4[0-9a-f]+"
expect 1 bin/papi_event_chooser NATIVE nothing
expect 2 bin/papi_event_chooser page-faults

export PAPI_USER_EVENTS_FILE=tests/user_events/awkward.csv
expect 1 bin/papi_avail
has_line 'tests/user_events/awkward.csv:3: DERIVED_PS takes .+' 'BAD          0xc0000001  No .+'
expect 0 bin/papi_decode -a
shows 'A<B,NOT_DERIVED,,"a ""b"", <c> & é","a ""b"", <c> & é",,faults$'
xml=$(bin/papi_xml_event_info 2>/dev/null)
expect 0 xmllint --xpath 'concat(//event[@name="A<B"]/@desc, //event[@name="LATIN"]/@desc,
    count(//eventset[@type="NATIVE"]/event[@name="perf::PAGE-FAULTS"]))' - <<<"$xml"
has_line 'a "b", <c> & écaf�1'
expect 2 bin/papi_xml_event_info -c 99

export PAPI_USER_EVENTS_FILE=no/such.csv
expect 1 bin/papi_avail
shows 'no/such.csv cannot be read'
