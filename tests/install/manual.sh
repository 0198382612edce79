#!/bin/bash
# Checks, in the stage, that the man page says all that --help does, and that each has examples.
set -euo pipefail
# shellcheck source=tests/install/checks.sh
source "$(dirname "$0")/checks.sh"
PATH=$stage/bin:$PATH

# Very long lines, so that no word is broken.
groff -man -ww -Tascii -P-cbou -rLL=2000n "$stage/share/man/man1/papi.1" >page 2>warnings
expect 0 cat warnings
lacks '.{2}'

words() {
    tr -d '`' | tr -s ' \n' '\n' | sed '/^$/d'
}

# has_section COMMAND...
has_section() {
    diff <("$@" --help | sed 's/^Usage://' | words) <(awk -v title="   $*" '
        /^ ? ? ?[^ ]/ { inside = $0 == title; next } inside' page | words)
}

commands=$(papi --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\).*/\1/p')
[[ $commands == *stat* ]]
for command in $commands; do
    has_section papi "$command"
    expect 0 papi "$command" --help
    shows_below ^Examples: "papi $command"
done
for utility in "$stage"/bin/papi_*; do
    has_section "$(basename "$utility" .py)"
    [[ -f $stage/share/man/man1/${utility##*/}.1 ]]
done

# The variables are written by hand. The list of region files and the repeat are private to `papi stat`.
diff <(grep -rhoE '(environment_[a-z]+|getenv|_switch|_variable)\((id, )?"PAPI\w+|_VARIABLE "\w+' \
    "$here/../../core" | grep -oE 'PAPI\w+' | grep -vxE 'PAPILLON_(REGION_LIST|REPEAT)' | sort -u) \
    <(sed -n '/^ENVIRONMENT/,/^FILES/p' page | grep -oE 'PAPI\w+' | sort -u)
