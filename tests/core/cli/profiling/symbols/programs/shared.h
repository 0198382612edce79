extern volatile double sink;

static inline __attribute__((always_inline)) void innermost(double x)
{
    sink = sink * x; /* at innermost */
}

void second(int count);
