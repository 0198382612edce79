#include "cli/profiling/views/vector_findings.h"

#include <stdio.h>

#include "cli/profiling/views/costs.h"
#include "cli/profiling/views/names.h"

enum { MOST_NAMED = 3, LEAST_FLOPS = 10000, WHERE_SIZE = 1024 };
/* Code matters if it has this share of the flops, or the second of the leading event. */
#define LEAST_FLOP_SHARE 0.02
#define LEAST_COST_SHARE 0.05
/*
 * A vector loop ends in a few narrower rounds, which are no fault. An ordered sum of products has
 * half of its flops in vectors, and is one.
 */
#define NARROW_PART 0.45

/* The lines of one function whose flops have one width. */
struct narrow_code {
    const struct code_function *function;
    const struct code_line *line; /* that has the most of them */
    int64_t flops, x87_flops, all_flops, leading_cost;
};

/* The first width, counted from scalar, up to which a large part of the flops lies. */
static enum flop_width width_of(const struct code_cost *cost)
{
    const double part = NARROW_PART * (double)flops_in_all(cost);
    enum flop_width width = FLOPS_SCALAR;
    for (int64_t sum = flops_of_width(cost, width); (double)sum < part && width + 1 < FLOP_WIDTHS;)
        sum += flops_of_width(cost, ++width);
    return width;
}

/* Without source lines, a function is judged as a whole. */
static struct narrow_code gather(const struct code_profile *profile,
                                 const struct code_function *function, enum flop_width width)
{
    struct narrow_code code = {.function = function};
    for (const struct code_line *line = function->lines;
         line < function->lines + function->line_count; line++) {
        const int64_t flops = flops_of_width(&line->cost, width);
        if (!flops_in_all(&line->cost) ||
            width_of(line->file ? &line->cost : &function->own) != width)
            continue;
        if (!code.line || flops > flops_of_width(&code.line->cost, width))
            code.line = line;
        code.flops += flops;
        code.x87_flops += line->cost.flops[FLOPS_X87][width];
        code.all_flops += flops_in_all(&line->cost);
        code.leading_cost += line->cost.values[leading_event(profile)];
    }
    return code;
}

static bool matters(const struct code_profile *profile, const struct narrow_code *code)
{
    return code->flops >= LEAST_FLOPS &&
           (share_of_flops(profile, code->flops) >= LEAST_FLOP_SHARE ||
            (double)code->leading_cost >=
                LEAST_COST_SHARE * (double)profile->total.values[leading_event(profile)]);
}

/* The code with the most flops of the width, in the objects that the user can build anew. */
static size_t find_narrow_code(struct narrow_code found[MOST_NAMED],
                               const struct code_profile *profile, enum flop_width width)
{
    size_t count = 0;
    for (size_t i = 0; i < profile->function_count; i++) {
        const struct code_function *function = &profile->functions[i];
        if (flops_of_width(&function->own, width) < LEAST_FLOPS ||
            !is_users_object(&profile->counts->objects[function->object]))
            continue;
        const struct narrow_code code = gather(profile, function, width);
        if (!matters(profile, &code))
            continue;
        size_t place = count < MOST_NAMED ? count++ : MOST_NAMED;
        for (; place > 0 && found[place - 1].flops < code.flops; place--)
            if (place < MOST_NAMED)
                found[place] = found[place - 1];
        if (place < MOST_NAMED)
            found[place] = code;
    }
    return count;
}

/* The loop around an inlined function may well be its caller's. */
static const char *locate(char text[WHERE_SIZE], const struct code_profile *profile,
                          const struct inlining *inlining, const struct narrow_code *code)
{
    char place[PLACE_TEXT_SIZE], name[BRIEF_NAME_SIZE];
    format_brief_name(name, code->function->name);
    size_t used = (size_t)(code->line->file ? snprintf(text, WHERE_SIZE, "at %s in %s",
                                                       format_line(place, code->line), name)
                                            : snprintf(text, WHERE_SIZE, "of %s", name));
    const struct inlined_call *call =
        inlining_main_call(inlining, (size_t)(code->function - profile->functions));
    if (call && call->file)
        snprintf(text + used, WHERE_SIZE - used, ", inlined at %s,",
                 format_line(place, &(struct code_line){.file = call->file, .number = call->line}));
    return text;
}

