#include "sources/perf/names/corrections.h"

#include <fnmatch.h>
#include <stdio.h>
#include <string.h>

#define NO_CODE UINT32_MAX

#define HASWELL_BROADWELL "hsw hsw_ep bdw bdw_ep"
#define GOLDEN_COVE "spr emr gnr adl_glc"

/*
 * Names are patterns for fnmatch. Where one stands for several events, the codes leave out the byte
 * that tells those apart. tests/core/sources/perf/intel_codes.sh finds what belongs here.
 */
static const struct correction {
    const char *pmus; /* an uncore PMU goes without the number of its box */
    const char *name;
    uint32_t wrong;
    uint32_t right;
    uint32_t config1;
} corrections[] = {
    {"snb snb_ep", "BR_*_RETIRED:ALL_BRANCHES", 0x400, 0, 0},
    {"ivb ivb_ep", "MOVE_ELIMINATION:INT_ELIMINATED", 0x458, 0x158, 0},
    {"ivb ivb_ep", "MOVE_ELIMINATION:INT_NOT_ELIMINATED", 0x158, 0x458, 0},
    {"ivb_ep", "MEM_LOAD_UOPS_LLC_MISS_RETIRED:LOCAL_DRAM", 0x1d3, 0x3d3, 0},
    {HASWELL_BROADWELL, "L2_RQSTS:CODE_RD_HIT", 0x4424, 0xc424, 0},
    {HASWELL_BROADWELL, "L2_RQSTS:DEMAND_DATA_RD_HIT", 0x4124, 0xc124, 0},
    {HASWELL_BROADWELL, "L2_RQSTS:*RFO_HIT", 0x4224, 0xc224, 0},
    {HASWELL_BROADWELL, "L2_RQSTS:*PF_HIT", 0xd824, 0xd024, 0},
    {HASWELL_BROADWELL, "L2_RQSTS:*PF_MISS", 0x3824, 0x3024, 0},
    /* This is what libpfm4 makes of STALL_CYCLES. */
    {"skl skx clx", "UOPS_RETIRED:ALL:i=1:c=1", 0x1c2, 0x2c2, 0},
    {"icl icx", "MEM_LOAD_MISC_RETIRED:UC", 0x4c4, 0x4d4, 0},
    {"icl icx", "TOPDOWN:BR_MISPREDICT_SLOTS", 0x800, NO_CODE, 0},
    {"icl icx spr emr gnr", "TOPDOWN:BACKEND_BOUND_SLOTS", 0x200, 0x2a4, 0},
    {"spr emr gnr", "TOPDOWN:BAD_SPEC_SLOTS", 0x400, 0x4a4, 0},
    {"spr emr gnr", "TOPDOWN:BR_MISPREDICT_SLOTS", 0x800, 0x8a4, 0},
    {"spr emr gnr", "TOPDOWN:MEMORY_BOUND_SLOTS", 0x1000, 0x10a4, 0},
    /* Intel's own mark for the fixed counter, which the kernel would give a general one. */
    {"spr emr gnr adl_grt", "CPU_CLK_UNHALTED:THREAD", 0x200, 0x3c, 0},
    {"adl_grt", "CPU_CLK_UNHALTED:CORE", 0x200, 0x3c, 0},
    {"spr emr", "ARITH:IDIV_ACTIVE", 0x8b0, 0x10008b0, 0},
    {"spr emr", "EXE:AMX_BUSY", 0x2b7, 0x2b7, 0},
    {"gnr", "EXE:AMX_BUSY", 0x1b7, 0x2b7, 0},
    {"gnr", "FRONTEND_RETIRED:MISP_ANT", 0x3c6, 0x2c6, 9},
    {GOLDEN_COVE, "INST_RETIRED:ANY", 0x1c0, 0xc0, 0},
    {GOLDEN_COVE, "INT_MISC:UNKNOWN_BRANCH_CYCLES", 0x7ad, 0x40ad, 7},
    {GOLDEN_COVE, "MEM_TRANS_RETIRED:STORE_SAMPLE", 0x3cd, 0x2cd, 0},
    {GOLDEN_COVE, "UOPS_RETIRED:MS", 0x8c2, 0x4c2, 8},
    {"adl_glc", "CPU_CLK_UNHALTED:C0[12_]*", 0x3c, 0xec, 0},
    {"adl_glc", "CPU_CLK_UNHALTED:DISTRIBUTED", 0x23c, 0x2ec, 0},
    {"adl_glc", "CPU_CLK_UNHALTED:PAUSE*", 0x403c, 0x40ec, 0},
    {"adl_glc", "CPU_CLK_UNHALTED:REF_TSC", 0x33c, 0x300, 0},
    {"adl_glc", "CPU_CLK_UNHALTED:THREAD", 0x23c, 0x3c, 0},
    {"adl_glc", "INST_RETIRED:PREC_DIST", 0x1c0, 0x100, 0},
    {"adl_glc", "TOPDOWN:BACKEND_BOUND_SLOTS", 0x8300, 0x2a4, 0},
    {"adl_glc", "TOPDOWN:BAD_SPEC_SLOTS", 0x8100, 0x4a4, 0},
    {"adl_glc", "TOPDOWN:BR_MISPREDICT_SLOTS", 0x8500, 0x8a4, 0},
    {"adl_glc", "TOPDOWN:MEMORY_BOUND_SLOTS", 0x8700, 0x10a4, 0},

    {"ivbep_unc_ha", "UNC_H_BYPASS_IMC:TAKEN", 0x214, 0x114, 0},
    {"ivbep_unc_ha", "UNC_H_BYPASS_IMC:NOT_TAKEN", 0x114, 0x214, 0},
    {"ivbep_unc_ha ivbep_unc_r2pcie", "*_RING_??_USED:CW_VR1_EVEN", 0x100, 0x1000, 0},
    {"ivbep_unc_ha ivbep_unc_r2pcie", "*_RING_??_USED:CW_VR1_ODD", 0x200, 0x2000, 0},
    {"ivbep_unc_ha ivbep_unc_r2pcie", "*_RING_??_USED:CCW_VR1_EVEN", 0x400, 0x4000, 0},
    {"ivbep_unc_ha ivbep_unc_r2pcie", "*_RING_??_USED:CCW_VR1_ODD", 0x800, 0x8000, 0},
    {"ivbep_unc_imc hswep_unc_imc", "UNC_M_CAS_COUNT:RD_RMM", 0x1004, 0x2004, 0},
    {"ivbep_unc_imc hswep_unc_imc", "UNC_M_CAS_COUNT:RD_WMM", 0x2004, 0x1004, 0},
    {"hswep_unc_cbo", "UNC_C_RING_??_USED:ALL", 0xcc00, 0xf00, 0},
    {"hswep_unc_cbo hswep_unc_sbo", "*_RING_[AB]?_USED:UP", 0x3300, 0x300, 0},
    {"hswep_unc_cbo hswep_unc_sbo bdx_unc_sbo", "*_RING_[AB]?_USED:DOWN", 0xcc00, 0xc00, 0},
    {"hswep_unc_cbo", "UNC_C_RING_BOUNCES:AK", 0x405, 0x205, 0},
    {"hswep_unc_cbo", "UNC_C_RING_BOUNCES:BL", 0x805, 0x405, 0},
    {"hswep_unc_cbo", "UNC_C_RXR_*_RETRY2:BL_SBO", 0x100, 0x200, 0},
    {"hswep_unc_ha", "UNC_H_RING_??_USED:CW", 0x3300, 0x300, 0},
    {"hswep_unc_ha", "UNC_H_RING_??_USED:CCW", 0xcc00, 0xc00, 0},
    {"hswep_unc_imc", "UNC_M_??_CAS_RANK?:BANK12", 0xc000, 0xc00, 0},
    {"hswep_unc_imc", "UNC_M_??_CAS_RANK?:BANK13", 0xd000, 0xd00, 0},
    {"hswep_unc_imc", "UNC_M_??_CAS_RANK?:BANK14", 0xe000, 0xe00, 0},
    {"hswep_unc_imc", "UNC_M_??_CAS_RANK?:BANK15", 0xf000, 0xf00, 0},
    {"hswep_unc_imc", "UNC_M_??_CAS_RANK?:BANKG1", 0x12000, 0x1200, 0},
    {"hswep_unc_imc", "UNC_M_??_CAS_RANK?:BANKG2", 0x13000, 0x1300, 0},
    {"hswep_unc_imc", "UNC_M_??_CAS_RANK?:BANKG3", 0x14000, 0x1400, 0},
    {"hswep_unc_r2pcie", "UNC_R2_RING_IV_USED:ANY", 0xff0a, 0xf0a, 0},
    {"hswep_unc_r2pcie hswep_unc_r3qpi", "*_STALL_NO_SBO_CREDIT:SBO1_AD", 0x12c, 0x22c, 0},
    {"hswep_unc_r2pcie hswep_unc_r3qpi", "*_STALL_NO_SBO_CREDIT:SBO0_BL", 0x12c, 0x42c, 0},
    {"hswep_unc_r2pcie hswep_unc_r3qpi", "*_STALL_NO_SBO_CREDIT:SBO1_BL", 0x12c, 0x82c, 0},
    {"bdx_unc_qpi", "UNC_Q_RXL_FLITS_G0:IDLE", 0x201, 0x101, 0},
    /* The kernel has the free-running counters in PMUs of their own. */
    {"icx_unc_iio icx_unc_imc", "*_FREERUN", 0, NO_CODE, 0},
    {"icx_unc_imc", "UNC_M_HCLOCKTICKS", 0, 0xff, 0},
    {"icx_unc_ubox", "UNC_U_CLOCKTICKS", 0, 0xff, 0},
    {"spr_unc_imc", "UNC_M_DRAM_PRE_ALL", 0x44, 0x344, 0},
    {"gnr_unc_imc", "UNC_M_CLOCKTICKS", 0x1, 0x101, 0},
};

