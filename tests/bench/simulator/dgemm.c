/* The matrix product of a BLAS. Usage: dgemm ORDER REPEATS */
#include <stdio.h>
#include <stdlib.h>

void dgemm_(const char *, const char *, const int *, const int *, const int *, const double *,
            const double *, const int *, const double *, const int *, const double *, double *,
            const int *);

int main(int argc, char **argv)
{
    if (argc != 3)
        return EXIT_FAILURE;
    const int order = (int)strtol(argv[1], NULL, 10);
    const size_t size = (size_t)order * order;
    const double one = 1;
    double *matrices = calloc(3 * size, sizeof *matrices);
    if (!matrices)
        return EXIT_FAILURE;
    for (size_t i = 0; i < 2 * size; i++)
        matrices[i] = (double)(i % 7);
    for (long left = strtol(argv[2], NULL, 10); left > 0; left--)
        dgemm_("N", "N", &order, &order, &order, &one, matrices, &order, matrices + size, &order,
               &one, matrices + 2 * size, &order);
    printf("%.17g\n", matrices[3 * size - 1]);
    free(matrices);
}
