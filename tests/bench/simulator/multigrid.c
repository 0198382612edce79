/* V-cycles for Poisson's equation in a cube, with 27-point stencils. Usage: multigrid CYCLES */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LEVELS = 6, FINEST = (1 << LEVELS) + 1, MAX_POINTS = FINEST * FINEST * FINEST };

static struct level {
    double solution[MAX_POINTS], source[MAX_POINTS], residual[MAX_POINTS];
} levels[LEVELS];

/* For the centre, and for neighbours across a face, an edge and a corner. */
static const double negated_laplacian[] = {-8.0 / 3, 0, 1.0 / 6, 1.0 / 12};
static const double smoother[] = {3.0 / 8, 1.0 / 32, 1.0 / 64, 0};
static const double restriction[] = {1.0 / 2, 1.0 / 4, 1.0 / 8, 1.0 / 16};

static inline double faces_at(const double *point, long side)
{
    return point[-side] + point[side] + point[-side * side] + point[side * side];
}

static inline double edges_at(const double *point, long side)
{
    const double *below = point - side * side, *above = point + side * side;
    return below[-side] + below[side] + above[-side] + above[side];
}

/* Adds the stencil at every `stride`th inner point of the input to the output. */
static inline void add_stencil(double *restrict output, const double *input, long side, long stride,
                               const double *weights)
{
    const long output_side = (side - 1) / stride + 1;
    double faces[FINEST], edges[FINEST];
    for (long z = 1; z < output_side - 1; z++) {
        for (long y = 1; y < output_side - 1; y++) {
            const double *row = input + (z * side + y) * side * stride;
            for (long x = 0; x < side; x++) {
                faces[x] = faces_at(row + x, side);
                edges[x] = edges_at(row + x, side);
            }
            for (long i = 1, x = stride; x < side - 1; i++, x += stride)
                output[(z * output_side + y) * output_side + i] +=
                    weights[0] * row[x] + weights[1] * (row[x - 1] + row[x + 1] + faces[x]) +
                    weights[2] * (edges[x] + faces[x - 1] + faces[x + 1]) +
                    weights[3] * (edges[x - 1] + edges[x + 1]);
        }
    }
}

static void add_interpolated(double *restrict fine, const double *coarse, long side)
{
    const long half = side / 2 + 1;
    double row[FINEST] = {0};
    for (long z = 1; z < side - 1; z++) {
        for (long y = 1; y < side - 1; y++) {
            const double *corner = coarse + (z / 2 * half + y / 2) * half;
            const long north = y % 2 * half, up = z % 2 * half * half;
            for (long x = 0; x < half; x++)
                row[x] = (corner[x] + corner[x + north] + corner[x + up] + corner[x + north + up]);
            for (long x = 1; x < side - 1; x++)
                fine[(z * side + y) * side + x] += (row[x / 2] + row[(x + 1) / 2]) / 8;
        }
    }
}

static void find_residual(struct level *level, long side)
{
    memcpy(level->residual, level->source, side * side * side * sizeof(double));
    add_stencil(level->residual, level->solution, side, 1, negated_laplacian);
}

static void cycle(void)
{
    long side = FINEST;
    struct level *level = levels;
    for (; side > 3; level++) {
        find_residual(level, side);
        const long half = side / 2 + 1;
        memset(level[1].source, 0, half * half * half * sizeof(double));
        memset(level[1].solution, 0, half * half * half * sizeof(double));
        add_stencil(level[1].source, level->residual, side, 2, restriction);
        side = half;
    }
    for (;; level--) {
        find_residual(level, side);
        add_stencil(level->solution, level->residual, side, 1, smoother);
        if (level == levels)
            return;
        side = 2 * side - 1;
        add_interpolated(level[-1].solution, level->solution, side);
    }
}

int main(int argc, char **argv)
{
    if (argc != 2)
        return EXIT_FAILURE;
    levels[0].source[MAX_POINTS / 2] = 1;
    for (long left = strtol(argv[1], NULL, 10); left > 0; left--)
        cycle();
    printf("%.17g\n", levels[0].solution[MAX_POINTS / 2]);
}
