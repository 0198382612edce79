# shellcheck shell=bash
# Runs a program in each of the ways in which the engine instruments code. Source this file.
# shellcheck source=tests/support/checks.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../../support/checks.sh"

programs=$stage/tests/differential
ulimit -c 0

declare -A events_of=([instructions]='PAPI_TOT_INS,PAPI_FP_OPS')
events_of[accesses]=${events_of[instructions]},PAPI_LD_INS,PAPI_SR_INS
events_of[accesses]+=,PAPI_BR_TKN,PAPI_BR_NTK,PAPI_BR_UCN
events_of[models]=${events_of[accesses]},PAPI_TOT_CYC

# These count any program. The way "overflow" needs one that calls overflowing.h.
counting_ways=(instructions accesses models)
# shellcheck disable=SC2034  # for the scripts that source this file
all_ways=("${counting_ways[@]}" overflow)

# run_in WAY COMMAND...
run_in() {
    case $1 in
    plain) "${@:2}" ;;
    overflow) OVERFLOW_LIBRARY=$programs/overflowing.so "$papi" sim -- "${@:2}" ;;
    *) "$papi" stat --sim -e "${events_of[$1]}" -o "$scratch/counts" -- "${@:2}" ;;
    esac
}

# counted EVENT prints its count in the last run.
counted() {
    awk -v event="$1" '$1 == event { gsub(",", "", $2); print $2; exit }' "$scratch/counts"
}

# same_as_plain WAYS COMMAND... checks that the plain run succeeds, and that both of its streams
# and its status are the same in each of the ways, which spaces separate.
same_as_plain() {
    local way status differing=
    "${@:2}" >"$scratch/plain" 2>&1 </dev/null || {
        output=$(tail -n 100 "$scratch/plain")
        fail "the plain run of ${*:2} failed"
    }
    [[ -s $scratch/plain ]] || fail "the plain run of ${*:2} printed nothing"
    grep -a '^Skipped: ' "$scratch/plain" || true
    for way in $1; do
        status=0
        rm -f "$scratch/counts"
        run_in "$way" "${@:2}" >"$scratch/$way" 2>&1 </dev/null || status=$?
        if ! diff -a -U 0 -F '^== ' "$scratch/"{plain,"$way"} | head -n 60 || ((status)); then
            echo "differs, with status $status: $way: ${*:2}"
            differing+=" $way"
        elif [[ $way == overflow ]] || (($(counted PAPI_TOT_INS) > 0)); then
            echo "ok: $way: ${*:2}"
        else
            fail "${*:2} was not counted"
        fi
    done
    [[ -z $differing ]] || fail "${*:2} differs from its plain run when counting:$differing"
}
