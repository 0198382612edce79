/* Prints the ceilings of so many threads, and the time that it took to get them. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/ceilings/ceilings.h"
#include "system/clock.h"
#include "system/error.h"

int main(int argc, char **argv)
{
    struct ceilings ceilings;
    const int64_t began = clock_real_nanoseconds();
    if (!ceilings_get(argc > 1 ? (uint32_t)strtoul(argv[1], NULL, 10) : 1, false, &ceilings)) {
        fprintf(stderr, "%s\n", error_sentence());
        return EXIT_FAILURE;
    }
    printf("seconds %.1f\n", (double)(clock_real_nanoseconds() - began) / 1e9);
    printf("disturbed %d\n", ceilings.was_disturbed);
    for (size_t i = 0; i < ceilings.flop_count; i++) {
        const struct flop_ceiling *width = &ceilings.flops[i];
        printf("flops single %" PRIu32 " %g %g\n", width->bits, width->in_single,
               width->fma_in_single);
        printf("flops double %" PRIu32 " %g %g\n", width->bits, width->in_double,
               width->fma_in_double);
    }
    for (size_t i = 0; i < ceilings.level_count; i++) {
        const struct bandwidth_ceiling *level = &ceilings.levels[i];
        printf("level %s %" PRIu64 " %" PRIu64 " %g\n", level->name, level->reported_bytes,
               level->found_bytes, level->bytes_per_second);
    }
    return EXIT_SUCCESS;
}
