volatile double cells[1000];

static inline __attribute__((always_inline)) void inlined_parent(int count)
{
#pragma omp parallel for /* at inlined_pragma */
    for (int i = 0; i < count; i++)
        cells[i] += i; /* at inlined_loop */
}

__attribute__((noinline)) void nesting(void)
{
#pragma omp parallel /* at outer_pragma */
    {
        cells[0] += 1; /* at outer_body */
#pragma omp parallel
        cells[1] += 2; /* at nested_body */
#pragma omp task
        cells[2] += 3; /* at task */
    }
}

__attribute__((noinline)) void serial(void)
{
    cells[3] = 4;
}

int main(int count, char **arguments)
{
    inlined_parent(count);
    nesting();
    serial();
    return !arguments;
}
