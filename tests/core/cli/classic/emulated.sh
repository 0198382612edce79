#!/bin/sh
# The classic utilities and user-defined events on the emulated PMU.
# shellcheck source=tests/support/checks.sh
. tests/checks.sh

export PAPI_USER_EVENTS_FILE=tests/user_events/instructions.csv
expect 0 bin/papi_command_line PAPI_TOT_INS TWICE PER_100_CYCLES PAPI_BR_MSP
[ "$(count_of PAPI_TOT_INS)" -gt 2097152 ] || fail "fewer instructions than rounds of the loop"
[ "$(count_of TWICE)" = $((2 * $(count_of PAPI_TOT_INS))) ] || fail TWICE
[ "$(count_of PAPI_BR_MSP)" = "$(count_of PAPI_TOT_INS)" ] || fail "the table's PAPI_BR_MSP"
[ "$(count_of PER_100_CYCLES)" = 100 ] || fail PER_100_CYCLES

expect 0 bin/papi_avail -a
has_line 'Number Hardware Counters : 6' 'PAPI_TOT_INS 0x80000032  No   .+' 'PAPI_L1_DCH  .* Yes  .+'
expect 0 bin/papi_native_avail -c -i INST_RETIRED
has_line '\| INST_RETIRED {65}\|'
expect 0 bin/papi_component_avail
shows 'PMUs supported:.* arm_ac57'
expect 0 bin/papi_decode -a
has_line 'PAPI_L1_DCH,DERIVED_SUB,,.*,L1D_CACHE,L1D_CACHE_REFILL'

# Five counters are taken, so an event of one term fits and one of two does not.
expect 0 bin/papi_event_chooser PRESET r01 r02 r05 r06 r07
shows PAPI_TOT_INS PAPI_TOT_CYC
lacks PAPI_L1_DCH
expect 0 bin/papi_xml_event_info -p r01 r02 r05 r06 r07 r09
shows 'name="PAPI_TOT_CYC"'
lacks PAPI_TOT_INS
expect 1 bin/papi_event_chooser PRESET r01 r02 r05 r06 r07 r09 r0a
