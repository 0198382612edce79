/* Kernels whose memory traffic follows from arithmetic, each in a region. */
#include <emmintrin.h>
#include <papi.h>
#include <stdlib.h>

/* An array has 8 MiB, a block 16 KiB, and a line 8 elements. */
enum { LENGTH = 1 << 20, BLOCK = 1 << 11, LINE = 8, PASSES = 4 };

static _Alignas(64) double a[LENGTH], b[LENGTH], c[LENGTH];
static volatile double factor = 1.0001;

__attribute__((noinline)) static void scale_part(double *part, size_t length, size_t stride)
{
    const double by = factor;
    for (size_t i = 0; i < length; i += stride)
        part[i] *= by;
}

static void scale(void)
{
    scale_part(a, LENGTH, 1);
}

static void strided(void)
{
    scale_part(a, LENGTH, (size_t)3 * LINE);
}

static void blocked(void)
{
    for (size_t first = 0; first < LENGTH; first += BLOCK)
        for (int pass = 0; pass < PASSES; pass++)
            scale_part(a + first, BLOCK, 1);
}

static void sum(void)
{
    double total = 0;
    for (size_t i = 0; i < LENGTH; i++)
        total += b[i];
    factor = 1 + total;
}

static void triad(void)
{
    const double by = factor;
    for (size_t i = 0; i < LENGTH; i++)
        a[i] = b[i] + by * c[i];
}

static void streamed(void)
{
    const __m128d by = _mm_set1_pd(factor);
    for (size_t i = 0; i < LENGTH; i += 2)
        _mm_stream_pd(a + i, _mm_load_pd(b + i) + by * _mm_load_pd(c + i));
}

int main(void)
{
    static const struct {
        const char *name;
        void (*run)(void);
    } kernels[] = {{"scale", scale}, {"strided", strided}, {"blocked", blocked},
                   {"sum", sum},     {"triad", triad},     {"streamed", streamed}};
    /* Keeps the compiler from knowing what the arrays hold, and from dropping their stores. */
    __asm__ volatile("" : : "r"(a), "r"(b), "r"(c) : "memory");
    for (size_t i = 0; i < sizeof kernels / sizeof *kernels; i++) {
        if (PAPI_hl_region_begin(kernels[i].name) != PAPI_OK)
            return EXIT_FAILURE;
        kernels[i].run();
        if (PAPI_hl_region_end(kernels[i].name) != PAPI_OK)
            return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
