# shellcheck shell=bash
# What the report's test scripts share. They start in the stage folder, and work in a scratch one.
# shellcheck source=tests/support/checks.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../../support/checks.sh"

here=$(realpath "$(dirname "${BASH_SOURCE[0]}")")
# shellcheck disable=SC2034  # for the scripts that source this file
workload=$PWD/tests/report_workload version1=$here/../../regions/formats/version1.json
cd "$scratch" || exit
export LC_ALL=C.UTF-8 COLUMNS=100

# make_file PATH PROGRAM [JQ_OPTION...]: writes the result of a program that may use files.jq.
make_file() {
    mkdir -p "$(dirname "$1")"
    jq -n -L "$here" "${@:3}" "include \"files\"; $2" >"$1"
}

# make_files FOLDER PROGRAM: the same with a file for each result.
make_files() {
    mkdir "$1"
    jq -nc -L "$here" "include \"files\"; $2" | split -l 1 -a 6 -d - "$1/"
}

# make_ranks FOLDER RANKS REGIONS [CALLS]
make_ranks() {
    mkdir "$1"
    awk -v folder="$1" -v ranks="$2" -v regions="$3" -v calls="${4-1}" -f "$here/ranks.awk"
}

# load_report ARGUMENT...: makes the JSON report that expect_json looks at.
load_report() {
    "$papi" report --format json "$@" >report.json
}

# expect_json WHAT FILTER EXPECTED. The filter may use at(PATH), for a region of the first job.
expect_json() {
    expect_equal "$1" \
        "$(jq -c "def at(\$path): .jobs[0].regions[] | select(.path == \$path); $2" report.json)" \
        "$(jq -nc "$3")"
}
