#!/bin/sh
# papi verify in the simulator: right presets pass, and those mapped wrongly on purpose do not.
# shellcheck source=tests/support/checks.sh
. tests/checks.sh

verify() {
    bin/papi sim --cache L1D=4K,4,64 --cache L1I=4K,4,64 --cache L2=32K,8,64 \
        --cache L3=512K,16,64 -- bin/papi verify "$@"
}

# shellcheck disable=SC2016  # for jq
holds() {
    output_holds 'def event(names): names as $name | .events[] | select(.name == $name);' "$@"
}

expect 0 verify --format json
holds '.machine.simulated and .machine.caches.L2 == 32768 and .passes == 1'
holds '[.events[] | select(.kind == "simulated" and .verdict != "exact") | .name]
    == ["PAPI_FNV_INS", "PAPI_HP_OPS", "PAPI_VEC_HP"]'
holds '[.events[] | select(.kind == "simulated" and .verdict == "exact")] | length == 21'
# Not just to three decimals.
holds 'all(.events[] | select(.kind == "simulated") | .results[] | select(.expected);
           .measured >= .expected[0] and .measured <= .expected[1])'
holds 'all(event("PAPI_L\(1, 2, 3)_\("DCM", "DCH", "DCA", "LDM", "STM", "TCM")", "PAPI_TLB_DM",
                 "PAPI_L1_ICM", "PAPI_BR_MSP");
           .kind == "modelled" and (.verdict == "exact" or .verdict == "close"))'
holds 'event("PAPI_TOT_CYC") | .verdict == "no kernel" and .counted'
holds 'event("PAPI_LST_INS").definition.terms == ["sim::LOADS", "sim::STORES"]'

expect 0 verify sim::FP_OPERATIONS:DIVIDE:DOUBLE sim::L2_MISSES:WRITE
shows 'DOUBLE \(simulated\)' 'div-dp-scalar 1.000' 'div-dp-128 2.000' 'div-sp-128 0.000' \
    'WRITE \(modelled\)' 'scatter-L2 0.000' 'most to: scatter-L3 scatter-memory'

export PAPI_USER_EVENTS_FILE="$scratch/events"
cat >"$PAPI_USER_EVENTS_FILE" <<'ROWS'
PRESET,PAPI_TOT_INS,DERIVED_POSTFIX,N0|3|*|,sim::INSTRUCTIONS
PRESET,PAPI_SR_INS,DERIVED_POSTFIX,N0|2|/|,sim::STORES
PRESET,PAPI_L2_DCM,DERIVED_POSTFIX,N0|2|*|,sim::L2_MISSES:READ:WRITE
PRESET,PAPI_DP_OPS,DERIVED_SUB,sim::FP_OPERATIONS:DOUBLE,sim::FP_INSTRUCTIONS:DOUBLE:FMA:SCALAR
PRESET,PAPI_LD_INS,DERIVED_ADD,sim::LOADS,sim::STORES
PRESET,PAPI_L3_DCM,NOT_DERIVED,sim::L1_MISSES:READ:WRITE
PRESET,PAPI_BR_TKN,NOT_DERIVED,sim::BRANCHES:NOT_TAKEN
PRESET,PAPI_FP_OPS,NOT_DERIVED,sim::FP_OPERATIONS:X87
PRESET,PAPI_TOT_CYC,NOT_DERIVED,sim::FP_INSTRUCTIONS:X87
ROWS
expect 1 verify
shows 'PAPI_TOT_INS simulated wrong x3 ' 'PAPI_SR_INS simulated wrong x0.5 ' \
    'PAPI_L2_DCM modelled wrong x2 ' 'PAPI_DP_OPS simulated wrong x0.5 fma-dp-scalar 1.000 2.000' \
    'PAPI_LD_INS simulated wrong (store|scatter-[A-Za-z0-9]+) 1.000 0.000' \
    'PAPI_L3_DCM modelled wrong (chase|scatter)-L[23] 1.000 0.000' 'PAPI_BR_TKN simulated wrong' \
    'PAPI_FP_OPS simulated dead' 'PAPI_TOT_CYC simulated dead' ' 7 wrong, 2 dead'
expect 1 verify --format json PAPI_TOT_INS
holds 'event("PAPI_TOT_INS") | .verdict == "wrong" and .factor == 3 and .definition.postfix != ""'
