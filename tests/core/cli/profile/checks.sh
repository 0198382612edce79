# shellcheck shell=bash
# What the scripts for papi profile share. They start in the stage folder, and go on in an empty one.
# shellcheck source=tests/support/checks.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../../support/checks.sh"

programs=$(realpath "$(dirname "${BASH_SOURCE[0]}")/programs")
unset "${!PAPI_@}" "${!PAPILLON_@}" "${!OMP_@}"
mkdir "$scratch/work" "$scratch/tmp"
export TMPDIR=$scratch/tmp COLUMNS=200
cd "$scratch/work" || exit

# choose_way sampled|simulated sets the options $way and the leading event $lead, or skips.
# shellcheck disable=SC2034  # for the scripts that source this file
choose_way() {
    if [[ $1 == simulated ]]; then
        skip_without simulator
        way=(--sim) lead=PAPI_TOT_INS
    else
        skip_without page-faults
        way=() lead=task-clock
    fi
}

is_simulated() {
    [[ $lead != task-clock ]]
}

# Builds ./kernels and its library from copies of the sources, which are then older than both.
build_kernels() {
    skip_without_command gcc jq
    cp "$programs"/{kernels,library}.c .
    gcc -O2 -g -shared -fPIC -o libwork.so library.c
    # shellcheck disable=SC2016  # for the dynamic linker
    gcc -O3 -g -pthread -o kernels kernels.c -L. -lwork -Wl,-rpath,'$ORIGIN'
}

# line_of FILE MARK prints the number of the line whose comment begins with the mark.
line_of() {
    grep -nE "(/\*|//|!) $2: " "$1" | cut -d: -f1
}

# measure STATUS ARGUMENT...: runs papi profile in the chosen way, and keeps its JSON.
measure() {
    expect "$1" "$papi" profile "${way[@]}" -o "$scratch/profile.json" "${@:2}"
}

# The kernel's time is not sampled, and a virtual CPU may be taken away while its clock runs.
# shellcheck disable=SC2016  # the dollars are jq's
shorthands='def fn(name): .functions[] | select(.name == name);
    def event(name): .events[] | select(.name == name);
    def object(name): .objects[] | select(.name == name);
    def findings(word): [.findings[] | select(.[0] == word)[1]];
    def lead: .values | first(.[]);
    def about($milliseconds): . > 0.5e6 * $milliseconds and . < 2e6 * $milliseconds;
    def adds_up: . as $all | all(.events[] | select(.cause == null); .name as $name
        | [.total] == ([$all.functions, $all.objects, $all.processes, [$all.functions[].lines[]]
            | map(.values[$name]) | add // 0] | unique));
    def is_in_order: [.functions[] | lead] | . == (sort | reverse);'

query() {
    jq -r "$shorthands $1" "$scratch/profile.json"
}

holds() {
    json_holds "$scratch/profile.json" "$shorthands" "$@"
}

# Keeps the data of a page for holds and query.
read_page() {
    sed -n '/{"profile":/,/<\/script>/p' "$1" | tr -d '\n' |
        sed 's/.*\({"profile":\)/\1/; s/<\/script>.*//' >"$scratch/profile.json"
}
