/*
 * Every term of every table against the vendors' data, in the folder that the argument names. The
 * vendors' own map says which data are a CPU's, so the choice of its table is checked too.
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "events/presets.h"
#include "pretend.h"
#include "sources/perf/cpus/codes.h"
#include "sources/perf/cpus/identity.h"
#include "vendor_data.h"

static const struct formula formulas[] = {
#include "generated/formulas.inc"
};

static const struct cpu_code codes[] = {
#include "generated/codes.inc"
};

/* What the data may lack. A term that they do have is checked all the same. */
static const struct gap {
    const char *folders;
    const char *terms; /* or NULL for any */
} gaps[] = {
    /* Architectural, and so in Intel's manual for every CPU. */
    {"x86/icelake x86/rocketlake x86/tigerlake", "LONGEST_LAT_CACHE:REFERENCE"},
    /* From libpfm4's table for Zen 2. */
    {"x86/amdzen2", "EX_RET_MSPRD_BRNCH_INSTR_DIR_MSMTCH"},
    /* Tiger Lake has the same code under the name XSNP_FWD. */
    {"x86/tigerlake", "MEM_LOAD_L3_HIT_RETIRED:XSNP_HITM"},
    /* Linux 6.12 lacks the rest, and Linux 7.3 has them. */
    {"x86/sapphirerapids x86/emeraldrapids x86/graniterapids", "HW_INTERRUPTS:RECEIVED"},
    {"x86/graniterapids x86/meteorlake", "RESOURCE_STALLS:SB"},
    {"x86/sierraforest x86/meteorlake", "L2_REQUEST:HIT L2_LINES_IN:M:E:S:F"},
    {"x86/alderlake x86/alderlaken",
     "L2_REQUEST:HIT L2_REQUEST:MISS L2_REQUEST:HIT:MISS MEM_LOAD_UOPS_RETIRED:L1_MISS "
     "MEM_LOAD_UOPS_RETIRED:L2_MISS"},
    {"arm64",
     "STALL_BACKEND_MEMBOUND STALL_BACKEND_ST STALL_FRONTEND_FLUSH L2I_CACHE "
     "L2I_CACHE_REFILL BR_IMMED_TAKEN_RETIRED BR_SKIP_PRED_RETIRED BR_SKIP_MIS_PRED_RETIRED"},
    {"x86/lunarlake", NULL},
};

static const char *root;
static int checked, unchecked, wrong;

struct subject {
    const char *table;
    const char *folder;
    enum cpu_vendor vendor;
    const json_t *events;
};

static void complain(const struct subject *subject, const char *term, const char *fault)
{
    printf("%s in %s: %s %s\n", subject->table, subject->folder, term, fault);
    wrong++;
}

static bool is_gap(const char *folder, const char *term)
{
    for (size_t i = 0; i < COUNT_OF(gaps); i++)
        if (is_listed(folder, gaps[i].folders) &&
            (!gaps[i].terms || is_listed(term, gaps[i].terms)))
            return true;
    return false;
}

/* What counts is the code that reaches the kernel. */
static void check_code(const struct subject *subject, const char *term)
{
    struct vendor_code code;
    if (!vendor_encode(subject->events, subject->vendor, term, &code)) {
        if (is_gap(subject->folder, term)) {
            printf("Not in the data: %s of %s\n", term, subject->folder);
            unchecked++;
        } else {
            complain(subject, term, "is not among the vendor's events");
        }
        return;
    }
    require(PAPI_query_named_event(term) == PAPI_OK);
    char fault[128];
    snprintf(fault, sizeof fault, "opens %#llx %#llx, not %#" PRIx64 " %#" PRIx64,
             fake.latest_attr.config, fake.latest_attr.config1, code.config, code.config1);
    if (fake.latest_attr.type != PERF_TYPE_RAW || fake.latest_attr.config != code.config ||
        fake.latest_attr.config1 != code.config1)
        complain(subject, term, fault);
    checked++;
}

static bool has_code(const char *table, const char *term)
{
    for (size_t i = 0; i < COUNT_OF(codes); i++)
        if (is_listed(table, codes[i].cpus) && strcmp(codes[i].name, term) == 0)
            return true;
    return false;
}

