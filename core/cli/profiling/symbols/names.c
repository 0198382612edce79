#include "cli/profiling/symbols/names.h"

#include <string.h>

#include "cli/support/basics.h"

#define DIGITS "0123456789"

static bool is_number(struct span word)
{
    return word.length && strspn(word.start, DIGITS) >= word.length;
}

/* GCC's foo._omp_fn.0, LLVM's .omp_outlined. and foo.omp_outlined, flang's foo..omp_par. */
static bool marks_parallel_body(struct span word, bool is_first)
{
    return (is_first && begins_with(word.start, "omp")) || begins_with(word.start, "_omp_") ||
           begins_with(word.start, "omp_outlined") || span_is_one_of(word, "omp_par omp");
}

static bool marks_clone(struct span word)
{
    return span_is_one_of(word, "constprop isra part cold clone localalias specialized argelim "
                                "argprom simdclone _loopfn default resolver") ||
           begins_with(word.start, "avx") || begins_with(word.start, "sse4") ||
           begins_with(word.start, "arch_");
}

struct symbol_parts symbol_parts_of(const char *symbol)
{
    const struct span whole = {symbol, strcspn(symbol, "@")};
    struct symbol_parts parts = {.stem = whole, .serial = span_of("")};
    struct span rest = whole;
    const struct span first = span_cut(&rest, '.');
    /* Other names may have dots of their own, as those of Go and of Fortran's submodules do. */
    if (begins_with(symbol, "_Z"))
        parts.stem = first;
    for (bool serial_follows = true; rest.start;) {
        const struct span word = span_cut(&rest, '.');
        const bool is_body = marks_parallel_body(word, word.start == symbol + 1);
        const bool is_private = span_is_one_of(word, "lto_priv llvm __uniq");
        const bool is_clone = marks_clone(word);
        if (is_number(word) && serial_follows && !parts.serial.length)
            parts.serial = word;
        const size_t before = (size_t)(word.start - symbol) - 1;
        if ((is_body || is_private || is_clone || is_number(word)) && before < parts.stem.length)
            parts.stem.length = before;
        parts.is_parallel_body |= is_body;
        parts.is_clone |= is_clone;
        serial_follows = is_private;
    }
    while (parts.is_parallel_body && parts.stem.length && symbol[parts.stem.length - 1] == '.')
        parts.stem.length--;
    if (!parts.stem.length && !parts.is_parallel_body)
        parts.stem = span_of(symbol);
    return parts;
}

struct function_name name_of_stem(struct text_pool *pool, struct span stem, bool may_be_fortran)
{
    const char *text = pool_span(pool, stem);
    struct function_name name;
    if (cxx_name(pool, text, &name))
        return name;
    fortran_name(pool, text, may_be_fortran, &text);
    return (struct function_name){text, text};
}
