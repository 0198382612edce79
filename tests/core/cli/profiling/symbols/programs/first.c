#include <stdlib.h>
#include <string.h>
#ifdef __x86_64__
#include <emmintrin.h>
#endif

#include "shared.h"

volatile double sink;
double numbers[64];

static inline __attribute__((always_inline)) void middle(double x)
{
    sink = x;     /* at middle */
    innermost(x); /* at call_of_innermost */
}

__attribute__((noinline)) static void helper(int count)
{
    sink = count + 1; /* at first_helper */
}

__attribute__((noinline)) void outer(int count) /* at outer */
{
    for (int i = 0; i < count; i++)
        middle(i); /* at call_of_middle */
}

__attribute__((noinline)) void vectors(double *to)
{
#ifdef __x86_64__
    _mm_storeu_pd(to, _mm_sqrt_pd(_mm_loadu_pd(to + 8))); /* at intrinsics */
#endif
}

/* GCC makes a clone for the constant, and moves the unlikely part away. */
__attribute__((noinline)) static void cloned(int count, int factor)
{
    if (count < 0)
        abort();
    sink = count * factor;
}

#define TEN(statement)                                                                             \
    statement statement statement statement statement statement statement statement statement      \
        statement

/* If the linker drops it, its DWARF is moved to address 0, and overlaps the real code. */
void unused(void)
{
    TEN(TEN(TEN(sink = sink + 1;))) /* at unused */
}

int main(int count, char **arguments)
{
    outer(count);
    helper(count);
    second(count);
    cloned(count, 7);
    vectors(numbers);
    return (int)strlen(arguments[0]);
}
