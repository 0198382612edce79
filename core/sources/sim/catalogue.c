#include "sources/sim/catalogue.h"

#include <stdio.h>
#include <string.h>

#include "sources/sim/generic_names.h"
#include "system/error.h"
#include "system/text.h"

/*
 * What an event selects is a bit mask. It has a bit for each counter, then one for each kind of
 * floating-point arithmetic, and then one for each shape. Arithmetic needs both a kind and a shape.
 */
enum { FIRST_KIND = SIM_COUNTERS, FIRST_SHAPE = FIRST_KIND + SIM_FP_KINDS };
_Static_assert(FIRST_SHAPE + SIM_FP_SHAPES <= 64, "a selection must fit in a word");
#define ONE(bit) (UINT64_C(1) << (bit))
#define RUN(first, count) ((ONE(count) - 1) << (first))
#define ALL_COUNTERS RUN(0, SIM_COUNTERS)
#define ALL_KINDS RUN(FIRST_KIND, SIM_FP_KINDS)
#define ALL_SHAPES RUN(FIRST_SHAPE, SIM_FP_SHAPES)
#define ALL_FP (ALL_KINDS | ALL_SHAPES)
#define KIND_BIT(kind) ONE(FIRST_KIND + (kind))
#define SHAPE_BIT(precision, width) ONE(FIRST_SHAPE + SIM_FP_SHAPE(precision, width))
#define X87_BIT ONE(FIRST_SHAPE + SIM_X87)
#define FP_KIND(kind) (KIND_BIT(kind) | ALL_SHAPES)
#define FP_PRECISION(precision)                                                                    \
    (ALL_KINDS | RUN(FIRST_SHAPE + SIM_FP_SHAPE(precision, 0), SIM_FP_WIDTHS))
#define FP_WIDTH(width)                                                                            \
    (ALL_KINDS | SHAPE_BIT(SIM_HALF, width) | SHAPE_BIT(SIM_SINGLE, width) |                       \
     SHAPE_BIT(SIM_DOUBLE, width))
#define MISSES_IN(level) RUN(SIM_MISSES(level, 0), SIM_ACCESS_KINDS)
#define MISSES_BY(access)                                                                          \
    (ONE(SIM_MISSES(1, access)) | ONE(SIM_MISSES(2, access)) | ONE(SIM_MISSES(3, access)))
#define SLOW_FP (KIND_BIT(SIM_FP_DIVIDE) | KIND_BIT(SIM_FP_SQRT) | ALL_SHAPES)

/* Masks of one aspect add up; those of different aspects narrow each other down. */
enum aspect { KIND, PRECISION, WIDTH, ASPECTS };

struct mask {
    const char *name;
    enum aspect aspect;
    uint64_t selection;
    const char *description;
};

static const struct mask no_masks[] = {{0}};

static const struct mask branch_masks[] = {
    {"TAKEN", KIND, ONE(SIM_TAKEN), "Conditional branches that jumped"},
    {"NOT_TAKEN", KIND, ONE(SIM_NOT_TAKEN), "Conditional branches that fell through"},
    {"UNCONDITIONAL", KIND, ONE(SIM_UNCONDITIONAL), "Jumps, calls and returns"},
    {0}};

