/*
 * Kernels of known work, which the tests build in several ways: -DREGIONS marks them, -DBLAS adds
 * OpenBLAS's dgemm, and -DRANKS adds MPI. Each argument KERNEL=ROUNDS runs one. With KERNEL alone,
 * it prints such an argument for which the kernel takes long enough to be sampled on this machine.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

#ifdef REGIONS
#include <papi.h>
#else
#define PAPI_hl_region_begin(name) (void)0
#define PAPI_hl_region_end(name) (void)0
#endif
#ifdef BLAS
#include <cblas.h>
#endif
#ifdef RANKS
#include <mpi.h>
#endif
#ifdef _OPENMP
#define PARALLEL _Pragma("omp parallel for schedule(static)")
#else
#define PARALLEL
#endif

#define INLINED static inline __attribute__((always_inline))
#define FORGET() __asm__ volatile("" ::: "memory")

/* checks.sh has the same numbers. */
enum { IN_L1 = 512, IN_L2 = 4096, IN_MEMORY = 1 << 20, SIDE = 1026, ORDER = 96, TILE = 8 };

static _Alignas(4096) double data[3 * IN_MEMORY + 1024];
static _Alignas(4096) float singles[IN_L1];

INLINED double at(const double *array, size_t i)
{
    return array[i];
}

INLINED double square(double x)
{
    return x * x;
}

/* The arrays begin at different places in a page, which real CPUs like. */
INLINED void triad_element(size_t i, size_t length)
{
    data[i] = at(data + length + 128, i) + 0.5 * at(data + 2 * (length + 128), i);
}

INLINED void triad_l1(void)
{
    for (size_t i = 0; i < IN_L1; i++)
        triad_element(i, IN_L1);
}

INLINED void triad_l2(void)
{
    for (size_t i = 0; i < IN_L2; i++)
        triad_element(i, IN_L2);
}

INLINED void triad(void)
{
    PARALLEL
    for (size_t i = 0; i < IN_MEMORY; i++)
        triad_element(i, IN_MEMORY);
}

INLINED void stencil(void)
{
    double(*next)[SIDE] = (void *)data, (*grid)[SIDE] = next + SIDE;
    PARALLEL
    for (size_t i = 1; i < SIDE - 1; i++)
        for (size_t j = 1; j < SIDE - 1; j++)
            next[i][j] = 0.25 * (grid[i - 1][j] + grid[i + 1][j] + grid[i][j - 1] + grid[i][j + 1]);
}

/* A tile of 4 x 8 is summed in registers. */
INLINED void dgemm(void)
{
    double(*c)[ORDER] = (void *)data, (*a)[ORDER] = c + ORDER, (*b)[ORDER] = a + ORDER;
    PARALLEL
    for (size_t i = 0; i < ORDER; i += 4) {
        for (size_t j = 0; j < ORDER; j += TILE) {
            double tile[4][TILE] = {{0}};
            for (size_t k = 0; k < ORDER; k++) {
#pragma GCC unroll 4
                for (size_t row = 0; row < 4; row++)
#pragma GCC unroll 8
                    for (size_t column = 0; column < TILE; column++)
                        tile[row][column] += a[i + row][k] * b[k][j + column];
            }
            for (size_t row = 0; row < 4; row++)
                memcpy(&c[i + row][j], tile[row], sizeof *tile);
        }
    }
}

/* Scalar, in single precision, and each round waits for the last. */
INLINED void chain(void)
{
    float x = singles[0];
    for (size_t i = 0; i < 1000; i++)
        x = x * x + 0.125F;
    singles[0] = x;
}

INLINED void squares(void)
{
    for (size_t i = 0; i < IN_L1; i++)
        data[i] = square(square(at(data, i + IN_L1)));
}

INLINED void fill(void)
{
    for (size_t i = 0; i < IN_MEMORY; i++) {
        data[i] = 1;
        FORGET();
    }
}

/* Page faults stand in for the events of a PMU. */
INLINED void faults(void)
{
    enum { PAGES = 100 };
    const size_t size = (size_t)sysconf(_SC_PAGESIZE);
    for (size_t page = 0; page < PAGES; page++) {
        volatile char *fresh =
            mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        *fresh = 0;
        for (size_t i = 0; i < 30000; i++)
            *fresh += 1;
        munmap((void *)fresh, size);
    }
}

#ifdef BLAS
INLINED void blas(void)
{
    const int n = 4 * ORDER;
    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, n, n, n, 1, data + n * n, n,
                data + 2 * n * n, n, 0, data, n);
}
#endif

static double cpu_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

#define RUN_IF_NAMED(kernel)                                                                       \
    if (strcmp(name, #kernel) == 0)                                                                \
        for (long round = 0; round < rounds; round++) {                                            \
            kernel();                                                                              \
            FORGET();                                                                              \
        }

int main(int argc, char **argv)
{
#ifdef RANKS
    MPI_Init(&argc, &argv);
#endif
    for (size_t i = 0; i < sizeof data / sizeof *data; i++)
        data[i] = 1;
    long trial = 1;
    double fastest = 1; /* round, since a virtual CPU may be taken away while its clock runs */
    for (int i = 1; i < argc; i++) {
        char name[32] = "";
        long rounds = trial;
        const int is_trial = sscanf(argv[i], "%31[^=]=%ld", name, &rounds) < 2;
        const double start = cpu_seconds();
        PAPI_hl_region_begin(name);
        RUN_IF_NAMED(triad_l1)
        RUN_IF_NAMED(triad_l2)
        RUN_IF_NAMED(triad)
        RUN_IF_NAMED(stencil)
        RUN_IF_NAMED(dgemm)
        RUN_IF_NAMED(chain)
        RUN_IF_NAMED(squares)
        RUN_IF_NAMED(fill)
        RUN_IF_NAMED(faults)
#ifdef BLAS
        RUN_IF_NAMED(blas)
#endif
#ifdef RANKS
        MPI_Barrier(MPI_COMM_WORLD);
#endif
        PAPI_hl_region_end(name);
        const double seconds = cpu_seconds() - start;
        if (is_trial && seconds > 0 && seconds < fastest * (double)rounds)
            fastest = seconds / (double)rounds;
        if (is_trial && (seconds < 0.01 || trial < 4)) {
            trial *= 2;
            i--;
        } else if (is_trial) {
            printf("%s=%.0f\n", name, 1 + 0.035 / fastest);
            trial = 1;
            fastest = 1;
        }
    }
#ifdef RANKS
    MPI_Finalize();
#endif
    return 0;
}
