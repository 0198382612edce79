#!/bin/bash
# papi_error_codes, papi_hardware_avail on a made-up server and on NVML's stand-in, and the reasons
# of papi_component_avail.
# shellcheck source=tests/support/checks.sh
. tests/checks.sh

for name in clockres cost error_codes hardware_avail hl_output_writer multiplex_cost; do
    expect_outcome 0 "^Usage: papi_$name" "bin/papi_$name" -h
    expect 2 "bin/papi_$name" --no-such-option
done

expect 0 bin/papi_error_codes
has_line 'For PAPI Version: 7\.2\.0\.0' 'Error code    0: Success' 'Error code  -10: The event set is running' \
    'There are 29 error codes defined'
expect_equal "the codes" "$(awk '/^Error code .*: ./ { print $3 + 0 }' <<<"$output" | xargs)" "$(seq -s ' ' 0 -1 -28)"

# put PATH TEXT
put() {
    mkdir -p "$(dirname "$scratch/$1")"
    printf '%b\n' "$2" >"$scratch/$1"
}

# Two sockets, each with two cores of two threads. The numbers have a gap, and node 9 has no CPU.
cpus=sys/devices/system/cpu nodes=sys/devices/system/node
put proc/cpuinfo 'processor\t: 0\nvendor_id\t: GenuineIntel\ncpu family\t: 6\nmodel\t\t: 143
model name\t: Xeon Max\nstepping\t: 8'
put $cpus/online 0-3,8-11
for cpu in 0 1 2 3 8 9 10 11; do
    put $cpus/cpu$cpu/topology/thread_siblings_list $((cpu % 8)),$((cpu % 8 + 8))
    put $cpus/cpu$cpu/topology/core_siblings_list $((cpu & 2))-$((cpu % 8 | 1)),$((cpu & 2 | 8))-$((cpu | 9))
done
for fact in level=2 type=Unified size=2048K ways_of_associativity=16 coherency_line_size=64; do
    put "$cpus/cpu0/cache/index0/${fact%=*}" "${fact#*=}"
done
put $nodes/online 0,8-9
put $nodes/node0/cpulist 0-1,8-9
put $nodes/node8/cpulist 2-3,10-11
put $nodes/node9/cpulist ''
for node in 0 8 9; do
    put $nodes/node$node/meminfo "Node $node MemTotal: $(((node + 1) * 1048576)) kB"
done
PAPILLON_SYSROOT=$scratch expect 0 bin/papi_hardware_avail
has_line 'Device Summary -{65}' 'Vendor           DevCount ' ' \\-> Status: Device Initialized' \
    'Device Information -{61}' 'Sockets {31}: 2' 'Numa Node 2 Memory {20}: 10240MB'
shows_rows '^Sockets : 2$' '^Numa regions : 3$' '^Cores per socket : 2$' '^Cores per NUMA region : 2$' \
    '^SMT threads per core : 2$' '^L2 Cache : Size/LineSize/Lines/Assoc 2048KB/64B/32768/16$' \
    'Node 0 Memory : 1024MB' 'Node 0 Threads : 0 1 8 9 $' 'Node 1 Memory : 9216MB' \
    'Node 1 Threads : 2 3 10 11 $' 'Node 2 Memory' 'Node 2 Threads : $'
if [[ $(uname -m) == x86_64 ]]; then
    has_line 'GenuineIntel {7}\(1\)'
    shows_rows '^Vendor : GenuineIntel \(1,0x1\)$' '^Id : 0$' '^Name : Xeon Max$' \
        '^CPUID : Family/Model/Stepping 6/143/8 0x06/0x8f/0x08$'
fi

PAPI_NVML_MAIN=$stage/tests/stand_in/libnvidia-ml.so.1 expect 0 bin/papi_hardware_avail
shows_rows '^NVIDIA \(3\)$' 'Status: Device Initialized'
shows_rows '^Vendor : NVIDIA$' '^Id : 0$' '^UID : [0-9]+$' '^Name : NVIDIA Stand-in 80GB$' \
    '^Compute capability : 9\.0$' '^$' '^Id : 1$'

# The made-up server has no /proc/self, so its component io cannot work.
PAPILLON_SYSROOT=$scratch expect 0 bin/papi_component_avail
shows_rows '^Name: io ' '^ \\-> Disabled: .{20}'
output=$(sed -n '/^Active components:/,$p' <<<"$output")
lacks 'Name: io '
PAPI_NVML_MAIN=$scratch/cuda/libnvidia-ml.so expect 0 bin/papi_component_avail -d
expect_equal "the active components are those that are not disabled" \
    "$(awk '/^Active/ { active = 1 } active && /^Name:/ { print $2 }' <<<"$output" | xargs)" \
    "$(awk '/^Active/ { exit } /^Name:/ { names[++n] = $2 } /-> Disabled: ./ { n-- }
        END { for (i = 1; i <= n; i++) print names[i] }' <<<"$output" | xargs)"
# cyPAPI's build takes that word for a component.
lacks '[Cc][Uu][Dd][Aa]'
