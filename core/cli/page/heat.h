/* The data of the page's heat map. page/types.js describes it, as Heat. */
#ifndef CLI_PAGE_HEAT_H
#define CLI_PAGE_HEAT_H

#include <jansson.h>

#include "cli/model/job.h"

/* Its rows are the regions with most of the leading quantity. Returns NULL for lack of memory. */
json_t *heat_as_json(const struct job *job, size_t lead);

#endif