static const struct mask fp_masks[] = {
    {"ADD", KIND, FP_KIND(SIM_FP_ADD), "Additions and subtractions"},
    {"MULTIPLY", KIND, FP_KIND(SIM_FP_MULTIPLY), "Multiplications"},
    {"DIVIDE", KIND, FP_KIND(SIM_FP_DIVIDE), "Divisions"},
    {"SQRT", KIND, FP_KIND(SIM_FP_SQRT), "Square roots"},
    {"FMA", KIND, FP_KIND(SIM_FP_FMA), "Fused multiply-adds and dot products"},
    {"RECIPROCAL", KIND, FP_KIND(SIM_FP_RECIPROCAL), "Estimates of 1/x and 1/sqrt(x)"},
    {"HALF", PRECISION, FP_PRECISION(SIM_HALF), "In half precision"},
    {"SINGLE", PRECISION, FP_PRECISION(SIM_SINGLE), "In single precision"},
    {"DOUBLE", PRECISION, FP_PRECISION(SIM_DOUBLE), "In double precision"},
    {"X87", PRECISION, ALL_KINDS | X87_BIT, "In the x87 unit"},
    {"SCALAR", WIDTH, FP_WIDTH(SIM_SCALAR) | X87_BIT, "On one number"},
    {"128", WIDTH, FP_WIDTH(SIM_128), "On 128-bit vectors"},
    {"256", WIDTH, FP_WIDTH(SIM_256), "On 256-bit vectors"},
    {"512", WIDTH, FP_WIDTH(SIM_512), "On 512-bit vectors"},
    {0}};

static const struct mask cache_masks[] = {
    {"READ", KIND, ONE(SIM_L1_READS) | MISSES_BY(SIM_READ), "By reads of data"},
    {"WRITE", KIND, ONE(SIM_L1_WRITES) | MISSES_BY(SIM_WRITE), "By writes of data"},
    {"FETCH", KIND, ONE(SIM_INSTRUCTIONS) | MISSES_BY(SIM_FETCH), "By fetches of instructions"},
    {0}};

static const struct mask byte_masks[] = {
    {"READ", KIND, ONE(SIM_BYTES_READ), "That loads read"},
    {"WRITE", KIND, ONE(SIM_BYTES_WRITTEN), "That stores wrote"},
    {0}};

static const struct mask cycle_masks[] = {
    {"ISSUE", KIND, ONE(SIM_INSTRUCTIONS), "One for each instruction"},
    {"READ", KIND, MISSES_BY(SIM_READ), "Waiting for reads that missed a cache"},
    {"WRITE", KIND, MISSES_BY(SIM_WRITE), "Waiting for writes that missed a cache"},
    {"FETCH", KIND, MISSES_BY(SIM_FETCH), "Waiting for instructions that missed a cache"},
    {"TLB", KIND, ONE(SIM_TLB_MISSES), "Waiting for the translation of a data address"},
    {"BRANCH", KIND, ONE(SIM_MISPREDICTIONS), "Recovering from a mispredicted branch"},
    {"DIVIDE", KIND, SLOW_FP, "Waiting for a floating-point division or square root"},
    {0}};

/* What each thing that an event selects adds to it. */
enum unit { OCCURRENCES, FLOPS, CYCLES };

/* The cost model, as in docs/simulator.md. */
enum { SLOW_FP_CYCLES = 12 };

static uint8_t cycles_of(int counter)
{
    static const struct {
        uint64_t counters;
        uint8_t cycles;
    } costs[] = {{ONE(SIM_INSTRUCTIONS), 1}, {MISSES_IN(1), 10},
                 {MISSES_IN(2), 30},         {MISSES_IN(3), 150},
                 {ONE(SIM_TLB_MISSES), 25},  {ONE(SIM_MISPREDICTIONS), 15}};
    for (size_t i = 0; i < sizeof costs / sizeof *costs; i++)
        if (costs[i].counters & ONE(counter))
            return costs[i].cycles;
    return 0;
}

static bool selects_arithmetic(uint64_t selection)
{
    return (selection & ALL_KINDS) && (selection & ALL_SHAPES);
}

/* The sum comes zeroed, padding and all, so that equal sums have equal bytes. */
static void fill_sum(struct sim_sum *sum, uint64_t selection, enum unit unit)
{
    for (int counter = 0; counter < SIM_COUNTERS; counter++)
        if (selection & ONE(counter))
            sum->weights[counter] = unit == CYCLES ? cycles_of(counter) : 1;
    if (!selects_arithmetic(selection))
        return;
    sum->fp_kinds = (uint16_t)((selection & ALL_KINDS) >> FIRST_KIND);
    sum->fp_shapes = (uint16_t)((selection & ALL_SHAPES) >> FIRST_SHAPE);
    if (unit == FLOPS)
        sum->flop_weight = 1;
    else
        sum->fp_instruction_weight = unit == CYCLES ? SLOW_FP_CYCLES : 1;
}

