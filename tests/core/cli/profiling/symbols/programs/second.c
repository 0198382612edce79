#include "shared.h"

__attribute__((noinline)) static void helper(int count)
{
    sink = count * 3; /* at second_helper */
}

/* These look like Fortran's. */
__attribute__((noinline, used)) void trailing_(void)
{
    sink = 4;
}

// NOLINTNEXTLINE(bugprone-reserved-identifier)
__attribute__((noinline, used)) void __private_name(void)
{
    sink = 5;
}
void public_name(void) __attribute__((used, weak, alias("__private_name")));

__attribute__((noinline)) void second(int count)
{
    helper(count);
    innermost(count);
    trailing_();
    public_name();
}
