/* Adds the profile of a process to its job. */
#ifndef CLI_MODEL_MERGER_H
#define CLI_MODEL_MERGER_H

#include "cli/model/job.h"

/* The job must accept it. Fails only for lack of memory, and the job is then fit only to be freed.
 */
bool job_add(struct job *job, const struct profile *profile, bool keeps_each_process);

#endif
