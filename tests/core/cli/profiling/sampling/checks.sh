# shellcheck shell=sh
# What the tests of sampling share. They run as an ordinary user, in a folder that it may use.
# shellcheck source=tests/support/checks.sh
. tests/checks.sh
skip_without page-faults
cp tests/sampling_driver tests/sampling_workload tests/probe "$scratch"
for name in first second; do
    cp tests/libsampling_plugin.so "$scratch/$name.so"
done
chmod -R a+rwX "$scratch"
cd "$scratch" || exit
driver=$scratch/sampling_driver workload=$scratch/sampling_workload

as_user=
if [ "$(id -u)" = 0 ]; then
    as_user="setpriv --reuid 65534 --regid 65534 --clear-groups"
    $as_user ./probe page-faults >/dev/null || {
        skip_part "an ordinary user" "the kernel lets none count here"
        as_user=
    }
fi

# sample STATUS OPTION... -- COMMAND... runs under the wrapper that $through names, if any.
through=
sample() {
    sample_status=$1
    shift
    # shellcheck disable=SC2086  # both are lists of words
    expect "$sample_status" $as_user $through "$driver" "$@"
    shows '^observed [0-9]+ faults 0$'
}

# locking_pages N prints a wrapper that allows so many pages of locked memory for each CPU, at most.
locking_pages() {
    prlimit --memlock --noheadings --output HARD |
        awk -v bytes=$(($1 * $(getconf PAGESIZE) * $(getconf _NPROCESSORS_ONLN))) '
            { print "prlimit --memlock=" ($1 != "unlimited" && $1 < bytes ? $1 : bytes) }'
}

# count_in PLACE [N] adds up the Nth event over one of the workload's places.
count_in() {
    rows | awk -v place="$1" -v column=$((3 + ${2-1})) -v path="$workload" '
        $1 == "place" && $2 == place { start = $3; end = $4 }
        $1 == "site" && $2 == path && $3 >= start && $3 < end { sum += $column }
        END { printf "%.0f\n", sum }'
}

# most_in OBJECT prints the first event's count at the costliest site there.
most_in() {
    rows | awk -v object="$1" '
        $1 == "site" && $2 == object && $4 > most { most = $4 } END { printf "%.0f\n", most }'
}

# field ROW WORD prints what follows the word in the first row that matches.
field() {
    rows | awk -v row="$1" -v word="$2" '
        $0 ~ row && !done { for (i = 1; i < NF; i++) if ($i == word) print $(i + 1); done = 1 }'
}
