#!/bin/bash
# PAPI_CSV_EVENT_FILE, with rows of our own and with the whole table that Debian's PAPI ships.
# shellcheck source=tests/support/checks.sh
source "$(dirname "$0")/../../../support/checks.sh"
# shellcheck source=tests/support/fetch.sh
source "$(dirname "$0")/../../../support/fetch.sh"
unset "${!PAPI_@}" "${!LIBPFM_@}"
[[ $(uname -m) == x86_64 ]] || skip "libpfm4 has the tables of x86 only there"
cd "$scratch" || exit
ln -s "$stage/tests/fake_papi" papi_decode
ln -s "$stage/tests/fake_papi" papi_avail
export PAPI_CSV_EVENT_FILE=site.csv

cat >site.csv <<'END'
CPU,icx
PRESET,PAPI_BR_CN,NOT_DERIVED,NO_SUCH_EVENT
a line that makes no sense
CPU,amd64_fam19h_zen3
PRESET,PAPI_BR_CN,NOT_DERIVED,RETIRED_NEAR_RETURNS,NOTE,'Ours'
PRESET,PAPI_BR_UCN,NOT_DERIVED,r11
EVENT,SITE_EVENT,DERIVED_ADD,PAPI_BR_CN,r12
END
echo 'PRESET,PAPI_BR_UCN,DERIVED_ADD,SITE_EVENT,PAPI_BR_UCN' >user.csv
export LIBPFM_FORCE_PMU=amd64_fam19h_zen3
expect 0 ./papi_decode -a
shows '^PAPI_BR_CN,.*"Ours",RETIRED_NEAR_RETURNS$' '^PAPI_BR_UCN,.*,r11$' \
    '^PAPI_BR_INS,.*,EX_RET_BRN$'
lacks site.csv
PAPI_USER_EVENTS_FILE=user.csv expect 0 ./papi_decode -a
shows '^PAPI_BR_UCN,.*,RETIRED_NEAR_RETURNS,r12,r11$'

LIBPFM_FORCE_PMU=icx expect 1 ./papi_avail -e PAPI_BR_CN
shows 'site.csv:2: No event is named "NO_SUCH_EVENT"' 'site.csv:3: A row begins with'
PAPI_CSV_EVENT_FILE=missing.csv expect 1 ./papi_avail
shows_prose 'missing.csv cannot be read.*unset PAPI_CSV_EVENT_FILE'

# A Zen 5 that libpfm4 does not know keeps its presets, and the rows with raw codes still count.
mkdir -p machine/proc
printf 'vendor_id\t: AuthenticAMD\ncpu family\t: 26\nmodel\t\t: 2\n' >machine/proc/cpuinfo
sed '1,3d; s/fam19h_zen3/fam1ah_zen5/' site.csv >zen5.csv
unset LIBPFM_FORCE_PMU
decode_on_unknown_cpu() {
    PAPILLON_SYSROOT=$PWD/machine PAPI_CSV_EVENT_FILE=$1 \
        LIBPFM_DISABLED_PMUS=amd64,hsw,bdw,skl,skx,clx,icl,icx,spr,emr,gnr,adl \
        expect 0 ./papi_decode -a
}
decode_on_unknown_cpu zen5.csv
shows 'zen5.csv:2: This libpfm4 does not know the CPU.*"RETIRED_NEAR_RETURNS"' \
    '^PAPI_BR_CN,.*,EX_RET_COND$' '^PAPI_BR_UCN,.*,r11$'

# The listed terms of a hybrid CPU's tables do not pass for libpfm4's names.
printf 'vendor_id\t: GenuineIntel\ncpu family\t: 6\nmodel\t\t: 170\n' >machine/proc/cpuinfo
pmus=machine/sys/bus/event_source/devices
mkdir -p $pmus/cpu_{core,atom}
echo 4 >$pmus/cpu_core/type
echo 0-7 >$pmus/cpu_core/cpus
echo 10 >$pmus/cpu_atom/type
echo 8-15 >$pmus/cpu_atom/cpus
printf 'CPU,mtl_rwc\nPRESET,PAPI_BR_CN,NOT_DERIVED,NO_SUCH_EVENT\n' >hybrid.csv
decode_on_unknown_cpu hybrid.csv
shows 'hybrid.csv:2: This libpfm4 does not know the CPU'

unpack_table() {
    dpkg-deb --fsys-tarfile "$1" | tar -xO --wildcards '*/papi_events.csv' >papi_events.csv
}
fetch libpapi7.0 unpack_table
export PAPI_CSV_EVENT_FILE=$fetched/papi_events.csv

# Forcing a PMU turns off libpfm4's others, ix86arch and perf, whose events a few rows name.
for cpu in hsw_ep bdw skx icx knl amd64_fam17h_zen2 amd64_fam19h_zen3; do
    LIBPFM_FORCE_PMU=$cpu expect 0 ./papi_decode -a
    output=$(grep -vE 'No event is named "(LLC_(REFERENCES|MISSES)"|perf::)' <<<"$output")
    lacks 'papi_events.csv:'
    # Papillon's own table has the kernel's generic event here.
    shows '^PAPI_TOT_CYC,.*,(CPU_CLK_|CYCLES_NOT_IN_HALT|UNHALTED_CORE_CYCLES)'
done