enum { EXACT = PAPILLON_KIND_SIMULATED, MODELLED = PAPILLON_KIND_MODELLED };

static const struct entry {
    const char *name;
    int kind;
    enum unit unit;
    uint64_t selection;
    const struct mask *masks;
    const char *description;
} entries[] = {
    {"INSTRUCTIONS", EXACT, OCCURRENCES, ONE(SIM_INSTRUCTIONS), no_masks, "Instructions retired"},
    {"LOADS", EXACT, OCCURRENCES, ONE(SIM_LOADS), no_masks, "Instructions that read memory"},
    {"STORES", EXACT, OCCURRENCES, ONE(SIM_STORES), no_masks, "Instructions that write memory"},
    {"BRANCHES", EXACT, OCCURRENCES, RUN(SIM_TAKEN, 3), branch_masks, "Branches"},
    {"FP_INSTRUCTIONS", EXACT, OCCURRENCES, ALL_FP, fp_masks,
     "Instructions of floating-point arithmetic"},
    {"FP_OPERATIONS", EXACT, FLOPS, ALL_FP, fp_masks,
     "Flops: one per active lane, and two for an FMA"},
    {"BYTES", MODELLED, OCCURRENCES, RUN(SIM_BYTES_READ, 2), byte_masks,
     "Bytes that loads and stores moved, in their active lanes"},
    {"L1_ACCESSES", MODELLED, OCCURRENCES, ONE(SIM_INSTRUCTIONS) | RUN(SIM_L1_READS, 2),
     cache_masks, "Accesses to L1"},
    {"L1_MISSES", MODELLED, OCCURRENCES, MISSES_IN(1), cache_masks, "Misses in L1"},
    {"L2_ACCESSES", MODELLED, OCCURRENCES, MISSES_IN(1), cache_masks, "Accesses to L2"},
    {"L2_MISSES", MODELLED, OCCURRENCES, MISSES_IN(2), cache_masks, "Misses in L2"},
    {"L3_ACCESSES", MODELLED, OCCURRENCES, MISSES_IN(2), cache_masks, "Accesses to L3"},
    {"L3_MISSES", MODELLED, OCCURRENCES, MISSES_IN(3), cache_masks, "Misses in L3"},
    {"L1_WRITE_BACKS", MODELLED, OCCURRENCES, ONE(SIM_WRITE_BACKS(1)), no_masks,
     "Lines written from L1 towards memory, with non-temporal stores"},
    {"L2_WRITE_BACKS", MODELLED, OCCURRENCES, ONE(SIM_WRITE_BACKS(2)), no_masks,
     "Lines written from L2 towards memory, with non-temporal stores"},
    {"L3_WRITE_BACKS", MODELLED, OCCURRENCES, ONE(SIM_WRITE_BACKS(3)), no_masks,
     "Lines written from L3 to memory, with non-temporal stores"},
    {"TLB_MISSES", MODELLED, OCCURRENCES, ONE(SIM_TLB_MISSES), no_masks, "Misses in the data TLB"},
    {"MISPREDICTIONS", MODELLED, OCCURRENCES, ONE(SIM_MISPREDICTIONS), no_masks,
     "Conditional branches predicted wrongly"},
    {"CYCLES", MODELLED, CYCLES, ALL_COUNTERS | SLOW_FP, cycle_masks,
     "One cycle per instruction, and a fixed cost per miss, misprediction and division"},
};
static const struct entry *const entries_end = entries + sizeof entries / sizeof *entries;

