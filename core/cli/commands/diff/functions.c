/* A profile has thousands of functions, of which the text shows those that changed most. */
#include <math.h>
#include <stdlib.h>

#include "cli/commands/diff/comparison.h"
#include "cli/support/basics.h"

enum { SHOWN_FUNCTIONS = 20 };

/* The first gate, or else the first event that can be compared. */
static const struct pair *leading_pair(const struct comparison *comparison)
{
    const struct pair *lead = NULL;
    for (size_t i = comparison->pair_count; i-- > 0;) {
        const struct pair *pair = &comparison->pairs[i];
        if (!pair->obstacle && (!lead || pair->is_gate || !lead->is_gate))
            lead = pair;
    }
    return lead;
}

static long double weight_of(const struct comparison *comparison, const struct pair *pair,
                             uint32_t node)
{
    const struct change change = comparison_change(comparison, pair, node);
    /* An absent function has no value, which counts as 0 here. */
    return fabsl(fmaxl(change.values[NEW], 0) - fmaxl(change.values[OLD], 0));
}

static bool is_regression(const struct comparison *comparison, uint32_t node)
{
    for (size_t i = 0; i < comparison->pair_count; i++)
        if (comparison->pairs[i].is_gate &&
            comparison_change(comparison, &comparison->pairs[i], node).verdict ==
                VERDICT_REGRESSION)
            return true;
    return false;
}

bool comparison_rank_functions(struct comparison *comparison)
{
    const size_t count = comparison->tree.count - 1;
    struct weighted_node *order = calloc(count, sizeof *order);
    if (!order)
        return REFUSE_NO_MEMORY();
    const struct pair *lead = leading_pair(comparison);
    for (uint32_t node = 1; node <= count; node++)
        order[node - 1] = (struct weighted_node){node, weight_of(comparison, lead, node)};
    sort_heaviest_first(order, count);
    name_tree_order_children(&comparison->tree, ROOT_NODE, order, count);

    for (size_t i = SHOWN_FUNCTIONS; i < count && comparison->request->regions.count == 0; i++) {
        const bool is_hidden = !is_regression(comparison, order[i].node);
        comparison->matches[order[i].node].is_hidden = is_hidden;
        comparison->hidden_count += is_hidden;
    }
    free(order);
    return true;
}
