#!/bin/bash
# Compares each name that both libpfm4 and Intel have with Intel's code, as Linux's source has it.
# shellcheck source=tests/support/checks.sh
. tests/checks.sh
# shellcheck source=tests/support/fetch.sh
source "$(dirname "$0")/../../../support/fetch.sh"
skip_without_command jq xz

fetch_vendor_data
data=$fetched/x86

# Intel's folder, libpfm4's core PMU, and how its uncore PMUs begin.
cpus='jaketown snb_ep snbep
ivytown ivb_ep ivbep
haswellx hsw_ep hswep
broadwellx bdw_ep bdx
skylakex skx skx
cascadelakex clx -
icelakex icx icx
sapphirerapids spr spr
emeraldrapids emr -
graniterapids gnr gnr
sandybridge snb -
ivybridge ivb -
haswell hsw -
broadwell bdw -
skylake skl -
icelake icl -
alderlake adl_glc -
alderlaken adl_grt -'

# Prints "NAME EVENT UMASK EDGE ANY INVERT CMASK MSR" in each spelling that libpfm4 may have.
# shellcheck disable=SC2016  # for jq
program='arrays[] | select(.EventName and (.Deprecated != "1" or .Unit == null)) | . as $event
    | (.EventName | ascii_upcase | split(".") | .[0] + if .[1] then ":" + (.[1:] | join("_")) else "" end) as $name
    | ((.Unit // "cpu_core") | ascii_downcase) as $unit
    | if $unit == "cpu_core" then "\($core)::\($name)"
      elif $uncore == "-" then empty
      else ({cbox: "cbo", sbox: "sbo", ubox: "ubo"}[$unit] // empty, $unit, ($unit | sub("_.*"; ""))) as $box
        | ($name, ($name | sub("^UNC_CHA_"; "UNC_C_") | sub("^UNC_IIO_"; "UNC_IO_")
            | sub("^UNC_M2M_"; "UNC_M2_") | sub("^UNC_M3UPI_"; "UNC_M3_"))) as $spelling
        | "\($uncore)_unc_\($box)\("", "0")::\($spelling)" end
    | [., ($event | .EventCode, .UMask, .EdgeDetect, .AnyThread, .Invert, .CounterMask, .MSRValue
        | (. // "0") | split(",")[0])] | join(" ")'

# Where the codes differ, and libpfm4's is right all the same.
is_sound() {
    case $1 in
    *::UOPS_RETIRED:TOTAL_CYCLES) ;;                # any threshold above the core's width will do
    gnr::FRONTEND_RETIRED:LATE_SWPF) ;;             # Intel has since changed it to libpfm4's
    *_unc_imc0::UNC_M_CLOCKTICKS) ((config == 0xff)) ;; # the kernel's code for the fixed counter
    *::UNC_P_POWER_STATE_OCCUPANCY:*) ;;            # Intel gives the state as a filter
    ivbep*::UNC_P_FREQ_MIN_PERF_P_CYCLES) ;;        # it has the bit of the extended events instead
    skx*::UNC_C_LLC_VICTIMS:TOTAL_?) ;;             # it also selects local and remote lines
    spr*::UNC_CHA_LLC_LOOKUP:[EI]) ;;               # it lacks these masks, and sees modifiers
    *) false ;;
    esac
}

while read -r folder core uncore; do
    jq -r --arg core "$core" --arg uncore "$uncore" "$program" "$data/$folder"/*.json
done <<<"$cpus" | sort -u | tests/fake_encode >"$scratch/codes"

compared=0 output=
while read -r name event umask edge any invert cmask msr config config1; do
    if [[ $config == refused ]]; then
        [[ $config1 == *PEBS* || $name == *_FREERUN ]] || output+="$config1"$'\n'
        continue
    fi
    ((++compared))
    wanted=$((event | umask << 8 | edge << 18 | any << 21 | invert << 23 | cmask << 24))
    # Intel has codes of its own for the fixed counters, of which the kernel takes the usual ones.
    [[ $name != *::INST_RETIRED:ANY || $((config)) != $((0xc0)) ]] || wanted=0xc0
    ((wanted != 0x200)) || [[ $name == *_unc_* ]] || wanted=0x3c
    if [[ $name == *_unc_* ]]; then
        (((config & 0xffff) == (wanted & 0xffff))) && continue
    else
        ((config == wanted && config1 == msr)) && continue
    fi
    is_sound "$name" || output+=$(printf '%s is %s, %s and not %#x, %s' "$name" "$config" "$config1" "$wanted" "$msr")$'\n'
done <"$scratch/codes"
[[ -z $output ]] || fail "these differ from Intel's codes"
expect_between "names compared" "$compared" 5000 100000
