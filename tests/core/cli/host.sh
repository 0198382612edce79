#!/bin/sh
# The papi command on any machine, and on a fake one whose counters are dead.
# shellcheck source=tests/support/checks.sh
. tests/checks.sh

expect 0 bin/papi --version
shows '^Papillon [0-9.]+ \(PAPI 7.2 interface\)'
expect 0 bin/papi --help
shows ' list ' ' doctor '
expect 0 bin/papi list --help
shows 'Usage: papi list'
expect 2 bin/papi
expect 2 bin/papi lits
shows 'no command "lits"'
expect 2 bin/papi doctor now

# Every subcommand and utility answers these alike.
subcommands=$(bin/papi --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/papi \1/p')
[ "$(echo "$subcommands" | wc -l)" -ge 9 ] || fail "the subcommands are not listed"
(echo "$subcommands" && cd bin && ls papi_*) | while read -r file; do
    name=${file%.py}
    expect 0 sh -c "bin/$file -h"
    shows "^Usage: $name"
    expect 1 sh -c "bin/$file --help >/dev/full"
    shows "^$name: cannot write the output"
    expect 2 sh -c "bin/$file --nonsense"
    one_line "^$name: unexpected argument \"--nonsense\". See .$name --help.\\.\$"
    expect 2 sh -c "bin/$file -Zh"
    shows 'unexpected argument "-Z"'
    expect 2 sh -c "bin/$file --help=me"
    shows 'unexpected argument "--help=me"'
    expect 2 sh -c "bin/$file '--$(printf '\033')[2J'"
    shows '"--\\x1b\[2J"'
done
for name in verify mem stat report; do
    expect 0 bin/papi $name --format JSON --help
    expect 2 bin/papi $name --format xml
    shows "^papi $name: --format must be .*json.*, not \"xml\""
    expect 2 bin/papi $name --format
    shows "^papi $name: --format needs a value"
done

# Not even JSON may carry a control character to a terminal.
expect 0 bin/papi stat -e page-faults --format json -o - -- true "$(printf '\302\233\177')"
shows 'u009B.u007F'

expect 1 sh -c 'bin/papi --help >/dev/full'
expect 1 env PAPILLON_USER_READS=maybe bin/papi list
shows PAPILLON_USER_READS

expect 0 bin/papi list
shows 'page-faults software' 'Not available' 'Cause: '
expect 0 bin/papi list FAULT
shows 'minor-faults software'
lacks cpu-clock
for width in 40 72 200; do
    expect 0 env COLUMNS=$width bin/papi list FAULT
    shows 'minor-faults software'
done
[ "$(COLUMNS=72 bin/papi list FAULT | wc -L)" -le 72 ] || fail "papi list ignores the width"
expect 0 bin/papi list page-faults:u
expect 1 bin/papi list page-falts
shows 'Did you mean page-faults'
expect 1 bin/papi list PAPI_FNV_INS
shows_rows '^Not available' '^$' '^ PAPI_FNV_INS$' '^ Cause: '

expect 0 bin/papi doctor
shows "perf_event_paranoid is $(cat /proc/sys/kernel/perf_event_paranoid)" 'task-clock works'
if machine_has instructions; then
    shows 'room for [1-9]'
else
    shows 'PMU not usable: .*PMU' 'instructions not available'
fi

expect 1 tests/fake_papi doctor
shows 'instructions DEAD' 'cycles DEAD' 'pass-through'
