#include "cli/commands/verify/expectations.h"

#include <papi.h>

#include "cli/commands/verify/cache_expectations.h"

/* Every count may be off by this share, and by this much in each operation. */
#define RELATIVE_SLACK 0.05
#define ABSOLUTE_SLACK 0.02

enum { SIZE_IN_ANY_TLB = 64 << 10 };

static struct expectation exactly(double count)
{
    return expect_between(count, count);
}

static struct expectation accepting(struct expectation expectation, double low, double high)
{
    expectation.accepted = (struct range){low, high};
    return expectation;
}

/* Some events count what was begun after a misprediction too. The other kernels bound those. */
static struct expectation executed(double count, const struct kernel *kernel)
{
    const bool mispredicts = kernel->makeup.coin_tosses > 0 || kernel_has_long_code(kernel);
    return accepting(exactly(count), count, mispredicts ? INFINITY : count);
}

/* CPUs fuse and split instructions, but leave integer additions as they are. */
static struct expectation issued(const struct makeup *makeup)
{
    const bool only_adds = makeup->integer == floor(makeup->instructions);
    return only_adds ? exactly(makeup->instructions) : expect_anything();
}

static struct expectation accesses(double count, const struct kernel *kernel)
{
    return kernel->pattern == PATTERN_ORDERING ? expect_anything() : exactly(count);
}

/* No predictor learns the tosses, whose generator never starts again. */
static struct expectation mispredictions(const struct kernel *kernel)
{
    const double half = kernel->makeup.coin_tosses / 2;
    if (kernel_has_long_code(kernel)) /* its jumps overflow the cache of branch targets */
        return accepting(exactly(0), 0, kernel->makeup.jumps);
    return accepting(exactly(half), 0.8 * half, 1.4 * half);
}

static struct expectation right_predictions(const struct kernel *kernel)
{
    const double conditional = kernel->makeup.taken + kernel->makeup.not_taken;
    const struct expectation wrong = mispredictions(kernel);
    const struct expectation right = executed(conditional - wrong.ideal.low, kernel);
    /* Arm's events cannot tell jumps from conditional branches. */
    return accepting(right, conditional - wrong.accepted.high,
                     right.accepted.high + IS_ARM * kernel->makeup.jumps);
}

static struct expectation tlb_misses(const struct kernel *kernel, const struct hierarchy *hierarchy)
{
    /* A TLB may hold neighbouring pages in one entry. */
    if (kernel->pattern == PATTERN_PAGE_CHASE)
        return hierarchy->simulated ? exactly(1) : accepting(exactly(1), 0.25, 1.5);
    /* The kernel may or may not have granted huge pages. */
    return kernel->data_size <= SIZE_IN_ANY_TLB ? exactly(0) : expect_anything();
}

static struct expectation flops(const struct makeup *makeup, bool is_counted)
{
    return exactly(is_counted ? makeup->lanes * (makeup->operation == FP_FMA ? 2 : 1) : 0);
}

/* Intel counts an FMA as two instructions. */
static struct expectation fp_instructions(const struct makeup *makeup, bool is_counted)
{
    if (!is_counted || makeup->lanes == 0)
        return exactly(0);
    return expect_between(1, makeup->operation == FP_FMA ? 2 : 1);
}

/* The instructions of one operation, with which a CPU may count those of a related one. */
static struct expectation fp_kind(const struct makeup *makeup, bool is_counted, bool is_related)
{
    return makeup->lanes ? expect_between(is_counted, is_counted || is_related) : exactly(0);
}

static struct expectation floating_point(int preset, const struct makeup *makeup)
{
    const enum fp_operation operation = makeup->operation;
    const bool is_vector = makeup->lanes > 1;
    const bool is_single = makeup->precision == FP_SINGLE;
    switch (preset) {
    case PAPI_FP_OPS:
        return flops(makeup, true);
    case PAPI_SP_OPS:
        return flops(makeup, is_single);
    case PAPI_DP_OPS:
        return flops(makeup, !is_single);
    case PAPI_FP_INS: {
        const struct expectation all = fp_instructions(makeup, true);
        /* Some Arm cores leave vectors to other events. */
        return IS_ARM && is_vector ? accepting(all, 0, all.accepted.high) : all;
    }
    case PAPI_VEC_INS:
        return fp_instructions(makeup, is_vector);
    case PAPI_VEC_SP:
        return fp_instructions(makeup, is_vector && is_single);
    case PAPI_VEC_DP:
        return fp_instructions(makeup, is_vector && !is_single);
    case PAPI_FAD_INS:
        return fp_kind(makeup, operation == FP_ADD || operation == FP_SUBTRACT,
                       operation == FP_FMA);
    case PAPI_FML_INS:
        return fp_kind(makeup, operation == FP_MULTIPLY, operation == FP_FMA);
    case PAPI_FDV_INS:
        return fp_kind(makeup, operation == FP_DIVIDE, operation == FP_ROOT);
    case PAPI_FSQ_INS:
        return fp_kind(makeup, operation == FP_ROOT, operation == FP_DIVIDE);
    case PAPI_FMA_INS:
        return fp_kind(makeup, operation == FP_FMA, false);
    case PAPI_FNV_INS:
    case PAPI_HP_OPS: /* no kernel is in half precision */
    case PAPI_VEC_HP:
        return exactly(0);
    default:
        return expect_anything();
    }
}

