/* A scalar kernel with 2 flops for each 8 bytes that it loads, and 80,000,000 flops in all. */
#include <stddef.h>

enum { TERMS = 1000, ROUNDS = 40000 };

double terms[TERMS];

__attribute__((noinline)) double horner(double sum, double x)
{
    for (size_t i = 0; i < TERMS; i++)
        sum = sum * x + terms[i];
    return sum;
}

int main(int argc, char **argv)
{
    (void)argv;
    double sum = 1;
    for (int round = 0; round < ROUNDS; round++)
        sum = horner(sum, argc);
    return sum < 0;
}
