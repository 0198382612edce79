/* Arithmetic formulas that users write, compiled into programs of bounded size for a stack. */
#ifndef SYSTEM_FORMULA_H
#define SYSTEM_FORMULA_H

#include "system/text.h"

enum {
    FORMULA_MAX_STEPS = 128, /* operands, numbers and operators together */
    FORMULA_MAX_DEPTH = 32   /* of parentheses, and of values that wait for their operator */
};

enum formula_operation {
    FORMULA_OPERAND,
    FORMULA_NUMBER,
    FORMULA_NEGATE,
    FORMULA_ADD,
    FORMULA_SUBTRACT,
    FORMULA_MULTIPLY,
    FORMULA_DIVIDE
};

struct formula_step {
    enum formula_operation operation;
    uint32_t operand;
    long double number;
};

/* The steps are in postfix order. All zeros make an empty program. */
struct formula_program {
    uint32_t step_count;
    uint32_t depth; /* of the stack after the last step: 1 in a whole formula */
    struct formula_step steps[FORMULA_MAX_STEPS];
};

struct formula_error {
    size_t column; /* in bytes, from 1 */
    char cause[160];
};

/* Gives the index by which evaluation will ask for a name's value. False if it is unknown. */
typedef bool formula_resolver(struct span name, uint32_t *operand, void *context);

/*
 * Infix has + - * /, signs and parentheses. Postfix separates its tokens with '|': N0|2|*|.
 * A number is decimal, as 2, 0.5 or 1e-6, in any locale. A name begins with a letter or '_' and
 * goes on with those, digits, '.' and ':'. Any other name stands in braces: {perf::TASK-CLOCK}.
 */
bool formula_compile_infix(struct span text, formula_resolver *resolve, void *context,
                           struct formula_program *program, struct formula_error *error);
bool formula_compile_postfix(struct span text, formula_resolver *resolve, void *context,
                             struct formula_program *program, struct formula_error *error);

/* For building a program from others. Returns why the step cannot follow, or NULL. */
const char *formula_append(struct formula_program *program, struct formula_step step);

/* Is a whole formula a sum of its operands times constants? */
bool formula_is_linear(const struct formula_program *program);

typedef long double formula_reader(uint32_t operand, const void *context);

/*
 * Runs a whole formula, and returns false if it divides by zero. Allocates nothing and is safe in
 * a signal handler. Whole numbers stay exact up to 2^64.
 */
bool formula_evaluate(const struct formula_program *program, formula_reader *read,
                      const void *context, long double *result);

#endif
