/* Does one thing that few programs do. Usage: unusual trap|stack */
#include <stddef.h>
#include <string.h>

__attribute__((noinline)) static int use_stack(void)
{
    volatile char frame[40 << 20];
    for (size_t i = sizeof frame; i > 0; i -= 4096)
        frame[i - 1] = 0;
    return frame[sizeof frame - 1];
}

int main(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], "trap") == 0)
        __builtin_trap();
    return use_stack();
}
