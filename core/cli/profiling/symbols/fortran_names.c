/* The symbols of gfortran and flang, both of which put names in lower case. */
#include <string.h>

#include "cli/profiling/symbols/names.h"
#include "cli/support/basics.h"

#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyz0123456789_$"

static bool is_name(struct span text)
{
    return text.length && text.start[0] >= 'a' && text.start[0] <= 'z' &&
           strspn(text.start, NAME_LETTERS) >= text.length;
}

/* A submodule is left out, since only some of its procedures would have it. */
static const char *module_procedure(struct text_pool *pool, struct span symbol)
{
    static const char infix[] = "_MOD_";
    const char *middle = memmem(symbol.start, symbol.length, infix, strlen(infix));
    if (!middle)
        return NULL;
    struct span modules = {symbol.start, (size_t)(middle - symbol.start)};
    const struct span procedure = {middle + strlen(infix),
                                   symbol.length - modules.length - strlen(infix)};
    const struct span module = span_cut(&modules, '.');
    /* What gfortran makes for a type has names such as __copy_solver_Grid. */
    if (!is_name(module) || !(is_name(procedure) || begins_with(procedure.start, "__")))
        return NULL;
    return pool_format(pool, "%.*s::%.*s", SPAN_ARGUMENTS(module), SPAN_ARGUMENTS(procedure));
}

/* Each part has a tag: M for a module, S for a submodule, F for a host, and P for the procedure. */
static const char *flang_procedure(struct text_pool *pool, const char *parts)
{
    const char *name = "";
    while (*parts && strchr("MSFP", *parts)) {
        const char tag = *parts++;
        const struct span part = {parts, strspn(parts, NAME_LETTERS)};
        parts += part.length;
        if (tag != 'S' && part.length)
            name = pool_format(pool, "%s%s%.*s", name, *name ? "::" : "", SPAN_ARGUMENTS(part));
        if (tag == 'P')
            return part.length && !*parts ? name : NULL;
    }
    return NULL;
}

static const char *demangled(struct text_pool *pool, const char *mangled, bool may_be_fortran)
{
    const size_t length = strlen(mangled);
    if (strcmp(mangled, "MAIN__") == 0 || strcmp(mangled, "_QQmain") == 0)
        return pool_text(pool, UNNAMED_PROGRAM);
    if (begins_with(mangled, "__"))
        return module_procedure(pool, span_of(mangled + 2));
    if (begins_with(mangled, "_Q"))
        return flang_procedure(pool, mangled + 2);
    if (!may_be_fortran || !is_name(span_of(mangled)) || mangled[length - 1] != '_')
        return NULL;
    return pool_span(pool, (struct span){mangled, length - 1});
}

bool fortran_name(struct text_pool *pool, const char *mangled, bool may_be_fortran,
                  const char **name)
{
    const char *found = demangled(pool, mangled, may_be_fortran);
    if (found)
        *name = found;
    return found;
}