static bool remark_on_scalar_code(struct remark_sink sink, const struct code_profile *profile,
                                  const struct inlining *inlining, const struct narrow_code *code)
{
    char where[WHERE_SIZE], flops[NUMBER_TEXT_SIZE], share[NUMBER_TEXT_SIZE];
    const bool is_whole = (double)code->flops >= 2 * NARROW_PART * (double)code->all_flops;
    return remark(sink, "Scalar", "The code %s %s: it has %s scalar flops, %s of all flops.%s",
                  locate(where, profile, inlining, code),
                  is_whole ? "did not vectorise" : "vectorised only in part",
                  format_short(flops, code->flops),
                  format_percent(share, share_of_flops(profile, code->flops)),
                  2 * code->x87_flops > code->flops ? " They are the x87's, as for long double, "
                                                      "which has no vectors."
                                                    : "");
}

static bool remark_on_scalar_flops(struct remark_sink sink, const struct code_profile *profile,
                                   const struct inlining *inlining, enum flop_width widest)
{
    struct narrow_code found[MOST_NAMED];
    const size_t count = find_narrow_code(found, profile, FLOPS_SCALAR);
    bool has_remedy = false;
    for (size_t i = 0; i < count; i++) {
        if (!remark_on_scalar_code(sink, profile, inlining, &found[i]))
            return false;
        has_remedy = has_remedy || 2 * found[i].x87_flops <= found[i].flops;
    }
    return !has_remedy ||
           remark(sink, "Remedy",
                  "%sGCC's -fopt-info-vec-missed and Clang's -Rpass-analysis=loop-vectorize say "
                  "what keeps a loop scalar. A sum needs `omp simd reduction` or -ffast-math.",
                  widest == FLOPS_SCALAR ? "Build with -O3 -march=native. " : "");
}

static bool remark_on_narrow_flops(struct remark_sink sink, const struct code_profile *profile,
                                   const struct inlining *inlining, enum flop_width width,
                                   enum flop_width widest)
{
    struct narrow_code found[MOST_NAMED];
    const size_t count = find_narrow_code(found, profile, width);
    for (size_t i = 0; i < count; i++) {
        char where[WHERE_SIZE], flops[NUMBER_TEXT_SIZE], share[NUMBER_TEXT_SIZE];
        if (!remark(sink, "Narrow",
                    "The code %s uses %s vectors for %s flops, %s of all flops, while other "
                    "code uses %s ones.",
                    locate(where, profile, inlining, &found[i]), width_words[width],
                    format_short(flops, found[i].flops),
                    format_percent(share, share_of_flops(profile, found[i].flops)),
                    width_words[widest]))
            return false;
    }
    return true;
}

static bool cpu_has_wide_vectors(void)
{
#if defined(__x86_64__)
    return __builtin_cpu_supports("avx");
#else
    return false;
#endif
}

static bool remark_on_unused_width(struct remark_sink sink, const struct code_profile *profile)
{
    struct narrow_code found[MOST_NAMED];
    return !cpu_has_wide_vectors() || find_narrow_code(found, profile, FLOPS_128) == 0 ||
           remark(sink, "Narrow",
                  "The vectors are 128 bits wide, but this CPU has wider ones. Build with "
                  "-march=native.");
}

static bool remark_on_scalar_mathematics(struct remark_sink sink,
                                         const struct code_profile *profile)
{
    int64_t flops = 0;
    for (size_t i = 0; i < profile->counts->object_count; i++)
        if (name_begins_with_one_of(profile->objects[i].name, "libm.so libm-"))
            flops += flops_of_width(&profile->objects[i].cost, FLOPS_SCALAR);
    char share[NUMBER_TEXT_SIZE];
    return flops < LEAST_FLOPS || share_of_flops(profile, flops) < 5 * LEAST_FLOP_SHARE ||
           remark(sink, "Scalar",
                  "%s of the flops are in libm's functions, which take one number at a time. With "
                  "-O3 -ffast-math, GCC can call their vector forms.",
                  format_percent(share, share_of_flops(profile, flops)));
}

bool remark_on_vectors(struct remark_sink sink, const struct code_profile *profile,
                       const struct inlining *inlining)
{
    enum flop_width widest = FLOP_WIDTHS - 1;
    while (widest > FLOPS_SCALAR &&
           share_of_flops(profile, flops_of_width(&profile->total, widest)) < LEAST_FLOP_SHARE)
        widest--;
    if (!remark_on_scalar_mathematics(sink, profile) ||
        !remark_on_scalar_flops(sink, profile, inlining, widest))
        return false;
    for (enum flop_width width = FLOPS_128; width < widest; width++)
        if (!remark_on_narrow_flops(sink, profile, inlining, width, widest))
            return false;
    return widest != FLOPS_128 || remark_on_unused_width(sink, profile);
}
