/*
 * The region files of PAPI 6.0. A thread has one record for each name, with the sum of all its
 * calls. There are neither definitions of events, nor parents, nor times.
 */
#ifndef CLI_READERS_PAPI6_H
#define CLI_READERS_PAPI6_H

#include <jansson.h>

#include "cli/model/job.h"

bool is_papi6_layout(const json_t *file);
/*
 * Returns a new document in today's layout, or refuses with NULL. Its records keep their
 * "region_count", have no parent, and get a time from their cycles.
 */
json_t *papi6_convert(const json_t *file);
/* Withdraws and labels what such a file cannot tell, once the profile's nesting is resolved. */
bool papi6_qualify(struct profile *profile);
/* Whether some file of the job is such a one. */
bool job_lacks_nesting(const struct job *job);

#endif