/* With the unit masks once each, in the catalogue's order. */
static char *make_canonical_name(const struct entry *entry, struct span masks)
{
    char name[PAPI_2MAX_STR_LEN];
    size_t length = (size_t)snprintf(name, sizeof name, SIM_PREFIX "%s", entry->name);
    for (const struct mask *mask = entry->masks; mask->name; mask++) {
        bool is_named = false;
        for (struct span rest = masks; rest.start && !is_named;)
            is_named = span_is(span_cut(&rest, ':'), mask->name);
        if (is_named)
            length += (size_t)snprintf(name + length, sizeof name - length, ":%s", mask->name);
    }
    return strdup(generic_names_prefer(name));
}

static int apply_masks(const struct entry *entry, struct span masks, uint64_t *selection)
{
    uint64_t chosen[ASPECTS] = {0};
    while (masks.start) {
        const struct span name = span_cut(&masks, ':');
        const struct mask *mask = entry->masks;
        while (mask->name && !span_is(name, mask->name))
            mask++;
        if (!mask->name)
            return FAIL(PAPI_EATTR,
                        SIM_PREFIX "%s has no unit mask \"%.*s\". `papi sim -- papi list %s` shows "
                                   "those that it has.",
                        entry->name, SPAN_ARGUMENTS(name), entry->name);
        chosen[mask->aspect] |= mask->selection;
    }
    *selection = entry->selection;
    for (int aspect = 0; aspect < ASPECTS; aspect++)
        if (chosen[aspect])
            *selection &= chosen[aspect];
    if (!(*selection & ALL_COUNTERS) && !selects_arithmetic(*selection))
        return FAIL(PAPI_ECOMBO,
                    "Those unit masks of " SIM_PREFIX
                    "%s exclude each other, so it would always read "
                    "0. Leave one out.",
                    entry->name);
    return PAPI_OK;
}

int catalogue_find(const struct source *self, const char *name, struct source_event *event)
{
    (void)self;
    TRY(generic_names_resolve(&name));
    struct span rest = span_of(name);
    if (!span_skip(&rest, SIM_PREFIX))
        return SOURCE_UNKNOWN_NAME;
    const struct span bare = span_cut(&rest, ':');
    const struct entry *entry = entries;
    while (entry < entries_end && !span_is(bare, entry->name))
        entry++;
    if (entry == entries_end)
        return SOURCE_UNKNOWN_NAME;

    uint64_t selection;
    const int result = apply_masks(entry, rest, &selection);
    if (result != PAPI_OK)
        return result;
    struct sim_sum *sum = calloc(1, sizeof *sum);
    char *canonical_name = sum ? make_canonical_name(entry, rest) : NULL;
    if (!canonical_name) {
        free(sum);
        return FAIL_NO_MEMORY();
    }
    fill_sum(sum, selection, entry->unit);
    *event = (struct source_event){.encoding = sum,
                                   .canonical_name = canonical_name,
                                   .part_count = 1,
                                   .part_size = sizeof *sum,
                                   .is_estimate = entry->kind == MODELLED,
                                   .kind = entry->kind,
                                   .scope = PAPILLON_SCOPE_THREAD,
                                   .description = entry->description};
    return PAPI_OK;
}

int catalogue_list(const struct source *self, event_visitor *visit, void *context)
{
    (void)self;
    int result = PAPI_OK;
    for (const struct entry *entry = entries; entry < entries_end && result == PAPI_OK; entry++) {
        char name[PAPI_MAX_STR_LEN];
        snprintf(name, sizeof name, SIM_PREFIX "%s", entry->name);
        result =
            visit(&(struct listed_event){.name = name, .description = entry->description}, context);
        for (const struct mask *mask = entry->masks; mask->name && result == PAPI_OK; mask++) {
            snprintf(name, sizeof name, SIM_PREFIX "%s:%s", entry->name, mask->name);
            result = visit(&(struct listed_event){.name = name,
                                                  .description = mask->description,
                                                  .is_unit_mask = true},
                           context);
        }
    }
    return result == PAPI_OK ? generic_names_list(visit, context) : result;
}