static void check_row(const struct subject *subject, const struct formula *row)
{
    static PAPI_event_info_t info;
    require(PAPI_get_event_info(row->code, &info) == PAPI_OK);
    char sum[PAPI_HUGE_STR_LEN];
    snprintf(sum, sizeof sum, "%s", row->sum);
    for (char *rest = *sum ? sum : NULL, *term; (term = strsep(&rest, " ")); strsep(&rest, " ")) {
        term = strchr(term, '*') ? strchr(term, '*') + 1 : term;
        if (strcmp(term, "cycles") != 0 && !has_code(subject->table, term))
            complain(subject, term, "has no code, so libpfm4 would decide");
        struct vendor_code code;
        vendor_encode(subject->events, subject->vendor, term, &code);
        for (char *errata = code.errata, *erratum; (erratum = strsep(&errata, ", "));)
            if (!strstr(info.note, erratum))
                complain(subject, info.symbol, "leaves an erratum out of its note");
    }
}

static bool is_new(const char *table, const char *folder)
{
    static char seen[8192];
    char pair[2 * FOLDER_SIZE];
    snprintf(pair, sizeof pair, "%s@%s", table, folder);
    if (is_listed(pair, seen))
        return false;
    const size_t used = strlen(seen);
    snprintf(seen + used, sizeof seen - used, " %s", pair);
    return true;
}

static void check_kind(const struct cpu_model *row, struct cpu_signature cpu, const char *folder,
                       const char *table, const char *pmu)
{
    pretend_kind(row, cpu, table);
    json_t *events = vendor_events(root, folder, pmu);
    const struct subject subject = {table, folder, cpu.vendor, events};
    if (strcmp(table_in_use(), table) != 0)
        complain(&subject, "the table", "is not chosen");
    for (size_t i = 0; i < COUNT_OF(codes); i++)
        if (is_listed(table, codes[i].cpus))
            check_code(&subject, codes[i].name);
    for (size_t i = 0; i < COUNT_OF(formulas); i++)
        if (is_listed(table, formulas[i].cpus))
            check_row(&subject, &formulas[i]);
    json_decref(events);
}

static void check_cpu(const struct cpu_model *row, struct cpu_signature cpu)
{
    char folder[FOLDER_SIZE];
    vendor_folder_of(root, cpu, folder);
    /* These are Zen 3 by the kernel's own list of models, but fall through to Zen 4 in the map. */
    if (cpu.vendor == VENDOR_AMD && cpu.family == 0x19 && cpu.model >> 4 == 3)
        return;
    if (!*folder && cpu.vendor == VENDOR_ARM)
        snprintf(folder, sizeof folder, "arm64");
    if (!*folder) {
        printf("Not in the data: Intel's model %#x, %s\n", cpu.model, row->tables);
        require(cpu.vendor == VENDOR_INTEL &&
                is_listed(row->tables, "arl_lnc arl_skt arl_cmt mtl_rwc mtl_cmt"));
        return;
    }
    char tables[PAPI_MIN_STR_LEN], pmus[PAPI_MIN_STR_LEN];
    snprintf(tables, sizeof tables, "%s", row->tables);
    snprintf(pmus, sizeof pmus, "%s", row->pmus);
    for (char *rest = tables, *other_pmus = pmus, *table; (table = strsep(&rest, " "));) {
        const char *pmu = strsep(&other_pmus, " ");
        if (is_new(table, folder))
            check_kind(row, cpu, folder, table, pmu);
    }
}

static void every_term_has_its_vendors_code_and_errata(void **state)
{
    for (const struct cpu_model *row = cpu_models; row < cpu_models + cpu_model_count; row++)
        for (uint32_t model = row->models.first; model <= row->models.last; model++)
            check_cpu(row, (struct cpu_signature){row->vendor, row->family, model,
                                                  row->steppings.last % 16});
    printf("%d codes were checked, and %d are not in the data\n", checked, unchecked);
    assert_int_equal(wrong, 0);
    assert_true(checked > 0);
}

/* If one model of a folder has a table, so must the others. */
static void no_model_of_intels_is_left_out(void **state)
{
    static char folders[0x100][FOLDER_SIZE];
    static const char *tables[0x100];
    for (uint32_t model = 0; model < 0x100; model++) {
        const struct cpu_signature cpu = {VENDOR_INTEL, 6, model, 0};
        vendor_folder_of(root, cpu, folders[model]);
        pretend_signature(cpu);
        tables[model] = cpu_identity_table();
        for (uint32_t other = 0; other < model && *folders[model]; other++)
            if (strcmp(folders[other], folders[model]) == 0 && !*tables[other] != !*tables[model])
                fail_msg("only one of the models %#x and %#x has a table", other, model);
    }
}

int main(int argc, char **argv)
{
    require(argc == 2);
    root = argv[1];
    const struct CMUnitTest tests[] = {
        FAKE_TEST(every_term_has_its_vendors_code_and_errata),
        FAKE_TEST(no_model_of_intels_is_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
