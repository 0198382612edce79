#include "cli/commands/roofline/loops.h"

#include <stdlib.h>
#include <string.h>

#include "cli/support/basics.h"

enum {
    /* A loop with fewer rounds, as over the three axes of space, is a part of the one around it. */
    LEAST_ROUNDS = 8,
    MAX_LOOP_INSTRUCTIONS = 4096,
    /* Dividing a loop among threads takes more instructions than this. */
    LITTLE_SET_UP = 8,
    /* Samples are taken to belong to one loop if they lie within so many bytes. */
    NEIGHBOURHOOD = 32,
    /* One sample in so many may come from the code around a loop. */
    STRAY_PARTS = 20
};

struct instruction {
    uint32_t object, instance;
    uint64_t offset;
    int64_t count;
};

/* Of an instance with all that is inlined into it, as positions in the code. */
struct extent {
    size_t first, last, hottest;
    size_t count;
    int64_t total; /* of their counts */
};

struct search {
    const struct code_profile *profile;
    struct instruction *code; /* that has a count, in the order of the addresses */
    size_t count;
    struct extent *extents; /* parallel to the instances */
};

static int compare_addresses(const void *left, const void *right)
{
    const struct instruction *one = left, *other = right;
    if (one->object != other->object)
        return one->object < other->object ? -1 : 1;
    return (one->offset > other->offset) - (one->offset < other->offset);
}

static uint32_t caller_of(const struct search *search, uint32_t instance)
{
    return search->profile->instances[instance].caller;
}

static bool is_inside(const struct search *search, uint32_t inner, uint32_t outer)
{
    while (inner != NO_INSTANCE && inner != outer)
        inner = caller_of(search, inner);
    return inner == outer;
}

static const struct code_instance *outermost(const struct code_profile *profile, uint32_t instance)
{
    while (profile->instances[instance].caller != NO_INSTANCE)
        instance = profile->instances[instance].caller;
    return &profile->instances[instance];
}

static bool is_in_same_loop(const struct search *search, size_t position, size_t hottest)
{
    const struct instruction *code = search->code;
    return position < search->count &&
           (position > hottest ? position - hottest : hottest - position) < MAX_LOOP_INSTRUCTIONS &&
           code[position].count > code[hottest].count / LEAST_ROUNDS &&
           outermost(search->profile, code[position].instance) ==
               outermost(search->profile, code[hottest].instance);
}

/*
 * GCC gives the closing branch of a parallel loop to the last statement in it, which may be
 * inlined. That code then does all the body's work, but has none of the loop's set-up.
 */
static bool fills_parallel_loop(const struct search *search, uint32_t instance, size_t in_loop)
{
    const uint32_t caller = caller_of(search, instance);
    const struct extent *own = &search->extents[instance];
    return search->profile->instances[caller].is_parallel_body &&
           own->count - in_loop <= LITTLE_SET_UP &&
           own->total > search->extents[caller].total / 10 * 9;
}

/*
 * Whether the code is in the instance, or in another call of its function by the same caller. The
 * loops of two such calls look like one if nothing stands between them.
 */
static bool is_inside_twin(const struct search *search, uint32_t inner, uint32_t instance)
{
    const struct code_instance *instances = search->profile->instances;
    const uint32_t caller = caller_of(search, instance);
    if (instances[caller].is_parallel_body)
        return is_inside(search, inner, instance);
    while (inner != NO_INSTANCE && caller_of(search, inner) != caller)
        inner = caller_of(search, inner);
    return inner != NO_INSTANCE && instances[inner].function == instances[instance].function;
}

/*
 * The loop around an instruction is the code beside it that ran about as often. It belongs to
 * whoever has its closing branch, and most of the rest, since a branch can also skip rare code.
 */
static bool owns_counted_loop(const struct search *search, uint32_t instance)
{
    const size_t hottest = search->extents[instance].hottest;
    size_t first = hottest, last = hottest;
    while (is_in_same_loop(search, first - 1, hottest))
        first--;
    while (is_in_same_loop(search, last + 1, hottest))
        last++;
    size_t inside = 0;
    for (size_t i = first; i <= last; i++)
        inside += is_inside_twin(search, search->code[i].instance, instance);
    return is_inside_twin(search, search->code[last].instance, instance) &&
           2 * inside > last - first + 1 && !fills_parallel_loop(search, instance, inside);
}

static bool is_beside(const struct search *search, size_t edge, size_t neighbour)
{
    const struct instruction *code = search->code;
    return neighbour < search->count && code[neighbour].object == code[edge].object &&
           llabs((long long)(code[neighbour].offset - code[edge].offset)) <= NEIGHBOURHOOD;
}

