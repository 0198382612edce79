#include "cli/ceilings/keeping.h"

#include <math.h>
#include <string.h>

enum { PROMPT_ATTEMPTS = 3, SECONDS_BETWEEN_LATER_ATTEMPTS = 24 * 60 * 60 };

/* A cgroup's quota disturbs every attempt, however idle the machine is. */
bool ceilings_need_retry(const struct ceilings_record *kept, time_t now)
{
    return kept->ceilings.was_disturbed &&
           (kept->disturbed_attempts < PROMPT_ATTEMPTS ||
            fabs(difftime(now, kept->ceilings.measured)) >= SECONDS_BETWEEN_LATER_ATTEMPTS);
}

static void raise_to(struct ceilings *ceilings, const struct ceilings *other)
{
    for (size_t i = 0; i < ceilings->flop_count && i < other->flop_count; i++) {
        struct flop_ceiling *width = &ceilings->flops[i];
        const struct flop_ceiling *rival = &other->flops[i];
        if (width->bits == rival->bits)
            *width = (struct flop_ceiling){width->bits, fmax(width->in_single, rival->in_single),
                                           fmax(width->in_double, rival->in_double),
                                           fmax(width->fma_in_single, rival->fma_in_single),
                                           fmax(width->fma_in_double, rival->fma_in_double)};
    }
    for (size_t i = 0; i < ceilings->level_count; i++)
        for (size_t j = 0; j < other->level_count; j++) {
            struct bandwidth_ceiling *level = &ceilings->levels[i];
            const struct bandwidth_ceiling *rival = &other->levels[j];
            if (strcmp(level->name, rival->name) != 0)
                continue;
            level->bytes_per_second = fmax(level->bytes_per_second, rival->bytes_per_second);
            if (rival->found_bytes > level->found_bytes)
                level->found_bytes = rival->found_bytes;
        }
}

/* A disturbance only lowers figures and hides caches, so it takes nothing from an old record. */
struct ceilings_record ceilings_combine(const struct ceilings_record *earlier,
                                        const struct ceilings *fresh)
{
    if (!earlier || !fresh->was_disturbed)
        return (struct ceilings_record){*fresh, fresh->was_disturbed};
    const struct ceilings *old = &earlier->ceilings;
    const bool has_more_levels = fresh->level_count > old->level_count;
    struct ceilings_record record = {has_more_levels ? *fresh : *old,
                                     old->was_disturbed ? earlier->disturbed_attempts + 1 : 0};
    raise_to(&record.ceilings, has_more_levels ? old : fresh);
    record.ceilings.measured = fresh->measured;
    record.ceilings.was_disturbed = old->was_disturbed;
    return record;
}
