#!/bin/bash
# An ordinary user gets a profile.
# shellcheck source=tests/core/cli/profile/checks.sh
source "$(dirname "$0")/checks.sh"
choose_way "$1"
build_kernels
as_user=()
if ((EUID == 0)); then
    skip_without_command setpriv
    as_user=(setpriv --reuid 65534 --regid 65534 --clear-groups)
    # The build may lie in a folder that only root can enter.
    mkdir -p prefix/{bin,tests}
    cp "$papi" prefix/bin
    cp "$stage/tests/probe" prefix/tests
    [[ ! -d $stage/libexec ]] || cp -r "$stage/libexec" prefix
    chmod -R a+rwX "$scratch"
    papi=$PWD/prefix/bin/papi
    "${as_user[@]}" true || skip "root cannot become another user here"
    is_simulated || reason=$("${as_user[@]}" prefix/tests/probe page-faults) || skip "$reason"
fi

expect 0 "${as_user[@]}" "$papi" profile "${way[@]}" -o "$scratch/profile.json" \
    ./kernels chain=50000000 child library=20000000
holds adds_up '[.functions[:2][].name] | sort == ["chain", "in_library"]' '.processes | length == 2'
