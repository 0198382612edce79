/* Copies a small file with some bytes changed, or cut short. The argument is the seed. */
#include <stdio.h>
#include <stdlib.h>

int main(int argument_count, char **arguments)
{
    static unsigned char bytes[1 << 22];
    size_t size = fread(bytes, 1, sizeof bytes, stdin);
    if (argument_count != 2 || !size)
        return 1;
    srandom((unsigned)strtoul(arguments[1], NULL, 10));
    for (long left = 1L << random() % 8; left; left--)
        bytes[(size_t)random() % size] =
            (unsigned char)(random() % 2 ? random() : random() % 2 - 1);
    if (random() % 16 == 0)
        size = (size_t)random() % size;
    return fwrite(bytes, 1, size, stdout) != size;
}
