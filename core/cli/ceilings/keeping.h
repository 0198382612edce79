/* When kept ceilings are measured again, and what is kept of the two measurements. */
#ifndef CLI_CEILINGS_KEEPING_H
#define CLI_CEILINGS_KEEPING_H

#include "cli/ceilings/record.h"

/* Whether another attempt is due, provided that the machine is idle now. */
bool ceilings_need_retry(const struct ceilings_record *kept, time_t now);

/* The earlier record may be NULL. */
struct ceilings_record ceilings_combine(const struct ceilings_record *earlier,
                                        const struct ceilings *fresh);

#endif
