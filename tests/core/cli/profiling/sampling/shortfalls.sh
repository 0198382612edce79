#!/bin/bash
# What the samples miss is counted and told.
# shellcheck source=tests/core/cli/profiling/sampling/checks.sh
source "$(dirname "$0")/checks.sh"

check_losses() {
    # A buffer then has at most 128 KiB, and a sample takes 40 bytes.
    local through
    through=$(locking_pages 16)
    flood=(cpu=0 places stop-parent fault=20000 "library=5,./first.so" resume-parent)
    for kernel in "" -o; do
        sample 0 $kernel -e page-faults -- "$workload" "${flood[@]}" naps=3 library=9,./second.so
        lost=$(field ^event lost)
        expect_between "lost samples" "$lost" 15000 20500
        expect_between "with those that were kept" $((lost + $(count_in toucher))) 20000 20500
        expect_equal "after the loss" "$(most_in "$scratch/second.so")" 9
        shows "^warning $lost of the [0-9]+ samples of page-faults were lost" \
            '^warning (The kernel lost [1-9] records? of lib|Records of libraries .* may be)'
        lacks 'stand for only'

        # No record follows the loss, since the command ends while the sampler is stopped.
        # shellcheck disable=SC2016
        sample 0 $kernel -e page-faults -- sh -c '
            (until grep -q ") Z " /proc/$$/stat; do sleep 0.05; done; kill -CONT $SAMPLER) &
            exec "$@"' sh "$workload" cpu=0 stop-parent fault=20000
        shows '^warning ([0-9]{5} of the [0-9]+ samples .* were lost|A buffer was full)'
    done
    # With one event at a rate, samples and mappings are lost alike.
    sample 0 -e task-clock -- "$workload" cpu=0 stop-parent threads=2000 fault=1 \
        resume-parent naps=3
    shows '^warning [0-9]+ of the [0-9]+ samples of task-clock were lost' \
        '^warning Records of libraries .* may be'
}
if [[ $(getconf PAGESIZE) == 4096 ]]; then
    check_losses
else
    skip_part losses "with pages of this size, the buffers are too large to flood"
fi

sample 0 -e task-clock -- "$workload" spin-kernel=300000
shows '^warning The command spent ([5-9][0-9]|100)% of its CPU time .* in the kernel'

# Each thread takes a fifth of a period.
sample 0 -e task-clock -F 100 -- "$workload" threads=300 spin-one=2000
shows '^warning The samples of task-clock stand for only ' \
    'short-lived: (2[0-9][0-9]|30[01]) of 301 got no'

# A short run is mostly the kernel's work, which its ticks are too rare to tell. Only a host that
# takes the CPU away earns the warning, and it does not do so every time.
for _ in 1 2 3; do
    sample 0 -e task-clock -F 50000 -- "$workload" spin-kernel=1000
    [[ $output == *'stand for only'* ]] || break
done
lacks 'stand for only'

sample 0 -e task-clock -F 10000000 -- "$workload" spin-one=5000
# The timer may skip ticks at that rate, but the samples fit in any buffer.
shows '^event task-clock .* lost 0 ' '^warning The rate was lowered to [0-9]+ samples a second'

if [[ -n $as_user ]]; then
    cp "$workload" privileged
    cp "$(command -v id)" privileged_id
    chmod 4755 privileged privileged_id
fi
if [[ -n $as_user && $($as_user ./privileged_id -u) == 0 ]]; then
    sample 0 -e task-clock -- ./privileged spin-one=10000
    shows '^refused task-clock: the kernel does not sample a program that is set-user-ID'
    sample 0 -e task-clock -- sh -c './privileged naps=3; true'
    shows '^warning The work of privileged is missing, because .* set-user-ID'
else
    skip_part "set-user-ID programs" "they need root, and a folder that allows them"
fi
rm -f privileged privileged_id
