/* The trampolines of GCC's nested functions, which it writes on an executable stack. */
#include <pthread.h>

#include "cases.h"

__attribute__((noinline)) static int apply(int (*volatile function)(int), int argument)
{
    return function(argument);
}

/* Successive calls put trampolines to different functions at one address. */
__attribute__((noinline)) static int combine(bool adds, int operand)
{
#ifdef __clang__
    return apply(abs, adds ? 100 + operand : 100 * operand);
#else
    if (adds) {
        int add(int value)
        {
            return value + operand;
        }
        return apply(add, 100);
    }
    int multiply(int value)
    {
        return value * operand;
    }
    return apply(multiply, 100);
#endif
}

__attribute__((noinline)) static int combine_at_depth(int depth, bool adds)
{
    volatile int operand = depth;
    return (depth ? combine_at_depth(depth - 1, !adds) : 0) + combine(adds, operand);
}

static void *use_trampolines(void *unused)
{
    for (int depth = 0; depth < 20; depth++)
        show(combine_at_depth(depth, true));
    return NULL;
}

CASE(nested_functions)
{
    pthread_t thread;
#ifdef __clang__
    skip_case("Clang has no nested functions");
#endif
    use_trampolines(NULL);
    check(!pthread_create(&thread, NULL, use_trampolines, NULL) && !pthread_join(thread, NULL));
}

CASE(code_on_the_stack)
{
    volatile char code[] = "\xb8\0\0\0\0\xc3"; /* mov $0, %eax; ret */
    for (char round = 0; round < 5; round++) {
        code[1] = round;
        show(apply((int (*)(int))code, 0));
    }
}
