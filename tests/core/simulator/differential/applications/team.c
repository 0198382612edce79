/* An OpenMP team does two flops for each element and round. */
#include <stdio.h>

enum { LENGTH = 100000, ROUNDS = 50 };

int main(void)
{
    static double values[LENGTH];
#pragma omp parallel num_threads(4)
    for (int round = 0; round < ROUNDS; round++) {
#pragma omp for schedule(dynamic, 1000)
        for (int i = 0; i < LENGTH; i++)
            values[i] = values[i] * 0.75 + (i + round);
    }
    printf("%a %a\n", values[1], values[LENGTH - 1]);
}
