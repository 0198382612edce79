#!/bin/bash
# Usage: privileges.sh PROGRAM setuid|capability. A program that has privileges which its caller
# lacks must ignore the caller's variables. A plain copy shows that each would have had an effect.
set -euo pipefail
program=$(realpath "$1")
# shellcheck source=tests/install/checks.sh
source "$(dirname "$0")/checks.sh"
((EUID == 0)) || skip "only root can make such a program, and run it as another user"

# Only the caller's group can reach the copies, and neither of them becomes root.
caller=65533 owner=65532
chgrp "$caller" .
chmod 750 .
umask 022
install "$program" plain
install -o "$owner" "$program" raised
if [[ $2 == setuid ]]; then
    chmod u+s raised
else
    setcap cap_perfmon=ep raised || skip "setcap is missing, or cannot give cap_perfmon here"
fi
mkdir -p machine/proc
echo 'model name : Planted CPU' >machine/proc/cpuinfo
echo 'EVENT,PLANTED,NOT_DERIVED,page-faults' >events.csv

# run COPY runs it in a new folder of that name, in which anybody may write.
run() {
    mkdir -m 777 "$1.run" "$1.run/chosen"
    install -m 666 /dev/null "$1.run/list"
    expect 0 env -C "$1.run" setpriv --reuid "$caller" --regid "$caller" --clear-groups \
        env PAPI_USER_EVENTS_FILE=../events.csv PAPILLON_SYSROOT=../machine \
        PAPI_CSV_EVENT_FILE=../events.csv PAPI_OUTPUT_DIRECTORY=chosen PAPILLON_REGION_LIST=list \
        PAPI_NVML_MAIN=./planted.so LIBPFM_DEBUG=1 LIBPFM_DEBUG_STDOUT=1 "../$1"
}

run plain
shows raised=0 user_event=1 'model=Planted CPU' 'nvml: .*planted.so'
# Not every build of libpfm4 can print.
matches pfmlib || skip_part LIBPFM_DEBUG "this libpfm4 ignores it in any program"
[[ -s plain.run/list && -d plain.run/chosen/papi_hl_output ]] || fail "a variable had no effect"

run raised
matches raised=1 || skip "this file system or container does not raise privileges"
shows user_event=0
lacks 'Planted|planted|pfmlib'
[[ ! -s raised.run/list && -z $(ls -A raised.run/chosen) ]] || fail "it wrote where it was told to"
[[ -d raised.run/papi_hl_output ]] || fail "its regions were lost"
