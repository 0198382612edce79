/*
 * Four kernels with different limits, and no call of PAPI:
 *
 *     cc -O3 -march=native -g kernels.c -o kernels
 *     papi roofline -- ./kernels
 */
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { LENGTH = 8000000, SIDE = 400, ORDER = 192, TILE_ROWS = 6, TILE_COLUMNS = 8 };

/* It streams through arrays that are larger than the caches. */
static void triad(double *restrict a, const double *restrict b, const double *restrict c)
{
    for (size_t i = 0; i < LENGTH; i++)
        a[i] = b[i] + 0.5 * c[i];
}

/* Its two grids of 1.2 MiB fit in L3. */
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
    /* The system supplies all pages at once, so that no kernel has to fault them in. */
    double *a = mmap(NULL, 3 * sizeof *a * LENGTH, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
    if (a == MAP_FAILED)
        return EXIT_FAILURE;
    double *b = a + LENGTH, *c = b + LENGTH;
    static _Alignas(64) double grids[2][SIDE][SIDE], matrices[3][ORDER][ORDER];
    c[0] = 1;
    for (size_t j = 0; j < SIDE; j++)
        grids[0][0][j] = grids[1][0][j] = 1;
    for (size_t i = 0; i < ORDER; i++)
        matrices[1][i][i] = matrices[2][i][i] = 1;

    for (int round = 0; round < 4; round++) {
        triad(a, b, c);
        triad(b, a, c);
    }
    for (int round = 0; round < 600; round++) {
        stencil(grids[0], grids[1]);
        stencil(grids[1], grids[0]);
    }
    for (int round = 0; round < 240; round++)
        matrix_product(matrices[0], matrices[1], matrices[2]);
    printf("%g %g %g %g\n", b[0], grids[1][1][1], matrices[0][0][0], logistic_map(0.5, 22000000));
    return EXIT_SUCCESS;
}
