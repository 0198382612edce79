#!/bin/sh
# The papi command on the emulated PMU, as an ordinary user without user-space reads.
# shellcheck source=tests/support/checks.sh
. tests/checks.sh

expect 0 bin/papi doctor
shows 'Virtual machine yes \(QEMU\)' 'room for 6 events' 'kernel mode refused: ' \
    'all threads allowed' \
    'Fast reads off.*perf_user_access=1' 'table for arm_ac57' 'instructions works' 'cycles works'
shows_rows 'kernel mode refused: ' 'paranoid=1'
expect 0 bin/papi list
shows 'PAPI_TOT_INS hardware' 'arm_ac57::INST_RETIRED hardware' 'armv8_pmuv3/cpu_cycles/'
shows_rows '^ context-switches [a-z -]*$' 'Cause: kernel.perf_event_paranoid is 2'
expect 0 bin/papi list PAPI_L1_DCH
shows_rows '= L1D_CACHE$' '^ - L1D_CACHE_REFILL'
expect 125 bin/papi sim -- true
shows 'x86-64 only'