static struct expectation by_meaning(int preset, const struct kernel *kernel,
                                     const struct hierarchy *hierarchy)
{
    const struct makeup *makeup = &kernel->makeup;
    const double conditional = makeup->taken + makeup->not_taken;
    switch (preset) {
    case PAPI_TOT_INS:
        return exactly(makeup->instructions);
    case PAPI_TOT_IIS:
        return issued(makeup);
    case PAPI_INT_INS: /* loads, stores and branches may pass for instructions on integers */
        return expect_between(
            makeup->integer,
            executed(makeup->instructions - (makeup->lanes > 0), kernel).accepted.high);
    case PAPI_LD_INS:
        return accesses(makeup->loads, kernel);
    case PAPI_SR_INS:
        return accesses(makeup->stores, kernel);
    case PAPI_LST_INS:
        return accesses(makeup->loads + makeup->stores, kernel);
    case PAPI_SYC_INS:
        return expect_between(makeup->barriers, makeup->barriers + 2 * makeup->conditional_stores);
    case PAPI_CSR_TOT:
    case PAPI_CSR_SUC:
        return exactly(makeup->conditional_stores);
    case PAPI_CSR_FAL:
        return exactly(0);
    case PAPI_BR_INS:
        return executed(conditional + makeup->jumps, kernel);
    case PAPI_BR_CN:
        return executed(conditional, kernel);
    case PAPI_BR_UCN:
        return executed(makeup->jumps, kernel);
    case PAPI_BR_TKN:
        return executed(makeup->taken, kernel);
    case PAPI_BR_NTK:
        return executed(makeup->not_taken, kernel);
    case PAPI_BR_MSP:
        return mispredictions(kernel);
    case PAPI_BR_PRC:
        return right_predictions(kernel);
    case PAPI_TLB_DM:
    case PAPI_TLB_TL:
        return kernel_has_long_code(kernel) ? expect_anything() : tlb_misses(kernel, hierarchy);
    case PAPI_TLB_IM:
        return kernel_has_long_code(kernel) ? expect_anything() : exactly(0);
    default:
        return floating_point(preset, makeup);
    }
}

struct expectation expectation_of(const PAPI_event_info_t *event, const struct kernel *kernel,
                                  const struct hierarchy *hierarchy)
{
    /* CPUs differ on what a faulting instruction adds to their counts. */
    if (!IS_PRESET((int)event->event_code) || kernel->pattern == PATTERN_FRESH_PAGES)
        return expect_anything();
    struct cache_event cache;
    struct expectation expectation = cache_event_parse(event->symbol, &cache)
                                         ? cache_expectation(&cache, kernel, hierarchy)
                                         : by_meaning((int)event->event_code, kernel, hierarchy);
    struct range *accepted = &expectation.accepted;
    accepted->low = fmax(0, accepted->low * (1 - RELATIVE_SLACK) - ABSOLUTE_SLACK);
    accepted->high = accepted->high * (1 + RELATIVE_SLACK) + ABSOLUTE_SLACK;
    return expectation;
}

bool preset_must_count(const PAPI_event_info_t *event)
{
    switch ((int)event->event_code) {
    case PAPI_TOT_CYC:
    case PAPI_REF_CYC:
    case PAPI_RES_STL:
    case PAPI_STL_ICY:
    case PAPI_STL_CCY:
    case PAPI_MEM_SCY:
    case PAPI_MEM_RCY:
    case PAPI_L1_ICA:
    case PAPI_L1_ICR:
    case PAPI_L1_ICH:
    case PAPI_L1_ICM:
    case PAPI_L2_DCH: /* for where the sizes are unknown, and so no chase is sure to hit */
    case PAPI_L2_TCH:
    case PAPI_L2_ICA:
    case PAPI_L2_ICR:
    case PAPI_TLB_IM:
        return true;
    default:
        return false;
    }
}

bool preset_counts_hits(const PAPI_event_info_t *event)
{
    struct cache_event cache;
    return IS_PRESET((int)event->event_code) && cache_event_parse(event->symbol, &cache) &&
           cache.outcome == CACHE_HIT;
}
