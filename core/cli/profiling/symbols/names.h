/* From the names that compilers give to those that their users wrote. */
#ifndef CLI_PROFILING_SYMBOLS_NAMES_H
#define CLI_PROFILING_SYMBOLS_NAMES_H

#include "cli/profiling/symbols/text_pool.h"

/* Both are in a pool. They differ only in C++. */
struct function_name {
    const char *plain;     /* ns::Matrix::at */
    const char *signature; /* ns::Matrix::at(int, int) const */
};

/* A symbol's name, taken apart. */
struct symbol_parts {
    struct span stem;   /* without a version or a clone's suffix; may be empty for an OpenMP body */
    struct span serial; /* what tells static functions of one name apart, or empty */
    bool is_clone, is_parallel_body;
};

struct symbol_parts symbol_parts_of(const char *symbol);
/* A trailing underscore is dropped only if the function may be Fortran's. */
struct function_name name_of_stem(struct text_pool *pool, struct span stem, bool may_be_fortran);

/* These fail if the name is not mangled in their language's way. */
bool cxx_name(struct text_pool *pool, const char *mangled, struct function_name *name);
bool fortran_name(struct text_pool *pool, const char *mangled, bool may_be_fortran,
                  const char **name);

/* Whether it is a mangled C++ name that shows no sign of being private to its unit. */
bool is_external_cxx(const char *mangled);
/* Spells a demangled name, or one from DWARF, without what nobody writes. */
const char *cxx_tidied(struct text_pool *pool, const char *name);
/* Puts "<...>" for the arguments of templates if a name is too long to read. */
const char *cxx_abridged(struct text_pool *pool, const char *plain);

/* For a Fortran program whose own name the file does not hold. */
#define UNNAMED_PROGRAM "MAIN"

#endif