/* The bits by which the fault is known. The event, the mask and the threshold go as a whole. */
static uint64_t telling_bits(const struct correction *row)
{
    static const uint32_t numbers[] = {0xff, 0xff00, 0xff000000};
    if (row->right == NO_CODE)
        return 0xffff;
    uint32_t fields = (row->wrong ^ row->right) | (row->wrong & 0xff);
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        fields |= fields & numbers[i] ? numbers[i] : 0;
    return fields;
}

/* Returns how many unit masks the name has, or 1 if it has none; and 0 unless the row is for it. */
static uint32_t masks_beside(const struct correction *row, struct span name)
{
    char spelling[PAPI_MAX_STR_LEN];
    snprintf(spelling, sizeof spelling, "%.*s", SPAN_ARGUMENTS(name));
    bool matches = fnmatch(row->name, spelling, 0) == 0;
    const struct span event = span_cut(&name, ':');
    snprintf(spelling, sizeof spelling, "%.*s", SPAN_ARGUMENTS(event));
    matches = matches || fnmatch(row->name, spelling, 0) == 0;
    uint32_t masks = 0;
    while (name.length) {
        const struct span mask = span_cut(&name, ':');
        if (memchr(mask.start, '=', mask.length))
            continue;
        masks++;
        snprintf(spelling, sizeof spelling, "%.*s:%.*s", SPAN_ARGUMENTS(event),
                 SPAN_ARGUMENTS(mask));
        matches = matches || fnmatch(row->name, spelling, 0) == 0;
    }
    return !matches ? 0 : masks ? masks : 1;
}

