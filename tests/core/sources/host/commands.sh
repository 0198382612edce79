#!/bin/bash
# The host's components in regions, and in papi stat.
# shellcheck source=tests/support/checks.sh
source "$(dirname "$0")/../../../support/checks.sh"
skip_without page-faults
skip_without_command jq

status=0
output=$(PAPI_EVENTS=page-faults,net:::lo:rx:bytes,stealtime:::TOTAL \
    PAPI_OUTPUT_DIRECTORY=$scratch/regions tests/host_regions) || status=$?
if [[ $status == 77 ]]; then
    skip_part regions "${output#Skipped: }"
else
    expect_equal "the exit status" "$status" 0
    json_holds "$scratch"/regions/*/*.json '' \
        '[.threads."0".regions[]."net:::lo:rx:bytes"] == ["7000", "2000", "2000", "2000"]' \
        '.event_definitions."net:::lo:rx:bytes" | .scope == "host" and .accuracy == "exact"' \
        '.event_definitions."stealtime:::TOTAL".accuracy == "estimated"'
fi

export PAPILLON_SYSROOT=$scratch/machine
zone=$PAPILLON_SYSROOT/sys/class/powercap/intel-rapl:0
sensors=$PAPILLON_SYSROOT/sys/class/hwmon/hwmon0
mkdir -p "$zone" "$sensors"
echo package-0 >"$zone/name"
echo 999 >"$zone/max_energy_range_uj"
echo 500 >"$zone/energy_uj"
echo 20000 >"$sensors/temp1_input"

# The counter wraps twice, so papi stat must read it in between. The job waits for that read,
# which sets the file's time of access. It overwrites in place, so that a file is never empty.
cat >"$scratch/job" <<'END'
echo 400 1<>"$1"
touch -a -d @1 "$1"
polls=0
while [ "$(stat -c %X "$1")" = 1 ]; do
    [ $((polls += 1)) -le 6000 ] || exit 1
    sleep 0.1
done
echo 300 1<>"$1"
echo -1500 1<>"$2"
END
touch -a -d @1 "$zone/name"
cat "$zone/name" >/dev/null
if [[ $(stat -c %X "$zone/name") == 1 ]]; then
    skip_part "papi stat" "the temporary folder keeps no times of access"
    exit 0
fi
expect 0 "$papi" stat --format json -o "$scratch/stat.json" \
    -e powercap:::ENERGY_UJ:ZONE0,coretemp:::hwmon0:temp1_input,page-faults -- \
    sh "$scratch/job" "$zone/energy_uj" "$sensors/temp1_input"
json_holds "$scratch/stat.json" '' '.events[0].counts == [1800]' '.events[1].counts == [-1500]' \
    '.events[2].counts[0] > 0'
