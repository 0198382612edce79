#!/bin/bash
# A program that the engine cannot run is refused with its cause, and never runs uncounted.
# Counts survive a SIGKILL.
# shellcheck source=tests/core/simulator/differential/ways.sh
source "$(dirname "$0")/ways.sh"

# refused CAUSE PLAIN_OUTPUT CASE
refused() {
    expect_outcome 0 "$2" "$programs/refused" "$3"
    expect 125 "$papi" sim -- "$programs/refused" "$3"
    shows "$1"
    lacks "$2"
    echo "ok: $3 is refused"
}

for way in "${counting_ways[@]}"; do
    for state in spinning waiting; do
        same_as_plain "$way" "$programs/refused" kill_child $state
        expect_equal "flops of a child killed while $state" "$(counted PAPI_FP_OPS)" 1000000
    done
done

refused '%gs' '42: 42' load_gs
refused '%gs' 'loaded: 42' string_through_gs
refused 'trap flag' 'steps: 5' set_trap_flag
refused 'trap flag' 'steps: 5' set_trap_flag_in_handler

refused 'simulator is using' '== begin: 1' take_all_low_addresses
refused 'simulator is using' '== begin: 1' move_to_low_addresses

cp "$programs/refused" "$scratch/replaced"
cp "$(type -P echo)" "$scratch/replacement"
expect 0 "$papi" sim -- "$scratch/replaced" execute_replaced "$scratch/replacement"
shows 'no longer at' 'execl.*: -1'

# It may or may not die with the lock, but its parent must not wait for ever.
output=$(timeout 60 "$papi" sim -- "$programs/refused" kill_child_of_vfork 2>&1) || true
shows 'middle of a vfork|the parent goes on'

# The file of counts is gone: too early, and then because papi stat has ended.
mkdir "$scratch/temporary"
count=(env TMPDIR="$scratch/temporary" "$papi" stat --sim -e PAPI_TOT_INS --)
# shellcheck disable=SC2016  # the simulated shell expands these
{
    expect 126 "${count[@]}" sh -c 'rm "$TMPDIR"/*; /bin/echo escaped'
    shows 'would run uncounted'
    lacks '^escaped'
    mkfifo "$scratch/go" "$scratch/done"
    "${count[@]}" sh -c '(read -r _ <"$0"; /bin/echo outlived) >"$1" 2>&1 &' \
        "$scratch/go" "$scratch/done" 2>/dev/null
}
exec 3<"$scratch/done"
echo >"$scratch/go"
expect_equal "a program that starts after papi stat has ended" "$(cat <&3)" outlived

# It would exit with 42.
if "${CC-cc}" -m32 -nostdlib -static -x assembler -o "$scratch/narrow" - 2>/dev/null \
    <<<".globl _start; _start: mov \$1, %eax; mov \$42, %ebx; int \$0x80"; then
    expect_outcome 125 '32-bit' "$papi" sim -- "$scratch/narrow"
    expect_outcome 125 '32-bit' "$papi" stat --sim -- "$scratch/narrow"
    expect 0 "$papi" sim -- "$programs/refused" execute "$scratch/narrow"
    shows '32-bit' 'execv.*: -1'
    echo "ok: a 32-bit program is refused"
else
    skip_part "a 32-bit program" "the compiler cannot link one"
fi
