#include "cli/profiling/simulated/weights.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "system/text.h"

enum { CONSTANT = PAPI_MAX_INFO_TERMS, COEFFICIENTS, MAX_DEPTH = PAPI_2MAX_STR_LEN / 2 };

/* A multiple of each native, plus a constant. */
struct sum {
    double of[COEFFICIENTS];
};

static bool is_constant(const struct sum *sum)
{
    for (size_t i = 0; i < CONSTANT; i++)
        if (sum->of[i] != 0)
            return false;
    return true;
}

static bool combine(struct sum *left, struct sum right, char sign)
{
    if (sign == '*' && is_constant(left)) {
        const struct sum factor = *left;
        *left = right;
        right = factor;
    }
    if ((sign == '*' || sign == '/') && !is_constant(&right))
        return false;
    for (size_t i = 0; i < COEFFICIENTS; i++) {
        if (sign == '+' || sign == '-')
            left->of[i] += sign == '+' ? right.of[i] : -right.of[i];
        else
            left->of[i] *= sign == '*' ? right.of[CONSTANT] : 1 / right.of[CONSTANT];
    }
    return true;
}

static bool read_operand(struct span token, struct sum *sum)
{
    *sum = (struct sum){{0}};
    uint64_t native;
    if (!span_skip(&token, "N")) {
        char *end;
        sum->of[CONSTANT] = strtod(token.start, &end);
        return end == token.start + token.length;
    }
    if (!span_to_number(token, 10, &native) || native >= CONSTANT)
        return false;
    sum->of[native] = 1;
    return true;
}

static bool evaluate(const char *postfix, struct sum *result)
{
    struct sum stack[MAX_DEPTH];
    size_t depth = 0;
    for (struct span rest = span_of(postfix); rest.length;) {
        const struct span token = span_cut(&rest, '|');
        if (token.length == 1 && strchr("+-*/", *token.start)) {
            if (depth-- < 2 || !combine(&stack[depth - 1], stack[depth], *token.start))
                return false;
        } else if (depth == MAX_DEPTH || !read_operand(token, &stack[depth++])) {
            return false;
        }
    }
    if (depth == 1)
        *result = stack[0];
    return depth == 1;
}

bool weights_of_event(const PAPI_event_info_t *event, int64_t weights[PAPI_MAX_INFO_TERMS])
{
    const double largest = 1 << 20;
    struct sum sum = {{0}};
    const bool subtracts = strcmp(event->derived, "DERIVED_SUB") == 0;
    for (unsigned i = 0; i < event->count; i++)
        sum.of[i] = subtracts && i > 0 ? -1 : 1;
    if ((*event->postfix && !evaluate(event->postfix, &sum)) || sum.of[CONSTANT] != 0)
        return false;
    for (size_t i = 0; i < PAPI_MAX_INFO_TERMS; i++) {
        if (!(fabs(sum.of[i]) <= largest) || sum.of[i] != rint(sum.of[i]))
            return false;
        weights[i] = (int64_t)sum.of[i];
    }
    return true;
}
