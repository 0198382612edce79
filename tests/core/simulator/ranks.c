/*
 * Rank r multiplies matrices of order 10 (r + 1), and reads 1 MiB over and over. The first prints
 * the flops of each, and the L3 misses that one more sweep adds.
 */
#include <mpi.h>
#include <papi.h>
#include <stdio.h>

#include "product.h"

enum { MAX_RANKS = 4, ORDER_STEP = 10, MAX_ORDER = MAX_RANKS * ORDER_STEP };

enum { LINES = 16384, LINE_SIZE = 64 };

__attribute__((noinline)) static long long count_misses(int sweeps)
{
    static _Alignas(LINE_SIZE) volatile char lines[LINES][LINE_SIZE];
    int event = PAPI_L3_DCM;
    long long misses = 0;
    if (PAPI_start_counters(&event, 1) != PAPI_OK)
        MPI_Abort(MPI_COMM_WORLD, 1);
    for (int line = 0; line < sweeps * LINES; line++)
        (void)lines[line % LINES][0];
    if (PAPI_stop_counters(&misses, 1) != PAPI_OK)
        MPI_Abort(MPI_COMM_WORLD, 1);
    return misses;
}

int main(int argc, char **argv)
{
    static double matrices[3 * MAX_ORDER * MAX_ORDER];
    int rank;
    int ranks;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);

    int event = PAPI_FP_OPS;
    long long flops;
    if (ranks > MAX_RANKS || PAPI_start_counters(&event, 1) != PAPI_OK)
        return MPI_Abort(MPI_COMM_WORLD, 1);
    multiply(ORDER_STEP * ((size_t)rank + 1), matrices);
    if (PAPI_stop_counters(&flops, 1) != PAPI_OK)
        return MPI_Abort(MPI_COMM_WORLD, 1);

    count_misses(1);
    count_misses(1);
    const long long in_one_sweep = count_misses(1);
    const long long counts[] = {flops, count_misses(2) - in_one_sweep};

    long long all[MAX_RANKS][2];
    MPI_Gather(counts, 2, MPI_LONG_LONG, all, 2, MPI_LONG_LONG, 0, MPI_COMM_WORLD);
    for (int i = 0; i < ranks && rank == 0; i++)
        printf("%lld %lld\n", all[i][0], all[i][1]);
    return MPI_Finalize();
}
