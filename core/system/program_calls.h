/* Calls from the library to the program's code, whose work is the program's own. */
#ifndef SYSTEM_PROGRAM_CALLS_H
#define SYSTEM_PROGRAM_CALLS_H

#include <stdint.h>

/* Calls a function of up to four integers or pointers, and gives its result. */
typedef uintptr_t program_gate(uintptr_t function, uintptr_t first, uintptr_t second,
                               uintptr_t third, uintptr_t fourth);

/*
 * A source that leaves out all that the library calls sets this when the library is loaded, and
 * counts what goes through it. It is NULL otherwise.
 */
extern __attribute__((visibility("hidden"))) program_gate *gate_to_program;

#define FOUR_WORDS(unused, first, second, third, fourth, ...)                                      \
    (uintptr_t)(first), (uintptr_t)(second), (uintptr_t)(third), (uintptr_t)(fourth)

/* Has the type and the value of function(...). */
#define CALL_PROGRAM(function, ...)                                                                \
    (gate_to_program ? (__typeof__((function)(__VA_ARGS__)))gate_to_program(                       \
                           (uintptr_t)(function), FOUR_WORDS(0, ##__VA_ARGS__, 0, 0, 0, 0, 0))     \
                     : (function)(__VA_ARGS__))

#endif
