#!/bin/bash
# Usage: older.sh HAS_FORTRAN RELEASE SUITE LIBRARY_PACKAGE...
# Runs the utilities of the PAPI in that suite of Debian, and programs built with its headers and
# library, on our library of the same name. The packages are fetched once into ~/.cache/papillon,
# from the mirror that apt uses. Run it in a stage.
export LC_ALL=C
here=$(dirname "$(realpath "$0")")
# shellcheck source=tests/support/checks.sh
source "$here/../support/checks.sh"
has_fortran=$1 release=$2 suite=$3 packages=(papi-tools libpapi-dev "${@:4}")
theirs=${XDG_CACHE_HOME:-$HOME/.cache}/papillon/papi-$release
cd "$scratch"

# With lists of its own, so that the machine's apt stays as it is.
fetch() {
    local mirror keys=/usr/share/keyrings/debian-archive-keyring.gpg
    local apt=(apt-get -qq -o "APT::Sandbox::User=$(id -un)" -o Dir::Etc::SourceParts=/dev/null
        -o "Dir::Etc::SourceList=$PWD/sources.list" -o "Dir::State::Lists=$PWD/lists"
        -o "Dir::Cache=$PWD/cache" -o Acquire::Languages=none)
    # shellcheck disable=SC2016  # apt expands it
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
    [[ -n $mirror ]] || skip "apt knows no mirror of Debian. On Debian, run apt-get update"
    mkdir -p "${theirs%/*}" 2>/dev/null || true
    [[ -w ${theirs%/*} ]] || skip "there is nowhere to keep PAPI: ${theirs%/*} cannot be written"
    echo "deb [signed-by=$keys] $mirror $suite main" >sources.list
    mkdir -p lists/partial cache
    { timeout 900 "${apt[@]}" update && timeout 900 "${apt[@]}" download "${packages[@]}"; } ||
        skip "PAPI cannot be fetched from Debian's $suite"
    local package files
    files=$(mktemp -d "$theirs.XXXXXX")
    for package in *.deb; do dpkg -x "$package" "$files"; done
    chmod a+rx "$files"
    mv -T "$files" "$theirs" || rm -r "$files"
}

skip_without page-faults
if [[ ! -d $theirs ]]; then
    skip_without_command apt-get dpkg
    fetch
fi
their_lib=$(dirname "$theirs"/usr/lib/*/libpapi.so)
on_theirs=(-I"$theirs/usr/include" -L"$their_lib" -lpapi "-Wl,--allow-shlib-undefined")

echo "Our library has every function of theirs"
functions() {
    nm -D --defined-only "$@" | awk -v fortran="$has_fortran" \
        '$3 ~ /^PAPI_/ || (fortran && $3 ~ /^(PAPIF|papif)_/) { print $3 }' | sort -u
}
functions "$their_lib/libpapi.so" >their_functions
expect_between "their functions" "$(wc -l <their_functions)" 85 1000
output=$(functions "$stage/lib/libpapi.so."{"$release",7.2} | comm -13 - their_functions)
[[ -z $output ]] || fail "these are missing"

echo "The layouts of our own tests are theirs"
facts() {
    gcc "$@" -g -fno-eliminate-unused-debug-types -c -x c /dev/null -o header.o
    readelf --debug-dump=info header.o | awk -f "$here/../compatibility/layout.awk" |
        sed -nE 's/^member (\w+) of structure_type \w* ([0-9]+ at byte)/\1 \2/p' | sort -u
}
facts "-DRELEASE=0x0${release/./0}0000" -include "$here/../core/compat/old_papi.h" >our_facts
expect_between "members of ours" "$(wc -l <our_facts)" 50 60
output=$(facts -include "$theirs/usr/include/papi.h" | comm -13 - our_facts)
[[ -z $output ]] || fail "these differ"

# Some of their utilities need a libsde, which is ours if the stage has one.
mkdir sde
cp -a "$their_lib"/libsde.so.* sde 2>/dev/null || true
export LD_LIBRARY_PATH=$stage/lib:$PWD/sde PAPI_OUTPUT_DIRECTORY=$PWD

echo "Code built with their header and library"
gcc -O2 -shared -fPIC -Wl,-Bsymbolic -w "$here/../core/compat/client.c" "${on_theirs[@]}" \
    -o client.so
expect 0 "$stage/tests/releases_host" load:A:./client.so init:A check:A
expect 0 "$stage/tests/releases_host_new" init:H load:A:./client.so tail:A init:A check:A check:H
gcc -w "$here/styles/papi${release%.*}.c" "${on_theirs[@]}" -o program
expect_outcome 0 "NEEDED.*\[libpapi.so.$release\]" readelf -d program
expect 0 env PAPI_EVENTS=perf::PAGE-FAULTS ./program
if ((has_fortran)); then
    gfortran "$here/styles/older.F" "${on_theirs[@]}" -o fortran
    expect 0 ./fortran
    shows "^ version ${release/./ }$" '^ next preset of TLBs PAPI_TLB_DM$' '^ presets 108$'
    pages=$((200 * 4096 / $(getconf PAGESIZE)))
    expect_between "faults from Fortran" "${output##*faults }" $((pages - 1)) $((pages + 20))
fi

echo "Their utilities"
PATH=$theirs/usr/bin:$PATH
expect 0 papi_component_avail
shows 'perf_event .*Papillon' "Total cores : $(getconf _NPROCESSORS_ONLN)" 'Name: io ' \
    'Native: [1-9][0-9]*, Preset: [0-9]+, Counters: [0-9]+$' 'PMUs supported: perf'
expect 0 papi_avail
shows 'PAPI_L1_DCM 0x80000000' 'PAPI_REF_CYC 0x8000006b' 'Of 108 possible events'
expect 0 papi_avail --tlb
shows PAPI_TLB_DM PAPI_TLB_SD 'Of 4 possible events'
expect 0 papi_avail -e PAPI_TOT_INS
shows 'Event Code: 0x80000032'
expect 0 papi_native_avail
shows 'page-faults' 'wchar' 'Total events reported: [1-9]'
expect 0 papi_command_line perf::TASK-CLOCK
shows 'TASK-CLOCK :\s+[1-9]'
expect 0 papi_event_chooser NATIVE page-faults
shows 'task-clock'
expect 0 papi_xml_event_info
shows 'name="page-faults"' '</eventinfo>'
expect 0 papi_decode
shows 'PAPI_TOT_INS,'
expect 0 papi_error_codes
shows '-25'
expect 0 papi_clockres
shows 'PAPI_get_real_cyc' 'PAPI_get_virt_usec'
if [[ $(uname -m) == x86_64 ]]; then
    expect 0 papi_mem_info
    shows_rows 'L1 Data Cache:' "Total size: $(($(getconf LEVEL1_DCACHE_SIZE) / 1024)) KB"
fi
if can_test "their utilities in the simulator" simulator; then
    expect 0 "$papi" sim papi_command_line PAPI_DP_OPS
    shows 'PAPI_DP_OPS :\s+[1-9]'
    expect 0 "$papi" sim papi_avail -a
    shows 'PAPI_TOT_INS' 'PAPI_FP_OPS'
    lacks 'PAPI_BRU_IDL'
fi
if [[ $release != 6.0 ]]; then
    expect 0 papi_hardware_avail
    shows 'Vendor' 'Sockets'
fi