static int correct(const char *name, const struct correction *row, uint32_t masks,
                   struct spec *spec)
{
    const uint64_t fields = telling_bits(row);
    if (masks > 1) {
        const uint64_t stray = row->wrong & ~row->right;
        if ((spec->config & row->right) == row->right && !(spec->config & stray))
            return PAPI_OK;
        return FAIL(PAPI_EATTR,
                    "%.200s cannot be counted: libpfm4 has a wrong code for %s, which cannot be "
                    "corrected beside other unit masks. Count each mask apart.",
                    name, row->name);
    }
    if ((spec->config & fields) != (row->wrong & fields))
        return PAPI_OK;
    if (row->right == NO_CODE)
        return FAIL(PAPI_ENOEVNT,
                    "%.200s cannot be counted: libpfm4 gives it a code that Intel does not list "
                    "for it on this PMU. `papi list` shows the other events.",
                    name);
    spec->config = (spec->config & ~fields) | (row->right & fields);
    /* On an uncore PMU, this word holds the filters that modifiers have set. */
    if (!strstr(row->pmus, "_unc_"))
        spec->config1 = row->config1;
    return PAPI_OK;
}

int corrections_apply(const char *name, const char *full_name, struct spec *spec)
{
    struct span rest = span_of(full_name);
    struct span pmu = span_cut(&rest, ':');
    span_skip(&rest, ":");
    while (pmu.length && strchr("0123456789", pmu.start[pmu.length - 1]))
        pmu.length--;
    for (size_t i = 0; i < sizeof corrections / sizeof *corrections; i++) {
        const struct correction *row = &corrections[i];
        const uint32_t masks = span_is_one_of(pmu, row->pmus) ? masks_beside(row, rest) : 0;
        if (masks)
            TRY(correct(name, row, masks, spec));
    }
    return PAPI_OK;
}
