# shellcheck shell=bash disable=SC2154  # checks.sh sets the folders
# Makes up a machine on which every component that reads /sys works, and enters its folder.
export PAPILLON_SYSROOT=$scratch/machine

# put FILE TEXT
put() {
    mkdir -p "$(dirname "$1")"
    echo "$2" >"$1"
}

mkdir "$PAPILLON_SYSROOT"
cd "$PAPILLON_SYSROOT" || exit
put sys/class/powercap/intel-rapl:0/name package-0
put sys/class/powercap/intel-rapl:0/max_energy_range_uj 999
put sys/class/powercap/intel-rapl:0/energy_uj 100
put sys/class/hwmon/hwmon0/temp1_input 100
put sys/class/infiniband/mlx5_0/ports/1/counters/port_xmit_packets 100
put sys/fs/lustre/llite/work-ffff01/stats "read_bytes 1 samples [bytes] 1 1 100"