/* Samples tell no rounds, but a part of a loop has its callers' samples among or beside its own. */
static bool owns_sampled_loop(const struct search *search, uint32_t instance)
{
    const struct extent *extent = &search->extents[instance];
    size_t first = extent->first, last = extent->last;
    while (is_beside(search, extent->first, first - 1))
        first--;
    while (is_beside(search, extent->last, last + 1))
        last++;
    int64_t own = 0, of_callers = 0;
    for (size_t i = first; i <= last; i++) {
        if (is_inside(search, search->code[i].instance, instance))
            own += search->code[i].count;
        else if (is_inside(search, instance, search->code[i].instance))
            of_callers += search->code[i].count;
    }
    return extent->count > 1 && own > STRAY_PARTS * of_callers;
}

/* A loop of the C++ library, as in std::transform, does the work of the function that called it. */
static bool is_library_template(const struct code_profile *profile, uint32_t instance)
{
    const char *file = profile->functions[profile->instances[instance].function].file;
    return file && strstr(file, "/include/c++/");
}

static bool owns_loop(const struct search *search, uint32_t instance)
{
    if (caller_of(search, instance) == NO_INSTANCE ||
        search->profile->instances[instance].is_parallel_body)
        return true;
    if (search->extents[instance].count == 0 || is_library_template(search->profile, instance))
        return false;
    return search->profile->counts->is_simulated ? owns_counted_loop(search, instance)
                                                 : owns_sampled_loop(search, instance);
}

static void list_code(struct search *search, size_t event)
{
    const struct address_counts *counts = search->profile->counts;
    for (uint32_t site = 0; site < counts->site_count; site++)
        if (site_values(counts, site)[event] > 0)
            search->code[search->count++] = (struct instruction){
                counts->sites[site].object, search->profile->instance_of_site[site],
                counts->sites[site].offset, site_values(counts, site)[event]};
    qsort(search->code, search->count, sizeof *search->code, compare_addresses);
}

static void find_extents(const struct search *search)
{
    for (size_t i = 0; i < search->count; i++) {
        for (uint32_t instance = search->code[i].instance; instance != NO_INSTANCE;
             instance = caller_of(search, instance)) {
            struct extent *extent = &search->extents[instance];
            if (extent->count++ == 0)
                extent->first = extent->hottest = i;
            if (search->code[i].count > search->code[extent->hottest].count)
                extent->hottest = i;
            extent->last = i;
            extent->total += search->code[i].count;
        }
    }
}

static void choose_owners(const struct search *search, uint32_t *owners)
{
    const size_t count = search->profile->instance_count;
    for (uint32_t instance = 0; instance < count; instance++)
        owners[instance] = owns_loop(search, instance) ? instance : caller_of(search, instance);
    for (uint32_t instance = 0; instance < count; instance++)
        while (owners[owners[instance]] != owners[instance])
            owners[instance] = owners[owners[instance]];
}

uint32_t *find_loop_owners(const struct code_profile *profile, size_t event)
{
    struct search search = {.profile = profile,
                            .code = calloc(profile->counts->site_count + 1, sizeof *search.code),
                            .extents = calloc(profile->instance_count + 1, sizeof *search.extents)};
    uint32_t *owners =
        search.code && search.extents ? calloc(profile->instance_count + 1, sizeof *owners) : NULL;
    if (owners) {
        list_code(&search, event);
        find_extents(&search);
        choose_owners(&search, owners);
    } else {
        (void)REFUSE_NO_MEMORY();
    }
    free(search.code);
    free(search.extents);
    return owners;
}

static bool has_line(const struct code_function *function, const char *file, uint32_t number)
{
    for (const struct code_line *line = function->lines;
         line < function->lines + function->line_count; line++)
        if (line->number == number && line->file && strcmp(line->file, file) == 0)
            return true;
    return false;
}

/*
 * A body of LLVM's goes by the code that takes its address, which may have been hoisted out of an
 * inlined function. The call that starts the body stays there, and has the directive's line.
 */
const struct code_function *source_of_body(const struct code_profile *profile,
                                           const struct code_instance *body)
{
    for (uint32_t i = 0; body->call_file && i < profile->instance_count; i++) {
        const struct code_instance *host = outermost(profile, i);
        const struct code_function *inlined = &profile->functions[profile->instances[i].function];
        if (host != &profile->instances[i] && host->function == body->function &&
            !host->is_parallel_body && has_line(inlined, body->call_file, body->call_line))
            return inlined;
    }
    return &profile->functions[body->function];
}
