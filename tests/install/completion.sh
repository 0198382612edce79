#!/bin/bash
# Checks, in the stage, what the bash completion offers.
set -euo pipefail
# shellcheck source=tests/install/checks.sh
source "$(dirname "$0")/checks.sh"
PATH=$stage/bin:$PATH

# offers LINE WORD... checks that a tab after the line gives just these, or "(files)".
offers() {
    # shellcheck disable=SC2016  # for the inner shell
    expect 0 bash -uc 'source "$0"; compopt() { echo "(files)"; }
        COMP_LINE=$1 COMP_POINT=${#1} COMP_WORDBREAKS=" :="
        _papi; printf "%s\n" "${COMPREPLY[@]}"' "$stage/share/bash-completion/completions/papi" "$1"
    [[ $(sort -u <<<"$output") == "$(printf '%s\n' "${@:2}" | sort -u)" ]] ||
        fail "after \"$1\", expected: ${*:2}"
}

offers 'papi s' sim stat
offers 'papi --v' --version
offers 'papi nonsense '
for command in $(papi --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\).*/\1/p'); do
    mapfile -t options < <(papi "$command" --help | sed '/^Examples:/,$d' |
        grep -oE '[[ ]--[a-z][a-z-]*' | cut -c 2-)
    offers "papi $command --" --help "${options[@]}"
done

offers 'papi stat -e page-f' page-faults
offers 'papi stat -r 5 --events task-clock,page-f' task-clock,page-faults
offers 'papi stat --events=page-f' page-faults
offers 'papi list task-c' task-clock
offers 'papi verify --format json task-c' task-clock
offers 'papi stat -g os,fl' os,flops '(files)'
offers 'papi groups bra' branches '(files)'
cp "$here/../core/cli/stat/groups/version1.group" mine.group
PAPILLON_GROUP_PATH=$scratch offers 'papi report -g mi' mine '(files)'
if can_test "simulated events" simulator; then
    offers 'papi stat --sim -e PAPI_FP_O' PAPI_FP_OPS
fi
if [[ $(uname -m) == x86_64 ]]; then
    export LIBPFM_FORCE_PMU=amd64_fam19h_zen3
    stat="$stage/tests/fake_papi stat -e"
    offers "$stat RETIRED_SSE_AVX_F" RETIRED_SSE_AVX_FLOPS
    offers "$stat $LIBPFM_FORCE_PMU::RETIRED_SSE_AVX_F" RETIRED_SSE_AVX_FLOPS
    offers "$stat RETIRED_SSE_AVX_FLOPS:M" MULT_FLOPS MAC_FLOPS
fi

offers 'papi_hl_output_writer --type ' summary detail
offers 'papi_hl_output_writer.py --source_' --source_dir --source_file
offers 'papi_cost -t 5 page-f' page-faults
# shellcheck disable=SC2016  # for the inner shell
expect_outcome 0 ' _papi papi_cost$' bash -c 'source "$0"; complete -p' \
    "$stage/share/bash-completion/completions/papi_cost"

offers 'papi stat --format ' text json
offers 'papi report -f ' text json csv html
offers 'papi mem --threads ' all
offers 'papi mem --tests read,la' read,latency
offers 'papi stat -r '
offers 'papi stat -o ' '(files)'
offers 'papi diff before ' '(files)'
offers 'papi stat -e page-faults -- papi_ver' papi_version '(files)'
offers 'papi sim --cache L2=1M papi_ver' papi_version '(files)'
offers 'papi stat ./solver --' '(files)'
