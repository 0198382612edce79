/* A function with an OpenMP loop. The argument is the number of rounds in each of 4 rows. */
#include <stdlib.h>

double rows[4] = {0.5, 0.5, 0.5, 0.5};

static __attribute__((noinline)) void relax(long rounds)
{
#pragma omp parallel for
    for (int row = 0; row < 4; row++) {
        double value = rows[row];
        const double factor = value;
        for (long round = 0; round < rounds; round++)
            value = value * factor + factor; /* relax: 2 */
        rows[row] = value;
    }
}

int main(int argc, char **argv)
{
    relax(argc > 1 ? strtol(argv[1], NULL, 10) : 0);
    return rows[0] < 0;
}
