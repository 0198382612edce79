#!/bin/bash
# papi sim as a launcher: what passes through it, and what it says when it cannot run.
# shellcheck disable=SC2016  # the simulated shell expands these
# shellcheck source=tests/support/checks.sh
source "$(dirname "$0")/../../support/checks.sh"
ulimit -c 0
sim=("$papi" sim --)

expect_equal arguments "$("${sim[@]}" printf '[%s]' 'a b' '' --cache --help)" \
    '[a b][][--cache][--help]'
expect_equal streams \
    "$(echo in | "${sim[@]}" sh -c 'read x; echo "$x"; echo err >&2' 2>"$scratch/err")
$(<"$scratch/err")" $'in\nerr'
expect_outcome 7 'exit' "${sim[@]}" sh -c 'echo exit; exit 7'
expect_outcome 143 'killed' "${sim[@]}" sh -c 'echo killed; kill -TERM $$'
expect_outcome 127 'not found' "${sim[@]}" no-such-program
touch "$scratch/data"
expect_outcome 126 'Permission denied' "${sim[@]}" "$scratch/data"

mkfifo "$scratch/ready"
"${sim[@]}" sh -c 'trap "exit 9" USR1; echo >"$0"; while :; do :; done' "$scratch/ready" &
read -r <"$scratch/ready"
kill -USR1 $!
status=0
wait $! || status=$?
expect_equal "a signal from outside" $status 9

# The shell sets the variable _ to the command that it runs.
plain=(env -u OMP_WAIT_POLICY -u _ PAPILLON_MPI_WRAPPER=none)
expect_equal "default environment" "$("${plain[@]}" "${sim[@]}" env | sort)" \
    "$("${plain[@]}" OMP_WAIT_POLICY=passive env | sort)"
expect_equal "the user's policy" "$(OMP_WAIT_POLICY=active "${sim[@]}" printenv OMP_WAIT_POLICY)" active
expect 0 env TMPDIR="$scratch/missing" "${sim[@]}" true

expect_equal "a child without stderr" "$("${sim[@]}" sh -c '/bin/echo ok 2>&-')" ok
expect_equal "a lowered limit" "$("${sim[@]}" bash -c 'ulimit -n 100; ulimit -n; ulimit -Hn' | xargs)" \
    "100 100"
expect 132 "${sim[@]}" tests/sim_unusual trap
expect_equal "what a crash prints" "$output" ""
(ulimit -s 65536 && "${sim[@]}" tests/sim_unusual stack) || fail "the stack limit is not honoured"

expect_outcome 0 'PAPI_FP_OPS simulated' "${sim[@]}" "$papi" list PAPI_FP_OPS
expect_outcome 0 'PAPI_L2_TCM modelled' "${sim[@]}" "$papi" list PAPI_L2_TCM
expect_outcome 0 'cycles works: counted [0-9]+ \(modelled\)' "${sim[@]}" "$papi" doctor
expect 0 "${sim[@]}" bin/papi_native_avail
shows 'sim::L3_WRITE_BACKS' 'perf::INSTRUCTIONS' 'perf::PAGE-FAULTS'
lacks 'CACHE-REFERENCES|L1-DCACHE-LOADS'
expect_outcome 1 'needs `papi sim' "$papi" list sim::LOADS
if machine_has page-faults && ! machine_has instructions; then
    expect 1 "$papi" list PAPI_FP_OPS
    shows_prose 'papi sim -- PROGRAM'
fi

expect_outcome 2 'name a program' "$papi" sim
expect_outcome 2 'unexpected argument' "$papi" sim --fast true
expect_outcome 2 'L1D, L1I, L2 and L3' "$papi" sim --cache L4=1M true
expect_outcome 2 'NAME=SIZE' "$papi" sim --cache L2=1M,8,64,1 true
expect_outcome 2 'NAME=SIZE' "$papi" sim --cache=L2=99999999999999999999M true
expect_outcome 2 'multiple' "$papi" sim --cache L2=1000,8,64 true
expect_outcome 2 'ways' "$papi" sim --cache L2=1M,0 true
expect_outcome 2 'line size' "$papi" sim --cache L3=1M,8,48 true
expect_outcome 2 'power of two' "$papi" sim --cache L1D=48K,8,64 true
expect_outcome 125 'already' "${sim[@]}" "${sim[@]}" true

# A host with only two of the caches, and one of those in a shape that cannot be modelled.
record_cache_shape() {
    local folder=$scratch/root/sys/devices/system/cpu/cpu0/cache/index$1 file
    mkdir -p "$folder"
    for file in level type size ways_of_associativity coherency_line_size; do
        shift
        echo "$1" >"$folder/$file"
    done
}
record_cache_shape 0 1 Data 48K 12 64
record_cache_shape 1 2 Unified 2048K 0 64
expect 0 env PAPILLON_SYSROOT="$scratch/root" "$papi" doctor
shows_prose 'L1D=48K,12,64 L1I=32K,8,64 L2=1024K,16,64 L3=32768K,16,64'

moved=$scratch/moved
mkdir -p "$moved/bin"
cp "$papi" "$moved/bin"
expect_outcome 125 'Install Papillon again' "$moved/bin/papi" sim true
cp -a libexec "$moved"
expect_outcome 0 'moved' "$moved/bin/papi" sim echo moved
