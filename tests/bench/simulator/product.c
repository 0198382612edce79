/* A workload for the simulator's benchmark: the textbook product of two matrices. */
#include <stdlib.h>

#include "../../core/simulator/product.h"

enum { ORDER = 500 };

int main(void)
{
    static double matrices[3 * ORDER * ORDER];
    for (int i = 0; i < 2 * ORDER * ORDER; i++)
        matrices[i] = 1;
    multiply(ORDER, matrices);
    return matrices[3 * ORDER * ORDER - 1] == ORDER ? EXIT_SUCCESS : EXIT_FAILURE;
}
