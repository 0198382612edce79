#!/bin/bash
# A component that is not used reads no file and loads no library, as the times of access show.
# shellcheck source=tests/support/checks.sh
source "$(dirname "$0")/../../../support/checks.sh"
skip_without page-faults
# shellcheck source=tests/core/sources/host/made_up.sh
source "$(dirname "$0")/made_up.sh"

put proc/net/dev "lo: 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0"
put proc/stat "cpu 0 0 0 0 0 0 0 0"
cp "$stage/tests/stand_in/libnvidia-ml.so.1" nvml
export PAPI_NVML_MAIN=$PWD/nvml PAPI_OUTPUT_DIRECTORY=$scratch/regions
unset PAPI_EVENTS
watched=(proc/net/dev proc/stat sys/class/{powercap,hwmon,infiniband} sys/fs/lustre/llite nvml)

# expect_read WHAT FILES COMMAND...
expect_read() {
    touch -a -d @1 "${watched[@]}"
    expect 0 "${@:3}"
    expect_equal "read by $1" \
        "$(stat -c '%X %n' "${watched[@]}" | sed '/^1 /d; s/.* //' | xargs)" "$2"
}

touch -a -d @1 proc/stat
cat proc/stat >/dev/null
[[ $(stat -c %X proc/stat) != 1 ]] || skip "the temporary folder keeps no times of access"

expect_read "the initialisation and a region" "" "$stage/tests/host_plain_region"
expect_read "papi stat" "" "$papi" stat true
expect_read "papi_avail" "" "$stage/bin/papi_avail"
expect_read "one component's event" proc/stat "$papi" stat -e stealtime:::TOTAL true
expect_read "papi_component_avail" "${watched[*]}" "$stage/bin/papi_component_avail"
