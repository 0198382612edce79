/*
 * Four kernels with different limits, and no call of PAPI:
 *
 *     cc -O3 -march=native -g kernels.c -o kernels
 *     papi roofline -- ./kernels
 */
#include <stdio.h>
#include <stdlib.h>

enum { LENGTH = 8000000, SIDE = 448, ORDER = 192, TILE_ROWS = 6, TILE_COLUMNS = 8 };

/* It streams through arrays that are larger than the caches. */
static void triad(double *restrict a, const double *restrict b, const double *restrict c)
{
    for (size_t i = 0; i < LENGTH; i++)
        a[i] = b[i] + 0.5 * c[i];
}

/* Its two grids of 1.5 MiB fit in L3. */
static void stencil(double (*restrict next)[SIDE], double (*restrict grid)[SIDE])
{
    for (size_t i = 1; i < SIDE - 1; i++)
        for (size_t j = 1; j < SIDE - 1; j++)
            next[i][j] = 0.25 * (grid[i - 1][j] + grid[i + 1][j] + grid[i][j - 1] + grid[i][j + 1]);
}

/* It keeps a tile of the result in registers, so each number that it loads serves many flops. */
static void matrix_product(double (*restrict c)[ORDER], double (*restrict a)[ORDER],
                           double (*restrict b)[ORDER])
{
    for (size_t j = 0; j < ORDER; j += TILE_COLUMNS) {
        for (size_t i = 0; i < ORDER; i += TILE_ROWS) {
            double tile[TILE_ROWS][TILE_COLUMNS] = {{0}};
            for (size_t k = 0; k < ORDER; k++)
                for (size_t row = 0; row < TILE_ROWS; row++)
#pragma GCC unroll 4 /* Unrolled in full, it would not be vectorised. */
                    for (size_t column = 0; column < TILE_COLUMNS; column++)
                        tile[row][column] += a[i + row][k] * b[k][j + column];
            for (size_t row = 0; row < TILE_ROWS; row++)
                for (size_t column = 0; column < TILE_COLUMNS; column++)
                    c[i + row][j + column] += tile[row][column];
        }
    }
}

/* It does not vectorise, because each round needs the result of the last. */
static double logistic_map(double x, long rounds)
{
    for (long i = 0; i < rounds; i++)
        x = 3.9 * x * (1 - x);
    return x;
}

int main(void)
{
    double *a = aligned_alloc(64, 3 * sizeof *a * LENGTH);
    if (!a)
        return EXIT_FAILURE;
    double *b = a + LENGTH, *c = b + LENGTH;
    for (size_t i = 0; i < 3 * (size_t)LENGTH; i++)
        a[i] = 1;

    for (int round = 0; round < 20; round++) {
        triad(a, b, c);
        triad(b, a, c);
    }
    for (int round = 0; round < 1000; round++) {
        stencil((void *)a, (void *)b);
        stencil((void *)b, (void *)a);
    }
    for (int round = 0; round < 600; round++)
        matrix_product((void *)c, (void *)a, (void *)b);
    printf("%g %g\n", c[ORDER], logistic_map(0.5, 50000000));
    free(a);
    return EXIT_SUCCESS;
}
