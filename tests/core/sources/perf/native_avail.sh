#!/bin/bash
# Every name that papi_native_avail lists either counts or is marked, in PAPI's layout.
# shellcheck source=tests/support/checks.sh
. tests/checks.sh
skip_without page-faults

# Prints each listed name, a unit mask behind its event, with its mark or with "counts".
marks() {
    awk '/^\| [^ ]/ { name = event = $2 }
        /^\|     :/ { name = event $2 }
        /^\| [^ ]|^\|     :/ { print name, NF == 3 ? "counts" : $3 }'
}

# A real PMU has thousands of names, so of those only every 20th is counted.
bin/papi_native_avail | marks >"$scratch/marks"
while read -r name mark; do
    status=0
    output=$(bin/papi_command_line "$name" 2>&1) || status=$?
    [[ $mark/$status == counts/0 || $mark/$status =~ ^\<(NA|MASK)\>/1$ ]] ||
        fail "$name is listed as $mark, and counting it gave $status"
done < <(awk '/^perf::|^[a-z]+:::/ || NR % 20 == 0' "$scratch/marks")
output=$(cat "$scratch/marks")
has_line 'perf::PAGE-FAULTS counts' 'memory:::resident counts'
machine_has instructions || has_line 'perf::INSTRUCTIONS <NA>'

# A component that cannot work is left out, and fails none of the utilities that go through all.
export PAPI_DISABLE_COMPONENTS=memory
expect 0 bin/papi_native_avail
lacks 'Component: memory|memory:::|^<NA>'
shows 'Component: perf_event'
expect 0 bin/papi_event_chooser NATIVE page-faults
lacks 'memory:::'
expect 0 bin/papi_xml_event_info -n
lacks 'id="memory"'
expect 0 bin/papi list
shows_rows '^ memory:::\*$' 'Cause: PAPI_DISABLE_COMPONENTS'
unset PAPI_DISABLE_COMPONENTS

expect 0 bin/papi_native_avail -e perf_event:::perf::PAGE-FAULTS
lacks 'Available:'
expect 0 bin/papi_native_avail -e page-faults:cpu=99999
has_line 'Available:      <NA> there is no CPU 99999.*'
expect 1 bin/papi_native_avail -c -e page-faults:cpu=99999

# Extrae needs each line that has the name to match this pattern, whether it is marked or not.
expect 0 bin/papi_native_avail --noqual -i REF-CYCLES
output=$(grep -F ::REF-CYCLES <<<"$output")
one_line '\s\w+::REF-CYCLES\s'

[[ $(uname -m) == x86_64 ]] || exit 0
# The fake kernel opens whatever can be encoded.
ln -s "$stage/tests/fake_papi" "$scratch/papi_native_avail"
export LIBPFM_FORCE_PMU=icx
expect 0 "$scratch/papi_native_avail" -i TOPDOWN
has_line '\| TOPDOWN {63}<MASK> \|' '\|     :BACKEND_BOUND_SLOTS {53}\|' \
    '\|     :BR_MISPREDICT_SLOTS {48}<NA> \|'
expect 0 "$scratch/papi_native_avail" -c -i TOPDOWN
has_line '\|     :BR_MISPREDICT_SLOTS {49}<NA>\|'
expect 0 "$scratch/papi_native_avail" -c -e perf_event:::TOPDOWN
has_line 'Event name:     TOPDOWN' 'Available:      <MASK> .*' ' +Info:   :BR_MISPREDICT_SLOTS -- .* <NA>'
