/* The objects, functions, instances and lines that a profile consists of. */
#ifndef CLI_PROFILING_CODE_PARTS_H
#define CLI_PROFILING_CODE_PARTS_H

#include "cli/profiling/address_counts.h"

#define NO_INSTANCE UINT32_MAX

struct code_cost {
    int64_t *values; /* one for each event */
    int64_t flops[FLOP_PRECISIONS][FLOP_WIDTHS];
};

/*
 * A source line of a function, or one address of a function that has no lines. In an object with
 * very many sites, it may stand for all addresses of a function that cost next to nothing.
 */
struct code_line {
    const char *file; /* NULL for an address */
    uint32_t number;
    uint64_t address; /* its lowest, as the object's own symbols would give it */
    struct code_cost cost;
};

/* All the code that one function of the source became in one object, inlined or not. */
struct code_function {
    const char *name; /* as written; without a symbol, as in "libz.so.1+0x3a40" */
    /* The name with all that C++ tells overloads apart by, even where it needs none of that. */
    const char *signature;
    uint32_t object;
    bool has_symbol;
    /* Static functions may share a name. Their files then differ, even if they have no lines. */
    const char *file; /* or NULL */
    uint32_t line;    /* or 0 */
    /* Each count is in the own cost of exactly one function. */
    struct code_cost own;
    struct code_cost with_inlined; /* and that of all that was inlined into it */
    struct code_cost parallel;     /* the part of the latter in its OpenMP bodies */
    struct code_line *lines;       /* of the own cost, in the order of the source */
    size_t line_count;
};

/* One copy of a function's code. */
struct code_instance {
    uint32_t function;
    uint32_t caller; /* the instance that it was inlined into, or NO_INSTANCE */
    /* Where it was inlined, or where an OpenMP body begins; otherwise NULL and 0. */
    const char *call_file;
    uint32_t call_line;
    bool is_parallel_body; /* which the compiler outlined from the function */
};

struct named_object {
    const char *name; /* such as "libm.so.6", "[vdso]" or "[generated code]" */
    bool has_symbols, has_lines;
    bool has_unread_lines; /* it cost too little to be worth unpacking its debug file for */
    const char *problem;   /* why it could not be read, as a clause without a full stop, or NULL */
    struct code_cost cost;
};

#endif
