/* Which call paths are compared. */
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "cli/commands/diff/comparison.h"
#include "cli/support/basics.h"

static bool add_call_paths(struct comparison *comparison, enum side side)
{
    const struct name_tree *own = &comparison->jobs[side]->tree;
    uint32_t *shared = calloc(own->count + 1, sizeof *shared);
    bool has_memory = shared || REFUSE_NO_MEMORY();
    for (uint32_t node = 1; has_memory && node < own->count; node++) {
        shared[node] = name_tree_add(&comparison->tree, shared[own->nodes[node].parent],
                                     own->nodes[node].name);
        has_memory = shared[node];
        if (has_memory)
            comparison->matches[shared[node]].nodes[side] = node;
    }
    free(shared);
    return has_memory;
}

static bool is_in_both(const struct comparison *comparison, uint32_t node)
{
    return comparison_has(comparison, OLD, node) && comparison_has(comparison, NEW, node);
}

static bool fits(const char *wanted, const char *text, bool is_pattern)
{
    return (is_pattern ? fnmatch(wanted, text, 0) : strcmp(wanted, text)) == 0;
}

struct finds {
    size_t in_either, in_both;
};

static bool choose(struct comparison *comparison, const char *wanted, bool is_pattern,
                   struct finds *finds)
{
    for (uint32_t node = 1; node < comparison->tree.count; node++) {
        char *path = name_tree_path(&comparison->tree, node);
        if (!path)
            return REFUSE_NO_MEMORY();
        if (fits(wanted, comparison->tree.nodes[node].name, is_pattern) ||
            fits(wanted, path, is_pattern)) {
            comparison->matches[node].is_chosen = true;
            finds->in_either++;
            finds->in_both += is_in_both(comparison, node);
        }
        free(path);
    }
    return true;
}

/* A name such as "a[i]" or "operator*" means itself before it is a pattern. */
static bool choose_wanted(struct comparison *comparison, const char *wanted)
{
    struct finds finds = {0};
    if (!choose(comparison, wanted, false, &finds) ||
        (!finds.in_either && !choose(comparison, wanted, true, &finds)))
        return false;
    if (!finds.in_either)
        return REFUSE("neither job has a %s that matches \"%s\"", comparison_noun(comparison),
                      wanted);
    return finds.in_both ||
           REFUSE("no %s that matches \"%s\" is in both jobs", comparison_noun(comparison), wanted);
}

/* Keeps the chosen call paths, and those that lead to them. */
static bool prune(struct comparison *comparison)
{
    struct name_tree whole = comparison->tree;
    uint32_t *kept = calloc(whole.count, sizeof *kept);
    if (!kept)
        return REFUSE_NO_MEMORY();
    for (size_t node = whole.count - 1; node > 0; node--)
        if (kept[node] || comparison->matches[node].is_chosen)
            kept[node] = kept[whole.nodes[node].parent] = true;
    kept[ROOT_NODE] = ROOT_NODE;
    comparison->tree = (struct name_tree){0};
    bool has_memory = true;
    for (uint32_t node = 1; has_memory && node < whole.count; node++) {
        if (!kept[node])
            continue;
        kept[node] = name_tree_add(&comparison->tree, kept[whole.nodes[node].parent],
                                   whole.nodes[node].name);
        comparison->matches[kept[node]] = comparison->matches[node];
        has_memory = kept[node];
    }
    free(kept);
    name_tree_free(&whole);
    return has_memory;
}

bool comparison_match_regions(struct comparison *comparison)
{
    const size_t most = comparison->jobs[OLD]->tree.count + comparison->jobs[NEW]->tree.count + 1;
    if (!(comparison->matches = calloc(most, sizeof *comparison->matches)))
        return REFUSE_NO_MEMORY();
    if (!add_call_paths(comparison, OLD) || !add_call_paths(comparison, NEW))
        return false;
    const struct texts *wanted = &comparison->request->regions;
    bool shares_region = false;
    for (uint32_t node = 0; node < comparison->tree.count; node++) {
        shares_region |= node != ROOT_NODE && is_in_both(comparison, node);
        comparison->matches[node].is_chosen = wanted->count == 0;
    }
    if (!shares_region)
        return REFUSE("the jobs have no %s in common", comparison_noun(comparison));
    for (size_t i = 0; i < wanted->count; i++)
        if (!choose_wanted(comparison, wanted->list[i]))
            return false;
    return wanted->count == 0 || prune(comparison);
}
