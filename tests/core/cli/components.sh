#!/bin/bash
# The listings and the classic utilities know every component, and not only the CPU's.
# shellcheck source=tests/support/checks.sh
source "$(dirname "$0")/../../support/checks.sh"

skip_without process-io
export COLUMNS=200

expect 0 "$papi" list
shows 'io:::wchar .*\(bytes\)' 'io:::cancelled_write_bytes' 'memory:::resident .*\(bytes\)'
expect_equal "a search" "$("$papi" list memory::: | awk '/^  [^ ]/ { print $1 }' | sort | xargs)" \
    "memory:::peak memory:::resident"
output=$("$papi" doctor || true)
shows 'Component io +7 events' 'Component memory +2 events'

all="perf_event io memory sde net stealtime powercap coretemp infiniband lustre nvml rapl topdown"
all+=" sysdetect"
# Which of the others work depends on the machine.
others=${all#perf_event io memory }
export PAPI_DISABLE_COMPONENTS=${others// /,}
expect_equal "the components" \
    "$(bin/papi_component_avail | awk '/^Name:/ { print $2 }' | xargs)" "$all perf_event io memory"
expect_equal "their natives" \
    "$(bin/papi_native_avail -i ::: | awk '/in Component|^Total events/ { print $NF }' | xargs)" \
    "perf_event io memory 9"
expect 0 bin/papi_native_avail -c -e io:::rchar
shows 'Event name: +io:::rchar' 'Units: +bytes'
expect 0 bin/papi_event_chooser NATIVE io:::wchar
shows 'memory:::peak'

expect_equal "the components in XML" \
    "$(bin/papi_xml_event_info -n | awk -F '"' '/^<component/ { print $2, $6 }' | xargs)" \
    "0 perf_event 1 io 2 memory"
expect_equal "one of them" \
    "$(bin/papi_xml_event_info -c 2 | awk -F '"' '/<event / { print $4 }' | sort | xargs)" \
    "memory:::peak memory:::resident"
expect_outcome 2 'there is no component 14' bin/papi_xml_event_info -c 14

# Its loop writes nothing, and fills a mebibyte.
expect 0 bin/papi_command_line io:::wchar memory:::peak
shows 'io:::wchar :\s+0 bytes' 'memory:::peak :\s+[0-9]{7,} bytes \(estimated\)'
