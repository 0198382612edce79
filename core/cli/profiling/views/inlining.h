/* Which function was inlined into which, at what line, and at what cost. */
#ifndef CLI_PROFILING_VIEWS_INLINING_H
#define CLI_PROFILING_VIEWS_INLINING_H

#include "cli/profiling/code_profile.h"

#define NOT_INLINED UINT32_MAX

/* The copies of a function that one line of another called for. */
struct inlined_call {
    uint32_t callee;
    uint32_t caller;  /* NOT_INLINED stands for the callee's copies that were not inlined */
    const char *file; /* or NULL */
    uint32_t line;
    uint32_t copies;
    struct code_cost cost; /* with what was inlined into them */
};

struct inlining {
    /* Only of functions that were inlined somewhere. By callee, and then by falling cost. */
    struct inlined_call *calls;
    size_t count;
    size_t *first_call; /* for each function, and one more */
    int64_t *values;
};

/* It fails only for lack of memory, and must be freed even then. */
bool inlining_find(struct inlining *inlining, const struct code_profile *profile);
void inlining_free(struct inlining *inlining);

/* The costliest call at which the function was inlined, or NULL. */
const struct inlined_call *inlining_main_call(const struct inlining *inlining, size_t function);
/* Whether it has both copies that were inlined and copies that were not. */
bool inlining_is_partial(const struct inlining *inlining, size_t function);
/* Gives the different functions that it was inlined into, as far as they fit, and their number. */
size_t inlining_list_callers(const struct inlining *inlining, size_t function, uint32_t *callers,
                             size_t room);

#endif
