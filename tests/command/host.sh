#!/bin/sh
# The papi command on any machine, and on a fake one whose counters are dead.
set -eu
# shellcheck source=tests/command/expect.sh
. tests/expect.sh

expect 0 bin/papi --version
shows '^Papillon [0-9.]+ \(PAPI 7.2 interface\)'
expect 0 bin/papi --help
shows ' list ' ' doctor '
expect 0 bin/papi list --help
shows 'Usage: papi list'
expect 2 bin/papi
expect 2 bin/papi lits
shows 'no command "lits"'
expect 2 bin/papi list --everything
expect 2 bin/papi doctor now
expect 1 sh -c 'bin/papi --help >/dev/full'
expect 1 env PAPILLON_USER_READS=maybe bin/papi list
shows PAPILLON_USER_READS

expect 0 bin/papi list
shows 'page-faults software' 'Not available' 'Cause: '
expect 0 bin/papi list FAULT
shows 'minor-faults software'
lacks cpu-clock
expect 0 bin/papi list page-faults:u
expect 1 bin/papi list page-falts
shows 'Did you mean page-faults'
expect 1 bin/papi list PAPI_FNV_INS
shows 'Not available PAPI_FNV_INS Cause: '

expect 0 bin/papi doctor
shows "perf_event_paranoid is $(cat /proc/sys/kernel/perf_event_paranoid)" 'task-clock works'
if bin/papi list cycles:u >/dev/null; then
    shows 'room for [1-9]'
else
    shows 'PMU not usable: .*PMU' 'instructions not available'
fi

expect 1 tests/fake_papi doctor
shows 'instructions DEAD' 'cycles DEAD' 'pass-through'
