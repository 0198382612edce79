# shellcheck shell=bash
# What the scripts for papi roofline share. They start in the stage folder, and go on in an empty
# one. The ceilings and the caches are fixed, so that every bound follows from arithmetic. The peak
# over L1's bandwidth is 0.1 flop/byte, and over memory's it is 4.
# shellcheck source=tests/support/checks.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../../support/checks.sh"
skip_without_command gcc jq

here=$(realpath "$(dirname "${BASH_SOURCE[0]}")")
unset "${!PAPI_@}" "${!PAPILLON_@}" "${!OMP_@}"
mkdir "$scratch/work" "$scratch/tmp"
export TMPDIR=$scratch/tmp COLUMNS=200 PAPILLON_CEILINGS=$here/ceilings.json
cd "$scratch/work" || exit
exec </dev/null

caches=(--cache "L1D=32K,8,64" --cache "L1I=32K,8,64" --cache "L2=256K,8,64" --cache "L3=2M,16,64")
# shellcheck disable=SC2034  # for the scripts that source this file
with_papi=("-I$stage/include" "-L$stage/lib" "-Wl,-rpath,$stage/lib" -lpapi)
cpus=$(nproc)
# shellcheck disable=SC2034
team=$((cpus < 2 ? 1 : 2))

# build OPTION... makes ./workload.
build() {
    "${compiler:-gcc}" -g -o workload "$here/workload.c" "$@"
}

# calibrate KERNEL... sets $work to arguments for which each kernel has enough samples.
# shellcheck disable=SC2034  # for the scripts that source this file
calibrate() {
    mapfile -t work < <(OMP_NUM_THREADS=1 PAPI_EVENTS=NONE ./workload "$@")
}

# measure STATUS ARGUMENT... simulates, and keeps the JSON for holds.
measure() {
    expect "$1" "$papi" roofline "${caches[@]}" -o "$scratch/roofline.json" "${@:2}"
}

# The work is that of all rounds of a kernel in workload.c, and a level's bytes are those of one
# round. Beyond L1, a line that is stored to is fetched as well as written back.
# shellcheck disable=SC2016  # the dollars are jq's
shorthands='def kernel($name): .kernels[] | select(.name == $name);
    def unjudged(name): .unjudged[] | select(.name == name).cause;
    def warns(pattern): any(.warnings[]; test(pattern));
    def bytes(level): .traffic[] | select(.level == level).bytes;
    def near($wanted; $share): (. - $wanted | fabs) <= $share * $wanted;
    def rounds($name): $command[] | select(startswith($name + "=")) | split("=")[1] | tonumber;
    def does($flops): rounds(.name) as $rounds | .flops | near($rounds * $flops; 0.001);
    def moves($level; $bytes): rounds(.name) as $rounds | bytes($level) | near($rounds * $bytes; 0.02);
    def is_consistent: ([.flops_per_second * .seconds, .flops] | (.[0] - .[1] | fabs) <= 1e-9 * .[1])
        and (.share_of_bound * .attainable_flops_per_second - .flops_per_second | fabs)
            <= 1e-9 * .flops_per_second;'

holds() {
    json_holds "$scratch/roofline.json" \
        "$(jq -c .command "$scratch/roofline.json") as \$command | $shorthands" "$@"
}
